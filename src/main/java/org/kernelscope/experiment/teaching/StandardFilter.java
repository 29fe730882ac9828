package org.kernelscope.experiment.teaching;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.transform.BankShape;

/** Classical hand-designed filters, at any size. A 1-D kernel varies along its columns only. */
public enum StandardFilter implements HasDisplayName {
  SOBEL_VERTICAL("Sobel, vertical edges"),
  SOBEL_HORIZONTAL("Sobel, horizontal edges"),
  GABOR_VERTICAL("Gabor, vertical stripes"),
  GABOR_DIAGONAL("Gabor, diagonal stripes"),
  GABOR_HORIZONTAL("Gabor, horizontal stripes"),
  LAPLACIAN("Laplacian of Gaussian"),
  BLUR("Gaussian blur");

  private final String title;

  StandardFilter(String title) {
    this.title = title;
  }

  @Override
  public String getDisplayName() {
    return title;
  }

  /** Returns true if the filter is distinct from the others as a 1-D kernel. */
  public boolean supportsOneDimension() {
    return this != SOBEL_HORIZONTAL && this != GABOR_DIAGONAL && this != GABOR_HORIZONTAL;
  }

  /**
   * Returns one kernel with the given {@code norm}, identical in every channel. It is zero if the
   * size is too small.
   */
  public double[] createTaps(BankShape shape, double norm) {
    double[] taps = new double[shape.tapCount()];
    Arrays.setAll(
        taps,
        i -> evaluateTap(PixelPosition.ofIndex(i / shape.channels(), shape.size()), shape.size()));
    double mean = this == BLUR ? 0 : Arrays.stream(taps).sum() / taps.length;
    double currentNorm =
        Math.sqrt(Arrays.stream(taps).map(tap -> (tap - mean) * (tap - mean)).sum());
    double gain = currentNorm > 1e-9 ? norm / currentNorm : 0;
    return Arrays.stream(taps).map(tap -> (tap - mean) * gain).toArray();
  }

  private double evaluateTap(PixelPosition tap, Size2D size) {
    double x = tap.column() - (size.width() - 1) / 2.0;
    double y = tap.row() - (size.height() - 1) / 2.0;
    int maxSide = Math.max(size.height(), size.width());
    double exponent = (x * x + y * y) / (2 * Math.pow(maxSide / 5.0, 2));
    double envelope = Math.exp(-exponent);
    double frequency = 2 * Math.PI / Math.max(3, maxSide / 2.0);
    return switch (this) {
      case SOBEL_VERTICAL -> -x * computeBinomialWeight(tap, size);
      case SOBEL_HORIZONTAL -> -y * computeBinomialWeight(tap, size);
      case GABOR_VERTICAL -> envelope * Math.cos(frequency * x);
      case GABOR_DIAGONAL -> envelope * Math.cos(frequency * (x + y) / Math.sqrt(2));
      case GABOR_HORIZONTAL -> envelope * Math.cos(frequency * y);
      case LAPLACIAN -> envelope * ((size.height() == 1 ? 0.5 : 1) - exponent);
      case BLUR -> envelope;
    };
  }

  /** Multiplied by the offset from the centre, this gives the Sobel operator at any size. */
  private static double computeBinomialWeight(PixelPosition tap, Size2D size) {
    return computeBinomialCoefficient(size.height() - 1, tap.row())
        * computeBinomialCoefficient(size.width() - 1, tap.column());
  }

  private static double computeBinomialCoefficient(int n, int k) {
    return IntStream.range(0, k).mapToDouble(i -> (n - i) / (i + 1.0)).reduce(1, (a, b) -> a * b);
  }
}
