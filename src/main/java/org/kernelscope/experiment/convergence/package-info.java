/** Comparisons of how fast solvers and step sizes lower the cost. */
@NullMarked
package org.kernelscope.experiment.convergence;

import org.jspecify.annotations.NullMarked;
