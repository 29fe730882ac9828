package org.kernelscope.classify.readout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

class GaborKernelsTest {
  @Test
  void defaultBankHasSixOrientationsInTwoPhases() {
    KernelBank bank = GaborKernels.createBank(new BankShape(12, Size2D.square(5), 1), false);

    for (int k = 0; k < 12; k++) {
      double angle = Math.toRadians(30 * (k % 6));
      // The tap at x = 1, y = −2, for a wavelength of 5 and σ = 1.25.
      double phase = 2 * Math.PI * (Math.cos(angle) - 2 * Math.sin(angle)) / 5;
      assertThat(bank.kernel(k)[3])
          .isCloseTo(Math.exp(-1.6) * (k < 6 ? Math.sin(phase) : Math.cos(phase)), within(1e-12));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, 5, 5, 1",
    "7, 4, 6, 1",
    "12, 5, 5, 3",
    "32, 9, 9, 1",
    "12, 1, 31, 1",
    "12, 1, 31, 6",
    "4, 9, 1, 1",
    "54, 3, 3, 24"
  })
  void kernelsAreIndependentAndSumToZero(int count, int height, int width, int channels) {
    KernelBank bank =
        GaborKernels.createBank(new BankShape(count, new Size2D(height, width), channels), true);

    for (int k = 0; k < count; k++) {
      assertThat(Arrays.stream(bank.kernel(k)).sum()).isCloseTo(0, within(1e-9));
    }
    assertThat(bank.singularValues()[count - 1]).isGreaterThan(1e-4);
  }
}
