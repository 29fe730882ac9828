package org.kernelscope.data.preprocess;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;

/**
 * Removes values so extreme that they would dominate the objective. A channel's typical range runs
 * from the 10th percentile of the images' minima to the 90th percentile of their maxima, so spikes
 * that recur, as in an ECG or in sparse images, lie inside it. Distances are in widths of that
 * range.
 */
public final class OutlierFilter {
  private static final double OUTLIER_DISTANCE = 30;

  /** Outliers are clipped to this distance, and a no-data code beyond it is a gap. */
  private static final double CLIP_DISTANCE = 2;

  /** With fewer images than this, the percentiles are of this many blocks of each image. */
  private static final int MIN_BLOCK_COUNT = 16;

  /** The typical range of one channel. */
  public record TypicalRange(int channel, float min, float max) {
    boolean excludes(float value, double distance) {
      double margin = distance * ((double) max - min);
      return value < min - margin || value > max + margin;
    }
  }

  private record Range(float min, float max, boolean hasNoDataCode) {
    boolean needsRepair(TypicalRange typical) {
      return hasNoDataCode
          || typical.excludes(min, OUTLIER_DISTANCE)
          || typical.excludes(max, OUTLIER_DISTANCE);
    }
  }

  private OutlierFilter() {}

  /** The typical ranges of the channels that vary, and the items with no gross outliers. */
  record Result(List<TypicalRange> ranges, List<LoadedImage> items) {}

  /** Measures the training items and repairs all items. Each that is changed gets a warning. */
  static Result fitTransform(List<LoadedImage> items, int[] trainingIndices, LoadContext context) {
    var result = new Result(new ArrayList<>(), new ArrayList<>(items));
    int blocks =
        trainingIndices.length < MIN_BLOCK_COUNT && items.getFirst().image().extent().area() >= 1024
            ? MIN_BLOCK_COUNT
            : 1;
    for (int channel : IntStream.range(0, items.getFirst().image().channels()).toArray()) {
      List<Range> ranges =
          context.map(
              "Checking values",
              items.size() * blocks,
              i -> measure(items.get(i / blocks).image(), channel, i % blocks, blocks));
      List<Range> trainingRanges =
          IntStream.of(trainingIndices)
              .boxed()
              .flatMap(i -> ranges.subList(i * blocks, (i + 1) * blocks).stream())
              .filter(range -> range.min < range.max)
              .toList();
      if (trainingRanges.isEmpty()) {
        continue;
      }
      double[] minima = trainingRanges.stream().mapToDouble(Range::min).sorted().toArray();
      double[] maxima = trainingRanges.stream().mapToDouble(Range::max).sorted().toArray();
      int tail = minima.length < 4 ? 0 : Math.ceilDiv(minima.length, 10);
      var typical =
          new TypicalRange(channel, (float) minima[tail], (float) maxima[maxima.length - 1 - tail]);
      result.ranges.add(typical);
      for (int i = 0; i < ranges.size(); i++) {
        if (ranges.get(i).needsRepair(typical)) {
          result.items.set(i / blocks, repair(result.items.get(i / blocks), typical, context));
        }
      }
    }
    return result;
  }

  /** Repairs one item, with the ranges of other data. */
  static LoadedImage apply(LoadedImage item, List<TypicalRange> ranges, LoadContext context) {
    LoadedImage result = item;
    var extrema = new ChannelExtrema(item.image());
    for (TypicalRange typical : ranges) {
      var range =
          new Range(
              extrema.getMinimum(typical.channel),
              extrema.getMaximum(typical.channel),
              extrema.hasNoDataCode());
      if (range.needsRepair(typical)) {
        result = repair(result, typical, context);
      }
    }
    return result;
  }

  private static Range measure(FloatImage image, int channel, int block, int blockCount) {
    float[] values = image.values();
    int stride = image.channels();
    int end = (int) (image.extent().area() * (block + 1) / blockCount) * stride;
    float min = Float.MAX_VALUE;
    float max = -Float.MAX_VALUE;
    boolean hasNoDataCode = false;
    for (int i = (int) (image.extent().area() * block / blockCount) * stride + channel;
        i < end;
        i += stride) {
      if (values[i] < min || values[i] > max) {
        hasNoDataCode |= isNoDataCode(values[i]);
        min = isNoDataCode(values[i]) ? min : Math.min(min, values[i]);
        max = isNoDataCode(values[i]) ? max : Math.max(max, values[i]);
      }
    }
    return new Range(min, max, hasNoDataCode);
  }

  private static LoadedImage repair(LoadedImage item, TypicalRange typical, LoadContext context) {
    int channel = typical.channel;
    FloatImage image = item.image();
    float[] values = image.values().clone();
    double margin = CLIP_DISTANCE * ((double) typical.max - typical.min);
    float worst = 0;
    long farCount = 0;
    for (int i = channel; i < values.length; i += image.channels()) {
      boolean isFar = typical.excludes(values[i], CLIP_DISTANCE);
      if (isFar && isNoDataCode(values[i])) {
        values[i] = Float.NaN;
      } else if (isFar) {
        farCount++;
        if (typical.excludes(values[i], OUTLIER_DISTANCE)) {
          worst = Math.abs(values[i]) >= Math.abs(worst) ? values[i] : worst;
          values[i] = (float) Math.clamp(values[i], typical.min - margin, typical.max + margin);
        }
      }
    }
    if (4 * farCount > image.extent().area()) {
      context.addWarning(
          "%s lies far outside the others’ range, and may be in other units", item.name());
      return item;
    }
    if (worst != 0) {
      context.addWarning(
          "%s has the outlier %.4g, which is clipped; --keep-outliers keeps it",
          item.name(), worst);
    }
    return item.withImage(
        GapFiller.fill(
            new FloatImage(image.extent(), image.channels(), values), item.name(), context));
  }

  static boolean isNoDataCode(float value) {
    float size = Math.abs(value);
    return size >= 999
        && (size == 999
            || size == 9999
            || size == 99_999
            || value == Short.MIN_VALUE
            || size > 1e30);
  }
}
