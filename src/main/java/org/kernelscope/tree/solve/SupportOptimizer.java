package org.kernelscope.tree.solve;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ejml.data.DMatrixRMaj;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.DoubleArrayOps;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseKernel;

/**
 * Adapts the supports. Each edge in turn makes the exchange of one tap for an unused offset that
 * decreases the cost most, with the block solved exactly. The tap count is constant and the cost
 * cannot increase.
 */
public final class SupportOptimizer {
  /** How far from the origin a tap may move, along each axis. */
  private static final int MAX_RADIUS = 8;

  private static final double RIDGE = 1e-10;
  private static final double MIN_SCHUR_COMPLEMENT = 1e-9;

  /** g at every offset. */
  private final CenteredGrid gradient;

  /** G at every lag. */
  private final CenteredGrid correlation;

  /** The exchange of the tap at {@code removedIndex}, with the block's minimum after it. */
  private record Exchange(int removedIndex, Offset added, double costChange) {}

  /** Supports taps and candidates within {@code radius}. */
  private SupportOptimizer(BlockCoordinateObjective blocks, Offset radius) {
    gradient = blocks.gradientSpectrum().toGrid(radius.window(blocks.grid));
    correlation = blocks.powerSpectrum().toGrid(radius.plus(radius).window(blocks.grid));
  }

  /** One pass over the edges, for known codes or none. */
  public static ConvolutionalTree runPass(
      TreeProblem problem, ConvolutionalTree tree, CancellationToken cancellation) {
    var limit = new Offset(problem.grid().height() == 1 ? 0 : MAX_RADIUS, MAX_RADIUS);
    List<Offset> candidates = Offset.lattice(limit.box(), 1);
    ConvolutionalTree widest =
        tree.withKernels(e ->
            SparseKernel.impulse(
                List.of(Offset.radiusOf(List.of(limit, tree.kernel(e).radius())))));
    BlockCoordinateObjective blocks = problem.createBlockObjective(tree, widest.supportRadius());
    return blocks
        .sweep(
            tree,
            (edge, kernel) -> {
              cancellation.throwIfCancelled();
              return new SupportOptimizer(blocks, widest.kernel(edge).radius())
                  .exchangeTap(kernel, candidates);
            })
        .balanced();
  }

  private SparseKernel exchangeTap(SparseKernel kernel, List<Offset> candidates) {
    if (correlation.get(0, 0) <= 0) {
      return kernel;
    }
    List<Offset> taps = new ArrayList<>(kernel.support());
    DMatrixRMaj inverse = invertGram(taps);
    double[] newtonStep =
        BlockHessian.multiply(inverse, sampleAround(gradient, Offset.ORIGIN, taps));
    double[] weights = kernel.weights();
    DoubleArrayOps.add(-1, newtonStep, weights);
    Set<Offset> usedOffsets = Set.copyOf(taps);
    var best = new Exchange(0, taps.getFirst(), 0);
    for (Offset candidate : candidates) {
      if (!usedOffsets.contains(candidate)) {
        Exchange exchange = findBestExchange(candidate, taps, inverse, newtonStep, weights);
        best = exchange.costChange < best.costChange ? exchange : best;
      }
    }
    // The gradient at the new support, after the removed tap's weight is set to zero.
    Offset removed = taps.set(best.removedIndex, best.added);
    double[] remainingWeights = kernel.weights();
    double[] newGradient = sampleAround(gradient, Offset.ORIGIN, taps);
    if (!removed.equals(best.added)) {
      DoubleArrayOps.add(
          -remainingWeights[best.removedIndex],
          sampleAround(correlation, removed.negated(), taps),
          newGradient);
      remainingWeights[best.removedIndex] = 0;
    }
    DoubleArrayOps.add(-1, BlockHessian.multiply(invertGram(taps), newGradient), remainingWeights);
    return new SparseKernel(taps, remainingWeights);
  }

  /**
   * Adds {@code candidate} by a rank-one update of the block's minimiser {@code weights}, and finds
   * the tap whose removal then increases the cost least.
   */
  private Exchange findBestExchange(
      Offset candidate,
      List<Offset> taps,
      DMatrixRMaj inverse,
      double[] newtonStep,
      double[] weights) {
    double[] overlap = sampleAround(correlation, candidate.negated(), taps);
    double[] projection = BlockHessian.multiply(inverse, overlap);
    double diagonal = correlation.get(0, 0);
    double schurComplement = diagonal - DoubleArrayOps.dot(overlap, projection);
    if (schurComplement < MIN_SCHUR_COMPLEMENT * diagonal) {
      return new Exchange(0, candidate, Double.POSITIVE_INFINITY);
    }
    double addedWeight =
        (DoubleArrayOps.dot(overlap, newtonStep)
                - gradient.getPeriodic(candidate.row(), candidate.column()))
            / schurComplement;
    int removedIndex = 0;
    double minLoss = Double.POSITIVE_INFINITY;
    for (int t = 0; t < weights.length; t++) {
      double weight = weights[t] - addedWeight * projection[t];
      double loss =
          weight * weight / (inverse.get(t, t) + projection[t] * projection[t] / schurComplement);
      if (loss < minLoss) {
        minLoss = loss;
        removedIndex = t;
      }
    }
    return new Exchange(
        removedIndex, candidate, minLoss - addedWeight * addedWeight * schurComplement);
  }

  private DMatrixRMaj invertGram(List<Offset> taps) {
    double[] gram = new double[taps.size() * taps.size()];
    for (int t = 0; t < taps.size(); t++) {
      System.arraycopy(
          sampleAround(correlation, taps.get(t).negated(), taps),
          0,
          gram,
          t * taps.size(),
          taps.size());
    }
    return BlockHessian.invert(gram, taps.size(), RIDGE * gram[0]);
  }

  private static double[] sampleAround(CenteredGrid image, Offset center, List<Offset> taps) {
    double[] values = new double[taps.size()];
    for (int t = 0; t < values.length; t++) {
      Offset tap = taps.get(t);
      values[t] = image.getPeriodic(center.row() + tap.row(), center.column() + tap.column());
    }
    return values;
  }
}
