package org.kernelscope.data.array;

import java.util.List;
import java.util.Random;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.format.NdArray.StridedAxis;

/** Estimates the variation of an array along an axis, from a seeded sample of indices. */
final class AxisVariation {
  private static final int SAMPLE_COUNT = 8192;
  private static final int FAR_LAG = 4;

  private AxisVariation() {}

  /** The mean absolute difference between values {@code lag} apart. */
  static double computeMeanDifference(NdArray array, StridedAxis axis, int lag) {
    var random = new Random(1);
    List<StridedAxis> axes = array.getNonSingletonAxes();
    double sum = Double.MIN_NORMAL;
    for (int sampleIndex = 0; sampleIndex < SAMPLE_COUNT; sampleIndex++) {
      long index = 0;
      for (StridedAxis other : axes) {
        index += random.nextInt(other.size() - (other.equals(axis) ? lag : 0)) * other.stride();
      }
      double difference =
          array.values().get(index + lag * axis.stride()) - array.values().get(index);
      sum += Double.isFinite(difference) ? Math.abs(difference) : 0;
    }
    return sum / SAMPLE_COUNT;
  }

  /**
   * Returns the mean difference at lag 1 divided by that at lag 4. It is about 1 along an axis of
   * independent items, and well below 1 along space or time.
   */
  static double computeRoughness(NdArray array, StridedAxis axis) {
    return axis.size() < 2 * FAR_LAG
        ? 1
        : computeMeanDifference(array, axis, 1) / computeMeanDifference(array, axis, FAR_LAG);
  }
}
