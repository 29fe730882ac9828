/** Weighted sums of shifted copies: the loops behind sparse convolutions. */
@NullMarked
package org.kernelscope.numeric.stencil;

import org.jspecify.annotations.NullMarked;
