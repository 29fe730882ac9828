package org.kernelscope.transform;

import static org.kernelscope.transform.TransformParameters.KERNELS;
import static org.kernelscope.transform.TransformParameters.SIZE;
import static org.kernelscope.transform.TransformParameters.ZERO_MEAN;

import java.util.Optional;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;

/** The number and size of a bank's kernels. */
public record BankShape(int count, Size2D size, int channels) {
  /** The dense algebra takes memory in the square of this, and time in its cube. */
  public static final int MAX_TAPS = 4096;

  private static final int DEFAULT_COUNT = 12;
  private static final Size2D DEFAULT_IMAGE_SIZE = Size2D.square(5);
  private static final Size2D DEFAULT_SIGNAL_SIZE = new Size2D(1, 31);

  /**
   * Resolves the shape that the settings specify for these images.
   *
   * @throws InvalidInputException if the size is invalid for the images
   */
  public static BankShape of(Settings settings, ImageStack images) {
    Size2D size =
        settings
            .get(SIZE)
            .map(requested -> adaptToSignals(requested, images))
            .orElse(getDefaultSize(images));
    if (!size.fitsIn(images.extent())) {
      throw new InvalidInputException(
          "A %s kernel is larger than the %s %s. Choose a smaller kernel size."
              .formatted(size, images.extent(), images.isOneDimensional() ? "signals" : "images"));
    }
    long tapCount = size.area() * images.channels();
    if (tapCount > MAX_TAPS) {
      throw new InvalidInputException(
          "A %s kernel on %s has %s taps, and the limit is %s. Choose a smaller kernel size."
              .formatted(
                  size,
                  NumberFormats.formatCount(images.channels(), "channel"),
                  NumberFormats.formatInteger(tapCount),
                  NumberFormats.formatInteger(MAX_TAPS)));
    }
    int maxRank = new BankShape(1, size, images.channels()).maxRank(settings);
    if (maxRank == 0) {
      throw new InvalidInputException(
          "A 1 × 1 kernel with zero mean can only be zero. Increase the size, or turn zero mean off.");
    }
    return new BankShape(
        settings.get(KERNELS).orElse(Math.min(DEFAULT_COUNT, maxRank)), size, images.channels());
  }

  /** The settings with this size and count. */
  public Settings applyTo(Settings settings) {
    return settings.with(SIZE, Optional.of(size)).with(KERNELS, Optional.of(count));
  }

  /** Returns whether these kernels have the channel count of {@code images}, and are no larger. */
  public boolean fitsImages(ImageStack images) {
    return channels == images.channels() && size.fitsIn(images.extent());
  }

  public int tapCount() {
    return (int) size.area() * channels;
  }

  /**
   * The maximum number of linearly independent kernels of this size. Further kernels end up unused.
   */
  public int maxRank(Settings settings) {
    return tapCount() - (settings.get(ZERO_MEAN) ? 1 : 0);
  }

  @Override
  public String toString() {
    return count + " of " + size + (channels > 1 ? " × " + channels : "");
  }

  /** A single number is a square's side, or the length of a signal's kernel. */
  private static Size2D adaptToSignals(Size2D requested, ImageStack images) {
    return images.isOneDimensional() && requested.height() == requested.width()
        ? new Size2D(1, requested.width())
        : requested;
  }

  private static Size2D getDefaultSize(ImageStack images) {
    Size2D defaultSize = images.isOneDimensional() ? DEFAULT_SIGNAL_SIZE : DEFAULT_IMAGE_SIZE;
    return new Size2D(
        Math.min(defaultSize.height(), images.height()),
        Math.min(defaultSize.width(), images.width()));
  }
}
