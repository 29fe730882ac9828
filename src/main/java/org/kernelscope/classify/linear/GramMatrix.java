package org.kernelscope.classify.linear;

import java.util.Arrays;
import java.util.Optional;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.BlockedCholesky;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * The dual form: training samples known by their inner products K = XXᵀ. The input of its
 * classifiers is a row of inner products with the training samples, so one matrix serves every
 * fold.
 */
final class GramMatrix implements DesignMatrix {
  private final FloatMatrix gram;
  private final float[] uncenteredDiagonal;
  private final FeatureScaler scaler;
  private final ExecutionContext context;

  /** Centres and scales {@code gram} in place. */
  GramMatrix(FloatMatrix gram, ExecutionContext context) {
    this.gram = gram;
    this.context = context;
    uncenteredDiagonal = SupportVectorMachines.getDiagonal(gram);
    // (x − m)·(y − m) = x·y − m·y − (x·m − m·m), and the bracket is the mean over y of the rest.
    float[] meanProducts = gram.meanRow();
    double variance = 0;
    for (int i = 0; i < meanProducts.length; i++) {
      variance += (uncenteredDiagonal[i] - meanProducts[i]) / (double) meanProducts.length;
    }
    float gain = variance > 0 ? (float) (1 / variance) : 0;
    scaler = FeatureScaler.of(meanProducts, gain);
    float[] ones = new float[meanProducts.length];
    Arrays.fill(ones, 1);
    context.forEach(
        ones.length,
        r -> {
          float[] row = gram.row(r);
          VectorOps.add(-1, meanProducts, row);
          VectorOps.add(-VectorOps.dot(row, ones) / ones.length, ones, row);
          VectorOps.scale(gain, row);
        });
  }

  @Override
  public NearestNeighborClassifier fitNearestNeighbor(int[] labels) {
    return new NearestNeighborClassifier(Optional.empty(), uncenteredDiagonal, labels);
  }

  @Override
  public LinearClassifier fitSvm(int[] labels, double penalty) {
    return foldCentering(SupportVectorMachines.fitDual(gram, labels, (float) penalty, context));
  }

  @Override
  public LinearClassifier fitRidge(int[] labels, Optional<Double> weight) {
    return foldCentering(RidgeRegression.fit(this::solveRidge, labels, weight));
  }

  RidgeRegression.Solution solveRidge(FloatMatrix targets, double weight) {
    var factor = new BlockedCholesky(gram, weight, context);
    FloatMatrix duals = factor.solve(targets, context);
    return RidgeRegression.Solution.of(
        duals, gram.rowCount(), weight, targets.dot(duals), factor.logDeterminant());
  }

  /** Returns a copy of the given rows and columns. */
  FloatMatrix selectProducts(int[] rows, int[] columns) {
    float[][] products = new float[rows.length][];
    context.forEach(
        rows.length,
        r -> {
          float[] source = gram.row(rows[r]);
          float[] target = new float[columns.length];
          for (int c = 0; c < columns.length; c++) {
            target[c] = source[columns[c]];
          }
          products[r] = target;
        });
    return FloatMatrix.ofRows(columns.length, products);
  }

  /** Subtracting the dual weights' mean is equivalent to subtracting each input row's mean. */
  private LinearClassifier foldCentering(LinearClassifier dual) {
    dual.weights().addToRows(-1, dual.weights().meanRow());
    return scaler.foldInto(dual);
  }
}
