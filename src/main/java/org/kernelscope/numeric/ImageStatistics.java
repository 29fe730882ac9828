package org.kernelscope.numeric;

import java.util.concurrent.atomic.AtomicReference;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;

/** The mean and the standard deviation of all the values in a stack. */
public record ImageStatistics(double mean, double standardDeviation) {
  private static final int VALUES_PER_TASK = 1 << 17;

  public static ImageStatistics of(
      ImageStack images, WorkerPool workers, CancellationToken cancellation) {
    int length = images.values(0).length;
    int imagesPerTask = Math.ceilDiv(VALUES_PER_TASK, length);
    // Sums are relative to one of the values, which avoids cancellation under a large offset.
    double origin = images.values(0)[length / 2];
    var total = new AtomicReference<>(new Sums(0, 0));
    workers.mapAndMerge(
        Math.ceilDiv(images.count(), imagesPerTask),
        cancellation,
        task -> {
          var sums = new Sums(0, 0);
          for (int i = task * imagesPerTask;
              i < Math.min(images.count(), (task + 1) * imagesPerTask);
              i++) {
            sums = sums.plus(Sums.relativeTo(origin, images.values(i)));
          }
          return sums;
        },
        sums -> total.accumulateAndGet(sums, Sums::plus));
    double count = (double) images.count() * length;
    double shift = total.get().values() / count;
    double variance = total.get().squares() / count - shift * shift;
    return new ImageStatistics(origin + shift, Math.sqrt(Math.max(0, variance)));
  }

  /** Returns this, or throws an {@link InvalidInputException} if the values are constant. */
  public ImageStatistics requireVariance() {
    if (standardDeviation == 0) {
      throw new InvalidInputException(
          "Every value in the data is the same, so there is nothing to learn from.");
    }
    return this;
  }

  private record Sums(double values, double squares) {
    static Sums relativeTo(double origin, float[] image) {
      double values = 0;
      double squares = 0;
      for (float value : image) {
        double distance = value - origin;
        values += distance;
        squares += distance * distance;
      }
      return new Sums(values, squares);
    }

    Sums plus(Sums other) {
      return new Sums(values + other.values, squares + other.squares);
    }
  }
}
