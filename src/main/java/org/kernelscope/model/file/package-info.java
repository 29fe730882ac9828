/** The model file, and the export of a model as arrays. */
@NullMarked
package org.kernelscope.model.file;

import org.jspecify.annotations.NullMarked;
