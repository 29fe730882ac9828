package org.kernelscope.experiment.inspection;

import static org.kernelscope.numeric.BatchConvolution.LANES;

import java.util.Arrays;
import org.kernelscope.numeric.Region;

/** Each kernel's highest response and sum of features, for each image of one batch. */
final class BatchStatistics {
  private final int mapWidth;
  private final float beta;

  /** 1 if negative responses give features too, and otherwise 0. */
  private final float negativeWeight;

  // In (kernel, lane) order.
  private final float[] maxima;
  private final int[] maxPositions;
  private final double[] featureSums;
  private final float[] responses;

  BatchStatistics(int kernelCount, int mapWidth, double beta, boolean isTwoSided) {
    this.mapWidth = mapWidth;
    this.beta = (float) beta;
    negativeWeight = isTwoSided ? 1 : 0;
    maxima = new float[kernelCount * LANES];
    Arrays.fill(maxima, Float.NEGATIVE_INFINITY);
    maxPositions = new int[maxima.length];
    featureSums = new double[maxima.length];
    responses = new float[maxima.length];
  }

  /** Adds a region's responses, which are in (row, column, kernel, lane) order. */
  void addRegion(Region region, float[] values) {
    int width = region.extent().width();
    float[] regionSums = new float[maxima.length];
    for (int pixel = 0; pixel < region.extent().area(); pixel++) {
      System.arraycopy(values, pixel * responses.length, responses, 0, responses.length);
      addFeatures(regionSums);
      updateMaxima((region.top() + pixel / width) * mapWidth + region.left() + pixel % width);
    }
    for (int i = 0; i < regionSums.length; i++) {
      featureSums[i] += regionSums[i];
    }
  }

  float getMaximum(int kernel, int lane) {
    return maxima[kernel * LANES + lane];
  }

  /** Returns the row-major index of the position of {@link #getMaximum}. */
  int getMaxPosition(int kernel, int lane) {
    return maxPositions[kernel * LANES + lane];
  }

  double getFeatureSum(int kernel, int lane) {
    return featureSums[kernel * LANES + lane];
  }

  private void addFeatures(float[] sums) {
    for (int i = 0; i < sums.length; i++) {
      // max(0, v) = (|v| + v) / 2, which vectorises to fewer instructions.
      float positive = responses[i] - beta;
      float negative = -responses[i] - beta;
      sums[i] +=
          0.5f * (Math.abs(positive) + positive + negativeWeight * (Math.abs(negative) + negative));
    }
  }

  private void updateMaxima(int position) {
    for (int i = 0; i < maxima.length; i++) {
      if (responses[i] > maxima[i]) {
        maxima[i] = responses[i];
        maxPositions[i] = position;
      }
    }
  }
}
