package org.kernelscope.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.Classifier;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureExtractor;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.classify.ShiftAugmentation;
import org.kernelscope.classify.linear.FeatureMatrix;
import org.kernelscope.classify.linear.LinearClassifier;
import org.kernelscope.classify.network.BaselineCnn;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.FloatMatrix;

/**
 * Fits models on one training set. The features of the training images, and their Gram matrix, are
 * computed once and shared by every classifier. It is not thread-safe.
 */
public final class ModelTrainer {
  private final FeatureExtractor extractor;
  private final LabeledImages training;
  private final Settings settings;
  private final ExecutionContext context;

  /** With augmentation, row {@code i + k · imageCount} belongs to image {@code i}. */
  private final int rowsPerImage;

  private @Nullable FeatureMatrix features;

  /**
   * Creates a trainer.
   *
   * @param extractor features that were fitted without any test image
   * @param training the images and labels to fit classifiers on
   * @param settings the values of {@link ClassifyParameters}
   * @param context the threads and the cancellation token
   */
  public ModelTrainer(
      FeatureExtractor extractor,
      LabeledImages training,
      Settings settings,
      ExecutionContext context) {
    this.extractor = extractor;
    this.training = training;
    this.settings = settings;
    this.context = context;
    boolean augments =
        ShiftAugmentation.isApplicable(training.images(), training.count(), settings);
    rowsPerImage = augments ? ShiftAugmentation.ROWS_PER_IMAGE : 1;
  }

  /**
   * Trains on the first layer of a stack, then on the first two, and so on, from one extraction.
   *
   * @param <R> the type of a depth's result
   * @param extractor the features of the whole stack
   * @param training the images and labels to fit classifiers on
   * @param settings the values of {@link ClassifyParameters}
   * @param context the threads and the cancellation token
   * @param task computes a depth's result from its trainer
   * @return a result for each depth, from 1
   */
  public static <R> List<R> mapDepths(
      KernelFeatures extractor,
      LabeledImages training,
      Settings settings,
      ExecutionContext context,
      Function<ModelTrainer, R> task) {
    FloatMatrix rows =
        new ModelTrainer(extractor, training, settings, context).extractCheckedRows();
    List<R> results = new ArrayList<>();
    for (int depth = 1; depth <= extractor.stack().depth(); depth++) {
      KernelFeatures prefix = extractor.truncate(depth);
      var trainer = new ModelTrainer(prefix, training, settings, context);
      // The features are scaled in place. Only the last depth uses the rows themselves.
      trainer.features = trainer.toFeatureMatrix(selectPrefix(rows, prefix));
      results.add(task.apply(trainer));
    }
    return List.copyOf(results);
  }

  /**
   * Selects the features of a stack's first layers.
   *
   * @param rows the features of the whole stack
   * @param prefix the extractor of its first layers, or of the whole stack
   * @return {@code rows} if {@code prefix} has all their columns, or else a copy of its columns
   */
  public static FloatMatrix selectPrefix(FloatMatrix rows, FeatureExtractor prefix) {
    return prefix.featureCount() == rows.columnCount()
        ? rows
        : rows.block(0, 0, rows.rowCount(), (int) prefix.featureCount()).copy();
  }

  /**
   * Fits a classifier.
   *
   * @param type the classifier; {@link ClassifierType#CNN} requires pixel features
   * @param progress receives the network's progress
   * @return the extractor followed by the fitted classifier
   * @throws InvalidInputException if training does not fit in memory
   */
  public Model fit(ClassifierType type, ProgressListener progress) {
    ImageStack images = training.images();
    int[] labels = getLabels(IntStream.range(0, rowsPerImage * training.count()).toArray());
    Classifier classifier =
        type == ClassifierType.CNN
            ? BaselineCnn.fit(
                extractRows(), images.extent(), training.labels(), settings, context, progress)
            : getFeatures().fit(type, labels, settings);
    return new Model(images.extent(), images.channels(), extractor, classifier);
  }

  /**
   * Does the work that {@link #fit} shares between classifiers, so that it can be timed apart.
   *
   * @param type any of the classifiers that will be fitted
   * @throws InvalidInputException if training does not fit in memory
   */
  public void prepare(ClassifierType type) {
    if (type != ClassifierType.CNN) {
      getFeatures();
    }
  }

  /**
   * Fits a search for the nearest training images in feature space.
   *
   * @return the search, whose results are indices into the training set
   * @throws InvalidInputException if the features do not fit in memory
   */
  public NeighborSearch fitNeighborSearch() {
    return new NeighborSearch(
        getFeatures().fitNearestNeighbor(new int[rowsPerImage * training.count()]),
        training.count(),
        rowsPerImage);
  }

  /** Fits on some training images, with their augmented rows, and scores the others. */
  ClassScores scoreFold(ClassifierType type, int[] trainingIndices, int[] heldOutIndices) {
    int[] rows = listRows(trainingIndices);
    FeatureMatrix.Fold fold = getFeatures().selectFold(rows, heldOutIndices);
    return fold.training()
        .fit(type, getLabels(rows), settings)
        .computeScores(fold.heldOutInputs(), context);
  }

  /** Returns the classifier of {@link #scoreFold}. {@code type} must be ridge or the SVM. */
  LinearClassifier fitLinearFold(ClassifierType type, int[] trainingIndices) {
    int[] rows = listRows(trainingIndices);
    return getFeatures().fitLinearFold(type, rows, getLabels(rows), settings);
  }

  private int[] listRows(int[] imageIndices) {
    return IntStream.range(0, rowsPerImage)
        .flatMap(k -> IntStream.of(imageIndices).map(i -> i + k * training.count()))
        .toArray();
  }

  private int[] getLabels(int[] rows) {
    int[] labels = training.labels();
    return IntStream.of(rows).map(row -> labels[row % labels.length]).toArray();
  }

  private FeatureMatrix getFeatures() {
    if (features == null) {
      features = toFeatureMatrix(extractCheckedRows());
    }
    return features;
  }

  private FeatureMatrix toFeatureMatrix(FloatMatrix rows) {
    return FeatureMatrix.of(rows, rowsPerImage > 1, context);
  }

  private FloatMatrix extractCheckedRows() {
    extractor.requireMemory(
        FeatureMatrix.estimateBytes(rowsPerImage * training.count(), extractor.featureCount()),
        training.count());
    return extractRows();
  }

  private FloatMatrix extractRows() {
    return rowsPerImage > 1
        ? ShiftAugmentation.augment(training.images(), batch -> extractor.transform(batch, context))
        : extractor.transform(training.images(), context);
  }
}
