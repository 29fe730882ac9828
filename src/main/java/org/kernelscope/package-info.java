/** Kernelscope, a workbench for exploring learned convolution kernels. */
@NullMarked
package org.kernelscope;

import org.jspecify.annotations.NullMarked;
