package org.kernelscope.numeric.fourier;

import static org.kernelscope.numeric.Processor.HAS_FMA;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.DoubleArrayOps;

/**
 * A mutable spectrum of a real grid. Only the upper half of the rows is stored, since the others
 * are their conjugates. An operand may alias the result.
 */
public final class HalfSpectrum {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

  /** Each row holds its real parts and then its imaginary ones, both padded with zeros. */
  final double[] values;

  private final Size2D grid;
  private final int paddedWidth;

  /** A spectrum of zeros. */
  public HalfSpectrum(Size2D grid) {
    this.grid = grid;
    paddedWidth = DoubleArrayOps.roundUpToLanes(grid.width());
    values = new double[rowCount(grid) * 2 * paddedWidth];
  }

  public static HalfSpectrum of(CenteredGrid image) {
    var spectrum = new HalfSpectrum(image.extent());
    double[] full = Fft2D.computeSpectrum(image);
    int width = image.extent().width();
    for (int v = 0; v < rowCount(image.extent()); v++) {
      for (int u = 0; u < width; u++) {
        spectrum.values[2 * v * spectrum.paddedWidth + u] = full[2 * (v * width + u)];
        spectrum.values[(2 * v + 1) * spectrum.paddedWidth + u] = full[2 * (v * width + u) + 1];
      }
    }
    return spectrum;
  }

  /** The spectrum of an impulse of the given amplitude at the origin. */
  public static HalfSpectrum constant(Size2D grid, double amplitude) {
    var spectrum = new HalfSpectrum(grid);
    for (int rowStart = 0;
        rowStart < spectrum.values.length;
        rowStart += 2 * spectrum.paddedWidth) {
      Arrays.fill(spectrum.values, rowStart, rowStart + grid.width(), amplitude);
    }
    return spectrum;
  }

  static int rowCount(Size2D grid) {
    return grid.height() / 2 + 1;
  }

  /** A row's weight in Parseval's identity. Most rows also represent their conjugates. */
  static double getRowWeight(Size2D grid, int row) {
    return (row == 0 || 2 * row == grid.height() ? 1.0 : 2.0) / grid.area();
  }

  public CenteredGrid toGrid() {
    return toGrid(grid);
  }

  /** Returns the image in a central {@code window}, which must fit in the grid. */
  public CenteredGrid toGrid(Size2D window) {
    double[] full = new double[2 * (int) grid.area()];
    for (int v = 0; v < rowCount(grid); v++) {
      double weight = getRowWeight(grid, v) * grid.area();
      for (int u = 0; u < grid.width(); u++) {
        full[Fft2D.index(grid, v, u)] = weight * values[2 * v * paddedWidth + u];
        full[Fft2D.index(grid, v, u) + 1] = weight * values[(2 * v + 1) * paddedWidth + u];
      }
    }
    return Fft2D.invertWindow(grid, full, window);
  }

  /** The sum of the squares of the image. */
  public double energy() {
    double sum = 0;
    for (int v = 0; v < rowCount(grid); v++) {
      sum +=
          getRowWeight(grid, v)
              * DoubleArrayOps.dot(
                  values, 2 * v * paddedWidth, values, 2 * v * paddedWidth, 2 * paddedWidth);
    }
    return sum;
  }

  /** The largest value of a power spectrum. */
  public double max() {
    return Arrays.stream(values).max().orElseThrow();
  }

  public HalfSpectrum clear() {
    Arrays.fill(values, 0);
    return this;
  }

  public HalfSpectrum add(double factor, HalfSpectrum other) {
    DoubleArrayOps.add(factor, other.values, values);
    return this;
  }

  /** a · b, the spectrum of their convolution. */
  public HalfSpectrum setProduct(HalfSpectrum a, HalfSpectrum b) {
    return multiply(a, b, 1, false);
  }

  public HalfSpectrum addProduct(HalfSpectrum a, HalfSpectrum b) {
    return multiply(a, b, 1, true);
  }

  /** a · conj(b), the spectrum of their correlation. */
  public HalfSpectrum setCorrelation(HalfSpectrum a, HalfSpectrum b) {
    return multiply(a, b, -1, false);
  }

  public HalfSpectrum addCorrelation(HalfSpectrum a, HalfSpectrum b) {
    return multiply(a, b, -1, true);
  }

  private HalfSpectrum multiply(HalfSpectrum a, HalfSpectrum b, double sign, boolean accumulate) {
    for (int rowStart = 0; rowStart < values.length; rowStart += 2 * paddedWidth) {
      multiplyRow(a.values, b.values, rowStart, sign, accumulate);
    }
    return this;
  }

  private void multiplyRow(double[] a, double[] b, int rowStart, double sign, boolean accumulate) {
    for (int i = rowStart; i < rowStart + paddedWidth; i += SPECIES.length()) {
      var aReal = DoubleVector.fromArray(SPECIES, a, i);
      var aImaginary = DoubleVector.fromArray(SPECIES, a, i + paddedWidth);
      var bReal = DoubleVector.fromArray(SPECIES, b, i);
      var bImaginary = DoubleVector.fromArray(SPECIES, b, i + paddedWidth).mul(sign);
      var real = aReal.mul(bReal).sub(aImaginary.mul(bImaginary));
      var crossTerm = aImaginary.mul(bReal);
      var imaginary =
          HAS_FMA ? aReal.fma(bImaginary, crossTerm) : aReal.mul(bImaginary).add(crossTerm);
      if (accumulate) {
        real.add(DoubleVector.fromArray(SPECIES, values, i)).intoArray(values, i);
        imaginary
            .add(DoubleVector.fromArray(SPECIES, values, i + paddedWidth))
            .intoArray(values, i + paddedWidth);
      } else {
        real.intoArray(values, i);
        imaginary.intoArray(values, i + paddedWidth);
      }
    }
  }
}
