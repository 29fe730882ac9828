package org.kernelscope.figure.paint;

import org.kernelscope.numeric.ImageStack;

/** Rows of coloured cells, each 0xAARRGGBB. */
public final class Raster {
  private final int width;
  private final int height;
  private final int[] colors;

  /** Takes ownership of {@code colors} without copying. */
  public Raster(int width, int height, int[] colors) {
    this.width = width;
    this.height = height;
    this.colors = colors;
  }

  /**
   * Maps one channel through {@code scale}, or three channels to RGB if {@code channel} is
   * negative.
   *
   * @param step the side length of the blocks that are averaged into one cell
   */
  public static Raster of(ImageStack stack, int image, int channel, ColorScale scale, int step) {
    int width = Math.ceilDiv(stack.width(), step);
    int height = Math.ceilDiv(stack.height(), step);
    int[] colors = new int[width * height];
    for (int i = 0; i < colors.length; i++) {
      int top = i / width * step;
      int left = i % width * step;
      if (channel >= 0) {
        colors[i] = scale.getColor(computeBlockMean(stack, image, channel, top, left, step));
      } else {
        colors[i] = 0xff;
        for (int component = 0; component < 3; component++) {
          double level =
              scale.normalize(computeBlockMean(stack, image, component, top, left, step));
          colors[i] = colors[i] << 8 | Math.clamp(Math.round(255 * level), 0, 255);
        }
      }
    }
    return new Raster(width, height, colors);
  }

  public int getWidth() {
    return width;
  }

  public int getHeight() {
    return height;
  }

  /** Returns a copy in row-major order. */
  public int[] copyColors() {
    return colors.clone();
  }

  /** Averages at most 8 × 8 samples of the block, which bounds the cost for large images. */
  private static double computeBlockMean(
      ImageStack stack, int image, int channel, int top, int left, int step) {
    int stride = Math.ceilDiv(step, 8);
    double sum = 0;
    int count = 0;
    for (int row = top; row < Math.min(stack.height(), top + step); row += stride) {
      for (int column = left; column < Math.min(stack.width(), left + step); column += stride) {
        sum += stack.get(image, row, column, channel);
        count++;
      }
    }
    return sum / count;
  }
}
