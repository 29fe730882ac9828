package org.kernelscope.classify.linear;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.matrix.BlockedCholesky;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * Solves (XᵀX + weight · I) W = XᵀY by conjugate gradients, without forming XᵀX. The preconditioner
 * is the Cholesky factor of the same system for a sample of the rows.
 *
 * @param features X, centred and scaled to unit mean squared row norm
 */
record IterativeRidgeSolver(FloatMatrix features, ExecutionContext context) {
  /** The sample's size, in rows per feature. */
  private static final double SAMPLE_RATIO = 1.25;

  /** Added to the sample's ridge weight, because a sample underestimates the small eigenvalues. */
  private static final double SHRINKAGE = 0.05;

  /**
   * The residual's preconditioned norm, relative to that of XᵀY, at which a column has converged.
   */
  private static final double TOLERANCE = 0.005;

  private static final int MAX_ITERATIONS = 1000;
  private static final int WEIGHT_SAMPLE_SIZE = 3000;

  /** Below this many multiplications, XᵀX takes a few seconds, and is used instead. */
  private static final double MIN_SCATTER_MULTIPLICATIONS = 1e12;

  private static final int MIN_ROWS_PER_FEATURE = 3;

  /** An iteration's cost grows with the class count, and that of XᵀX with the feature count. */
  private static final int MIN_FEATURES_PER_CLASS = 200;

  /** Returns whether this is much faster than the direct solution. */
  static boolean isFaster(int rowCount, int featureCount, int classCount) {
    return 0.5 * rowCount * featureCount * featureCount >= MIN_SCATTER_MULTIPLICATIONS
        && rowCount >= MIN_ROWS_PER_FEATURE * featureCount
        && featureCount >= MIN_FEATURES_PER_CLASS * classCount;
  }

  /**
   * Returns W. An empty {@code weight} is chosen on a sample: its best value hardly depends on the
   * row count.
   */
  FloatMatrix solve(FloatMatrix targets, Optional<Double> weight) {
    return solve(
        targets,
        RidgeRegression.clampWeight(
            weight.orElseGet(() -> selectWeight(targets)), features.rowCount()));
  }

  private double selectWeight(FloatMatrix targets) {
    int[] sample = sampleRows(WEIGHT_SAMPLE_SIZE);
    FloatMatrix sampleTargets = targets.select(sample).copy();
    sampleTargets.addToRows(-1, sampleTargets.meanRow());
    var gram = new GramMatrix(features.select(sample).gram(context), context);
    return RidgeRegression.selectWeight(gram::solveRidge, sampleTargets).weight();
  }

  /** Returns {@code count} row indices, which are the same on every call. */
  private int[] sampleRows(int count) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, features.rowCount()).boxed().toList());
    Collections.shuffle(order, new Random(0));
    return order.stream().limit(count).mapToInt(i -> i).sorted().toArray();
  }

  /** W's columns are independent problems, which the loop holds as rows. */
  private FloatMatrix solve(FloatMatrix targets, double weight) {
    int[] sample = sampleRows((int) (SAMPLE_RATIO * features.columnCount()));
    var preconditioner =
        new BlockedCholesky(
            features.select(sample).transpose().gram(context),
            weight * sample.length / features.rowCount() + SHRINKAGE,
            context);
    FloatMatrix residuals = targets.transpose().times(features, context);
    int classCount = residuals.rowCount();
    FloatMatrix solutions = FloatMatrix.zeros(classCount, features.columnCount());
    FloatMatrix directions = FloatMatrix.zeros(classCount, features.columnCount());
    double[] initialNorms = new double[classCount];
    double[] squaredNorms = new double[classCount];
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      FloatMatrix preconditioned =
          preconditioner.solve(residuals.transpose(), context).transpose().copy();
      boolean converged = true;
      for (int c = 0; c < classCount; c++) {
        double squaredNorm = VectorOps.dot(residuals.row(c), preconditioned.row(c));
        VectorOps.scale(divide(squaredNorm, squaredNorms[c]), directions.row(c));
        VectorOps.add(1, preconditioned.row(c), directions.row(c));
        squaredNorms[c] = squaredNorm;
        initialNorms[c] = iteration == 0 ? Math.sqrt(squaredNorm) : initialNorms[c];
        converged &= Math.sqrt(squaredNorm) <= TOLERANCE * initialNorms[c];
      }
      if (converged) {
        return solutions.transpose().copy();
      }
      FloatMatrix products =
          features.times(directions.transpose(), context).transpose().times(features, context);
      for (int c = 0; c < classCount; c++) {
        VectorOps.add((float) weight, directions.row(c), products.row(c));
        float step = divide(squaredNorms[c], VectorOps.dot(directions.row(c), products.row(c)));
        VectorOps.add(step, directions.row(c), solutions.row(c));
        VectorOps.add(-step, products.row(c), residuals.row(c));
      }
    }
    throw new InvalidInputException(
        "The ridge classifier did not converge in %d iterations. Raise the ridge weight."
            .formatted(MAX_ITERATIONS));
  }

  /** A zero denominator belongs to the first iteration, or to a column that is solved exactly. */
  private static float divide(double numerator, double denominator) {
    return denominator > 0 ? (float) (numerator / denominator) : 0;
  }
}
