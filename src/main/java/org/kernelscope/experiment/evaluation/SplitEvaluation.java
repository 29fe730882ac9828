package org.kernelscope.experiment.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.FeatureExtractor;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.classify.linear.FeatureMatrix;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.model.Model;
import org.kernelscope.model.ModelTrainer;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.stack.KernelMask;

/** One feature type on one split. Classifiers whose settings are equal share the features. */
final class SplitEvaluation {

  private final MethodComparison comparison;
  private final TrainTestSplit split;
  private final FeatureSet featureSet;
  private final ExecutionContext context;
  private final ProgressListener progress;
  private @Nullable SharedFeatures shared;

  /** One classifier's predictions, and their summary. */
  record Outcome(ClassificationResult score, MethodResult.Repeat repeat) {}

  /**
   * {@code trainers} has one for each depth that is scored, and ends with the whole extractor's.
   */
  private record SharedFeatures(
      Settings settings,
      List<ModelTrainer> trainers,
      Optional<FloatMatrix> testFeatures,
      long nanoseconds) {}

  SplitEvaluation(
      MethodComparison comparison,
      TrainTestSplit split,
      FeatureSet featureSet,
      ExecutionContext context,
      ProgressListener progress) {
    this.comparison = comparison;
    this.split = split;
    this.featureSet = featureSet;
    this.context = context;
    this.progress = progress;
  }

  /** Scores the next repeat of {@code result}. */
  Outcome evaluate(MethodResult result) {
    ClassifierType classifier = result.classifier();
    long startTime = System.nanoTime();
    Dataset dataset = comparison.dataset();
    Settings settings = comparison.settings();
    if (settings.get(MethodComparison.TUNE)) {
      settings =
          new TrainingSetValidator(dataset, split)
              .tune(featureSet.type(), classifier, settings, context, progress);
    }
    LabeledImages test = LabeledSubsets.select(dataset, split, split.test());
    if (shared != null && shared.settings().equals(settings)) {
      startTime -= shared.nanoseconds();
    } else {
      shared = extractFeatures(classifier, settings, test.images());
    }
    List<Model> models =
        shared.trainers().stream().map(trainer -> trainer.fit(classifier, progress)).toList();
    // The test features follow the first fit, whose working memory is free by then.
    long extractionStartTime = System.nanoTime();
    FloatMatrix testFeatures =
        shared
            .testFeatures()
            .orElseGet(() -> models.getLast().extractor().transform(test.images(), context));
    shared =
        new SharedFeatures(
            settings,
            shared.trainers(),
            Optional.of(testFeatures),
            shared.nanoseconds() + System.nanoTime() - extractionStartTime);
    List<ClassificationResult> scores = new ArrayList<>();
    for (Model model : models) {
      FloatMatrix inputs = ModelTrainer.selectPrefix(testFeatures, model.extractor());
      scores.add(test.evaluate(model.classifier().computeScores(inputs, context)));
    }
    ClassificationResult score = scores.getLast();
    return new Outcome(
        score,
        new MethodResult.Repeat(
            score.accuracy(),
            score.balancedAccuracy(),
            (System.nanoTime() - startTime) / 1e9,
            listChanges(settings),
            Optional.of(score)
                .filter(_ -> result.repeats().isEmpty())
                .map(_ -> MethodResult.TestSet.of(score, split.training().length)),
            Optional.of(scores.stream().map(ClassificationResult::accuracy).toList())
                .filter(accuracies -> accuracies.size() > 1)));
  }

  private SharedFeatures extractFeatures(
      ClassifierType classifier, Settings settings, ImageStack testImages) {
    long startTime = System.nanoTime();
    LabeledImages training = LabeledSubsets.select(comparison.dataset(), split, split.training());
    FeatureExtractor extractor = fitExtractor(training.images(), settings);
    extractor.requireMemory(
        FeatureMatrix.estimateBytes(training.count(), extractor.featureCount())
            + (double) Float.BYTES * testImages.count() * extractor.featureCount(),
        training.count() + testImages.count());
    List<ModelTrainer> trainers =
        extractor instanceof KernelFeatures kernels && settings.get(MethodComparison.BY_DEPTH)
            ? ModelTrainer.mapDepths(kernels, training, settings, context, Function.identity())
            : List.of(new ModelTrainer(extractor, training, settings, context));
    trainers.getLast().prepare(classifier);
    return new SharedFeatures(settings, trainers, Optional.empty(), System.nanoTime() - startTime);
  }

  private FeatureExtractor fitExtractor(ImageStack training, Settings settings) {
    Optional<NamedBank> named =
        comparison.banks().stream()
            .filter(bank -> featureSet.bankName().equals(Optional.of(bank.name())))
            .findFirst();
    Optional<InitialKernels> imported =
        named
            .map(NamedBank::kernels)
            .or(() -> comparison.initialKernels().filter(_ -> featureSet.isLearned()));
    if (imported.isEmpty()) {
      return FeatureExtractor.fit(featureSet.type(), training, settings, context);
    }
    Settings runSettings =
        named.isPresent() ? imported.get().applyTo(KernelMask.clear(settings), true) : settings;
    double scale =
        ImageStatistics.of(training, context.workers(), context.cancellation()).standardDeviation();
    return KernelFeatures.learn(
        training, imported.get().forSettings(runSettings).adaptTo(scale), runSettings, context);
  }

  private Map<String, String> listChanges(Settings tuned) {
    return ComparisonRecord.PARAMETERS.stream()
        .filter(parameter -> tuned.differsIn(comparison.settings(), List.of(parameter)))
        .collect(
            Collectors.toMap(Parameter::key, tuned::toText, (first, _) -> first, TreeMap::new));
  }
}
