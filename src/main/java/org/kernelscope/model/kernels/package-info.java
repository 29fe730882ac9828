/** Imports and exports kernel banks, with the record of their training images. */
@NullMarked
package org.kernelscope.model.kernels;

import org.jspecify.annotations.NullMarked;
