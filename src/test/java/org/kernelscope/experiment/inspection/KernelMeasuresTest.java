package org.kernelscope.experiment.inspection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.experiment.inspection.InspectionFixtures.CONTEXT;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

class KernelMeasuresTest {
  @ParameterizedTest
  @CsvSource({"5, 5, 1", "3, 4, 3", "1, 9, 2", "1, 1, 4"})
  void similarityEqualsTheDirectSearchOverShifts(int height, int width, int channelCount) {
    KernelBank bank =
        KernelBank.random(new BankShape(4, new Size2D(height, width), channelCount), 3);
    ImageStack kernels = bank.toStack();
    KernelSimilarity similarity = KernelSimilarity.of(bank, CONTEXT);
    for (int pair = 0; pair < 16; pair++) {
      int a = pair / 4;
      int b = pair % 4;
      double norms = Math.sqrt(correlate(kernels, a, a, 0, 0) * correlate(kernels, b, b, 0, 0));
      double expected = 0;
      for (int dy = -height; dy <= height; dy++) {
        for (int dx = -width; dx <= width; dx++) {
          expected = Math.max(expected, Math.abs(correlate(kernels, a, b, dy, dx)) / norms);
        }
      }
      KernelSimilarity.Match match = similarity.getMatch(a, b);
      assertThat(match.similarity()).isCloseTo(expected, within(1e-6));
      assertThat(correlate(kernels, a, b, match.rowShift(), match.columnShift()) / norms)
          .isCloseTo(match.correlation(), within(1e-6));
    }
  }

  @Test
  void nearestKernelIsTheShiftedAndNegatedCopy() {
    double[] taps = {1, -2, 0, 0, 1, 1, 1, 1, 0, 0, -3, 6, 0, 0, 0, 0};
    KernelSimilarity similarity =
        KernelSimilarity.of(new KernelBank(new BankShape(4, new Size2D(1, 4), 1), taps), CONTEXT);
    KernelSimilarity.Match nearest = similarity.findNearest(0).orElseThrow();
    assertThat(nearest.kernel()).isEqualTo(2);
    assertThat(nearest.columnShift()).isEqualTo(2);
    assertThat(nearest.correlation()).isCloseTo(-1, within(1e-12));
    assertThat(similarity.findNearest(3).orElseThrow().similarity()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"0, 0.2", "30, 0.23", "90, 0.31", "135, 0.17"})
  void spectralPeakRecoversGaborParameters(double degrees, double frequency) {
    double angle = Math.toRadians(degrees);
    float[] taps = new float[15 * 15];
    for (int i = 0; i < taps.length; i++) {
      int x = i % 15 - 7;
      int y = 7 - i / 15;
      // The phase is constant along the direction (cos, sin), with y pointing up.
      double phase = 2 * Math.PI * frequency * (y * Math.cos(angle) - x * Math.sin(angle));
      taps[i] = (float) (Math.exp(-(x * x + y * y) / 12.0) * Math.cos(phase));
    }
    SpectralPeak peak = SpectralPeak.of(ImageStack.wrap(Size2D.square(15), 1, taps));
    assertThat(peak.frequency()).isCloseTo(frequency, within(0.002));
    assertThat(Math.IEEEremainder(peak.findOrientation().orElseThrow() - degrees, 180))
        .isCloseTo(0, within(0.5));
  }

  @Test
  void isotropicAndSignalKernelsHaveNoOrientation() {
    float[] laplacian = {0, 1, 0, 1, -4, 1, 0, 1, 0};
    assertThat(SpectralPeak.of(ImageStack.wrap(Size2D.square(3), 1, laplacian)).findOrientation())
        .isEmpty();
    SpectralPeak difference =
        SpectralPeak.of(ImageStack.wrap(new Size2D(1, 4), 1, new float[] {1, 0, -1, 0}));
    assertThat(difference.frequency()).isCloseTo(0.25, within(1e-4));
    assertThat(difference.findOrientation()).isEmpty();
  }

  private static double correlate(ImageStack kernels, int a, int b, int dy, int dx) {
    double sum = 0;
    for (int y = Math.max(0, -dy); y < kernels.height() - Math.max(0, dy); y++) {
      for (int x = Math.max(0, -dx); x < kernels.width() - Math.max(0, dx); x++) {
        for (int c = 0; c < kernels.channels(); c++) {
          sum += (double) kernels.get(a, y, x, c) * kernels.get(b, y + dy, x + dx, c);
        }
      }
    }
    return sum;
  }
}
