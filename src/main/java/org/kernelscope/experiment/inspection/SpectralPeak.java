package org.kernelscope.experiment.inspection;

import java.util.OptionalDouble;
import org.kernelscope.experiment.transform.KernelSpectra;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * The frequency at which a kernel's gain is highest, in cycles per tap.
 *
 * @param horizontal the component along a row, from 0 to ½
 * @param vertical the component up a column, from −½ to ½; 0 for a signal's kernel
 * @param selectivity the resultant length of the doubled angles of the power spectrum, from 0 for
 *     no preferred orientation to 1 for a single one
 */
public record SpectralPeak(double horizontal, double vertical, double selectivity) {
  /** A kernel with a lower selectivity has no orientation. */
  private static final double MIN_SELECTIVITY = 0.2;

  /** The number of times that the search halves the spacing of {@link KernelSpectra}'s grid. */
  private static final int REFINEMENT_COUNT = 8;

  /** Measures the first image of {@code kernel}, with the power summed over its channels. */
  public static SpectralPeak of(ImageStack kernel) {
    ImageStack spectrum = KernelSpectra.of(kernel.select(0));
    int peak = VectorOps.argmax(spectrum.copyImage(0));
    int lastColumn = spectrum.width() - 1;
    if (kernel.isOneDimensional()) {
      return refine(kernel, new SpectralPeak(0.5 * peak / lastColumn, 0, 0), 0.5 / lastColumn);
    }
    int row = peak / spectrum.width();
    double horizontal = (double) (peak % spectrum.width()) / lastColumn - 0.5;
    // The spectrum of real taps is symmetric about zero frequency.
    double vertical = (horizontal < 0 ? -1 : 1) * (0.5 - (double) row / lastColumn);
    return refine(
        kernel,
        new SpectralPeak(Math.abs(horizontal), vertical, computeSelectivity(spectrum)),
        1.0 / lastColumn);
  }

  /** The distance from zero frequency. */
  public double frequency() {
    return Math.hypot(horizontal, vertical);
  }

  /**
   * Returns the direction of the stripes that the kernel responds to most, in degrees anticlockwise
   * from horizontal, in [0, 180). A signal's kernel, a low-pass one and an isotropic one have none.
   */
  public OptionalDouble findOrientation() {
    return selectivity < MIN_SELECTIVITY || frequency() == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((Math.toDegrees(Math.atan2(vertical, horizontal)) + 270) % 180);
  }

  private static SpectralPeak refine(ImageStack kernel, SpectralPeak start, double gridSpacing) {
    SpectralPeak best = start;
    double maxPower = start.computePower(kernel);
    int verticalRange = kernel.isOneDimensional() ? 0 : 1;
    for (int level = 1; level <= REFINEMENT_COUNT; level++) {
      double step = Math.scalb(gridSpacing, -level);
      SpectralPeak center = best;
      for (int dy = -verticalRange; dy <= verticalRange; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
          SpectralPeak candidate = center.translate(dx * step, dy * step);
          double power = candidate.computePower(kernel);
          // The margin keeps the peak of a flat spectrum from following the rounding errors.
          if (power > maxPower * (1 + 1e-12)) {
            best = candidate;
            maxPower = power;
          }
        }
      }
    }
    return best;
  }

  private SpectralPeak translate(double dx, double dy) {
    double x = Math.min(0.5, horizontal + dx);
    double y = Math.clamp(vertical + dy, -0.5, 0.5);
    return new SpectralPeak(Math.abs(x), x < 0 ? -y : y, selectivity);
  }

  private double computePower(ImageStack kernel) {
    double[] real = new double[kernel.channels()];
    double[] imaginary = new double[kernel.channels()];
    for (int row = 0; row < kernel.height(); row++) {
      for (int column = 0; column < kernel.width(); column++) {
        double phase = 2 * Math.PI * (horizontal * column - vertical * row);
        for (int channel = 0; channel < real.length; channel++) {
          real[channel] += kernel.get(0, row, column, channel) * Math.cos(phase);
          imaginary[channel] += kernel.get(0, row, column, channel) * Math.sin(phase);
        }
      }
    }
    double power = 0;
    for (int channel = 0; channel < real.length; channel++) {
      power += real[channel] * real[channel] + imaginary[channel] * imaginary[channel];
    }
    return power;
  }

  private static double computeSelectivity(ImageStack spectrum) {
    int radius = spectrum.width() / 2;
    double cosineSum = 0;
    double sineSum = 0;
    double total = 0;
    for (int y = -radius; y <= radius; y++) {
      for (int x = -radius; x <= radius; x++) {
        double power = Math.pow(spectrum.get(0, y + radius, x + radius, 0), 2);
        double squaredRadius = Math.max(1, x * x + y * y);
        cosineSum += power * (x * x - y * y) / squaredRadius;
        sineSum += power * 2 * x * y / squaredRadius;
        total += power;
      }
    }
    return total > 0 ? Math.hypot(cosineSum, sineSum) / total : 0;
  }
}
