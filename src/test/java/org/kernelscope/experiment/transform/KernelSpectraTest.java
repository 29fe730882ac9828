package org.kernelscope.experiment.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.ImageStack;

class KernelSpectraTest {
  /** A difference has gain 2 |sin πf| along its own direction. */
  @Test
  void horizontalDifferenceIsHighPass() {
    ImageStack spectrum =
        KernelSpectra.of(ImageStack.wrap(Size2D.square(2), 1, new float[] {1, -1, 0, 0}));

    for (int column = 0; column < spectrum.width(); column++) {
      double gain = 2 * Math.abs(Math.sin(Math.PI * (column / (spectrum.width() - 1.0) - 0.5)));
      assertThat(spectrum.get(0, 3, column, 0)).isCloseTo((float) gain, within(1e-5f));
    }
  }

  @Test
  void signalSpectrumSpansZeroToNyquistOverAllChannels() {
    ImageStack spectrum =
        KernelSpectra.of(ImageStack.wrap(new Size2D(1, 2), 2, new float[] {3, 4, 3, 4}));

    assertThat(spectrum.get(0, 0, 0, 0)).isCloseTo(10, within(1e-5f));
    assertThat(spectrum.get(0, 0, spectrum.width() - 1, 0)).isCloseTo(0, within(1e-5f));
  }
}
