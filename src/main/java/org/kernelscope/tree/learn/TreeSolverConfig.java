package org.kernelscope.tree.learn;

import org.kernelscope.core.parameters.Settings;

/**
 * The configuration of a tree's solver.
 *
 * @param supportPassCount the passes of support optimisation after the fit; ignored for a
 *     dictionary
 * @param lambda the weight of a dictionary's sparsity term
 */
record TreeSolverConfig(
    TreeParameters.TreeSolverType solver, int maxIterations, int supportPassCount, double lambda) {
  /** The automatic values of {@code settings} must have been resolved. */
  static TreeSolverConfig of(Settings settings) {
    return new TreeSolverConfig(
        settings.get(TreeParameters.SOLVER),
        settings.get(TreeParameters.ITERATIONS).orElseThrow(),
        settings.get(TreeParameters.MOVE_TAPS),
        settings.get(TreeParameters.SPARSITY));
  }
}
