package org.kernelscope.experiment.evaluation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureExtractor;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.KFoldSplitter;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.model.CrossValidation;
import org.kernelscope.model.HyperparameterSearch;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.KernelBank;

/**
 * Cross-validation within the training set of a split. It never reads a test image. An instance
 * uses the same folds for every score, and is thread-safe.
 */
public final class TrainingSetValidator {
  public static final int FOLD_COUNT = 5;

  /** A larger training set is subsampled to this size, at which the standard error is about 1 %. */
  public static final int MAX_IMAGES = 2000;

  private final ImageStack training;
  private final ImageStack validatedImages;

  private final CrossValidation crossValidation;

  /**
   * {@code split} comes from {@link org.kernelscope.data.split.SplitResolver}, which has validated
   * the labels.
   */
  public TrainingSetValidator(Dataset dataset, TrainTestSplit split) {
    training = dataset.selectTrainingImages(split.training());
    crossValidation = createFolds(dataset, split, MAX_IMAGES);
    validatedImages = crossValidation.examples().images();
  }

  /** Draws at most {@code maxImageCount} training images of {@code split}, and their folds. */
  public static CrossValidation createFolds(
      Dataset dataset, TrainTestSplit split, int maxImageCount) {
    int seed = split.seed();
    List<Integer> order = new ArrayList<>(IntStream.of(split.training()).boxed().toList());
    Collections.shuffle(order, new Random(seed));
    int[] indices = order.stream().limit(maxImageCount).mapToInt(i -> i).sorted().toArray();

    return new CrossValidation(
        LabeledSubsets.select(dataset, split, indices),
        KFoldSplitter.assignFolds(dataset, indices, FOLD_COUNT, seed));
  }

  /**
   * Scores the banks of a stack that was learned on the training set, with the read-out and
   * classifier of {@code settings}.
   */
  public ClassificationResult score(
      List<KernelBank> banks, Settings settings, ExecutionContext context) {
    return crossValidation.score(
        KernelFeatures.of(banks, training, settings, context),
        settings.get(ClassifyParameters.CLASSIFIER),
        settings,
        context);
  }

  /** Fits and scores features, such as a baseline, with the classifier of {@code settings}. */
  public ClassificationResult score(
      FeatureType features, Settings settings, ExecutionContext context) {
    return crossValidation.score(features, features.selectClassifier(settings), settings, context);
  }

  /** As {@link #score(List, Settings, ExecutionContext)}, for 1, 2, … of the layers. */
  public List<ClassificationResult> scoreByDepth(
      List<KernelBank> banks, Settings settings, ExecutionContext context) {
    return scoreByDepth(KernelFeatures.of(banks, training, settings, context), settings, context);
  }

  /** Fits one of {@link FeatureType#BASELINES}, and scores it with 1, 2, … of any layers. */
  public List<ClassificationResult> scoreByDepth(
      FeatureType baseline, Settings settings, ExecutionContext context) {
    return scoreByDepth(
        FeatureExtractor.fit(baseline, validatedImages, settings, context), settings, context);
  }

  /** Returns {@code initial} with the changes that improve the method's validation score. */
  public Settings tune(
      FeatureType features,
      ClassifierType classifier,
      Settings initial,
      ExecutionContext context,
      ProgressListener progress) {
    return HyperparameterSearch.tune(
        features, classifier, crossValidation, initial, context, progress);
  }

  private List<ClassificationResult> scoreByDepth(
      FeatureExtractor extractor, Settings settings, ExecutionContext context) {
    ClassifierType classifier = settings.get(ClassifyParameters.CLASSIFIER);
    return extractor instanceof KernelFeatures kernels
        ? crossValidation.scoreByDepth(kernels, classifier, settings, context)
        : List.of(crossValidation.score(extractor, classifier, settings, context));
  }
}
