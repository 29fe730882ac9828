package org.kernelscope.tree.solve;

import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.numeric.stencil.DoubleArrayOps;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseKernel;

/**
 * The paper's solver, proximal alternating linearised minimisation (Bolte, Sabach and Teboulle). A
 * step sweeps the edges, moving each kernel by −g / (1.01 λ_max(G)) and back into the unit ball.
 */
public final class PalmSolver implements TreeSolver {
  private static final double LIPSCHITZ_FACTOR = 1.01;

  private final TreeProblem problem;
  private final BlockCoordinateObjective blocks;
  private ConvolutionalTree tree;

  /** The initial kernels must lie in the unit ball. */
  public PalmSolver(TreeProblem problem, ConvolutionalTree initialTree) {
    this.problem = problem;
    blocks = problem.createBlockObjective(initialTree, initialTree.supportRadius());
    tree = blocks.sweep(initialTree, (_, kernel) -> kernel);
  }

  @Override
  public ConvolutionalTree tree() {
    return tree;
  }

  @Override
  public TreeProblem problem() {
    return problem;
  }

  @Override
  public double cost() {
    return blocks.cost() / problem.energy();
  }

  @Override
  public void step(CancellationToken cancellation) {
    cancellation.throwIfCancelled();
    tree = blocks.sweep(tree, (_, kernel) -> updateKernel(kernel));
  }

  private SparseKernel updateKernel(SparseKernel kernel) {
    double[] gram = blocks.computeGram(kernel);
    if (gram[0] <= 0) {
      return kernel; // This edge does not affect the objective.
    }
    double[] weights = kernel.weights();
    double stepSize = 1 / (LIPSCHITZ_FACTOR * BlockHessian.largestEigenvalue(gram, weights.length));
    DoubleArrayOps.add(-stepSize, blocks.computeGradient(kernel), weights);
    SparseKernel next = kernel.withWeights(weights);
    return next.norm() > 1 ? next.times(1 / next.norm()) : next;
  }
}
