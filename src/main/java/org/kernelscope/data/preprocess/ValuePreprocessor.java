package org.kernelscope.data.preprocess;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;

/**
 * Clips outliers and scales channels, with statistics that are measured on training images.
 *
 * @param outlierRanges empty if outliers are kept
 */
public record ValuePreprocessor(
    List<OutlierFilter.TypicalRange> outlierRanges, Optional<ChannelScaling> scaling) {
  /** Returns the published training set, or all the items if there is none. */
  public static int[] listDefaultTrainingIndices(List<LoadedImage> items) {
    int[] training =
        IntStream.range(0, items.size())
            .filter(
                i -> items.get(i).annotation().partition().compareTo(DataPartition.TRAINING) <= 0)
            .toArray();
    return training.length == 0 ? IntStream.range(0, items.size()).toArray() : training;
  }

  /** Measures the items at {@code trainingIndices}. */
  public static ValuePreprocessor fit(
      List<LoadedImage> items, int[] trainingIndices, LoadContext context) {
    OutlierFilter.Result filtered = filterOutliers(items, trainingIndices, context);
    return new ValuePreprocessor(
        filtered.ranges(), ChannelScaling.fit(filtered.items(), trainingIndices, context));
  }

  /** Measures the items at {@code trainingIndices}, and converts all the items. */
  public static List<LoadedImage> apply(
      List<LoadedImage> items, int[] trainingIndices, LoadContext context) {
    List<LoadedImage> filtered = filterOutliers(items, trainingIndices, context).items();
    return ChannelScaling.fit(filtered, trainingIndices, context)
        .map(scaling -> scaling.apply(filtered, context))
        .orElse(filtered);
  }

  /** Converts one new item. */
  public LoadedImage apply(LoadedImage item, LoadContext context) {
    LoadedImage filtered = OutlierFilter.apply(item, outlierRanges, context);
    return scaling
        .map(channels -> filtered.withImage(channels.convert(filtered.image())))
        .orElse(filtered);
  }

  private static OutlierFilter.Result filterOutliers(
      List<LoadedImage> items, int[] trainingIndices, LoadContext context) {
    return context.get(DataParameters.KEEP_OUTLIERS) || context.isLegacy()
        ? new OutlierFilter.Result(List.of(), items)
        : OutlierFilter.fitTransform(items, trainingIndices, context);
  }
}
