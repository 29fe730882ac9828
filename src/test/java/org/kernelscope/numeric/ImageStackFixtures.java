package org.kernelscope.numeric;

import java.util.Random;
import org.kernelscope.core.Size2D;

/** Seeded images for tests. */
public final class ImageStackFixtures {
  private ImageStackFixtures() {}

  /** Noise whose neighbouring values are alike, as in a picture, around an offset. */
  public static ImageStack createSmoothNoise(
      int count, Size2D extent, int channels, double offset) {
    var random = new Random(count + 31L * extent.area());
    int row = extent.width() * channels;
    float[][] images = new float[count][row * extent.height()];
    for (float[] image : images) {
      double[] values = new double[image.length];
      for (int i = 0; i < image.length; i++) {
        double left = i % row < channels ? 0 : values[i - channels];
        values[i] = 0.45 * (left + (i < row ? 0 : values[i - row])) + random.nextGaussian();
        image[i] = (float) (values[i] + offset);
      }
    }
    return ImageStack.wrap(extent, channels, images);
  }

  public static ImageStack createSmoothNoise(int count, int size) {
    return createSmoothNoise(count, Size2D.square(size), 1, 0);
  }

  /** S, row by row, straight from the definition of a same-size convolution. */
  public static double[][] createPatchRows(
      ImageStack images, double scale, Size2D kernel, Padding padding) {
    int channels = images.channels();
    double[][] rows = new double[(int) images.pixelCount()][(int) kernel.area() * channels];
    for (int r = 0; r < rows.length; r++) {
      int image = (int) (r / images.extent().area());
      for (int t = 0; t < rows[r].length; t++) {
        int tapRow = t / channels / kernel.width();
        int tapColumn = t / channels % kernel.width();
        int y =
            getPaddedIndex(
                r / images.width() % images.height() + (kernel.height() - 1) / 2 - tapRow,
                images.height(),
                padding);
        int x =
            getPaddedIndex(
                r % images.width() + (kernel.width() - 1) / 2 - tapColumn, images.width(), padding);
        rows[r][t] = y < 0 || x < 0 ? 0 : images.get(image, y, x, t % channels) / scale;
      }
    }
    return rows;
  }

  private static int getPaddedIndex(int position, int length, Padding padding) {
    if (position >= 0 && position < length) {
      return position;
    }
    return switch (padding) {
      case ZERO -> -1;
      case PERIODIC -> (position + length) % length;
      case MIRROR -> position < 0 ? -position : 2 * length - 2 - position;
    };
  }
}
