package org.kernelscope.data.preprocess;

import static org.kernelscope.data.source.ReadErrors.createError;

import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.source.LoadContext;

/**
 * Replaces NaN and infinite values, channel by channel. A signal is interpolated linearly, and
 * holds its first and last values beyond its ends. An image takes its least value.
 */
public final class GapFiller {
  private GapFiller() {}

  /** Returns {@code image} itself if it has no gap, and otherwise adds a warning that names it. */
  public static FloatImage fill(FloatImage image, String name, LoadContext context) {
    if (image.isFinite()) {
      return image;
    }
    float[] values = image.values().clone();
    int channels = image.channels();
    for (int channel = 0; channel < channels; channel++) {
      float minimum = Float.POSITIVE_INFINITY;
      for (int i = channel; i < values.length; i += channels) {
        minimum = Float.isFinite(values[i]) ? Math.min(minimum, values[i]) : minimum;
      }
      if (Float.isInfinite(minimum)) {
        throw createError("%s has only NaN or no-data values in channel %d.", name, channel + 1);
      }
      int gapStart = channel;
      for (int end = channel; end < values.length + channels; end += channels) {
        if (end >= values.length || Float.isFinite(values[end])) {
          float before = values[gapStart > channel ? gapStart - channels : end];
          float after = end < values.length ? values[end] : before;
          for (int i = gapStart; i < end; i += channels) {
            float weight = (float) (i - gapStart + channels) / (end - gapStart + channels);
            values[i] = image.isSignal() ? before + weight * (after - before) : minimum;
          }
          gapStart = end + channels;
        }
      }
    }
    context.addWarning(
        "%s has NaN or no-data values, which are %s",
        name,
        image.isSignal()
            ? "interpolated linearly, with the end values held"
            : "given its least value");
    return new FloatImage(image.extent(), channels, values);
  }
}
