/** Decodes image files to their stored samples. */
@NullMarked
package org.kernelscope.data.image;

import org.jspecify.annotations.NullMarked;
