package org.kernelscope.experiment.teaching;

import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.numeric.ImageStack;

/** Counts in equal-width bins over [−limit, limit]. */
public record Histogram(double limit, List<Integer> counts) {
  /** Odd, so that zero is the centre of a bin. */
  private static final int BIN_COUNT = 101;

  /** Counts {@code values}, ignoring those whose magnitude exceeds {@code limit}. */
  public static Histogram of(ImageStack values, double limit) {
    int[] counts = new int[BIN_COUNT];
    for (int map = 0; map < values.count(); map++) {
      for (float value : values.copyImage(map)) {
        if (Math.abs(value) <= limit) {
          counts[Math.min(BIN_COUNT - 1, (int) ((value / limit + 1) / 2 * BIN_COUNT))]++;
        }
      }
    }
    return new Histogram(limit, IntStream.of(counts).boxed().toList());
  }
}
