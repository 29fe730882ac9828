package org.kernelscope.numeric.matrix;

import static org.kernelscope.numeric.Processor.HAS_FMA;
import static org.kernelscope.numeric.matrix.VectorOps.FLOATS;

import jdk.incubator.vector.FloatVector;

/**
 * One thread's packed panels of the two factors, and the register-blocked loops that multiply them.
 * Accumulators are local variables, because only those are allocated to registers.
 */
final class GemmMicrokernel {
  private static final int WIDTH = FLOATS.length();

  /**
   * AVX-512 has the registers for 24 sums; with the 16 of AVX2, the JIT compiler spills any more
   * than 8.
   */
  private static final boolean WIDE = WIDTH == 16;

  /** The result tile that is accumulated in registers. */
  static final int ROWS = WIDE ? 6 : 4;

  static final int COLUMNS = (WIDE ? 4 : 2) * WIDTH;

  /** The terms summed at once. It fixes the rounding, so it is the same on every processor. */
  static final int DEPTH = 256;

  /** The left panel stays in the L2 cache while each strip of the right one stays in L1. */
  static final int MAX_PANEL_ROWS = 144;

  static final int MAX_PANEL_COLUMNS = 512;

  /** Not a power of two, which would put every row in the same cache set. */
  private static final int STRIDE = DEPTH + 16;

  private static final ThreadLocal<GemmMicrokernel> PER_THREAD =
      ThreadLocal.withInitial(GemmMicrokernel::new);

  /** In (row, term) order. */
  private final float[] left = new float[MAX_PANEL_ROWS * STRIDE];

  /** In (strip of columns, term, column) order. */
  private final float[] right = new float[MAX_PANEL_COLUMNS * DEPTH];

  private final float[] sums = new float[ROWS * COLUMNS];

  private GemmMicrokernel() {}

  static GemmMicrokernel forCurrentThread() {
    return PER_THREAD.get();
  }

  void packLeft(FloatMatrix matrix, int top, int rowCount, int term, int depth) {
    pack(matrix, top, term, rowCount, depth, left, 0, STRIDE);
  }

  void packRight(FloatMatrix matrix, int firstColumn, int columnCount, int term, int depth) {
    int fullColumnCount = matrix.transposed ? 0 : columnCount / COLUMNS * COLUMNS;
    for (int k = 0; k < depth && fullColumnCount > 0; k++) {
      packRightRow(
          matrix.lines[term + k], matrix.starts[term + k] + firstColumn, fullColumnCount, k);
    }
    for (int c = fullColumnCount; c < columnCount; c += COLUMNS) {
      pack(
          matrix,
          term,
          firstColumn + c,
          depth,
          Math.min(COLUMNS, columnCount - c),
          right,
          c * DEPTH,
          COLUMNS);
    }
  }

  /** Distributes one row over the strips, so that the factor is read sequentially. */
  private void packRightRow(float[] line, int start, int columnCount, int term) {
    for (int c = 0; c < columnCount; c += WIDTH) {
      FloatVector.fromArray(FLOATS, line, start + c)
          .intoArray(right, c / COLUMNS * COLUMNS * DEPTH + term * COLUMNS + c % COLUMNS);
    }
  }

  /** Multiplies the packed rows from {@code row} by the packed columns from {@code column}. */
  void multiply(int row, int column, int columnCount, int depth) {
    if (columnCount > WIDTH) {
      multiplyWide(row * STRIDE, column * DEPTH, depth);
    } else {
      multiplyNarrow(row * STRIDE, column * DEPTH, depth);
    }
  }

  /** Adds a multiple of the last product to a block of {@code result}. */
  void addTo(
      FloatMatrix result, int top, int rowCount, int firstColumn, int columnCount, float factor) {
    for (int r = 0; r < rowCount; r++) {
      addRow(r, factor, result.lines[top + r], result.starts[top + r] + firstColumn, columnCount);
    }
  }

  private void addRow(int row, float factor, float[] target, int offset, int columnCount) {
    int c = 0;
    for (; c + WIDTH <= columnCount; c += WIDTH) {
      FloatVector.fromArray(FLOATS, sums, row * COLUMNS + c)
          .mul(factor)
          .add(FloatVector.fromArray(FLOATS, target, offset + c))
          .intoArray(target, offset + c);
    }
    for (; c < columnCount; c++) {
      target[offset + c] += factor * sums[row * COLUMNS + c];
    }
  }

  private static void pack(
      FloatMatrix source,
      int top,
      int firstColumn,
      int rowCount,
      int columnCount,
      float[] target,
      int offset,
      int stride) {
    if (!source.transposed) {
      for (int r = 0; r < rowCount; r++) {
        System.arraycopy(
            source.lines[top + r],
            source.starts[top + r] + firstColumn,
            target,
            offset + r * stride,
            columnCount);
      }
      return;
    }
    int c = 0;
    for (; c + 4 <= columnCount; c += 4) {
      transposeFourLines(source, firstColumn + c, top, rowCount, target, offset + c, stride);
    }
    for (; c < columnCount; c++) {
      for (int r = 0; r < rowCount; r++) {
        target[offset + r * stride + c] = source.get(top + r, firstColumn + c);
      }
    }
  }

  private static void transposeFourLines(
      FloatMatrix source, int line, int top, int rowCount, float[] target, int offset, int stride) {
    float[] a = source.lines[line];
    float[] b = source.lines[line + 1];
    float[] c = source.lines[line + 2];
    float[] d = source.lines[line + 3];
    int aOffset = source.starts[line] + top;
    int bOffset = source.starts[line + 1] + top;
    int cOffset = source.starts[line + 2] + top;
    int dOffset = source.starts[line + 3] + top;
    for (int r = 0; r < rowCount; r++) {
      int index = offset + r * stride;
      target[index] = a[aOffset + r];
      target[index + 1] = b[bOffset + r];
      target[index + 2] = c[cOffset + r];
      target[index + 3] = d[dOffset + r];
    }
  }

  /** Beyond a factor's edge this multiplies stale packed values, into sums that are never read. */
  private void multiplyWide(int leftOffset, int rightOffset, int depth) {
    float[] a = left;
    float[] b = right;
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector p0 = zero;
    FloatVector p1 = zero;
    FloatVector p2 = zero;
    FloatVector p3 = zero;
    FloatVector q0 = zero;
    FloatVector q1 = zero;
    FloatVector q2 = zero;
    FloatVector q3 = zero;
    FloatVector r0 = zero;
    FloatVector r1 = zero;
    FloatVector r2 = zero;
    FloatVector r3 = zero;
    FloatVector s0 = zero;
    FloatVector s1 = zero;
    FloatVector s2 = zero;
    FloatVector s3 = zero;
    FloatVector t0 = zero;
    FloatVector t1 = zero;
    FloatVector t2 = zero;
    FloatVector t3 = zero;
    FloatVector u0 = zero;
    FloatVector u1 = zero;
    FloatVector u2 = zero;
    FloatVector u3 = zero;
    for (int k = 0; k < depth; k++) {
      FloatVector b0 = FloatVector.fromArray(FLOATS, b, rightOffset + k * COLUMNS);
      FloatVector b1 = FloatVector.fromArray(FLOATS, b, rightOffset + k * COLUMNS + WIDTH);
      FloatVector b2 =
          WIDE ? FloatVector.fromArray(FLOATS, b, rightOffset + k * COLUMNS + 2 * WIDTH) : b0;
      FloatVector b3 =
          WIDE ? FloatVector.fromArray(FLOATS, b, rightOffset + k * COLUMNS + 3 * WIDTH) : b0;
      FloatVector x = FloatVector.broadcast(FLOATS, a[leftOffset + k]);
      p0 = HAS_FMA ? x.fma(b0, p0) : x.mul(b0).add(p0);
      p1 = HAS_FMA ? x.fma(b1, p1) : x.mul(b1).add(p1);
      p2 = !WIDE ? zero : HAS_FMA ? x.fma(b2, p2) : x.mul(b2).add(p2);
      p3 = !WIDE ? zero : HAS_FMA ? x.fma(b3, p3) : x.mul(b3).add(p3);
      x = FloatVector.broadcast(FLOATS, a[leftOffset + k + STRIDE]);
      q0 = HAS_FMA ? x.fma(b0, q0) : x.mul(b0).add(q0);
      q1 = HAS_FMA ? x.fma(b1, q1) : x.mul(b1).add(q1);
      q2 = !WIDE ? zero : HAS_FMA ? x.fma(b2, q2) : x.mul(b2).add(q2);
      q3 = !WIDE ? zero : HAS_FMA ? x.fma(b3, q3) : x.mul(b3).add(q3);
      x = FloatVector.broadcast(FLOATS, a[leftOffset + k + 2 * STRIDE]);
      r0 = HAS_FMA ? x.fma(b0, r0) : x.mul(b0).add(r0);
      r1 = HAS_FMA ? x.fma(b1, r1) : x.mul(b1).add(r1);
      r2 = !WIDE ? zero : HAS_FMA ? x.fma(b2, r2) : x.mul(b2).add(r2);
      r3 = !WIDE ? zero : HAS_FMA ? x.fma(b3, r3) : x.mul(b3).add(r3);
      x = FloatVector.broadcast(FLOATS, a[leftOffset + k + 3 * STRIDE]);
      s0 = HAS_FMA ? x.fma(b0, s0) : x.mul(b0).add(s0);
      s1 = HAS_FMA ? x.fma(b1, s1) : x.mul(b1).add(s1);
      s2 = !WIDE ? zero : HAS_FMA ? x.fma(b2, s2) : x.mul(b2).add(s2);
      s3 = !WIDE ? zero : HAS_FMA ? x.fma(b3, s3) : x.mul(b3).add(s3);
      if (WIDE) {
        x = FloatVector.broadcast(FLOATS, a[leftOffset + k + 4 * STRIDE]);
        t0 = HAS_FMA ? x.fma(b0, t0) : x.mul(b0).add(t0);
        t1 = HAS_FMA ? x.fma(b1, t1) : x.mul(b1).add(t1);
        t2 = HAS_FMA ? x.fma(b2, t2) : x.mul(b2).add(t2);
        t3 = HAS_FMA ? x.fma(b3, t3) : x.mul(b3).add(t3);
        x = FloatVector.broadcast(FLOATS, a[leftOffset + k + 5 * STRIDE]);
        u0 = HAS_FMA ? x.fma(b0, u0) : x.mul(b0).add(u0);
        u1 = HAS_FMA ? x.fma(b1, u1) : x.mul(b1).add(u1);
        u2 = HAS_FMA ? x.fma(b2, u2) : x.mul(b2).add(u2);
        u3 = HAS_FMA ? x.fma(b3, u3) : x.mul(b3).add(u3);
      }
    }
    p0.intoArray(sums, 0);
    p1.intoArray(sums, WIDTH);
    q0.intoArray(sums, COLUMNS);
    q1.intoArray(sums, COLUMNS + WIDTH);
    r0.intoArray(sums, 2 * COLUMNS);
    r1.intoArray(sums, 2 * COLUMNS + WIDTH);
    s0.intoArray(sums, 3 * COLUMNS);
    s1.intoArray(sums, 3 * COLUMNS + WIDTH);
    if (WIDE) {
      t0.intoArray(sums, 4 * COLUMNS);
      t1.intoArray(sums, 4 * COLUMNS + WIDTH);
      u0.intoArray(sums, 5 * COLUMNS);
      u1.intoArray(sums, 5 * COLUMNS + WIDTH);
      p2.intoArray(sums, 2 * WIDTH);
      p3.intoArray(sums, 3 * WIDTH);
      q2.intoArray(sums, COLUMNS + 2 * WIDTH);
      q3.intoArray(sums, COLUMNS + 3 * WIDTH);
      r2.intoArray(sums, 2 * COLUMNS + 2 * WIDTH);
      r3.intoArray(sums, 2 * COLUMNS + 3 * WIDTH);
      s2.intoArray(sums, 3 * COLUMNS + 2 * WIDTH);
      s3.intoArray(sums, 3 * COLUMNS + 3 * WIDTH);
      t2.intoArray(sums, 4 * COLUMNS + 2 * WIDTH);
      t3.intoArray(sums, 4 * COLUMNS + 3 * WIDTH);
      u2.intoArray(sums, 5 * COLUMNS + 2 * WIDTH);
      u3.intoArray(sums, 5 * COLUMNS + 3 * WIDTH);
    }
  }

  /** For the few columns of class scores, or at the edge. */
  private void multiplyNarrow(int leftOffset, int rightOffset, int depth) {
    float[] a = left;
    float[] b = right;
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector p0 = zero;
    FloatVector q0 = zero;
    FloatVector r0 = zero;
    FloatVector s0 = zero;
    FloatVector t0 = zero;
    FloatVector u0 = zero;
    for (int k = 0; k < depth; k++) {
      FloatVector b0 = FloatVector.fromArray(FLOATS, b, rightOffset + k * COLUMNS);
      var v = FloatVector.broadcast(FLOATS, a[leftOffset + k]);
      p0 = HAS_FMA ? v.fma(b0, p0) : v.mul(b0).add(p0);
      v = FloatVector.broadcast(FLOATS, a[leftOffset + k + STRIDE]);
      q0 = HAS_FMA ? v.fma(b0, q0) : v.mul(b0).add(q0);
      v = FloatVector.broadcast(FLOATS, a[leftOffset + k + 2 * STRIDE]);
      r0 = HAS_FMA ? v.fma(b0, r0) : v.mul(b0).add(r0);
      v = FloatVector.broadcast(FLOATS, a[leftOffset + k + 3 * STRIDE]);
      s0 = HAS_FMA ? v.fma(b0, s0) : v.mul(b0).add(s0);
      if (WIDE) {
        v = FloatVector.broadcast(FLOATS, a[leftOffset + k + 4 * STRIDE]);
        t0 = HAS_FMA ? v.fma(b0, t0) : v.mul(b0).add(t0);
        v = FloatVector.broadcast(FLOATS, a[leftOffset + k + 5 * STRIDE]);
        u0 = HAS_FMA ? v.fma(b0, u0) : v.mul(b0).add(u0);
      }
    }
    p0.intoArray(sums, 0);
    q0.intoArray(sums, COLUMNS);
    r0.intoArray(sums, 2 * COLUMNS);
    s0.intoArray(sums, 3 * COLUMNS);
    if (WIDE) {
      t0.intoArray(sums, 4 * COLUMNS);
      u0.intoArray(sums, 5 * COLUMNS);
    }
  }
}
