/** Spectra of periodic images and of sparse kernels. */
@NullMarked
package org.kernelscope.numeric.fourier;

import org.jspecify.annotations.NullMarked;
