package org.kernelscope.experiment.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.classify.ShiftAugmentation;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.model.HyperparameterSearch;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformPreset;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerParameters;

/**
 * Every feature type with every classifier, on the same splits. Each method is fitted on the
 * training set of each split, and then scored on its test set.
 *
 * @param initialKernels the kernels that learning starts from; empty for the seed's
 * @param banks imported banks, each of which is scored as a frozen first layer
 */
public record MethodComparison(
    Dataset dataset,
    List<RepeatedSplit> series,
    List<FeatureType> features,
    List<ClassifierType> classifiers,
    Settings settings,
    Optional<InitialKernels> initialKernels,
    List<NamedBank> banks) {
  public static final Parameter<Boolean> TUNE =
      Parameter.ofFlag(
          "tune",
          "Tune",
          "Cross-validates up to "
              + HyperparameterSearch.MAX_CANDIDATES
              + " changes to each method’s own settings, on each split’s training images");

  /** Adds to the report, and changes no result, so it is not saved with the settings. */
  public static final Parameter<Boolean> BY_DEPTH =
      Parameter.ofFlag(
          "by-depth", "By depth", "Also scores each stack’s first layer, its first two, and so on");

  static final String IMPORT_NOTE = " Learning starts from imported kernels.";

  private static final String FREEZE_NOTE = " The “learned” kernels are imported and frozen.";

  /** The paper's rows have from 2 to this many training images per class. */
  private static final int PAPER_MAX_IMAGES_PER_CLASS = 8;

  /** Turns augmentation off for every method and split, unless it applies to them all. */
  public MethodComparison {
    int maxTrainingSize =
        series.stream()
            .flatMap(row -> row.splits().stream())
            .mapToInt(split -> split.training().length)
            .max()
            .orElse(0);
    settings =
        settings.with(
            ClassifyParameters.AUGMENT,
            ShiftAugmentation.isApplicable(dataset.images(), maxTrainingSize, settings));
  }

  /** Creates a comparison without imported banks. */
  public MethodComparison(
      Dataset dataset,
      List<RepeatedSplit> series,
      List<FeatureType> features,
      List<ClassifierType> classifiers,
      Settings settings,
      Optional<InitialKernels> initialKernels) {
    this(dataset, series, features, classifiers, settings, initialKernels, List.of());
  }

  /**
   * Plans the paper's Table 1: its methods, its kernel settings and read-out, and no augmentation.
   *
   * @param firstSplit the rule of the first row; empty for the dataset's default
   * @param seeds supplies the seeds, and no other setting
   */
  public static MethodComparison ofPaperTable(
      Dataset dataset, Optional<String> firstSplit, Settings seeds) {
    Settings settings =
        ClassifyParameters.withPreset(Settings.DEFAULTS, TransformPreset.PAPER)
            .with(ClassifyParameters.AUGMENT, false)
            .withValuesFrom(List.of(Parameter.SEED, DataParameters.SPLIT_SEED), seeds);
    List<RepeatedSplit> series =
        new ArrayList<>(RepeatedSplit.of(dataset, firstSplit.stream().toList(), settings));
    int minClassSize = IntStream.of(dataset.labels().orElseThrow().counts()).min().orElseThrow();
    int maxPerClass = Math.min(PAPER_MAX_IMAGES_PER_CLASS, minClassSize - 1);
    if (maxPerClass >= 2 && dataset.groups().isEmpty()) {
      series.addAll(
          RepeatedSplit.of(dataset, List.of("2.." + maxPerClass + "-per-class"), settings));
    }
    return new MethodComparison(
        dataset,
        series,
        List.of(
            FeatureType.RAW, FeatureType.TL, FeatureType.DL, FeatureType.LEARNED, FeatureType.CNN),
        List.of(ClassifierType.NN, ClassifierType.SVM),
        settings,
        Optional.empty());
  }

  /** States the read-out, the augmentation, and any tuning or initial kernels. */
  public String describeProtocol() {
    int depth = settings.get(LayerParameters.LAYERS);
    return "%sRead-out: %s. Augmentation: %s.%s%s"
        .formatted(
            depth > 1 ? "Layers: " + depth + ". " : "",
            ClassifyParameters.describeReadout(settings),
            settings.get(ClassifyParameters.AUGMENT) ? "every method" : "none",
            settings.get(TUNE) ? " Tuned on each training set." : "",
            initialKernels
                .map(_ -> settings.get(TransformParameters.FREEZE) ? FREEZE_NOTE : IMPORT_NOTE)
                .orElse(""));
  }

  /** Returns the rows in table order. */
  public List<FeatureSet> listFeatureSets() {
    return FeatureSet.listAll(features, banks);
  }

  /** A result for each method and series, with no repeats yet. */
  public List<MethodResult> createEmptyResults() {
    List<MethodResult> results = new ArrayList<>();
    for (int s = 0; s < series.size(); s++) {
      double perClass = series.get(s).computeImagesPerClass(dataset);
      for (FeatureSet featureSet : listFeatureSets()) {
        for (ClassifierType classifier : featureSet.type().selectClassifiers(classifiers)) {
          results.add(
              MethodResult.createEmpty(s, series.get(s).name(), perClass, featureSet, classifier));
        }
      }
    }
    return List.copyOf(results);
  }

  /** Returns a message for each cause of optimistic bias in the splits. */
  public List<String> listWarnings() {
    int leakCount =
        series.stream()
            .flatMap(row -> row.splits().stream())
            .mapToInt(split -> split.countLeaks(dataset))
            .max()
            .orElse(0);
    List<String> warnings = new ArrayList<>();
    if (leakCount > 0) {
      warnings.add(
          "In a given split, up to %s identical to a training image."
              .formatted(
                  NumberFormats.formatCount(leakCount, "test image")
                      + (leakCount == 1 ? " is" : " are")));
    }
    KernelMask mask = settings.get(KernelMask.PARAMETER);
    if (!mask.isEmpty() && !settings.get(TransformParameters.FREEZE)) {
      warnings.add(
          "The kernels %s are disabled by number. Each split learns its own kernels, so the numbers may denote others there."
              .formatted(mask));
    }
    banks.stream()
        .filter(bank -> bank.kernels().fingerprints().size() == 0)
        .forEach(bank ->
            warnings.add(
                "The training images of “"
                    + bank.name()
                    + "” are not recorded, and may include test images."));
    return List.copyOf(warnings);
  }

  /**
   * Runs split by split, so that on cancellation the methods have nearly the same repeats.
   *
   * @param listener is called after each method on each split
   */
  public List<MethodResult> run(
      ExecutionContext context, ProgressListener progress, Consumer<Update> listener) {
    List<MethodResult> results = new ArrayList<>(createEmptyResults());
    double stepCount =
        listFeatureSets().size()
            * (double) series.stream().mapToInt(row -> row.splits().size()).sum();
    int finishedCount = 0;
    for (int s = 0; s < series.size(); s++) {
      for (TrainTestSplit split : series.get(s).splits()) {
        for (FeatureSet featureSet : listFeatureSets()) {
          int stepIndex = finishedCount++;
          ProgressListener step =
              (_, fraction) ->
                  progress.report(featureSet.getDisplayName(), (stepIndex + fraction) / stepCount);
          step.report("", 0);
          var evaluation = new SplitEvaluation(this, split, featureSet, context, step);
          for (int i = 0; i < results.size(); i++) {
            MethodResult result = results.get(i);
            if (result.series() == s && result.featureSet().equals(featureSet)) {
              SplitEvaluation.Outcome outcome = evaluation.evaluate(result);
              results.set(i, result.withRepeat(outcome.repeat()));
              listener.accept(new Update(List.copyOf(results), results.get(i), outcome.score()));
            }
          }
        }
      }
    }
    return List.copyOf(results);
  }

  /** Partial {@code results}, of which {@code changed} has gained the repeat {@code score}. */
  public record Update(
      List<MethodResult> results, MethodResult changed, ClassificationResult score) {}
}
