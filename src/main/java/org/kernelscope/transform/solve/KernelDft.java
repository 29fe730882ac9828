package org.kernelscope.transform.solve;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.matrix.DoubleProducts;

/**
 * The DFT of a bank on a grid of 2k − 1 points per axis, on which correlations do not wrap around.
 * Only the non-negative vertical frequencies are computed, since the others are their conjugates.
 *
 * <p>Spectra are indexed by frequency, then by 2 × channel for the real part and the next index for
 * the imaginary part, then by kernel.
 */
final class KernelDft {
  private final int height;
  private final int width;
  private final int gridWidth;
  private final int channelCount;

  /** Maps a real column to interleaved real and imaginary parts. */
  private final double[][] vertical;

  /** Maps a complex row to a complex row, both interleaved. */
  private final double[][] horizontal;

  private final double[][] verticalAdjoint;
  private final double[][] horizontalAdjoint;

  KernelDft(Size2D size, int channelCount) {
    height = size.height();
    width = size.width();
    gridWidth = 2 * width - 1;
    this.channelCount = channelCount;
    vertical = new double[2 * height][height];
    for (int f = 0; f < height; f++) {
      for (int y = 0; y < height; y++) {
        double angle = computeAngle(f * y, height);
        vertical[2 * f][y] = StrictMath.cos(angle);
        vertical[2 * f + 1][y] = StrictMath.sin(angle);
      }
    }
    horizontal = new double[2 * gridWidth][2 * width];
    for (int f = 0; f < gridWidth; f++) {
      for (int x = 0; x < width; x++) {
        double angle = computeAngle(f * x, width);
        setComplexEntry(horizontal, f, x, StrictMath.cos(angle), StrictMath.sin(angle));
      }
    }
    verticalAdjoint = DoubleProducts.transpose(vertical);
    horizontalAdjoint = DoubleProducts.transpose(horizontal);
  }

  /** Sets the 2 × 2 block that multiplies an interleaved complex number by another. */
  static void setComplexEntry(
      double[][] matrix, int row, int column, double real, double imaginary) {
    matrix[2 * row][2 * column] = real;
    matrix[2 * row][2 * column + 1] = -imaginary;
    matrix[2 * row + 1][2 * column] = imaginary;
    matrix[2 * row + 1][2 * column + 1] = real;
  }

  int getFrequencyCount() {
    return height * gridWidth;
  }

  /** The frequency's weight in a mean over the whole grid, which includes its conjugate. */
  double getWeight(int frequency) {
    return (frequency < gridWidth ? 1.0 : 2.0) / ((2 * height - 1) * gridWidth);
  }

  double[][][] transform(DMatrixRMaj bank) {
    double[][] taps = DoubleProducts.transpose(DoubleProducts.toRows(bank));
    double[][][] spectra = new double[getFrequencyCount()][][];
    Arrays.setAll(spectra, _ -> new double[2 * channelCount][]);
    double[][][] rows = new double[height][2 * width][];
    double[][] column = new double[height][];
    for (int channel = 0; channel < channelCount; channel++) {
      for (int x = 0; x < width; x++) {
        for (int y = 0; y < height; y++) {
          column[y] = taps[(y * width + x) * channelCount + channel];
        }
        scatter(DoubleProducts.multiply(vertical, column), rows, 0, x);
      }
      for (int f = 0; f < height; f++) {
        scatter(DoubleProducts.multiply(horizontal, rows[f]), spectra, f * gridWidth, channel);
      }
    }
    return spectra;
  }

  /** The adjoint of {@link #transform}, as a map between real arrays. */
  DMatrixRMaj transformAdjoint(double[][][] spectra) {
    double[][] taps = new double[height * width * channelCount][];
    double[][][] rows = new double[height][][];
    for (int channel = 0; channel < channelCount; channel++) {
      for (int f = 0; f < height; f++) {
        rows[f] =
            DoubleProducts.multiply(
                horizontalAdjoint, gather(spectra, f * gridWidth, gridWidth, channel));
      }
      for (int x = 0; x < width; x++) {
        double[][] column = DoubleProducts.multiply(verticalAdjoint, gather(rows, 0, height, x));
        for (int y = 0; y < height; y++) {
          taps[(y * width + x) * channelCount + channel] = column[y];
        }
      }
    }
    return DoubleProducts.toMatrix(DoubleProducts.transpose(taps));
  }

  /** Bartlett's estimate of the data's power spectrum from SᵀS/n, averaged over the channels. */
  double[] estimatePower(DMatrixRMaj gram) {
    // The sums of the entries at each lag. A negative vertical lag is added to its opposite.
    double[][] lagSums = new double[height][gridWidth];
    for (int a = 0; a < gram.numRows; a++) {
      int positionA = a / channelCount;
      for (int positionB = 0; positionB < positionA / width * width + width; positionB++) {
        int rowLag = positionA / width - positionB / width;
        lagSums[rowLag][Math.floorMod(positionA % width - positionB % width, gridWidth)] +=
            (rowLag == 0 ? 1 : 2) * gram.get(a, positionB * channelCount + a % channelCount);
      }
    }
    double[][] rows = DoubleProducts.multiply(vertical, lagSums);
    double[] power = new double[getFrequencyCount()];
    for (int f = 0; f < gridWidth; f++) {
      for (int lag = 0; lag < gridWidth; lag++) {
        double angle = computeAngle(f * lag, width);
        double cos = StrictMath.cos(angle) / gram.numRows;
        double sin = StrictMath.sin(angle) / gram.numRows;
        for (int y = 0; y < height; y++) {
          power[y * gridWidth + f] += rows[2 * y][lag] * cos - rows[2 * y + 1][lag] * sin;
        }
      }
    }
    return power;
  }

  private static double computeAngle(int step, int kernelLength) {
    int gridLength = 2 * kernelLength - 1;
    return -2 * Math.PI * (step % gridLength) / gridLength;
  }

  /** Stores the i-th pair of rows as pair number {@code pair} of {@code target[first + i]}. */
  private static void scatter(double[][] pairs, double[][][] target, int first, int pair) {
    for (int i = 0; i < pairs.length; i++) {
      target[first + i / 2][2 * pair + i % 2] = pairs[i];
    }
  }

  /** The inverse of {@link #scatter}, for {@code count} pairs. */
  private static double[][] gather(double[][][] source, int first, int count, int pair) {
    double[][] pairs = new double[2 * count][];
    for (int i = 0; i < pairs.length; i++) {
      pairs[i] = source[first + i / 2][2 * pair + i % 2];
    }
    return pairs;
  }
}
