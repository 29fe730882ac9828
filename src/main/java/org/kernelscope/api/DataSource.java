package org.kernelscope.api;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetLoader;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.history.DatasetReference;

/**
 * A loaded dataset, with the source and options that load it again.
 *
 * @param source a path, or a built-in sample such as {@code sample:fashion}
 * @param options values for {@link DataParameters}, including the split
 * @param dataset the images and their labels
 */
public record DataSource(String source, Settings options, Dataset dataset) {
  /**
   * Loads a file, a directory or a built-in sample.
   *
   * @param source a path, or a built-in sample such as {@code sample:fashion}
   * @param options values for {@link DataParameters}
   * @param context the threads and the cancellation token
   * @param progress receives the progress of reading
   * @return the loaded dataset
   * @throws InvalidInputException if {@code source} is missing, unreadable or ambiguous
   * @throws CancellationException if {@code context} is cancelled
   */
  public static DataSource open(
      String source, Settings options, ExecutionContext context, ProgressListener progress) {
    return new DataSource(
        source,
        options,
        DatasetLoader.open(source, options, context.workers(), context.cancellation(), progress));
  }

  /**
   * Replaces the options without loading the dataset again.
   *
   * @param newOptions options that differ only in how the dataset is split
   * @return the same dataset with {@code newOptions}
   */
  public DataSource withOptions(Settings newOptions) {
    return new DataSource(source, newOptions, dataset);
  }

  /**
   * Identifies the dataset for a saved result. The first call hashes every value.
   *
   * @return the absolute source, the options and the content hash
   */
  public DatasetReference toReference() {
    return DatasetReference.of(source, options, dataset);
  }

  /**
   * Lists what was assumed or changed in reading the dataset.
   *
   * @return complete sentences
   */
  public List<String> listNotes() {
    return dataset.report().listSentences();
  }

  /**
   * Checks the split in the options for test images that duplicate a training image.
   *
   * @return a warning with their count, or empty if there are none or there is no split
   * @throws InvalidInputException if the split is invalid
   */
  public Optional<String> findLeakageWarning() {
    return SplitResolver.findRequestedSplit(dataset, options)
        .map(split -> split.countLeaks(dataset))
        .filter(count -> count > 0)
        .map(count ->
            NumberFormats.formatCount(count, "test image")
                + (count == 1 ? " is" : " are")
                + " identical to a training image, which inflates the test accuracy.");
  }
}
