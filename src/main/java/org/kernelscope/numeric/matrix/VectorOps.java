package org.kernelscope.numeric.matrix;

import static org.kernelscope.numeric.Processor.HAS_FMA;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Level-1 operations on float arrays. */
public final class VectorOps {
  public static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  private VectorOps() {}

  public static float dot(float[] a, float[] b) {
    FloatVector sums = FloatVector.zero(FLOATS);
    int loopBound = FLOATS.loopBound(a.length);
    for (int i = 0; i < loopBound; i += FLOATS.length()) {
      var x = FloatVector.fromArray(FLOATS, a, i);
      var y = FloatVector.fromArray(FLOATS, b, i);
      sums = HAS_FMA ? x.fma(y, sums) : x.mul(y).add(sums);
    }
    // Not reduceLanes, whose order, and so its rounding, changes once the loop is compiled.
    double sum = 0;
    for (float lane : sums.toArray()) {
      sum += lane;
    }
    for (int i = loopBound; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return (float) sum;
  }

  /** Adds {@code factor} times {@code source} to {@code target}. */
  public static void add(float factor, float[] source, float[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] += factor * source[i];
    }
  }

  public static void scale(float factor, float[] values) {
    scale(factor, values, 0, values.length);
  }

  /** Scales the range [from, to). */
  public static void scale(float factor, float[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      values[i] *= factor;
    }
  }

  /** Scales to unit norm, unless all values are zero, and returns the previous norm. */
  public static float normalize(float[] values) {
    float norm = (float) Math.sqrt(dot(values, values));
    if (norm > 0) {
      scale(1 / norm, values);
    }
    return norm;
  }

  /** The index of the first maximum. */
  public static int argmax(float[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      if (values[i] > values[best]) {
        best = i;
      }
    }
    return best;
  }
}
