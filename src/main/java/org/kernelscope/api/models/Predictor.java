package org.kernelscope.api.models;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.kernelscope.classify.FeaturePipeline;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.ImageStream;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.preprocess.ValueScaleGuard;
import org.kernelscope.data.source.LoadReport;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * Applies a model to new data. An image's scores depend on that image alone, and only a few batches
 * of images are in memory at a time.
 *
 * @param model a model from {@link ModelTraining} or {@link ModelFile#read}
 * @param context the threads and the cancellation token
 */
public record Predictor(TrainedModel model, ExecutionContext context) {
  /**
   * Returns the data options with which new data is read like the training data.
   *
   * @return values for {@link DataParameters}, to which a caller may add its own
   */
  public Settings getDefaultOptions() {
    return model.preprocessing().options();
  }

  /**
   * Classifies every image of some sources.
   *
   * @param sources files, directories, archives or built-in samples
   * @param options {@link #getDefaultOptions}, with any changes and {@link
   *     ValueScaleGuard#VALUE_SCALE}
   * @param progress receives the progress
   * @param consumer receives one batch at a time, in the order of the sources, on any thread
   * @return the summary
   * @throws InvalidInputException if a source is unreadable, or its shape or scale cannot be
   *     converted, in which case the batches so far must be discarded
   * @throws CancellationException if {@code context} is cancelled
   */
  public PredictionReport predict(
      List<String> sources,
      Settings options,
      ProgressListener progress,
      Consumer<PredictionBatch> consumer) {
    var counter = new AccuracyCounter(model.classNames());
    var stream =
        new ImageStream(model.preprocessing(), model.classNames(), model.getBatchSize(), context);
    var pipeline = new FeaturePipeline(model.features());
    Set<String> notes = new LinkedHashSet<>();
    Set<String> warnings = new LinkedHashSet<>();
    for (String source : sources) {
      LoadReport report =
          stream.read(
              source,
              options,
              progress,
              items -> predict(items, pipeline),
              batch -> {
                counter.add(batch);
                consumer.accept(batch);
              });
      notes.addAll(report.listSentences());
      warnings.addAll(report.summarizeWarnings());
    }
    counter.findWarning().ifPresent(warnings::add);
    if (counter.findAccuracy().isPresent() && sources.stream().anyMatch(this::hasTrainingName)) {
      warnings.add(
          "The model was trained on data of this name, so the accuracy may include training images.");
    }
    notes.addAll(warnings);
    return new PredictionReport(
        counter.getImageCount(), counter.findAccuracy(), List.copyOf(notes), List.copyOf(warnings));
  }

  /**
   * Writes the features that the classifier scores, as {@link FeatureCollector#write} does.
   *
   * @param sources as for {@link #predict(List, Settings, ProgressListener, Consumer)}
   * @param options the data options
   * @param file a .npy, .npz or .mat file
   * @throws InvalidInputException if a source cannot be classified, or the file cannot be written
   */
  public void writeFeatures(List<String> sources, Settings options, Path file) {
    try (var features = new FeatureCollector()) {
      predict(sources, options, ProgressListener.NONE, features);
      features.write(file);
    }
  }

  private boolean hasTrainingName(String source) {
    return BuiltInDataset.findBySource(source)
        .map(BuiltInDataset::title)
        .orElse(new File(source).getName())
        .equals(model.provenance().dataset());
  }

  private PredictionBatch predict(List<LoadedImage> items, FeaturePipeline pipeline) {
    var images =
        ImageStack.wrap(
            model.preprocessing().size(),
            model.preprocessing().channels(),
            items.stream().map(item -> item.image().values()).toArray(float[][]::new));
    FloatMatrix features = pipeline.transform(images, ExecutionContext.SEQUENTIAL);
    FloatMatrix scores =
        model.classifier().computeScores(features, ExecutionContext.SEQUENTIAL).values();
    List<String> predictions = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      int column = VectorOps.argmax(scores.row(i));
      if (!Float.isFinite(scores.get(i, column))) {
        throw createError(
            "The scores of %s are not finite: its values are far too large, or the model is damaged.",
            items.get(i).name());
      }
      predictions.add(model.classNames().get(column));
    }
    return new PredictionBatch(items, features, scores, predictions);
  }
}
