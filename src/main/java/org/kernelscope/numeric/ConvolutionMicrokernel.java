package org.kernelscope.numeric;

import static org.kernelscope.numeric.ImageBlock.LANES;
import static org.kernelscope.numeric.Processor.HAS_FMA;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/**
 * The inner loops of the forward pass. A tile is a range of a block's pixels, for one vector of
 * lanes and one kernel group. Its responses stay in the L1 cache from S T, through the threshold,
 * to SᵀX.
 *
 * <p>Accumulators are local variables, because only those are allocated to registers. Each loop has
 * its own method, because C2 stops intrinsifying vector operations in a method that is too large.
 */
final class ConvolutionMicrokernel {
  static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > LANES
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;

  /** The lanes in one vector. */
  static final int WIDTH = FLOATS.length();

  /** The kernels in a group. */
  static final int GROUP = 4;

  /** The maximum number of pixels in a tile. It is even, because pixels are processed in pairs. */
  static final int MAX_PIXELS = 96;

  /**
   * The sums that {@link #applyThreshold} accumulates per kernel: Σ(Z − X)², ΣX, the count of X >
   * 0, and Σ(X − c Z).
   */
  static final int STATISTIC_COUNT = 4;

  /** Twelve sums fit in the 32 registers of AVX-512, but spill from the 16 of AVX2. */
  private static final int TAP_UNROLL = WIDTH == LANES ? 3 : 2;

  private static final ThreadLocal<ConvolutionMicrokernel> PER_THREAD =
      ThreadLocal.withInitial(ConvolutionMicrokernel::new);

  /** In (pixel, kernel, lane) order. */
  private final float[] buffer = new float[WIDTH * GROUP * MAX_PIXELS];

  /** Each pixel's offset in the block's values, for the tile's first lane. */
  private final int[] pixelOffsets = new int[MAX_PIXELS];

  /** The current block's padded values. */
  private float[] values = {};

  private int firstPixel;
  private int pixelCount;
  private int lane;

  private ConvolutionMicrokernel() {}

  static ConvolutionMicrokernel forCurrentThread() {
    return PER_THREAD.get();
  }

  /** The accumulator length that {@link #correlate} needs, including the unrolled surplus taps. */
  static int correlationLength(int tapCount) {
    return (tapCount + TAP_UNROLL) * GROUP * LANES;
  }

  /** Loads a block's padded values. */
  void loadBlock(float[] block) {
    values = block;
  }

  /** Moves to the pixels from {@code pixelIndex} and the lanes from {@code firstLane}. */
  void moveTo(ImageBlock.BlockLayout layout, int pixelIndex, int firstLane) {
    firstPixel = pixelIndex;
    lane = firstLane;
    pixelCount = Math.min(MAX_PIXELS, layout.pixelOffsets.length - firstPixel);
    for (int i = 0; i < pixelCount; i++) {
      pixelOffsets[i] = layout.pixelOffsets[firstPixel + i] + lane;
    }
  }

  int firstPixel() {
    return firstPixel;
  }

  int firstLane() {
    return lane;
  }

  int pixelCount() {
    return pixelCount;
  }

  float get(int pixel, int kernel, int laneInVector) {
    return buffer[offset(pixel, kernel) + laneInVector];
  }

  /**
   * Fills the tile with Z = S T.
   *
   * @param weights in (tap, kernel) order
   * @param biases what each sum starts from, in (kernel, lane) order
   */
  void computeResponses(int[] taps, float[] weights, float[] biases) {
    for (int i = 0; i < pixelCount; i += 2) {
      computeResponsePair(taps, weights, biases, i);
    }
  }

  private void computeResponsePair(int[] taps, float[] weights, float[] biases, int i) {
    int pixelA = pixelOffsets[i];
    int pixelB = pixelOffsets[Math.min(i + 1, pixelCount - 1)];
    FloatVector a0 = FloatVector.fromArray(FLOATS, biases, lane);
    FloatVector a1 = FloatVector.fromArray(FLOATS, biases, lane + LANES);
    FloatVector a2 = FloatVector.fromArray(FLOATS, biases, lane + 2 * LANES);
    FloatVector a3 = FloatVector.fromArray(FLOATS, biases, lane + 3 * LANES);
    FloatVector b0 = a0;
    FloatVector b1 = a1;
    FloatVector b2 = a2;
    FloatVector b3 = a3;
    for (int t = 0; t < taps.length; t++) {
      FloatVector a = FloatVector.fromArray(FLOATS, values, pixelA + taps[t]);
      FloatVector b = FloatVector.fromArray(FLOATS, values, pixelB + taps[t]);
      FloatVector w0 = FloatVector.broadcast(FLOATS, weights[GROUP * t]);
      FloatVector w1 = FloatVector.broadcast(FLOATS, weights[GROUP * t + 1]);
      FloatVector w2 = FloatVector.broadcast(FLOATS, weights[GROUP * t + 2]);
      FloatVector w3 = FloatVector.broadcast(FLOATS, weights[GROUP * t + 3]);
      a0 = HAS_FMA ? a.fma(w0, a0) : a.mul(w0).add(a0);
      a1 = HAS_FMA ? a.fma(w1, a1) : a.mul(w1).add(a1);
      a2 = HAS_FMA ? a.fma(w2, a2) : a.mul(w2).add(a2);
      a3 = HAS_FMA ? a.fma(w3, a3) : a.mul(w3).add(a3);
      b0 = HAS_FMA ? b.fma(w0, b0) : b.mul(w0).add(b0);
      b1 = HAS_FMA ? b.fma(w1, b1) : b.mul(w1).add(b1);
      b2 = HAS_FMA ? b.fma(w2, b2) : b.mul(w2).add(b2);
      b3 = HAS_FMA ? b.fma(w3, b3) : b.mul(w3).add(b3);
    }
    store(a0, i, 0);
    store(a1, i, 1);
    store(a2, i, 2);
    store(a3, i, 3);
    store(b0, i + 1, 0);
    store(b1, i + 1, 1);
    store(b2, i + 1, 2);
    store(b3, i + 1, 3);
  }

  /**
   * Converts one kernel's responses Z to features: X ← max(0, r X + (1 − r)(Z − β)), where r is
   * {@code retention}.
   *
   * @param control the coefficient c; the tile is left holding X − c Z, for {@link #correlate}
   * @param stored the group's X in (pixel, kernel, lane) order, or null if X is not stored
   * @param statistics accumulators in (kernel, statistic, lane) order
   */
  void applyThreshold(
      int kernel,
      float beta,
      float control,
      float @Nullable [] stored,
      float retention,
      float[] statistics) {
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector squaredResidual = zero;
    FloatVector sum = zero;
    FloatVector activeCount = zero;
    FloatVector outputSum = zero;
    int storedIndex = (firstPixel * GROUP + kernel) * LANES + lane;
    for (int i = 0; i < pixelCount; i++) {
      FloatVector z = load(i, kernel);
      FloatVector x = z.sub(beta);
      if (stored != null) {
        FloatVector previous =
            FloatVector.fromArray(FLOATS, stored, storedIndex + i * GROUP * LANES);
        x = previous.mul(retention).add(x.mul(1 - retention));
      }
      // Faster than max, which must handle NaN and −0.
      var positive = x.compare(VectorOperators.GT, zero);
      x = zero.blend(x, positive);
      if (stored != null) {
        x.intoArray(stored, storedIndex + i * GROUP * LANES);
      }
      FloatVector output = x.sub(z.mul(control));
      store(output, i, kernel);
      // The accumulators are arguments, not receivers. C2 knows a receiver's class here without a
      // type
      // profile, which may not exist yet; otherwise it would allocate every vector.
      outputSum = output.add(outputSum);
      FloatVector residual = z.sub(x);
      squaredResidual = residual.mul(residual).add(squaredResidual);
      sum = x.add(sum);
      activeCount = zero.blend(1f, positive).add(activeCount);
    }
    int index = kernel * STATISTIC_COUNT * LANES + lane;
    accumulate(squaredResidual, statistics, index);
    accumulate(sum, statistics, index + LANES);
    accumulate(activeCount, statistics, index + 2 * LANES);
    accumulate(outputSum, statistics, index + 3 * LANES);
  }

  /** Adds SᵀX to {@code sums}, whose order is (tap, kernel, lane). */
  void correlate(int[] taps, float[] sums) {
    for (int t = 0; t < taps.length; t += TAP_UNROLL) {
      correlateTaps(taps, t, sums);
    }
  }

  private void correlateTaps(int[] taps, int t, float[] sums) {
    int tapA = taps[t];
    int tapB = taps[Math.min(t + 1, taps.length - 1)];
    int tapC = taps[Math.min(t + 2, taps.length - 1)];
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector a0 = zero;
    FloatVector a1 = zero;
    FloatVector a2 = zero;
    FloatVector a3 = zero;
    FloatVector b0 = zero;
    FloatVector b1 = zero;
    FloatVector b2 = zero;
    FloatVector b3 = zero;
    FloatVector c0 = zero;
    FloatVector c1 = zero;
    FloatVector c2 = zero;
    FloatVector c3 = zero;
    for (int i = 0; i < pixelCount; i++) {
      FloatVector x0 = load(i, 0);
      FloatVector x1 = load(i, 1);
      FloatVector x2 = load(i, 2);
      FloatVector x3 = load(i, 3);
      FloatVector a = FloatVector.fromArray(FLOATS, values, pixelOffsets[i] + tapA);
      a0 = HAS_FMA ? a.fma(x0, a0) : a.mul(x0).add(a0);
      a1 = HAS_FMA ? a.fma(x1, a1) : a.mul(x1).add(a1);
      a2 = HAS_FMA ? a.fma(x2, a2) : a.mul(x2).add(a2);
      a3 = HAS_FMA ? a.fma(x3, a3) : a.mul(x3).add(a3);
      FloatVector b = FloatVector.fromArray(FLOATS, values, pixelOffsets[i] + tapB);
      b0 = HAS_FMA ? b.fma(x0, b0) : b.mul(x0).add(b0);
      b1 = HAS_FMA ? b.fma(x1, b1) : b.mul(x1).add(b1);
      b2 = HAS_FMA ? b.fma(x2, b2) : b.mul(x2).add(b2);
      b3 = HAS_FMA ? b.fma(x3, b3) : b.mul(x3).add(b3);
      if (TAP_UNROLL == 3) {
        FloatVector c = FloatVector.fromArray(FLOATS, values, pixelOffsets[i] + tapC);
        c0 = HAS_FMA ? c.fma(x0, c0) : c.mul(x0).add(c0);
        c1 = HAS_FMA ? c.fma(x1, c1) : c.mul(x1).add(c1);
        c2 = HAS_FMA ? c.fma(x2, c2) : c.mul(x2).add(c2);
        c3 = HAS_FMA ? c.fma(x3, c3) : c.mul(x3).add(c3);
      }
    }
    int index = t * GROUP * LANES + lane;
    accumulate(a0, sums, index);
    accumulate(a1, sums, index + LANES);
    accumulate(a2, sums, index + 2 * LANES);
    accumulate(a3, sums, index + 3 * LANES);
    accumulate(b0, sums, index + 4 * LANES);
    accumulate(b1, sums, index + 5 * LANES);
    accumulate(b2, sums, index + 6 * LANES);
    accumulate(b3, sums, index + 7 * LANES);
    if (TAP_UNROLL == 3) {
      accumulate(c0, sums, index + 8 * LANES);
      accumulate(c1, sums, index + 9 * LANES);
      accumulate(c2, sums, index + 10 * LANES);
      accumulate(c3, sums, index + 11 * LANES);
    }
  }

  private FloatVector load(int pixel, int kernel) {
    return FloatVector.fromArray(FLOATS, buffer, offset(pixel, kernel));
  }

  private void store(FloatVector vector, int pixel, int kernel) {
    vector.intoArray(buffer, offset(pixel, kernel));
  }

  private static int offset(int pixel, int kernel) {
    return (pixel * GROUP + kernel) * WIDTH;
  }

  private static void accumulate(FloatVector vector, float[] sums, int index) {
    FloatVector.fromArray(FLOATS, sums, index).add(vector).intoArray(sums, index);
  }
}
