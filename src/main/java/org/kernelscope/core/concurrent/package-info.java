/** Iterative solvers, their runner, cancellation, progress and parallel loops. */
@NullMarked
package org.kernelscope.core.concurrent;

import org.jspecify.annotations.NullMarked;
