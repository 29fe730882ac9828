package org.kernelscope.numeric.stencil;

import static org.kernelscope.numeric.Processor.HAS_FMA;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.kernelscope.core.Size2D;

/** Vectorised operations on ranges of double arrays. */
public final class DoubleArrayOps {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  private DoubleArrayOps() {}

  /** The smallest multiple of the vector length that is at least {@code length}. */
  public static int roundUpToLanes(int length) {
    return Math.ceilDiv(length, LANES) * LANES;
  }

  /**
   * out[i] += Σ_t weights[t] · in[i + offsets[t]]. The length must be a multiple of the vector
   * length.
   */
  public static void addShifted(
      double[] in,
      int inOffset,
      int[] offsets,
      double[] weights,
      double[] out,
      int outOffset,
      int length) {
    int i = 0;
    for (; i + 4 * LANES <= length; i += 4 * LANES) {
      addFourVectors(in, inOffset + i, LANES, offsets, weights, out, outOffset + i, LANES);
    }
    for (; i < length; i += LANES) {
      addOneVector(in, inOffset + i, offsets, weights, out, outOffset + i);
    }
  }

  /** {@link #addShifted} over a small block at index 0 of {@code out}, in whole vectors. */
  static void gatherBlock(
      double[] in,
      int inOffset,
      int inStride,
      int[] offsets,
      double[] weights,
      double[] out,
      int outStride,
      Size2D block) {
    for (int r = 0; r < block.height(); r += 4) {
      for (int c = 0; c < block.width(); c += LANES) {
        int inIndex = inOffset + r * inStride + c;
        if (r + 4 <= block.height()) {
          addFourVectors(
              in, inIndex, inStride, offsets, weights, out, r * outStride + c, outStride);
        } else {
          for (int k = 0; r + k < block.height(); k++) {
            addOneVector(
                in, inIndex + k * inStride, offsets, weights, out, (r + k) * outStride + c);
          }
        }
      }
    }
  }

  /** The adjoint of {@link #gatherBlock}: adds a weighted copy of the block at each offset. */
  static void scatterBlock(
      double[] in,
      int inStride,
      int[] offsets,
      double[] weights,
      double[] out,
      int outOffset,
      int outStride,
      Size2D block) {
    int[] vectorOffsets = listVectorOffsets(block.height(), inStride / LANES, outStride);
    for (int t = 0; t < offsets.length; t++) {
      addAtOffsets(weights[t], in, out, outOffset + offsets[t], vectorOffsets);
    }
  }

  private static int[] listVectorOffsets(int rowCount, int vectorsPerRow, int stride) {
    int[] offsets = new int[rowCount * vectorsPerRow];
    for (int k = 1; k < offsets.length; k++) {
      offsets[k] = k < vectorsPerRow ? k * LANES : offsets[k - vectorsPerRow] + stride;
    }
    return offsets;
  }

  /** One loop over all rows of a block, because a loop per row is too short to be efficient. */
  private static void addAtOffsets(
      double factor, double[] in, double[] out, int outOffset, int[] vectorOffsets) {
    var weight = DoubleVector.broadcast(SPECIES, factor);
    for (int k = 0; k < vectorOffsets.length; k++) {
      int index = outOffset + vectorOffsets[k];
      var x = DoubleVector.fromArray(SPECIES, in, k * LANES);
      var sum = DoubleVector.fromArray(SPECIES, out, index);
      sum = HAS_FMA ? x.fma(weight, sum) : x.mul(weight).add(sum);
      sum.intoArray(out, index);
    }
  }

  /** Four independent accumulators, which hide the latency of the multiply-add. */
  private static void addFourVectors(
      double[] in,
      int inOffset,
      int inStep,
      int[] offsets,
      double[] weights,
      double[] out,
      int outOffset,
      int outStep) {
    var a = DoubleVector.fromArray(SPECIES, out, outOffset);
    var b = DoubleVector.fromArray(SPECIES, out, outOffset + outStep);
    var c = DoubleVector.fromArray(SPECIES, out, outOffset + 2 * outStep);
    var d = DoubleVector.fromArray(SPECIES, out, outOffset + 3 * outStep);
    for (int t = 0; t < offsets.length; t++) {
      var weight = DoubleVector.broadcast(SPECIES, weights[t]);
      int index = inOffset + offsets[t];
      var v = DoubleVector.fromArray(SPECIES, in, index);
      a = HAS_FMA ? v.fma(weight, a) : v.mul(weight).add(a);
      v = DoubleVector.fromArray(SPECIES, in, index + inStep);
      b = HAS_FMA ? v.fma(weight, b) : v.mul(weight).add(b);
      v = DoubleVector.fromArray(SPECIES, in, index + 2 * inStep);
      c = HAS_FMA ? v.fma(weight, c) : v.mul(weight).add(c);
      v = DoubleVector.fromArray(SPECIES, in, index + 3 * inStep);
      d = HAS_FMA ? v.fma(weight, d) : v.mul(weight).add(d);
    }
    a.intoArray(out, outOffset);
    b.intoArray(out, outOffset + outStep);
    c.intoArray(out, outOffset + 2 * outStep);
    d.intoArray(out, outOffset + 3 * outStep);
  }

  private static void addOneVector(
      double[] in, int inOffset, int[] offsets, double[] weights, double[] out, int outOffset) {
    var sum = DoubleVector.fromArray(SPECIES, out, outOffset);
    for (int t = 0; t < offsets.length; t++) {
      var weight = DoubleVector.broadcast(SPECIES, weights[t]);
      var v = DoubleVector.fromArray(SPECIES, in, inOffset + offsets[t]);
      sum = HAS_FMA ? v.fma(weight, sum) : v.mul(weight).add(sum);
    }
    sum.intoArray(out, outOffset);
  }

  /**
   * For each t, Σ_i fixed[i] · moving[i + offsets[t]]. The length must be a multiple of the vector
   * length.
   */
  public static double[] correlate(
      double[] fixed,
      int fixedOffset,
      double[] moving,
      int movingOffset,
      int[] offsets,
      int length) {
    int last = offsets.length - 1;
    double[] sums = new double[offsets.length];
    double[] lanes = new double[4 * LANES];
    int[] starts = new int[4];
    for (int t = 0; t <= last; t += 4) {
      for (int k = 0; k < 4; k++) {
        starts[k] = movingOffset + offsets[Math.min(t + k, last)];
      }
      correlateFour(fixed, fixedOffset, moving, starts, length, lanes);
      for (int k = 0; k < 4 && t + k <= last; k++) {
        sums[t + k] = sumLanes(lanes, k * LANES);
      }
    }
    return sums;
  }

  private static void correlateFour(
      double[] fixed, int fixedOffset, double[] moving, int[] starts, int length, double[] lanes) {
    var a = DoubleVector.zero(SPECIES);
    var b = a;
    var c = a;
    var d = a;
    for (int i = 0; i < length; i += LANES) {
      var x = DoubleVector.fromArray(SPECIES, fixed, fixedOffset + i);
      var v = DoubleVector.fromArray(SPECIES, moving, starts[0] + i);
      a = HAS_FMA ? v.fma(x, a) : v.mul(x).add(a);
      v = DoubleVector.fromArray(SPECIES, moving, starts[1] + i);
      b = HAS_FMA ? v.fma(x, b) : v.mul(x).add(b);
      v = DoubleVector.fromArray(SPECIES, moving, starts[2] + i);
      c = HAS_FMA ? v.fma(x, c) : v.mul(x).add(c);
      v = DoubleVector.fromArray(SPECIES, moving, starts[3] + i);
      d = HAS_FMA ? v.fma(x, d) : v.mul(x).add(d);
    }
    a.intoArray(lanes, 0);
    b.intoArray(lanes, LANES);
    c.intoArray(lanes, 2 * LANES);
    d.intoArray(lanes, 3 * LANES);
  }

  /** out[i] += factor · in[i]. */
  public static void add(
      double factor, double[] in, int inOffset, double[] out, int outOffset, int length) {
    for (int i = 0; i < length; i++) {
      out[outOffset + i] += factor * in[inOffset + i];
    }
  }

  /** A scalar loop, which the JIT compiler vectorises because both arrays have the same index. */
  public static void add(double factor, double[] in, double[] out) {
    for (int i = 0; i < in.length; i++) {
      out[i] += factor * in[i];
    }
  }

  public static double[] scaled(double factor, double[] values) {
    double[] scaled = new double[values.length];
    add(factor, values, scaled);
    return scaled;
  }

  /** Four scalar sums are as fast as one vector sum, and need no warm-up of the Vector API. */
  public static double dot(double[] a, int aOffset, double[] b, int bOffset, int length) {
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int i = 0;
    for (; i < length - 3; i += 4) {
      s0 += a[aOffset + i] * b[bOffset + i];
      s1 += a[aOffset + i + 1] * b[bOffset + i + 1];
      s2 += a[aOffset + i + 2] * b[bOffset + i + 2];
      s3 += a[aOffset + i + 3] * b[bOffset + i + 3];
    }
    for (; i < length; i++) {
      s0 += a[aOffset + i] * b[bOffset + i];
    }
    return s0 + s1 + (s2 + s3);
  }

  public static double dot(double[] a, double[] b) {
    return dot(a, 0, b, 0, a.length);
  }

  /** A vector's own reduction adds in no fixed order, so its result would vary between runs. */
  static double sumLanes(double[] lanes, int offset) {
    double sum = 0;
    for (int i = 0; i < LANES; i++) {
      sum += lanes[offset + i];
    }
    return sum;
  }
}
