package org.kernelscope.numeric.stencil;

import static org.kernelscope.numeric.Processor.HAS_FMA;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A sparse kernel laid out for one {@link PeriodicLayout}: out[p] += Σ_t weight[t] · in[p +
 * offset[t]].
 */
public final class Stencil {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  static final int LANES = SPECIES.length();

  /** The rows that {@link #addFiveTapColumns} and {@link #addThreeTapColumns} fill at once. */
  static final int ROWS = 8;

  private static final Comparator<Offset> BY_COLUMN =
      Comparator.comparingInt(Offset::column).thenComparingInt(Offset::row);

  private final PeriodicLayout layout;
  private final int[] offsets;
  private final float[] weights;

  /** The number of taps per column of a regular support: five or three. */
  private final int tapsPerColumn;

  /** The number of rows between the taps of a regular support, or 0 for an irregular one. */
  private final int rowSpacing;

  /** The offsets must lie within the layout's halo. */
  public Stencil(PeriodicLayout layout, List<Offset> taps, double[] values) {
    this.layout = layout;
    List<Offset> sorted = taps.stream().sorted(BY_COLUMN).toList();
    offsets = new int[values.length];
    weights = new float[values.length];
    for (int t = 0; t < values.length; t++) {
      offsets[t] = sorted.get(t).toIndex(layout.stride);
      weights[t] = (float) values[taps.indexOf(sorted.get(t))];
    }
    tapsPerColumn = values.length % 5 == 0 ? 5 : 3;
    rowSpacing = computeRowSpacing();
  }

  private int computeRowSpacing() {
    if (offsets.length % tapsPerColumn != 0) {
      return 0;
    }
    int rows = (offsets[1] - offsets[0]) / layout.stride;
    boolean regular =
        IntStream.range(0, offsets.length)
            .allMatch(
                t -> t % tapsPerColumn == 0 || offsets[t] - offsets[t - 1] == rows * layout.stride);
    return regular && rows > 0 && ROWS * rows <= layout.height ? rows : 0;
  }

  /** Adds the stencil's response to {@code out}. The halo of {@code in} must be up to date. */
  public void apply(float[] in, float[] out) {
    if (rowSpacing == 0) {
      addAlongRows(in, out);
    } else {
      addDownColumns(in, out);
    }
  }

  /** The halos between the rows are filled too, which lets narrow images use whole vectors. */
  private void addAlongRows(float[] in, float[] out) {
    int end = layout.originIndex + (layout.height - 1) * layout.stride + layout.width;
    for (int index = layout.originIndex; index < end; index += 4 * LANES) {
      addScattered(in, out, index);
    }
  }

  private void addDownColumns(float[] in, float[] out) {
    for (int top = 0; top < layout.height; top += ROWS * rowSpacing) {
      for (int row = top; row < Math.min(top + rowSpacing, layout.height); row++) {
        for (int column = 0; column < layout.width; column += LANES) {
          int index = layout.originIndex + row * layout.stride + column;
          if (tapsPerColumn == 5) {
            addFiveTapColumns(in, out, index, rowSpacing * layout.stride);
          } else {
            addThreeTapColumns(in, out, index, rowSpacing * layout.stride);
          }
        }
      }
    }
  }

  private void addScattered(float[] in, float[] out, int index) {
    var a = FloatVector.fromArray(SPECIES, out, index);
    var b = FloatVector.fromArray(SPECIES, out, index + LANES);
    var c = FloatVector.fromArray(SPECIES, out, index + 2 * LANES);
    var d = FloatVector.fromArray(SPECIES, out, index + 3 * LANES);
    for (int t = 0; t < offsets.length; t++) {
      var weight = FloatVector.broadcast(SPECIES, weights[t]);
      int sourceIndex = index + offsets[t];
      var v = FloatVector.fromArray(SPECIES, in, sourceIndex);
      a = HAS_FMA ? v.fma(weight, a) : v.mul(weight).add(a);
      v = FloatVector.fromArray(SPECIES, in, sourceIndex + LANES);
      b = HAS_FMA ? v.fma(weight, b) : v.mul(weight).add(b);
      v = FloatVector.fromArray(SPECIES, in, sourceIndex + 2 * LANES);
      c = HAS_FMA ? v.fma(weight, c) : v.mul(weight).add(c);
      v = FloatVector.fromArray(SPECIES, in, sourceIndex + 3 * LANES);
      d = HAS_FMA ? v.fma(weight, d) : v.mul(weight).add(d);
    }
    a.intoArray(out, index);
    b.intoArray(out, index + LANES);
    c.intoArray(out, index + 2 * LANES);
    d.intoArray(out, index + 3 * LANES);
  }

  /**
   * Eight rows, as far apart as the taps, share their inputs: a column of taps takes 12 loads for
   * 40 multiply-adds. It is written out because vectors stay in registers only as local variables.
   */
  private void addFiveTapColumns(float[] in, float[] out, int index, int stride) {
    var s0 = FloatVector.fromArray(SPECIES, out, index);
    var s1 = FloatVector.fromArray(SPECIES, out, index + stride);
    var s2 = FloatVector.fromArray(SPECIES, out, index + 2 * stride);
    var s3 = FloatVector.fromArray(SPECIES, out, index + 3 * stride);
    var s4 = FloatVector.fromArray(SPECIES, out, index + 4 * stride);
    var s5 = FloatVector.fromArray(SPECIES, out, index + 5 * stride);
    var s6 = FloatVector.fromArray(SPECIES, out, index + 6 * stride);
    var s7 = FloatVector.fromArray(SPECIES, out, index + 7 * stride);
    for (int t = 0; t < offsets.length; t += 5) {
      var w0 = FloatVector.broadcast(SPECIES, weights[t]);
      var w1 = FloatVector.broadcast(SPECIES, weights[t + 1]);
      var w2 = FloatVector.broadcast(SPECIES, weights[t + 2]);
      var w3 = FloatVector.broadcast(SPECIES, weights[t + 3]);
      var w4 = FloatVector.broadcast(SPECIES, weights[t + 4]);
      int sourceIndex = index + offsets[t];
      var x = FloatVector.fromArray(SPECIES, in, sourceIndex);
      s0 = HAS_FMA ? x.fma(w0, s0) : x.mul(w0).add(s0);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + stride);
      s0 = HAS_FMA ? x.fma(w1, s0) : x.mul(w1).add(s0);
      s1 = HAS_FMA ? x.fma(w0, s1) : x.mul(w0).add(s1);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 2 * stride);
      s0 = HAS_FMA ? x.fma(w2, s0) : x.mul(w2).add(s0);
      s1 = HAS_FMA ? x.fma(w1, s1) : x.mul(w1).add(s1);
      s2 = HAS_FMA ? x.fma(w0, s2) : x.mul(w0).add(s2);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 3 * stride);
      s0 = HAS_FMA ? x.fma(w3, s0) : x.mul(w3).add(s0);
      s1 = HAS_FMA ? x.fma(w2, s1) : x.mul(w2).add(s1);
      s2 = HAS_FMA ? x.fma(w1, s2) : x.mul(w1).add(s2);
      s3 = HAS_FMA ? x.fma(w0, s3) : x.mul(w0).add(s3);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 4 * stride);
      s0 = HAS_FMA ? x.fma(w4, s0) : x.mul(w4).add(s0);
      s1 = HAS_FMA ? x.fma(w3, s1) : x.mul(w3).add(s1);
      s2 = HAS_FMA ? x.fma(w2, s2) : x.mul(w2).add(s2);
      s3 = HAS_FMA ? x.fma(w1, s3) : x.mul(w1).add(s3);
      s4 = HAS_FMA ? x.fma(w0, s4) : x.mul(w0).add(s4);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 5 * stride);
      s1 = HAS_FMA ? x.fma(w4, s1) : x.mul(w4).add(s1);
      s2 = HAS_FMA ? x.fma(w3, s2) : x.mul(w3).add(s2);
      s3 = HAS_FMA ? x.fma(w2, s3) : x.mul(w2).add(s3);
      s4 = HAS_FMA ? x.fma(w1, s4) : x.mul(w1).add(s4);
      s5 = HAS_FMA ? x.fma(w0, s5) : x.mul(w0).add(s5);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 6 * stride);
      s2 = HAS_FMA ? x.fma(w4, s2) : x.mul(w4).add(s2);
      s3 = HAS_FMA ? x.fma(w3, s3) : x.mul(w3).add(s3);
      s4 = HAS_FMA ? x.fma(w2, s4) : x.mul(w2).add(s4);
      s5 = HAS_FMA ? x.fma(w1, s5) : x.mul(w1).add(s5);
      s6 = HAS_FMA ? x.fma(w0, s6) : x.mul(w0).add(s6);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 7 * stride);
      s3 = HAS_FMA ? x.fma(w4, s3) : x.mul(w4).add(s3);
      s4 = HAS_FMA ? x.fma(w3, s4) : x.mul(w3).add(s4);
      s5 = HAS_FMA ? x.fma(w2, s5) : x.mul(w2).add(s5);
      s6 = HAS_FMA ? x.fma(w1, s6) : x.mul(w1).add(s6);
      s7 = HAS_FMA ? x.fma(w0, s7) : x.mul(w0).add(s7);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 8 * stride);
      s4 = HAS_FMA ? x.fma(w4, s4) : x.mul(w4).add(s4);
      s5 = HAS_FMA ? x.fma(w3, s5) : x.mul(w3).add(s5);
      s6 = HAS_FMA ? x.fma(w2, s6) : x.mul(w2).add(s6);
      s7 = HAS_FMA ? x.fma(w1, s7) : x.mul(w1).add(s7);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 9 * stride);
      s5 = HAS_FMA ? x.fma(w4, s5) : x.mul(w4).add(s5);
      s6 = HAS_FMA ? x.fma(w3, s6) : x.mul(w3).add(s6);
      s7 = HAS_FMA ? x.fma(w2, s7) : x.mul(w2).add(s7);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 10 * stride);
      s6 = HAS_FMA ? x.fma(w4, s6) : x.mul(w4).add(s6);
      s7 = HAS_FMA ? x.fma(w3, s7) : x.mul(w3).add(s7);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 11 * stride);
      s7 = HAS_FMA ? x.fma(w4, s7) : x.mul(w4).add(s7);
    }
    s0.intoArray(out, index);
    s1.intoArray(out, index + stride);
    s2.intoArray(out, index + 2 * stride);
    s3.intoArray(out, index + 3 * stride);
    s4.intoArray(out, index + 4 * stride);
    s5.intoArray(out, index + 5 * stride);
    s6.intoArray(out, index + 6 * stride);
    s7.intoArray(out, index + 7 * stride);
  }

  /** The same for columns of three: 10 loads for 24 multiply-adds. */
  private void addThreeTapColumns(float[] in, float[] out, int index, int stride) {
    var s0 = FloatVector.fromArray(SPECIES, out, index);
    var s1 = FloatVector.fromArray(SPECIES, out, index + stride);
    var s2 = FloatVector.fromArray(SPECIES, out, index + 2 * stride);
    var s3 = FloatVector.fromArray(SPECIES, out, index + 3 * stride);
    var s4 = FloatVector.fromArray(SPECIES, out, index + 4 * stride);
    var s5 = FloatVector.fromArray(SPECIES, out, index + 5 * stride);
    var s6 = FloatVector.fromArray(SPECIES, out, index + 6 * stride);
    var s7 = FloatVector.fromArray(SPECIES, out, index + 7 * stride);
    for (int t = 0; t < offsets.length; t += 3) {
      var w0 = FloatVector.broadcast(SPECIES, weights[t]);
      var w1 = FloatVector.broadcast(SPECIES, weights[t + 1]);
      var w2 = FloatVector.broadcast(SPECIES, weights[t + 2]);
      int sourceIndex = index + offsets[t];
      var x = FloatVector.fromArray(SPECIES, in, sourceIndex);
      s0 = HAS_FMA ? x.fma(w0, s0) : x.mul(w0).add(s0);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + stride);
      s0 = HAS_FMA ? x.fma(w1, s0) : x.mul(w1).add(s0);
      s1 = HAS_FMA ? x.fma(w0, s1) : x.mul(w0).add(s1);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 2 * stride);
      s0 = HAS_FMA ? x.fma(w2, s0) : x.mul(w2).add(s0);
      s1 = HAS_FMA ? x.fma(w1, s1) : x.mul(w1).add(s1);
      s2 = HAS_FMA ? x.fma(w0, s2) : x.mul(w0).add(s2);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 3 * stride);
      s1 = HAS_FMA ? x.fma(w2, s1) : x.mul(w2).add(s1);
      s2 = HAS_FMA ? x.fma(w1, s2) : x.mul(w1).add(s2);
      s3 = HAS_FMA ? x.fma(w0, s3) : x.mul(w0).add(s3);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 4 * stride);
      s2 = HAS_FMA ? x.fma(w2, s2) : x.mul(w2).add(s2);
      s3 = HAS_FMA ? x.fma(w1, s3) : x.mul(w1).add(s3);
      s4 = HAS_FMA ? x.fma(w0, s4) : x.mul(w0).add(s4);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 5 * stride);
      s3 = HAS_FMA ? x.fma(w2, s3) : x.mul(w2).add(s3);
      s4 = HAS_FMA ? x.fma(w1, s4) : x.mul(w1).add(s4);
      s5 = HAS_FMA ? x.fma(w0, s5) : x.mul(w0).add(s5);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 6 * stride);
      s4 = HAS_FMA ? x.fma(w2, s4) : x.mul(w2).add(s4);
      s5 = HAS_FMA ? x.fma(w1, s5) : x.mul(w1).add(s5);
      s6 = HAS_FMA ? x.fma(w0, s6) : x.mul(w0).add(s6);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 7 * stride);
      s5 = HAS_FMA ? x.fma(w2, s5) : x.mul(w2).add(s5);
      s6 = HAS_FMA ? x.fma(w1, s6) : x.mul(w1).add(s6);
      s7 = HAS_FMA ? x.fma(w0, s7) : x.mul(w0).add(s7);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 8 * stride);
      s6 = HAS_FMA ? x.fma(w2, s6) : x.mul(w2).add(s6);
      s7 = HAS_FMA ? x.fma(w1, s7) : x.mul(w1).add(s7);
      x = FloatVector.fromArray(SPECIES, in, sourceIndex + 9 * stride);
      s7 = HAS_FMA ? x.fma(w2, s7) : x.mul(w2).add(s7);
    }
    s0.intoArray(out, index);
    s1.intoArray(out, index + stride);
    s2.intoArray(out, index + 2 * stride);
    s3.intoArray(out, index + 3 * stride);
    s4.intoArray(out, index + 4 * stride);
    s5.intoArray(out, index + 5 * stride);
    s6.intoArray(out, index + 6 * stride);
    s7.intoArray(out, index + 7 * stride);
  }
}
