/** The figures of a kernel bank and of the run that learned it. */
@NullMarked
package org.kernelscope.figure.kernels;

import org.jspecify.annotations.NullMarked;
