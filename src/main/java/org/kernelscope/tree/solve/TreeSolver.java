package org.kernelscope.tree.solve;

import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.ConvolutionalTree;

/** An iterative solver for one tree. Its cost never increases. Not thread-safe. */
public interface TreeSolver {
  /** Every kernel has a norm of 1 at most. */
  ConvolutionalTree tree();

  /** With the newest codes, if the solver learns them. */
  TreeProblem problem();

  /** The cost divided by the problem's energy. */
  double cost();

  /** Returns each atom's SNR in dB, or for a dictionary the reconstruction's. */
  default double[] computeSnrs() {
    return new AtomComposer(tree()).computeSnr(problem().targets());
  }

  /** A cancelled step changes nothing. */
  void step(CancellationToken cancellation);

  /** Whether further steps cannot decrease the cost. */
  default boolean isStalled() {
    return false;
  }
}
