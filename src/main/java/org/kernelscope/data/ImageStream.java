package org.kernelscope.data;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.data.preprocess.ValueScaleGuard;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadReport;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.SpoolFile;
import org.kernelscope.data.source.StreamingMode;

/**
 * Reads new data for a model in batches, so that few images are in memory at a time. Images are in
 * the order in which {@link DatasetLoader} returns them.
 *
 * @param preprocessing the conversions of the model's training data
 * @param classNames the model's classes, which help to recognise a column of labels
 * @param batchSize the maximum number of images in a batch
 */
public record ImageStream(
    Preprocessing preprocessing,
    List<String> classNames,
    int batchSize,
    ExecutionContext execution) {
  /** Bounds the results that wait for an earlier, slower batch. */
  private static final int TASKS_PER_THREAD = 32;

  /**
   * Maps each batch of converted images on a worker thread, and passes the results to {@code
   * consumer} one at a time, in order.
   *
   * @param source a path, or the {@link BuiltInDataset#source} of a sample
   * @param options data options, which normally start from {@link Preprocessing#options}
   * @return what was assumed, changed and skipped
   * @throws InvalidInputException if the source cannot be read, or its shape or scale cannot be
   *     converted; earlier batches may have been passed on by then
   */
  public <T> LoadReport read(
      String source,
      Settings options,
      ProgressListener progress,
      Function<List<LoadedImage>, T> mapper,
      Consumer<T> consumer) {
    try (var spool = new SpoolFile()) {
      var context =
          new LoadContext(
              options,
              execution,
              progress,
              new StreamingMode(preprocessing.toExpectedInput(options, classNames), spool));
      if (options.get(DataParameters.TRANSPOSE) && !preprocessing.isSignal()) {
        context.addNote("Rows and columns are swapped; --no-transpose keeps them");
      }
      return DatasetLoader.read(
          source,
          context,
          (name, items) -> {
            if (readBatches(items, context, progress, mapper, consumer) == 0) {
              throw DatasetLoader.createEmptyError(name, context.createReport().skipped());
            }
            return context.createReport();
          });
    }
  }

  private <T> long readBatches(
      List<LoadedImage> items,
      LoadContext context,
      ProgressListener progress,
      Function<List<LoadedImage>, T> mapper,
      Consumer<T> consumer) {
    var guard = new ValueScaleGuard(preprocessing, context);
    // A tiled image may have any size, so each thread reads one at a time.
    boolean isTiled = context.get(DataParameters.TILE).isPresent();
    int itemsPerTask = isTiled ? 1 : batchSize;
    int itemsPerStep =
        itemsPerTask * execution.workers().getThreadCount() * (isTiled ? 1 : TASKS_PER_THREAD);
    var imageCount = new AtomicLong();
    for (int start = 0; start < items.size(); start += itemsPerStep) {
      progress.report("Classifying", (double) start / items.size());
      List<LoadedImage> step = items.subList(start, Math.min(items.size(), start + itemsPerStep));
      execution
          .workers()
          .mapAndMerge(
              Math.ceilDiv(step.size(), itemsPerTask),
              execution.cancellation(),
              task -> {
                List<LoadedImage> images = new ArrayList<>();
                step.subList(task * itemsPerTask, Math.min(step.size(), (task + 1) * itemsPerTask))
                    .forEach(item -> images.addAll(convert(item, guard, context)));
                imageCount.addAndGet(images.size());
                return images.stream()
                    .gather(Gatherers.windowFixed(batchSize))
                    .map(mapper)
                    .toList();
              },
              results -> results.forEach(consumer));
      int remainingCount = items.size() - start - step.size();
      if (!isTiled || remainingCount == 0) {
        guard.requireTrainingScale(imageCount.get() + remainingCount);
      }
    }
    guard.reportRejections();
    return imageCount.get();
  }

  private List<LoadedImage> convert(LoadedImage item, ValueScaleGuard guard, LoadContext context) {
    FloatImage image;
    try {
      image = item.image();
    } catch (InvalidInputException e) {
      if (context.isSkipped(item.name())) {
        return List.of();
      }
      throw e;
    }
    return preprocessing.reshape(item.withImage(image), context).stream()
        .map(part -> preprocessing.values().apply(guard.apply(part), context))
        .toList();
  }
}
