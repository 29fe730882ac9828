package org.kernelscope.classify.network;

import java.util.Random;
import org.kernelscope.core.concurrent.ExecutionContext;

/** A trainable array with its gradient and its Adam state (Kingma and Ba, 2015). */
final class AdamParameter {
  private static final float BETA_1 = 0.9f;
  private static final float BETA_2 = 0.999f;
  private static final float EPSILON = 1e-8f;

  /** Added to the moments, so that those of dead units never decay to slow subnormal values. */
  private static final float SUBNORMAL_GUARD = 1e-25f;

  final float[] values;
  final float[] gradient;
  private final float[] firstMoments;
  private final float[] secondMoments;

  AdamParameter(int count) {
    values = new float[count];
    gradient = new float[count];
    firstMoments = new float[count];
    secondMoments = new float[count];
  }

  /** Returns values drawn uniformly from ±1/√fanIn. */
  static AdamParameter createUniform(int count, int fanIn, Random random) {
    var parameter = new AdamParameter(count);
    float bound = (float) (1 / Math.sqrt(fanIn));
    for (int i = 0; i < count; i++) {
      parameter.values[i] = (2 * random.nextFloat() - 1) * bound;
    }
    return parameter;
  }

  /** Applies update {@code stepNumber}, counted from 1, and zeroes the gradient. */
  void applyUpdate(int stepNumber, double learningRate, ExecutionContext context) {
    float stepSize = (float) (learningRate / (1 - Math.pow(BETA_1, stepNumber)));
    float biasCorrection = (float) (1 / (1 - Math.pow(BETA_2, stepNumber)));
    context.forEachRange(
        values.length, 1 << 16, (from, to) -> applyUpdate(from, to, stepSize, biasCorrection));
  }

  private void applyUpdate(int from, int to, float stepSize, float biasCorrection) {
    for (int i = from; i < to; i++) {
      firstMoments[i] = BETA_1 * firstMoments[i] + (1 - BETA_1) * gradient[i] + SUBNORMAL_GUARD;
    }
    for (int i = from; i < to; i++) {
      secondMoments[i] =
          BETA_2 * secondMoments[i] + (1 - BETA_2) * gradient[i] * gradient[i] + SUBNORMAL_GUARD;
      gradient[i] = 0;
    }
    for (int i = from; i < to; i++) {
      values[i] -=
          stepSize
              * firstMoments[i]
              / ((float) Math.sqrt(secondMoments[i] * biasCorrection) + EPSILON);
    }
  }
}
