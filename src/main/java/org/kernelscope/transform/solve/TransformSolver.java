package org.kernelscope.transform.solve;

import org.kernelscope.core.concurrent.CancellationToken;

/** Minimises the {@link TransformObjective}, one iteration at a time. Not thread-safe. */
sealed interface TransformSolver permits FullDataSolver, MinibatchSolver {
  /**
   * Runs an iteration. The first call evaluates the initial bank. A cancelled call changes nothing.
   */
  Iterate step(int iteration, CancellationToken cancellation);

  boolean isConverged();
}
