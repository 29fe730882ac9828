package org.kernelscope.tree.solve;

import java.util.Arrays;
import java.util.List;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseKernel;

/**
 * A direct fit from several starts that selects the best start for each subtree of the root. The
 * subtrees have no kernel in common, so each one's error is independent of the others.
 */
public final class SubtreeSelectingSolver implements TreeSolver {
  private final MultiStartSolver starts;
  private final ConvolutionalTree shape;

  /** By edge, the first edge of its path, which identifies its subtree. */
  private final int[] subtreeOfEdge;

  /** The best kernels so far, for a gain of 1. */
  private final SparseKernel[] kernels;

  /** By subtree, the sum of the squared errors of the best atoms so far. */
  private final double[] subtreeErrors;

  private final double[] snrs;

  /** The solvers must fit targets directly, with trees of one shape. */
  public SubtreeSelectingSolver(MultiStartSolver starts) {
    this.starts = starts;
    shape = starts.tree().withGain(1);
    subtreeOfEdge = new int[shape.edgeCount()];
    Arrays.setAll(subtreeOfEdge, e -> shape.path(e).getFirst());
    kernels = shape.kernels().toArray(SparseKernel[]::new);
    subtreeErrors = new double[shape.edgeCount()];
    shape
        .children(ConvolutionalTree.ROOT)
        .forEach(e -> subtreeErrors[e] = Double.POSITIVE_INFINITY);
    snrs = new double[shape.leaves().size()];
    starts.solvers().forEach(this::adoptBetterSubtrees);
  }

  private void adoptBetterSubtrees(TreeSolver solver) {
    double[] candidateSnrs = solver.computeSnrs();
    List<Integer> leaves = shape.leaves();
    double[] errors = new double[subtreeErrors.length];
    for (int f = 0; f < snrs.length; f++) {
      errors[subtreeOfEdge[leaves.get(f)]] +=
          problem().targets().get(f).energy() * Math.pow(10, -candidateSnrs[f] / 10);
    }
    ConvolutionalTree candidate = solver.tree();
    for (int e = 0; e < kernels.length; e++) {
      if (errors[subtreeOfEdge[e]] < subtreeErrors[subtreeOfEdge[e]]) {
        kernels[e] = candidate.kernel(e).times(subtreeOfEdge[e] == e ? candidate.gain() : 1);
        if (shape.isLeaf(e)) {
          snrs[leaves.indexOf(e)] = candidateSnrs[leaves.indexOf(e)];
        }
      }
    }
    Arrays.setAll(subtreeErrors, e -> Math.min(subtreeErrors[e], errors[e]));
  }

  @Override
  public ConvolutionalTree tree() {
    return shape.withKernels(e -> kernels[e]).balanced();
  }

  @Override
  public TreeProblem problem() {
    return starts.solvers().getFirst().problem();
  }

  @Override
  public double cost() {
    return Arrays.stream(subtreeErrors).sum() / problem().energy();
  }

  @Override
  public double[] computeSnrs() {
    return snrs.clone();
  }

  @Override
  public void step(CancellationToken cancellation) {
    starts.step(cancellation);
    starts.solvers().forEach(this::adoptBetterSubtrees);
  }

  @Override
  public boolean isStalled() {
    return starts.isStalled();
  }
}
