package org.kernelscope.numeric.fourier;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jtransforms.fft.DoubleFFT_1D;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.CenteredGrid;

/**
 * The discrete Fourier transform on a grid of any size. Complex values lie row by row, the real
 * part before the imaginary one, with the origin first.
 */
public final class Fft2D {
  private static final Map<Integer, DoubleFFT_1D> PLANS = new ConcurrentHashMap<>();

  private Fft2D() {}

  static double[] computeSpectrum(CenteredGrid image) {
    Size2D grid = image.extent();
    double[] values = new double[2 * (int) grid.area()];
    double[] row = new double[grid.width()];
    for (int r = 0; r < grid.height(); r++) {
      image.copyPeriodicRow(r, 0, row, 0, row.length);
      interleave(row, values, 2 * r * row.length);
    }
    transform(grid, values, false, grid.width());
    return values;
  }

  /** Returns the magnitude at each frequency, row by row with the origin first. */
  public static double[] computeMagnitudes(CenteredGrid image) {
    double[] spectrum = computeSpectrum(image);
    double[] magnitudes = new double[spectrum.length / 2];
    Arrays.setAll(
        magnitudes,
        i ->
            Math.sqrt(
                spectrum[2 * i] * spectrum[2 * i] + spectrum[2 * i + 1] * spectrum[2 * i + 1]));
    return magnitudes;
  }

  private static void interleave(double[] realParts, double[] values, int offset) {
    for (int c = 0; c < realParts.length; c++) {
      values[offset + 2 * c] = realParts[c];
    }
  }

  /** Inverts in place, with the factor 1 / area. */
  public static void invert(Size2D grid, double[] values) {
    transform(grid, values, true, grid.width());
  }

  /**
   * Returns the real part of the inverse in a central {@code window}. Overwrites {@code values}.
   */
  static CenteredGrid invertWindow(Size2D grid, double[] values, Size2D window) {
    transform(grid, values, true, window.width());
    return extractPart(grid, values, window, 0);
  }

  public static CenteredGrid realPart(Size2D grid, double[] values) {
    return extractPart(grid, values, grid, 0);
  }

  public static CenteredGrid imaginaryPart(Size2D grid, double[] values) {
    return extractPart(grid, values, grid, 1);
  }

  private static CenteredGrid extractPart(Size2D grid, double[] values, Size2D window, int part) {
    return CenteredGrid.of(window, (r, c) -> values[index(grid, r, c) + part]);
  }

  /**
   * The array index of the real part at an offset, which must be within one period of the origin.
   */
  public static int index(Size2D grid, int row, int column) {
    int r = row < 0 ? row + grid.height() : row;
    return 2 * (r * grid.width() + (column < 0 ? column + grid.width() : column));
  }

  /**
   * Transforms the rows, and then the {@code columnCount} columns around the origin. JTransforms'
   * own 2D transform rejects a single row and starts its own threads.
   */
  private static void transform(Size2D grid, double[] values, boolean inverse, int columnCount) {
    int rowLength = 2 * grid.width();
    double[] zeroRow = new double[rowLength];
    for (int start = 0; start < values.length; start += rowLength) {
      if (!Arrays.equals(values, start, start + rowLength, zeroRow, 0, rowLength)) {
        transformLine(values, start, grid.width(), inverse);
      }
    }
    double[] column = new double[2 * grid.height()];
    for (int c = -(columnCount / 2); c < (columnCount + 1) / 2 && grid.height() > 1; c++) {
      copyComplex(values, index(grid, 0, c), rowLength, column, 0, 2, grid.height());
      transformLine(column, 0, grid.height(), inverse);
      copyComplex(column, 0, 2, values, index(grid, 0, c), rowLength, grid.height());
    }
  }

  private static void copyComplex(
      double[] in, int inOffset, int inStep, double[] out, int outOffset, int outStep, int count) {
    for (int i = 0; i < count; i++) {
      out[outOffset + i * outStep] = in[inOffset + i * inStep];
      out[outOffset + i * outStep + 1] = in[inOffset + i * inStep + 1];
    }
  }

  private static void transformLine(double[] values, int offset, int length, boolean inverse) {
    DoubleFFT_1D plan = PLANS.computeIfAbsent(length, DoubleFFT_1D::new);
    if (inverse) {
      plan.complexInverse(values, offset, true);
    } else {
      plan.complexForward(values, offset);
    }
  }
}
