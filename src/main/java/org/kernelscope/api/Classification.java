package org.kernelscope.api;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureExtractor;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.LabeledSubsets;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.RepeatedSplit;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.evaluation.TestResult;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.model.Model;
import org.kernelscope.model.ModelTrainer;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

/**
 * Classifies a labelled dataset. Every method fits on training images alone; only {@link #test},
 * {@link #compare} and {@link #measureLearningCurve} read test images. Each throws a {@link
 * CancellationException} if {@code context} is cancelled.
 *
 * @param data the dataset, and the options that choose its split
 * @param context the threads and the cancellation token
 */
public record Classification(DataSource data, ExecutionContext context) {
  /**
   * Resolves the split: that of the options, or else the dataset's own, or else 70 % of each class.
   *
   * @return the first repeat of the split
   * @throws InvalidInputException if the dataset has no labels or the split is invalid
   */
  public TrainTestSplit resolveSplit() {
    return SplitResolver.createEvaluationSplits(data.dataset(), data.options(), 1).getFirst();
  }

  /**
   * Fits a model on the training set.
   *
   * @param features the type of features
   * @param split a split from {@link #resolveSplit}
   * @param settings the hyperparameters, including the classifier
   * @return the model, which classifies new images
   * @throws InvalidInputException if {@code settings} are invalid for the images
   */
  public Model fit(FeatureType features, TrainTestSplit split, Settings settings) {
    LabeledImages training = LabeledSubsets.select(data.dataset(), split, split.training());
    var extractor = FeatureExtractor.fit(features, training.images(), settings, context);
    return new ModelTrainer(extractor, training, settings, context)
        .fit(features.selectClassifier(settings), ProgressListener.NONE);
  }

  /**
   * Cross-validates kernels within the training set.
   *
   * @param banks the kernels of each layer, learned on the training set
   * @param split a split from {@link #resolveSplit}
   * @param settings the read-out and the classifier
   * @return the prediction for each validated training image
   * @throws InvalidInputException if the features do not fit in memory
   */
  public ClassificationResult validate(
      List<KernelBank> banks, TrainTestSplit split, Settings settings) {
    return new TrainingSetValidator(data.dataset(), split).score(banks, settings, context);
  }

  /**
   * Fits features, such as a baseline, and cross-validates them within the training set.
   *
   * @param features the type of features
   * @param split a split from {@link #resolveSplit}
   * @param settings the hyperparameters, including the classifier
   * @return the prediction for each validated training image
   * @throws InvalidInputException if {@code settings} are invalid for the images
   */
  public ClassificationResult validate(
      FeatureType features, TrainTestSplit split, Settings settings) {
    return new TrainingSetValidator(data.dataset(), split).score(features, settings, context);
  }

  /**
   * Chooses hyperparameters by cross-validation within the training set.
   *
   * @param features the type of features
   * @param split a split from {@link #resolveSplit}
   * @param settings the values to start from, including the classifier
   * @param progress receives the progress of the search
   * @return {@code settings} with each change that improved the validation score
   * @throws InvalidInputException if {@code settings} are invalid for the images
   */
  public Settings tune(
      FeatureType features, TrainTestSplit split, Settings settings, ProgressListener progress) {
    return new TrainingSetValidator(data.dataset(), split)
        .tune(features, features.selectClassifier(settings), settings, context, progress);
  }

  /**
   * Scores kernels on the test set.
   *
   * @param banks the kernels of each layer, learned on the training set
   * @param fingerprints any other images that {@code banks} were trained on
   * @param split a split from {@link #resolveSplit}
   * @param settings the read-out and the classifier
   * @return the predictions, and the nearest training images of each misclassified image
   * @throws InvalidInputException if {@code fingerprints} contains a test image
   */
  public TestRecord test(
      List<KernelBank> banks,
      TrainingFingerprints fingerprints,
      TrainTestSplit split,
      Settings settings) {
    Dataset dataset = data.dataset();
    fingerprints.checkNoLeakage(dataset, split.training(), split.test());
    return new TestRecord(
        data.toReference(),
        settings,
        FeatureType.LEARNED.describeMethod(settings.get(ClassifyParameters.CLASSIFIER)),
        banks,
        dataset.labels().orElseThrow().classes(),
        TestResult.of(dataset, split, banks, settings, context));
  }

  /**
   * Fits every method on each split, and scores it on the test set.
   *
   * @param request the methods and the splits
   * @param progress receives the progress
   * @param listener receives the partial report after each score
   * @return the complete report
   * @throws InvalidInputException if {@code request} has no method or an invalid split, or its
   *     initial kernels were trained on a test image
   */
  public ComparisonReport compare(
      ComparisonRequest request, ProgressListener progress, Consumer<ComparisonReport> listener) {
    return run(
        request,
        RepeatedSplit.of(data.dataset(), request.splits(), getSplitSettings(request)),
        progress,
        listener);
  }

  /**
   * Compares methods with an increasing number of training images per class. Every size has the
   * same settings, so nothing is tuned.
   *
   * @param request the methods; its splits are not used
   * @param progress receives the progress
   * @param listener receives the partial report after each score
   * @return the complete report, with a series for each training set size
   * @throws InvalidInputException as {@link #compare} does
   */
  public ComparisonReport measureLearningCurve(
      ComparisonRequest request, ProgressListener progress, Consumer<ComparisonReport> listener) {
    Settings untuned = request.settings().with(MethodComparison.TUNE, false);
    return run(
        new ComparisonRequest(
            request.features(),
            request.classifiers(),
            List.of(),
            untuned,
            request.initialKernels(),
            request.banks()),
        RepeatedSplit.createLearningCurve(data.dataset(), getSplitSettings(request)),
        progress,
        listener);
  }

  private ComparisonReport run(
      ComparisonRequest request,
      List<RepeatedSplit> series,
      ProgressListener progress,
      Consumer<ComparisonReport> listener) {
    List<FeatureType> features =
        request.features().stream()
            .filter(type -> !type.selectClassifiers(request.classifiers()).isEmpty())
            .toList();
    if (features.isEmpty() && (request.banks().isEmpty() || request.classifiers().isEmpty())) {
      throw new InvalidInputException("Choose at least one feature set and one classifier.");
    }
    checkImportedKernels(request, series);
    Dataset dataset = data.dataset();
    Settings settings =
        request
            .initialKernels()
            .map(initial -> initial.applyShapes(request.settings()))
            .orElse(request.settings());
    var comparison =
        new MethodComparison(
            dataset,
            series,
            features,
            request.classifiers(),
            settings,
            request.initialKernels(),
            request.banks());
    var empty =
        new ComparisonRecord(
            data.toReference(),
            settings,
            comparison.createEmptyResults(),
            String.join(" ", comparison.listWarnings()),
            comparison.describeProtocol(),
            request.initialKernels(),
            request.banks());
    var report = new AtomicReference<>(new ComparisonReport(comparison, empty, Optional.empty()));
    comparison.run(
        context,
        progress,
        update -> listener.accept(report.updateAndGet(last -> last.withUpdate(update))));
    return Objects.requireNonNull(report.get());
  }

  private void checkImportedKernels(ComparisonRequest request, List<RepeatedSplit> series) {
    Set<String> rowNames = new HashSet<>();
    Stream.of(FeatureType.values())
        .forEach(type -> rowNames.addAll(List.of(type.key(), type.getDisplayName())));
    for (NamedBank bank : request.banks()) {
      if (!rowNames.add(bank.name())) {
        throw new InvalidInputException(
            "Another row is named “" + bank.name() + "”. Give the bank a different name.");
      }
      BankShape shape = bank.kernels().bank().shape();
      ImageStack images = data.dataset().images();
      if (!shape.fitsImages(images)) {
        throw new InvalidInputException(
            "The bank “%s”, %s, does not suit %s. Remove its row."
                .formatted(bank.name(), shape, images));
      }
    }
    List<InitialKernels> imported =
        Stream.concat(
                request.initialKernels().stream(), request.banks().stream().map(NamedBank::kernels))
            .toList();
    if (request.settings().get(MethodComparison.TUNE) && !imported.isEmpty()) {
      throw new InvalidInputException(
          "Tuning tries other sizes and counts of kernels, so it cannot start from imported kernels.");
    }
    for (TrainTestSplit split : series.stream().flatMap(row -> row.splits().stream()).toList()) {
      imported.forEach(kernels ->
          kernels.fingerprints().checkNoLeakage(data.dataset(), split.training(), split.test()));
    }
  }

  private Settings getSplitSettings(ComparisonRequest request) {
    return request.settings().withValueFrom(DataParameters.SPLIT_SEED, data.options());
  }
}
