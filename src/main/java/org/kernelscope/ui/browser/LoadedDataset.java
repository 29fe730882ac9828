package org.kernelscope.ui.browser;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.kernelscope.api.DataSource;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.figure.paint.ColorScale;

/**
 * A dataset, with the source and options that it was loaded from.
 *
 * @param scale the value range shared by all its thumbnails
 */
public record LoadedDataset(String source, Settings options, Dataset dataset, ColorScale scale) {
  public static LoadedDataset of(
      String source,
      Settings options,
      WorkerPool workers,
      CancellationToken cancellation,
      ProgressListener progress) {
    Dataset dataset =
        DataSource.open(source, options, new ExecutionContext(workers, cancellation), progress)
            .dataset();
    return new LoadedDataset(source, options, dataset, ColorScale.gray(dataset.images()));
  }

  public DataSource toDataSource() {
    return new DataSource(source, options, dataset);
  }

  /** Thumbnails of the images that pass a filter. */
  public ThumbnailGrid.GridContent createGridContent(IntPredicate filter) {
    var indices = IntStream.range(0, dataset.images().count()).filter(filter).boxed().toList();
    return new ThumbnailGrid.GridContent(dataset.images(), scale, indices, this::describeImage);
  }

  /** The size and the classes in one line. */
  public String formatSummary() {
    String classes =
        dataset
            .labels()
            .map(labels -> labels.classes().size())
            .map(classCount ->
                NumberFormats.formatInteger(classCount) + (classCount == 1 ? " class" : " classes"))
            .orElse("no labels");
    return dataset.images() + " · " + classes;
  }

  /** An image's name and class. */
  public String describeImage(int image) {
    return dataset.getImageName(image)
        + dataset.labels().map(labels -> " · " + labels.getClassName(image)).orElse("");
  }
}
