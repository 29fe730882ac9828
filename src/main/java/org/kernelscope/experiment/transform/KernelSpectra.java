package org.kernelscope.experiment.transform;

import java.util.function.Consumer;
import org.jtransforms.fft.FloatFFT_1D;
import org.jtransforms.fft.FloatFFT_2D;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.ImageStack;

/** The frequency responses of kernels. */
public final class KernelSpectra {
  private static final int MIN_GRID_SIZE = 32;
  private static final int MIN_SIGNAL_GRID_SIZE = 256;

  private KernelSpectra() {}

  /**
   * The magnitude of each kernel's Fourier transform, over all channels. For images, zero frequency
   * is at the centre and the edges are ±½ cycle per pixel. For signals, the range is 0 to ½ cycle
   * per sample.
   */
  public static ImageStack of(ImageStack kernels) {
    int maxKernelSize = Math.max(kernels.height(), kernels.width());
    boolean signals = kernels.isOneDimensional();
    int gridSize =
        Math.max(
            signals ? MIN_SIGNAL_GRID_SIZE : MIN_GRID_SIZE,
            2 * Integer.highestOneBit(maxKernelSize));
    int rowCount = signals ? 1 : gridSize;
    Consumer<float[]> transform =
        signals
            ? new FloatFFT_1D(gridSize)::complexForward
            : new FloatFFT_2D(gridSize, gridSize)::complexForward;
    Size2D outputSize = signals ? new Size2D(1, gridSize / 2 + 1) : Size2D.square(gridSize + 1);
    int shift = signals ? 0 : gridSize / 2;
    float[][] spectra = new float[kernels.count()][(int) outputSize.area()];
    for (int k = 0; k < spectra.length; k++) {
      for (int channel = 0; channel < kernels.channels(); channel++) {
        float[] grid = new float[2 * rowCount * gridSize];
        for (int tap = 0; tap < kernels.extent().area(); tap++) {
          int row = tap / kernels.width();
          int column = tap % kernels.width();
          grid[2 * (row * gridSize + column)] = kernels.get(k, row, column, channel);
        }
        transform.accept(grid);
        for (int i = 0; i < spectra[k].length; i++) {
          int index =
              2
                  * ((i / outputSize.width() + shift) % rowCount * gridSize
                      + (i % outputSize.width() + shift) % gridSize);
          spectra[k][i] += grid[index] * grid[index] + grid[index + 1] * grid[index + 1];
        }
      }
      for (int i = 0; i < spectra[k].length; i++) {
        spectra[k][i] = (float) Math.sqrt(spectra[k][i]);
      }
    }
    return ImageStack.wrap(outputSize, 1, spectra);
  }
}
