package org.kernelscope.core.concurrent;

/** Whether an {@link IterativeSolver}'s run has ended, and why. */
public enum StopReason {
  NOT_YET,
  CONVERGED,
  ITERATION_LIMIT
}
