package org.kernelscope.data.pixels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;

/** One immutable image or signal, with values in (row, column, channel) order. */
public final class FloatImage implements RowSource, ImageSource {
  private final Size2D extent;
  private final int channels;
  private final float[] values;
  private final int hash;

  /** Takes ownership of {@code values} without copying. */
  public FloatImage(Size2D extent, int channels, float[] values) {
    this.extent = extent;
    this.channels = channels;
    this.values = values;
    hash = computeHash(values);
  }

  /** Returns the ITU-R BT.601 luma, in a form that is exact when the three channels are equal. */
  public static float computeLuma(float red, float green, float blue) {
    return green + 0.299f * (red - green) + 0.114f * (blue - green);
  }

  /** Joins images of one size and one channel count into one image with all their channels. */
  public static FloatImage concatenateChannels(List<FloatImage> images) {
    FloatImage first = images.getFirst();
    if (images.size() == 1) {
      return first;
    }
    if (images.stream()
        .anyMatch(
            image -> !image.extent.equals(first.extent) || image.channels != first.channels)) {
      throw new InvalidInputException("Pages that differ in size cannot be channels.");
    }
    int channels = first.channels * images.size();
    var values = new float[Math.multiplyExact(first.values.length, images.size())];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          images.get(i % channels / first.channels)
              .values[i / channels * first.channels + i % first.channels];
    }
    return new FloatImage(first.extent, channels, values);
  }

  /** Multiplies every value by {@code factor}. */
  public FloatImage scale(double factor) {
    var scaled = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      scaled[i] = (float) (values[i] * factor);
    }
    return new FloatImage(extent, channels, scaled);
  }

  /** Repeats a single channel {@code channelCount} times. */
  public FloatImage broadcast(int channelCount) {
    return channels == channelCount
        ? this
        : concatenateChannels(Collections.nCopies(channelCount, this));
  }

  @Override
  public FloatImage load() {
    return this;
  }

  @Override
  public Size2D extent() {
    return extent;
  }

  @Override
  public int channels() {
    return channels;
  }

  /** The values themselves, which the caller must not change. */
  public float[] values() {
    return values;
  }

  @Override
  public void copyRow(int row, float[] destination, int offset) {
    int length = extent.width() * channels;
    System.arraycopy(values, row * length, destination, offset, length);
  }

  public boolean isSignal() {
    return extent.height() == 1 && extent.width() > 1;
  }

  /** Returns true if there is one channel, or three that are equal. */
  public boolean isGray() {
    int i = 0;
    while (channels == 3
        && i < values.length
        && values[i] == values[i + 1]
        && values[i] == values[i + 2]) {
      i += 3;
    }
    return channels == 1 || i == values.length;
  }

  public boolean isFinite() {
    for (float value : values) {
      if (!Float.isFinite(value)) {
        return false;
      }
    }
    return true;
  }

  /** One channel: the luma of red, green and blue, or the mean of any other channels. */
  public FloatImage toGray() {
    if (channels == 1) {
      return this;
    }
    boolean isRgb =
        channels == 3
            || (channels == 4
                && IntStream.range(0, values.length / 4)
                    .allMatch(i -> values[4 * i + 3] == values[3]));
    var gray = new float[values.length / channels];
    for (int i = 0; i < gray.length; i++) {
      int pixelOffset = i * channels;
      if (isRgb) {
        gray[i] =
            computeLuma(values[pixelOffset], values[pixelOffset + 1], values[pixelOffset + 2]);
      } else {
        for (int channel = 0; channel < channels; channel++) {
          gray[i] += values[pixelOffset + channel] / channels;
        }
      }
    }
    return new FloatImage(extent, 1, gray);
  }

  /** Flips the rows and columns as requested, and then transposes. */
  public FloatImage reorient(boolean transpose, boolean mirrorRows, boolean mirrorColumns) {
    if (!transpose && !mirrorRows && !mirrorColumns) {
      return this;
    }
    int height = extent.height();
    int width = extent.width();
    var result = new float[values.length];
    for (int row = 0; row < height; row++) {
      int y = mirrorRows ? height - 1 - row : row;
      for (int column = 0; column < width; column++) {
        int x = mirrorColumns ? width - 1 - column : column;
        int to = (transpose ? x * height + y : y * width + x) * channels;
        for (int channel = 0; channel < channels; channel++) {
          result[to + channel] = values[(row * width + column) * channels + channel];
        }
      }
    }
    return new FloatImage(transpose ? swapAxes(extent) : extent, channels, result);
  }

  /** The whole tiles that fit, row by row from the top left. */
  public List<FloatImage> splitIntoTiles(Size2D tile) {
    List<FloatImage> tiles = new ArrayList<>();
    int length = tile.width() * channels;
    for (int top = 0; top + tile.height() <= extent.height(); top += tile.height()) {
      for (int left = 0; left + tile.width() <= extent.width(); left += tile.width()) {
        var tileValues = new float[tile.height() * length];
        for (int row = 0; row < tile.height(); row++) {
          System.arraycopy(
              values,
              ((top + row) * extent.width() + left) * channels,
              tileValues,
              row * length,
              length);
        }
        tiles.add(new FloatImage(tile, channels, tileValues));
      }
    }
    return tiles;
  }

  public static Size2D swapAxes(Size2D extent) {
    return new Size2D(extent.width(), extent.height());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof FloatImage image
        && extent.equals(image.extent)
        && Arrays.equals(values, image.values);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Called by the constructor, while the values are in the CPU cache. The loop vectorises. */
  private static int computeHash(float[] values) {
    int sum = 0;
    for (int i = 0; i < values.length; i++) {
      int mixed = (Float.floatToRawIntBits(values[i]) + i) * 0x9e3779b1;
      mixed = (mixed ^ (mixed >>> 15)) * 0x85ebca6b;
      sum += mixed ^ (mixed >>> 13);
    }
    return sum;
  }
}
