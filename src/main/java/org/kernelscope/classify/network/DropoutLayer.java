package org.kernelscope.classify.network;

import java.util.List;
import java.util.SplittableRandom;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;

/**
 * In training, zeroes each value with probability {@code rate} and scales the others by 1 / (1 −
 * rate).
 */
final class DropoutLayer implements Layer {
  private final double rate;
  private final SplittableRandom seeds;

  /**
   * The seed of each image's mask in the last batch, so that the backward pass can regenerate it.
   */
  private long[] maskSeeds = {};

  DropoutLayer(double rate, long seed) {
    this.rate = rate;
    seeds = new SplittableRandom(seed);
  }

  @Override
  public FloatMatrix forward(FloatMatrix batch, boolean training, ExecutionContext context) {
    if (!training) {
      return batch;
    }
    maskSeeds = seeds.longs(batch.rowCount()).toArray();
    return backward(batch, context);
  }

  @Override
  public FloatMatrix backward(FloatMatrix gradient, ExecutionContext context) {
    float[] factors = {(float) (1 / (1 - rate)), 0};
    int threshold = (int) (rate * Integer.MAX_VALUE);
    context.forEach(
        gradient.rowCount(),
        r -> {
          var random = new SplittableRandom(maskSeeds[r]);
          float[] row = gradient.row(r);
          for (int i = 0; i < row.length; i++) {
            row[i] *= factors[((random.nextInt() >>> 1) - threshold) >>> 31];
          }
        });
    return gradient;
  }

  @Override
  public List<AdamParameter> parameters() {
    return List.of();
  }
}
