package org.kernelscope.experiment.transform;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.data.split.TrainTestSplit;

/** Selects the training images of interactive runs, and caches their preparation. */
public final class TrainingDataCache {
  private @Nullable TrainingData cached;
  private Settings cachedOptions = Settings.DEFAULTS;

  /**
   * Returns the training set of the split that the options specify. Without one, labelled data uses
   * the default split, so that tuning never sees the test images.
   *
   * @param options the dataset options
   */
  public synchronized TrainingData get(
      Dataset dataset, Settings options, WorkerPool workers, CancellationToken cancellation) {
    if (cached == null || !cached.dataset().equals(dataset) || !cachedOptions.equals(options)) {
      Optional<TrainTestSplit> split = SplitResolver.resolveDefaultSplit(dataset, options);
      if (cached == null || !cached.dataset().equals(dataset) || !cached.split().equals(split)) {
        cached = TrainingData.of(dataset, split, workers, cancellation);
      }
      cachedOptions = options;
    }
    return cached;
  }
}
