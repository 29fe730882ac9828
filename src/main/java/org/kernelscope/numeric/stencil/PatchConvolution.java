package org.kernelscope.numeric.stencil;

import static org.kernelscope.numeric.Processor.HAS_FMA;

import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.kernelscope.core.Size2D;

/**
 * The full convolution of a {@link Patch} with a sparse kernel, and its reverse-mode derivative.
 *
 * <p>The input is copied to the row stride of the output. No sum then crosses a row boundary, so
 * the 2D convolution is one long 1D loop for each group of five taps. Not thread-safe.
 */
public final class PatchConvolution {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int GROUP_SIZE = 5;

  private final Patch input;
  private final Patch output;

  /** The tap indices in ascending order of their offsets. */
  private final int[] tapOrder;

  /** The sorted offsets into the output. The last group is padded with taps of weight 0. */
  private final int[] offsets;

  private final double[] weights;

  /** The input at the output's stride, with {@code margin} zeros on both sides. */
  private final double[] expanded;

  private final int margin;
  private final int length;
  private final double[] lanes = new double[GROUP_SIZE * LANES];

  /** Allocates the output, as the bounding box of the convolution's support. */
  public PatchConvolution(Patch input, List<Offset> support) {
    this.input = input;
    int top = Integer.MAX_VALUE;
    int left = Integer.MAX_VALUE;
    int bottom = Integer.MIN_VALUE;
    int right = Integer.MIN_VALUE;
    for (Offset tap : support) {
      top = Math.min(top, tap.row());
      left = Math.min(left, tap.column());
      bottom = Math.max(bottom, tap.row());
      right = Math.max(right, tap.column());
    }
    var corner = new Offset(top, left);
    output =
        new Patch(
            input.corner.plus(corner),
            new Size2D(input.extent.height() + bottom - top, input.extent.width() + right - left));

    long[] keys = new long[support.size()];
    for (int t = 0; t < keys.length; t++) {
      int offset = support.get(t).toIndex(output.stride) - corner.toIndex(output.stride);
      keys[t] = ((long) offset << Integer.SIZE) + t;
    }
    Arrays.sort(keys);
    tapOrder = new int[keys.length];
    offsets = new int[Math.ceilDiv(keys.length, GROUP_SIZE) * GROUP_SIZE];
    weights = new double[offsets.length];
    int maxSpan = 0;
    for (int t = 0; t < offsets.length; t++) {
      int rank = Math.min(t, keys.length - 1);
      tapOrder[rank] = (int) keys[rank];
      offsets[t] = (int) (keys[rank] >> Integer.SIZE);
      maxSpan = Math.max(maxSpan, offsets[t] - offsets[t - t % GROUP_SIZE]);
    }
    margin = DoubleArrayOps.roundUpToLanes(maxSpan) + 2 * LANES;
    length =
        (input.extent.height() - 1) * output.stride
            + DoubleArrayOps.roundUpToLanes(input.extent.width());
    expanded = new double[length + 2 * margin];
  }

  public Patch getOutput() {
    return output;
  }

  /** Returns the minimum length of the scratch array of {@link #backpropagate}. */
  public int getScratchLength() {
    return length;
  }

  /** Sets the output from the input and the tap weights that start at {@code weightOffset}. */
  public void convolve(double[] allWeights, int weightOffset) {
    for (int t = 0; t < tapOrder.length; t++) {
      weights[t] = allWeights[weightOffset + tapOrder[t]];
    }
    input.copyRows(input.values, 0, input.stride, expanded, margin, output.stride);
    Arrays.fill(output.values, 0);
    for (int t = 0; t < offsets.length; t += GROUP_SIZE) {
      convolveGroup(t);
    }
  }

  /**
   * Writes the gradient of the tap weights, starting at {@code weightOffset}, and adds the output's
   * gradient to the input's through the weights of the last {@link #convolve}.
   */
  public void backpropagate(double[] weightGradients, int weightOffset, double[] scratch) {
    Arrays.fill(scratch, 0, length, 0);
    input.copyRows(input.gradient, 0, input.stride, scratch, 0, output.stride);
    for (int t = 0; t < offsets.length; t += GROUP_SIZE) {
      backpropagateGroup(t, scratch);
      for (int k = 0; k < GROUP_SIZE && t + k < tapOrder.length; k++) {
        weightGradients[weightOffset + tapOrder[t + k]] = DoubleArrayOps.sumLanes(lanes, k * LANES);
      }
    }
    input.copyRows(scratch, 0, output.stride, input.gradient, 0, input.stride);
  }

  private void convolveGroup(int t) {
    double[] in = expanded;
    double[] out = output.values;
    var w0 = DoubleVector.broadcast(SPECIES, weights[t]);
    var w1 = DoubleVector.broadcast(SPECIES, weights[t + 1]);
    var w2 = DoubleVector.broadcast(SPECIES, weights[t + 2]);
    var w3 = DoubleVector.broadcast(SPECIES, weights[t + 3]);
    var w4 = DoubleVector.broadcast(SPECIES, weights[t + 4]);
    int o0 = margin - offsets[t];
    int o1 = margin - offsets[t + 1];
    int o2 = margin - offsets[t + 2];
    int o3 = margin - offsets[t + 3];
    int o4 = margin - offsets[t + 4];
    int end = offsets[t + 4] + length;
    for (int i = offsets[t] / LANES * LANES; i < end; i += LANES) {
      var sum = DoubleVector.fromArray(SPECIES, out, i);
      var v = DoubleVector.fromArray(SPECIES, in, i + o0);
      sum = HAS_FMA ? v.fma(w0, sum) : v.mul(w0).add(sum);
      v = DoubleVector.fromArray(SPECIES, in, i + o1);
      sum = HAS_FMA ? v.fma(w1, sum) : v.mul(w1).add(sum);
      v = DoubleVector.fromArray(SPECIES, in, i + o2);
      sum = HAS_FMA ? v.fma(w2, sum) : v.mul(w2).add(sum);
      v = DoubleVector.fromArray(SPECIES, in, i + o3);
      sum = HAS_FMA ? v.fma(w3, sum) : v.mul(w3).add(sum);
      v = DoubleVector.fromArray(SPECIES, in, i + o4);
      sum = HAS_FMA ? v.fma(w4, sum) : v.mul(w4).add(sum);
      sum.intoArray(out, i);
    }
  }

  /** Each load of the output's gradient serves both derivatives. */
  private void backpropagateGroup(int t, double[] inputGradient) {
    double[] in = expanded;
    double[] gradient = output.gradient;
    var w0 = DoubleVector.broadcast(SPECIES, weights[t]);
    var w1 = DoubleVector.broadcast(SPECIES, weights[t + 1]);
    var w2 = DoubleVector.broadcast(SPECIES, weights[t + 2]);
    var w3 = DoubleVector.broadcast(SPECIES, weights[t + 3]);
    var w4 = DoubleVector.broadcast(SPECIES, weights[t + 4]);
    int o0 = offsets[t];
    int o1 = offsets[t + 1];
    int o2 = offsets[t + 2];
    int o3 = offsets[t + 3];
    int o4 = offsets[t + 4];
    var s0 = DoubleVector.zero(SPECIES);
    var s1 = s0;
    var s2 = s0;
    var s3 = s0;
    var s4 = s0;
    for (int i = 0; i < length; i += LANES) {
      var x = DoubleVector.fromArray(SPECIES, in, margin + i);
      var sum = DoubleVector.fromArray(SPECIES, inputGradient, i);
      var v = DoubleVector.fromArray(SPECIES, gradient, i + o0);
      sum = HAS_FMA ? v.fma(w0, sum) : v.mul(w0).add(sum);
      s0 = HAS_FMA ? v.fma(x, s0) : v.mul(x).add(s0);
      v = DoubleVector.fromArray(SPECIES, gradient, i + o1);
      sum = HAS_FMA ? v.fma(w1, sum) : v.mul(w1).add(sum);
      s1 = HAS_FMA ? v.fma(x, s1) : v.mul(x).add(s1);
      v = DoubleVector.fromArray(SPECIES, gradient, i + o2);
      sum = HAS_FMA ? v.fma(w2, sum) : v.mul(w2).add(sum);
      s2 = HAS_FMA ? v.fma(x, s2) : v.mul(x).add(s2);
      v = DoubleVector.fromArray(SPECIES, gradient, i + o3);
      sum = HAS_FMA ? v.fma(w3, sum) : v.mul(w3).add(sum);
      s3 = HAS_FMA ? v.fma(x, s3) : v.mul(x).add(s3);
      v = DoubleVector.fromArray(SPECIES, gradient, i + o4);
      sum = HAS_FMA ? v.fma(w4, sum) : v.mul(w4).add(sum);
      s4 = HAS_FMA ? v.fma(x, s4) : v.mul(x).add(s4);
      sum.intoArray(inputGradient, i);
    }
    s0.intoArray(lanes, 0);
    s1.intoArray(lanes, LANES);
    s2.intoArray(lanes, 2 * LANES);
    s3.intoArray(lanes, 3 * LANES);
    s4.intoArray(lanes, 4 * LANES);
  }
}
