package org.kernelscope.tree.target;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.fourier.Fft2D;
import org.kernelscope.numeric.stencil.CenteredGrid;

/**
 * Real curvelet atoms, from the Meyer windows of the fast discrete curvelet transform (Candès,
 * Demanet, Donoho and Ying), undecimated.
 *
 * @param wedgeCounts how many wedges go round each ring of frequencies, from the lowest ring up
 */
public record Curvelets(List<Integer> wedgeCounts) {
  public static final Curvelets STANDARD = new Curvelets(List.of(8, 16));
  public static final Curvelets WIDE = new Curvelets(List.of(16, 32));

  /** The period of the pseudo-angle: the perimeter of a square of side 2. */
  private static final double ANGLE_PERIOD = 8;

  public int atomCount() {
    return 1 + wedgeCounts.stream().mapToInt(Integer::intValue).sum();
  }

  /**
   * The coarse atom, and then by ring and direction an even and an odd one. They form a tight
   * frame: their power spectra sum to 1.
   */
  public Stream<CenteredGrid> createAtoms(int size) {
    Size2D grid = Size2D.square(size);
    return IntStream.rangeClosed(0, wedgeCounts.size())
        .boxed()
        .flatMap(ring ->
            createWindows(grid, ring).stream()
                .flatMap(window -> {
                  Fft2D.invert(grid, window);
                  CenteredGrid even = Fft2D.realPart(grid, window);
                  return ring == 0
                      ? Stream.of(even)
                      : Stream.of(even, Fft2D.imaginaryPart(grid, window));
                }));
  }

  /** The complex spectra of half a ring's wedges; the other half mirror them. */
  private List<double[]> createWindows(Size2D grid, int ring) {
    int size = grid.width();
    int count = ring == 0 ? 2 : wedgeCounts.get(ring - 1);
    double[][] windows = new double[count / 2][2 * size * size];
    // The highest ring exceeds the Nyquist frequency and wraps around.
    int limit = 2 * size / 3;
    double[] outer = createLowPass(size, ring, limit);
    double[] inner = ring == 0 ? new double[limit + 1] : createLowPass(size, ring - 1, limit);
    for (int v = -limit; v <= limit; v++) {
      for (int u = -limit; u <= limit; u++) {
        double outerGain = outer[Math.abs(u)] * outer[Math.abs(v)];
        double innerGain = inner[Math.abs(u)] * inner[Math.abs(v)];
        int index = Fft2D.index(grid, v, u);
        if (ring == 0) {
          windows[0][index] += outerGain;
        } else if (outerGain > innerGain) {
          addToAdjacentWedges(
              windows,
              index,
              pseudoAngle(u, v) * count / ANGLE_PERIOD - 0.5,
              Math.sqrt(2 * (outerGain * outerGain - innerGain * innerGain)));
        }
      }
    }
    return Arrays.asList(windows);
  }

  /** Distributes a frequency over the two wedges adjacent to its angular position. */
  private static void addToAdjacentWedges(
      double[][] windows, int index, double position, double amplitude) {
    int lowerWedge = (int) Math.floor(position);
    for (int neighbor = lowerWedge; neighbor <= lowerWedge + 1; neighbor++) {
      int wedge = Math.floorMod(neighbor, 2 * windows.length);
      if (wedge < windows.length) {
        windows[wedge][index] += amplitude * meyerWindow(Math.abs(position - neighbor));
      }
    }
  }

  private double[] createLowPass(int size, int ring, int limit) {
    double steepness = 3 << (wedgeCounts.size() - ring);
    double[] profile = new double[limit + 1];
    Arrays.setAll(profile, u -> meyerWindow(steepness * u / size - 1));
    return profile;
  }

  /** From 1 at t = 0 to 0 at t = 1, with fall(t)² + fall(1 − t)² = 1. */
  private static double meyerWindow(double t) {
    if (t <= 0 || t >= 1) {
      return t <= 0 ? 1 : 0;
    }
    return Math.cos(Math.PI / 2 * t * t * t * t * (35 + t * (-84 + t * (70 - 20 * t))));
  }

  private static double pseudoAngle(double u, double v) {
    return Math.abs(u) >= Math.abs(v) ? (u > 0 ? 1 : 5) + v / u : (v > 0 ? 3 : 7) - u / v;
  }
}
