package org.kernelscope.classify.linear;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/** The fitted map x ↦ gain · (x / divisors − mean), applied to each feature vector. */
public final class FeatureScaler {
  private final float[] divisors;
  private final float[] mean;
  private final float gain;

  public FeatureScaler(float[] divisors, float[] mean, float gain) {
    this.divisors = divisors;
    this.mean = mean;
    this.gain = gain;
  }

  public float[] divisors() {
    return divisors.clone();
  }

  public float[] mean() {
    return mean.clone();
  }

  public float gain() {
    return gain;
  }

  static FeatureScaler of(float[] mean, float gain) {
    float[] ones = new float[mean.length];
    Arrays.fill(ones, 1);
    return new FeatureScaler(ones, mean, gain);
  }

  /**
   * Fits a scaler that centres {@code features}, and transforms them in place.
   *
   * @param equalizes whether each feature is first divided by 1 + σ / mean(σ), where σ is its
   *     standard deviation
   * @param normalizes whether the rows are then scaled to unit mean squared norm
   */
  static FeatureScaler fitTransform(FloatMatrix features, boolean equalizes, boolean normalizes) {
    float[] divisors = new float[features.columnCount()];
    Arrays.fill(divisors, 1);
    if (equalizes) {
      addRelativeDeviations(features, divisors);
      IntStream.range(0, features.rowCount()).forEach(r -> divide(features.row(r), divisors));
    }
    float[] mean = features.meanRow();
    features.addToRows(-1, mean);
    if (!normalizes) {
      return new FeatureScaler(divisors, mean, 1);
    }
    double variance = features.meanSquaredRowNorm();
    float gain = variance > 0 ? (float) (1 / Math.sqrt(variance)) : 0;
    IntStream.range(0, features.rowCount()).forEach(r -> VectorOps.scale(gain, features.row(r)));
    return new FeatureScaler(divisors, mean, gain);
  }

  /** Returns a scaled copy of {@code features}. */
  FloatMatrix transform(FloatMatrix features) {
    FloatMatrix scaled = features.copy();
    for (int r = 0; r < scaled.rowCount(); r++) {
      divide(scaled.row(r), divisors);
      VectorOps.add(-1, mean, scaled.row(r));
      VectorOps.scale(gain, scaled.row(r));
    }
    return scaled;
  }

  /**
   * Returns the classifier of unscaled features that equals this scaler followed by {@code next}.
   */
  LinearClassifier foldInto(LinearClassifier next) {
    FloatMatrix weights = next.weights().copy();
    double[] offsets = new double[weights.columnCount()];
    for (int i = 0; i < mean.length; i++) {
      float[] row = weights.row(i);
      for (int c = 0; c < row.length; c++) {
        offsets[c] += (double) gain * mean[i] * row[c];
      }
      VectorOps.scale(gain / divisors[i], row);
    }
    float[] biases = next.biases();
    for (int c = 0; c < biases.length; c++) {
      biases[c] -= (float) offsets[c];
    }
    return new LinearClassifier(next.classes(), weights, biases);
  }

  private static void addRelativeDeviations(FloatMatrix features, float[] divisors) {
    float[] mean = features.meanRow();
    float[] squares = new float[mean.length];
    for (int r = 0; r < features.rowCount(); r++) {
      float[] row = features.row(r);
      for (int i = 0; i < row.length; i++) {
        squares[i] += (row[i] - mean[i]) * (row[i] - mean[i]);
      }
    }
    double average =
        IntStream.range(0, mean.length).mapToDouble(i -> Math.sqrt(squares[i])).average().orElse(0);
    for (int i = 0; average > 0 && i < divisors.length; i++) {
      divisors[i] += (float) Math.sqrt(squares[i]) / (float) average;
    }
  }

  private static void divide(float[] row, float[] divisors) {
    for (int i = 0; i < row.length; i++) {
      row[i] /= divisors[i];
    }
  }
}
