package org.kernelscope.numeric.stencil;

import java.util.Arrays;
import org.kernelscope.core.Size2D;

/**
 * A mutable rectangle of values at an offset from the origin, and a gradient of the same layout.
 * Rows are padded to whole vectors. The padding of the values is zero; that of the gradient is
 * undefined.
 */
public final class Patch {
  final Offset corner;
  final Size2D extent;
  final int stride;
  final double[] values;
  final double[] gradient;

  Patch(Offset corner, Size2D extent) {
    this.corner = corner;
    this.extent = extent;
    stride = DoubleArrayOps.roundUpToLanes(extent.width());
    // One more row absorbs the overrun of a vector loop that starts at an unaligned index.
    values = new double[(extent.height() + 1) * stride];
    gradient = new double[values.length];
  }

  /** Creates a patch of one value at the origin. */
  public static Patch createImpulse() {
    return new Patch(Offset.ORIGIN, Size2D.square(1));
  }

  /** Sets the value at the top left corner, which is the only value of an impulse. */
  public void setAmplitude(double amplitude) {
    values[0] = amplitude;
  }

  /** Returns the sum of the squared values. */
  public double computeEnergy() {
    return DoubleArrayOps.dot(values, values);
  }

  /** Returns the inner product with a result of {@link #samplePeriodic}. */
  public double dot(double[] samples) {
    return DoubleArrayOps.dot(values, samples);
  }

  /** Whether no two values fall on the same pixel of a periodic {@code grid}. */
  public boolean fitsIn(Size2D grid) {
    return extent.fitsIn(grid);
  }

  /** Returns the periodic extension of {@code image} over this rectangle, in this layout. */
  public double[] samplePeriodic(CenteredGrid image) {
    double[] samples = new double[values.length];
    for (int r = 0; r < extent.height(); r++) {
      image.copyPeriodicRow(corner.row() + r, corner.column(), samples, r * stride, extent.width());
    }
    return samples;
  }

  /** Sets the gradient to {@code factor} times the values. */
  public void setGradient(double factor) {
    Arrays.fill(gradient, 0);
    if (factor != 0) {
      DoubleArrayOps.add(factor, values, gradient);
    }
  }

  /** Adds {@code factor} times a result of {@link #samplePeriodic} to the gradient. */
  public void addToGradient(double factor, double[] samples) {
    DoubleArrayOps.add(factor, samples, gradient);
  }

  /** Copies the values into a centred {@code box}, which must contain this rectangle. */
  public CenteredGrid toGrid(Size2D box) {
    double[] grid = new double[(int) box.area()];
    int start = corner.plus(new Offset(box.height() / 2, box.width() / 2)).toIndex(box.width());
    copyRows(values, 0, stride, grid, start, box.width());
    return CenteredGrid.wrap(box, grid);
  }

  /** Copies a rectangle of this extent between two arrays. */
  void copyRows(
      double[] in, int inOffset, int inStride, double[] out, int outOffset, int outStride) {
    for (int r = 0; r < extent.height(); r++) {
      System.arraycopy(in, inOffset + r * inStride, out, outOffset + r * outStride, extent.width());
    }
  }
}
