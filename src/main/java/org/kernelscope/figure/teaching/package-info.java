/** Figures that explain a learner's computations. */
@NullMarked
package org.kernelscope.figure.teaching;

import org.jspecify.annotations.NullMarked;
