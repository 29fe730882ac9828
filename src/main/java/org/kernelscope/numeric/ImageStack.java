package org.kernelscope.numeric;

import java.util.Arrays;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;

/**
 * An immutable list of images of one size. Each holds finite values in (row, column, channel)
 * order. A one-dimensional signal is an image of height 1.
 */
public final class ImageStack {
  private final Size2D extent;
  private final int channels;
  private final float[][] images;

  private ImageStack(Size2D extent, int channels, float[][] images) {
    this.extent = extent;
    this.channels = channels;
    this.images = images;
  }

  /** Wraps the arrays without copying them. The caller must not modify them afterwards. */
  public static ImageStack wrap(Size2D extent, int channels, float[]... images) {
    long length = extent.area() * channels;
    if (images.length == 0
        || length <= 0
        || Arrays.stream(images).anyMatch(i -> i.length != length)) {
      throw new IllegalArgumentException("Expected images of " + extent + " × " + channels);
    }
    return new ImageStack(extent, channels, images);
  }

  public int count() {
    return images.length;
  }

  public Size2D extent() {
    return extent;
  }

  public int height() {
    return extent.height();
  }

  public int width() {
    return extent.width();
  }

  public int channels() {
    return channels;
  }

  public boolean isOneDimensional() {
    return extent.height() == 1;
  }

  /** The number of pixel positions in all images, not counting channels. */
  public long pixelCount() {
    return extent.area() * images.length;
  }

  public float get(int image, int row, int column, int channel) {
    return images[image][(row * extent.width() + column) * channels + channel];
  }

  public float[] copyImage(int image) {
    return images[image].clone();
  }

  /** The minimum and maximum value. */
  public record Range(float min, float max) {}

  public Range computeRange() {
    float min = Float.POSITIVE_INFINITY;
    float max = Float.NEGATIVE_INFINITY;
    for (float[] image : images) {
      for (float value : image) {
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
    }
    return new Range(min, max);
  }

  /** The same region of every image. */
  public ImageStack crop(Region region) {
    int length = region.extent().width() * channels;
    float[][] cropped = new float[images.length][length * region.extent().height()];
    for (int i = 0; i < images.length; i++) {
      for (int row = 0; row < region.extent().height(); row++) {
        int sourceIndex = ((region.top() + row) * width() + region.left()) * channels;
        System.arraycopy(images[i], sourceIndex, cropped[i], row * length, length);
      }
    }
    return wrap(region.extent(), channels, cropped);
  }

  /** The given images in the given order, sharing their memory with this stack. */
  public ImageStack select(int... indices) {
    return wrap(
        extent, channels, Arrays.stream(indices).mapToObj(i -> images[i]).toArray(float[][]::new));
  }

  /** As in "165 images of 32 × 32" or "12 signals of 500 in 3 channels". */
  @Override
  public String toString() {
    String size = isOneDimensional() ? NumberFormats.formatInteger(width()) : extent.toString();
    return NumberFormats.formatCount(count(), isOneDimensional() ? "signal" : "image")
        + " of "
        + size
        + (channels > 1 ? " in " + channels + " channels" : "");
  }

  /** The backing array of an image, which must not be modified. */
  float[] values(int image) {
    return images[image];
  }
}
