package org.kernelscope.data.preprocess;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.data.pixels.FloatImage;

/**
 * The values of the training images, which show whether a new image has the same scale. An image's
 * spread is the largest difference of two values in one channel.
 *
 * @param minima the least value of each channel
 * @param maxima the greatest value of each channel
 * @param minSpread a smaller spread, other than zero, shows a smaller scale
 */
public record ValueRange(List<Double> minima, List<Double> maxima, double minSpread) {
  /** The values that stand for white in images of floats, of 8 bits and of 16 bits. */
  public static final List<Double> FULL_SCALES = List.of(1.0, 255.0, 65_535.0);

  /** Values up to this may be of 10 or 12 bits, so they do not show a 16-bit scale. */
  private static final double MAX_12_BIT_VALUE = 4095;

  /** A value is outside if it exceeds its channel's range by this fraction of the range. */
  private static final double MARGIN = 0.25;

  /** More non-zero values outside than this fraction show a larger scale or another origin. */
  private static final double MAX_OUTSIDE_FRACTION = 0.1;

  /** Measures images with one channel count. */
  public static ValueRange fit(List<FloatImage> images) {
    List<ChannelExtrema> extrema = images.stream().map(ChannelExtrema::new).toList();
    double[] spreads =
        extrema.stream()
            .mapToDouble(ChannelExtrema::computeSpread)
            .filter(spread -> spread > 0)
            .sorted()
            .toArray();
    // One spike must not widen the range, so the most extreme hundredth of the images is left out.
    int tail = images.size() / 100;
    int channels = images.getFirst().channels();
    return new ValueRange(
        IntStream.range(0, channels)
            .mapToObj(c ->
                extrema.stream().mapToDouble(image -> image.getMinimum(c)).sorted().toArray()[tail])
            .toList(),
        IntStream.range(0, channels)
            .mapToObj(c ->
                extrema.stream()
                    .mapToDouble(image -> image.getMaximum(c))
                    .sorted()
                    .toArray()[images.size() - 1 - tail])
            .toList(),
        spreads.length == 0 ? 0 : Math.max(spreads[0] / 8, spreads[spreads.length / 2] / 64));
  }

  /** Returns true if {@code image} may have the scale of the training images. */
  public boolean accepts(FloatImage image) {
    ChannelExtrema extrema = new ChannelExtrema(image);
    double spread = extrema.computeSpread();
    if (spread > 0 && spread < minSpread) {
      return false;
    }
    for (int channel = 0; channel < minima.size(); channel++) {
      double margin = MARGIN * (maxima.get(channel) - minima.get(channel));
      double low = minima.get(channel) - margin;
      double high = maxima.get(channel) + margin;
      if (margin > 0
          && (extrema.getMinimum(channel) < low || extrema.getMaximum(channel) > high)
          && computeOutsideFraction(image, channel, low, high) > MAX_OUTSIDE_FRACTION) {
        return false;
      }
    }
    return true;
  }

  /** Returns which of {@link #FULL_SCALES} these values have, if they show one. */
  public Optional<Double> findFullScale() {
    double max = Collections.max(maxima);
    return FULL_SCALES.stream()
        .filter(scale -> Collections.min(minima) >= -0.001 * scale && max <= 1.001 * scale)
        .findFirst()
        .filter(scale -> scale < MAX_12_BIT_VALUE || max > MAX_12_BIT_VALUE);
  }

  /** As in "0 to 255". */
  public String describe() {
    return NumberFormats.formatRounded(Collections.min(minima), 5)
        + " to "
        + NumberFormats.formatRounded(Collections.max(maxima), 5);
  }

  private static double computeOutsideFraction(
      FloatImage image, int channel, double low, double high) {
    float[] values = image.values();
    int outsideCount = 0;
    int nonZeroCount = 0;
    for (int i = channel; i < values.length; i += image.channels()) {
      boolean isOutside =
          (values[i] < low || values[i] > high) && !OutlierFilter.isNoDataCode(values[i]);
      outsideCount += isOutside ? 1 : 0;
      nonZeroCount += isOutside || values[i] != 0 ? 1 : 0;
    }
    return (double) outsideCount / nonZeroCount;
  }
}
