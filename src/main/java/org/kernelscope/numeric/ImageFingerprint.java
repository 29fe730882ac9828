package org.kernelscope.numeric;

/**
 * A hash of an image that a positive gain and an offset do not change, so that it survives
 * conversions such as division by 255. It is stored in saved files and must never change.
 */
public final class ImageFingerprint {
  private static final int MAX_SAMPLE_COUNT = 4096;
  private static final int LEVEL_COUNT = 32;
  private static final long HASH_MULTIPLIER = 0x9e3779b97f4a7c15L;

  /**
   * 2 − φ, the number furthest from every simple fraction. It keeps the quantisation thresholds
   * away from the values of integer images, which rounding errors would move across them.
   */
  private static final double THRESHOLD_OFFSET = 0.381966011250105;

  private ImageFingerprint() {}

  /**
   * Hashes an evenly spaced sample of {@code values}, quantised between its extremes. The result
   * has 53 bits, which a double represents exactly. Constant images of equal length have equal
   * hashes.
   */
  public static long of(float[] values) {
    // An odd stride does not stay in the same columns when the width is a power of two.
    int stride = Math.ceilDiv(values.length, MAX_SAMPLE_COUNT) | 1;
    float min = Float.POSITIVE_INFINITY;
    float max = Float.NEGATIVE_INFINITY;
    for (int i = 0; i < values.length; i += stride) {
      // Faster than Math.min and Math.max, which must handle NaN and −0.
      min = values[i] < min ? values[i] : min;
      max = values[i] > max ? values[i] : max;
    }
    double gain = max > min ? LEVEL_COUNT / ((double) max - min) : 0;
    long hash = values.length;
    for (int i = 0; i < values.length; i += stride) {
      int level = (int) (((double) values[i] - min) * gain + THRESHOLD_OFFSET);
      hash = (Long.rotateLeft(hash, 23) + level + 1) * HASH_MULTIPLIER;
    }
    return hash >>> 11;
  }
}
