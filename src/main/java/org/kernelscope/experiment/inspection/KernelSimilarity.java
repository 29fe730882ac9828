package org.kernelscope.experiment.inspection;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.fourier.Fft2D;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

/**
 * The similarity of each pair of kernels a and b: the maximum over all shifts s of |Σₓ a(x) · b(x +
 * s)| / (‖a‖ ‖b‖), where taps outside a kernel are zero. A kernel of zeros has similarity 0.
 */
public final class KernelSimilarity {
  private final Match[][] matches;

  /**
   * The best alignment of another kernel with a given one.
   *
   * @param kernel the index of the other kernel
   * @param correlation from −1 to 1; negative if the other kernel matches with its sign reversed
   * @param rowShift the number of rows by which the pattern lies lower in the other kernel
   * @param columnShift the number of columns by which it lies further right
   */
  public record Match(int kernel, double correlation, int rowShift, int columnShift) {
    /** From 0 to 1. */
    public double similarity() {
      return Math.abs(correlation);
    }
  }

  private KernelSimilarity(Match[][] matches) {
    this.matches = matches;
  }

  /** Compares every pair of kernels of {@code bank}. */
  public static KernelSimilarity of(KernelBank bank, ExecutionContext context) {
    BankShape shape = bank.shape();
    var grid = new Size2D(2 * shape.size().height() - 1, 2 * shape.size().width() - 1);
    double[][][] spectra = new double[shape.count()][][];
    context.forEach(spectra.length, k -> spectra[k] = computeSpectra(bank.kernel(k), shape, grid));
    var matches = new Match[shape.count()][shape.count()];
    context.forEach(
        spectra.length,
        a -> {
          for (int b = 0; b <= a; b++) {
            Match match = findMatch(b, correlate(spectra[a], spectra[b], grid), grid);
            matches[a][b] = match;
            matches[b][a] =
                new Match(a, match.correlation(), -match.rowShift(), -match.columnShift());
          }
        });
    return new KernelSimilarity(matches);
  }

  public int getKernelCount() {
    return matches.length;
  }

  /** Returns the best alignment of kernel {@code other} with {@code kernel}. */
  public Match getMatch(int kernel, int other) {
    return matches[kernel][other];
  }

  /** Returns the most similar other kernel, which a bank of one kernel does not have. */
  public Optional<Match> findNearest(int kernel) {
    return IntStream.range(0, matches.length)
        .filter(other -> other != kernel)
        .mapToObj(other -> matches[kernel][other])
        .max(Comparator.comparingDouble(Match::similarity));
  }

  /** Returns the conjugate spectrum of each channel of the unit-norm kernel. */
  private static double[][] computeSpectra(double[] taps, BankShape shape, Size2D grid) {
    double norm = Math.sqrt(Arrays.stream(taps).map(tap -> tap * tap).sum());
    double[][] spectra = new double[shape.channels()][2 * (int) grid.area()];
    int width = shape.size().width();
    for (int i = 0; norm > 0 && i < taps.length; i++) {
      int pixel = i / shape.channels();
      spectra[i % shape.channels()][Fft2D.index(grid, pixel / width, pixel % width)] =
          taps[i] / norm * grid.area();
    }
    for (double[] channel : spectra) {
      Fft2D.invert(grid, channel);
    }
    return spectra;
  }

  private static double[] correlate(double[][] first, double[][] second, Size2D grid) {
    double[] product = new double[first[0].length];
    for (int channel = 0; channel < first.length; channel++) {
      double[] a = first[channel];
      double[] b = second[channel];
      for (int i = 0; i < product.length; i += 2) {
        product[i] += a[i] * b[i] + a[i + 1] * b[i + 1];
        product[i + 1] += a[i + 1] * b[i] - a[i] * b[i + 1];
      }
    }
    Fft2D.invert(grid, product);
    return product;
  }

  private static Match findMatch(int kernel, double[] correlations, Size2D grid) {
    var best = new Match(kernel, 0, 0, 0);
    for (int row = -grid.height() / 2; row <= grid.height() / 2; row++) {
      for (int column = -grid.width() / 2; column <= grid.width() / 2; column++) {
        double correlation = Math.clamp(correlations[Fft2D.index(grid, row, column)], -1.0, 1.0);
        if (Math.abs(correlation) > best.similarity()) {
          best = new Match(kernel, correlation, row, column);
        }
      }
    }
    return best;
  }
}
