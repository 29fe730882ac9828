package org.kernelscope.data.preprocess;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.SizeLimits;

/**
 * The conversion (x − offset) / scale that brings channels in different units to one magnitude.
 * Detected scales are powers of two and offsets are multiples of them, so that they express the
 * units and not the particular images.
 */
public record ChannelScaling(List<Double> offsets, List<Double> scales) {
  /** Channels share a unit if their deviations differ by at most this factor. */
  private static final double MAX_DEVIATION_RATIO = 5;

  /** They also share an origin if their means differ by at most this many deviations. */
  private static final double MAX_MEAN_DISTANCE = 20;

  /** Parses "offset:scale,offset:scale,…", and returns empty for "none". */
  public static Optional<ChannelScaling> parse(String text) {
    if (DataParameters.NONE.equalsIgnoreCase(text)) {
      return Optional.empty();
    }
    var scaling = new ChannelScaling(new ArrayList<>(), new ArrayList<>());
    var number = new ParameterType.DoubleType(0, 0, 0, 0);
    for (String pair : text.split(",", -1)) {
      double[] parts =
          Stream.of(pair.split(":"))
              .mapToDouble(part -> number.parse(part.strip()).orElse(Double.NaN))
              .toArray();
      if (parts.length != 2 || !Float.isFinite((float) (parts[0] + parts[1] + 1 / parts[1]))) {
        throw createError(
            "Channel scaling cannot be “%s”: use none, or OFFSET:SCALE for each channel, as in 0:1,1000:50.",
            text);
      }
      scaling.offsets.add(parts[0]);
      scaling.scales.add(parts[1]);
    }
    return Optional.of(scaling);
  }

  /** Returns the scaling that the options give, or else the one that the channels need, if any. */
  static Optional<ChannelScaling> fit(
      List<LoadedImage> items, int[] trainingIndices, LoadContext context) {
    int channels = items.getFirst().image().channels();
    String text =
        context
            .get(DataParameters.CHANNEL_SCALING)
            .orElseGet(() ->
                channels == 1 || context.isLegacy()
                    ? DataParameters.NONE
                    : detect(items, trainingIndices, channels));
    context.recordDetected(DataParameters.CHANNEL_SCALING, text);
    Optional<ChannelScaling> scaling = parse(text);
    scaling.ifPresent(parsed -> {
      if (parsed.scales.size() != channels) {
        throw createError(
            "Channel scaling “%s” is for %d channels, but the data has %d.",
            text, parsed.scales.size(), channels);
      }
      context.addNote(
          "Channels are scaled separately (offset:scale %s); --channel-scaling none keeps their units",
          text);
    });
    return scaling;
  }

  List<LoadedImage> apply(List<LoadedImage> items, LoadContext context) {
    SizeLimits.requireArray(
        "the scaled channels",
        (double) items.size() * items.getFirst().image().values().length,
        2 * Float.BYTES);
    return context.map(
        "Scaling channels",
        items.size(),
        i -> items.get(i).withImage(convert(items.get(i).image())));
  }

  FloatImage convert(FloatImage image) {
    float[] values = image.values().clone();
    for (int i = 0; i < values.length; i++) {
      int channel = i % image.channels();
      values[i] = (float) ((values[i] - offsets.get(channel)) / scales.get(channel));
    }
    return new FloatImage(image.extent(), image.channels(), values);
  }

  private static String detect(List<LoadedImage> items, int[] trainingIndices, int channels) {
    List<float[]> images =
        IntStream.of(trainingIndices).mapToObj(i -> items.get(i).image().values()).toList();
    if (isOrdinaryColor(items.getFirst().image(), images)) {
      return DataParameters.NONE;
    }
    float[] origin = images.getFirst();
    double count = (double) images.size() * origin.length / channels;
    var means = new double[channels];
    var deviations = new double[channels];
    for (float[] values : images) {
      for (int i = 0; i < values.length; i++) {
        double value = (double) values[i] - origin[i % channels];
        means[i % channels] += value / count;
        deviations[i % channels] += value * value / count;
      }
    }
    Arrays.setAll(deviations, c -> Math.sqrt(Math.max(0, deviations[c] - means[c] * means[c])));
    Arrays.setAll(means, c -> means[c] + origin[c]);
    var deviation = DoubleStream.of(deviations).filter(value -> value > 0).summaryStatistics();
    var mean = DoubleStream.of(means).summaryStatistics();
    if (deviation.getCount() == 0
        || (deviation.getMax() <= MAX_DEVIATION_RATIO * deviation.getMin()
            && mean.getMax() - mean.getMin() <= MAX_MEAN_DISTANCE * deviation.getMax())) {
      return DataParameters.NONE;
    }
    return IntStream.range(0, channels)
        .mapToObj(c -> {
          double scale =
              deviations[c] == 0
                  ? 1
                  : Math.scalb(1.0, Math.getExponent(deviations[c] * Math.sqrt(2)));
          return NumberFormats.formatExact(Math.rint(means[c] / scale) * scale + 0.0)
              + ":"
              + NumberFormats.formatExact(scale);
        })
        .collect(Collectors.joining(","));
  }

  /** Red, green and blue share a unit if each is zero or reaches one level of 0..1 or 0..255. */
  private static boolean isOrdinaryColor(FloatImage first, List<float[]> images) {
    if (first.isSignal() || first.channels() != 3) {
      return false;
    }
    var maxima = new double[3];
    for (float[] values : images) {
      for (int i = 0; i < values.length; i++) {
        if (values[i] > maxima[i % 3] || values[i] < -1e-3) {
          maxima[i % 3] = values[i] < 0 ? Double.POSITIVE_INFINITY : values[i];
        }
      }
    }
    double fullScale = DoubleStream.of(maxima).allMatch(max -> max < 1.001) ? 1 : 255;
    return DoubleStream.of(maxima)
        .allMatch(max -> max == 0 || (max > fullScale / 250 && max < 1.001 * fullScale));
  }
}
