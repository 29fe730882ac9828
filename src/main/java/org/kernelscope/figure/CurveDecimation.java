package org.kernelscope.figure;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Min-max decimation of a curve for display. */
public final class CurveDecimation {
  private CurveDecimation() {}

  /** Returns the indices of both endpoints, and of the minimum and maximum in each bucket. */
  public static int[] selectExtrema(int count, IntToDoubleFunction value, int bucketCount) {
    int bucketSize = Math.ceilDiv(count, Math.max(1, bucketCount));
    if (bucketSize <= 2) {
      return IntStream.range(0, count).toArray();
    }
    IntStream.Builder indices = IntStream.builder().add(0).add(count - 1);
    for (int start = 0; start < count; start += bucketSize) {
      int minIndex = start;
      int maxIndex = start;
      for (int i = start; i < Math.min(count, start + bucketSize); i++) {
        minIndex = value.applyAsDouble(i) < value.applyAsDouble(minIndex) ? i : minIndex;
        maxIndex = value.applyAsDouble(i) > value.applyAsDouble(maxIndex) ? i : maxIndex;
      }
      indices.add(minIndex).add(maxIndex);
    }
    return indices.build().sorted().distinct().toArray();
  }
}
