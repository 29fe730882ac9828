package org.kernelscope.numeric;

import static org.kernelscope.numeric.ConvolutionMicrokernel.FLOATS;
import static org.kernelscope.numeric.Processor.HAS_FMA;

import jdk.incubator.vector.FloatVector;

/**
 * The inner loop of {@link BatchConvolution}: two vectors of input under {@link #GROUP} kernels.
 * With twelve sums instead of eight, C2 spills registers on AVX2 and the loop halves its speed.
 *
 * @param values the padded input, in (row, column, channel, lane) order
 * @param taps the offset of each tap in {@code values}
 * @param responses the output, whose kernels are {@link ImageBlock#LANES} elements apart
 */
@SuppressWarnings("ArrayRecordComponent") // Working buffers, which are never compared.
record ResponseMicrokernel(float[] values, int[] taps, float[] responses) {
  static final int GROUP = 4;

  /**
   * Computes the responses at the offsets {@code inputA} and {@code inputB}.
   *
   * @param weights the group's taps in (tap, kernel) order, followed by its biases
   * @param kernelCount the number of kernels of the group that are not padding
   */
  void computePair(
      float[] weights, int kernelCount, int inputA, int inputB, int outputA, int outputB) {
    int biases = GROUP * taps.length;
    FloatVector a0 = FloatVector.broadcast(FLOATS, weights[biases]);
    FloatVector a1 = FloatVector.broadcast(FLOATS, weights[biases + 1]);
    FloatVector a2 = FloatVector.broadcast(FLOATS, weights[biases + 2]);
    FloatVector a3 = FloatVector.broadcast(FLOATS, weights[biases + 3]);
    FloatVector b0 = a0;
    FloatVector b1 = a1;
    FloatVector b2 = a2;
    FloatVector b3 = a3;
    for (int t = 0; t < taps.length; t++) {
      FloatVector a = FloatVector.fromArray(FLOATS, values, inputA + taps[t]);
      FloatVector b = FloatVector.fromArray(FLOATS, values, inputB + taps[t]);
      FloatVector w = FloatVector.broadcast(FLOATS, weights[GROUP * t]);
      a0 = HAS_FMA ? a.fma(w, a0) : a.mul(w).add(a0);
      b0 = HAS_FMA ? b.fma(w, b0) : b.mul(w).add(b0);
      w = FloatVector.broadcast(FLOATS, weights[GROUP * t + 1]);
      a1 = HAS_FMA ? a.fma(w, a1) : a.mul(w).add(a1);
      b1 = HAS_FMA ? b.fma(w, b1) : b.mul(w).add(b1);
      w = FloatVector.broadcast(FLOATS, weights[GROUP * t + 2]);
      a2 = HAS_FMA ? a.fma(w, a2) : a.mul(w).add(a2);
      b2 = HAS_FMA ? b.fma(w, b2) : b.mul(w).add(b2);
      w = FloatVector.broadcast(FLOATS, weights[GROUP * t + 3]);
      a3 = HAS_FMA ? a.fma(w, a3) : a.mul(w).add(a3);
      b3 = HAS_FMA ? b.fma(w, b3) : b.mul(w).add(b3);
    }
    // In descending order, so that padding is overwritten by the group's last kernel.
    int offset = Math.min(3, kernelCount - 1) * ImageBlock.LANES;
    a3.intoArray(responses, outputA + offset);
    b3.intoArray(responses, outputB + offset);
    offset = Math.min(2, kernelCount - 1) * ImageBlock.LANES;
    a2.intoArray(responses, outputA + offset);
    b2.intoArray(responses, outputB + offset);
    offset = Math.min(1, kernelCount - 1) * ImageBlock.LANES;
    a1.intoArray(responses, outputA + offset);
    b1.intoArray(responses, outputB + offset);
    a0.intoArray(responses, outputA);
    b0.intoArray(responses, outputB);
  }
}
