package org.kernelscope.model;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassificationResult.Prediction;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureExtractor;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.classify.ShiftAugmentation;
import org.kernelscope.classify.linear.LinearClassifier;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.matrix.FloatMatrix;

/** Classifies each training image by a classifier that was fitted on the other folds. */
public final class CrossValidation {
  private final LabeledImages examples;
  private final int[] folds;

  /**
   * Fixes the folds.
   *
   * @param examples the training set
   * @param folds the fold of each image, with at least two distinct values
   */
  public CrossValidation(LabeledImages examples, int[] folds) {
    this.examples = examples;
    this.folds = folds.clone();
  }

  /**
   * Cross-validates fitted features. One extractor serves every fold, since it uses no labels.
   *
   * @param extractor the features
   * @param classifier one of {@link ClassifierType#GENERAL_PURPOSE}
   * @param settings the classifier's hyperparameters and the augmentation
   * @param context the threads and the cancellation token
   * @return the prediction for each image
   * @throws InvalidInputException if the features do not fit in memory
   */
  public ClassificationResult score(
      FeatureExtractor extractor,
      ClassifierType classifier,
      Settings settings,
      ExecutionContext context) {
    var trainer = new ModelTrainer(extractor, examples, settings, context);
    return scoreFolds((training, heldOut) -> trainer.scoreFold(classifier, training, heldOut));
  }

  /**
   * Cross-validates the first layer of a stack, then the first two, and so on.
   *
   * @param extractor the features of the whole stack, which are extracted once
   * @param classifier one of {@link ClassifierType#GENERAL_PURPOSE}
   * @param settings the classifier's hyperparameters and the augmentation
   * @param context the threads and the cancellation token
   * @return the predictions of each depth, from 1
   * @throws InvalidInputException if the features do not fit in memory
   */
  public List<ClassificationResult> scoreByDepth(
      KernelFeatures extractor,
      ClassifierType classifier,
      Settings settings,
      ExecutionContext context) {
    return ModelTrainer.mapDepths(
        extractor,
        examples,
        settings,
        context,
        trainer ->
            scoreFolds((training, heldOut) -> trainer.scoreFold(classifier, training, heldOut)));
  }

  /**
   * Fits and cross-validates features. Kernels are fitted once. The dense methods and the network
   * have enough parameters to memorise their images, so they are refitted for each fold.
   *
   * @param features the type of features
   * @param classifier a classifier that {@link FeatureType#selectClassifiers} allows
   * @param settings the hyperparameters of the features and the classifier
   * @param context the threads and the cancellation token
   * @return the prediction for each image
   * @throws InvalidInputException if {@code settings} are invalid for the images
   */
  public ClassificationResult score(
      FeatureType features,
      ClassifierType classifier,
      Settings settings,
      ExecutionContext context) {
    // A fold is augmented only if the whole training set is.
    Settings foldSettings =
        settings.with(
            ClassifyParameters.AUGMENT,
            ShiftAugmentation.isApplicable(examples.images(), examples.count(), settings));
    return switch (features) {
      case LEARNED, PCA, RANDOM, RAW, GABOR ->
          score(
              FeatureExtractor.fit(features, examples.images(), settings, context),
              classifier,
              settings,
              context);
      case TL, DL, CNN ->
          scoreFolds((trainingIndices, heldOut) -> {
            LabeledImages training = examples.select(trainingIndices);
            var extractor = FeatureExtractor.fit(features, training.images(), settings, context);
            Model model =
                new ModelTrainer(extractor, training, foldSettings, context)
                    .fit(classifier, ProgressListener.NONE);
            FloatMatrix inputs = model.transform(examples.images().select(heldOut), context);
            return model.classifier().computeScores(inputs, context);
          });
    };
  }

  /**
   * Fits the classifier that scores one fold.
   *
   * @param fold the fold that is held out
   * @param extractor the features
   * @param classifier ridge or the SVM
   * @param settings the classifier's hyperparameters and the augmentation
   * @param context the threads and the cancellation token
   * @return the classifier of the features of {@code extractor}
   */
  public LinearClassifier fitFold(
      int fold,
      FeatureExtractor extractor,
      ClassifierType classifier,
      Settings settings,
      ExecutionContext context) {
    return new ModelTrainer(extractor, examples, settings, context)
        .fitLinearFold(classifier, listOutsideFold(fold));
  }

  /**
   * Returns the fold of an example.
   *
   * @param index the index in {@link #examples}
   * @return the fold in which it is held out
   */
  public int getFold(int index) {
    return folds[index];
  }

  /**
   * Finds the fold of an image of the dataset.
   *
   * @param datasetIndex the index in the dataset
   * @return its fold, or empty if it is not one of the examples
   */
  public OptionalInt findFold(int datasetIndex) {
    return IntStream.range(0, folds.length)
        .filter(i -> examples.getDatasetIndex(i) == datasetIndex)
        .map(this::getFold)
        .findFirst();
  }

  /**
   * Excludes one fold, for a choice that this fold will then validate.
   *
   * @param fold the fold to exclude
   * @return the cross-validation of the other folds
   */
  public CrossValidation withoutFold(int fold) {
    int[] indices = listOutsideFold(fold);
    return new CrossValidation(
        examples.select(indices), IntStream.of(indices).map(this::getFold).toArray());
  }

  /** {@return the images that are validated, in the order of the predictions} */
  public LabeledImages examples() {
    return examples;
  }

  private int[] listOutsideFold(int fold) {
    return IntStream.range(0, folds.length).filter(i -> folds[i] != fold).toArray();
  }

  private ClassificationResult scoreFolds(BiFunction<int[], int[], ClassScores> scoreFold) {
    var predictions = new Prediction[folds.length];
    for (int fold : IntStream.of(folds).distinct().toArray()) {
      int[] training = listOutsideFold(fold);
      int[] heldOut = IntStream.range(0, folds.length).filter(i -> folds[i] == fold).toArray();
      var result = examples.select(heldOut).evaluate(scoreFold.apply(training, heldOut));
      for (int i = 0; i < heldOut.length; i++) {
        predictions[heldOut[i]] = result.predictions().get(i);
      }
    }
    return new ClassificationResult(examples.classCount(), List.of(predictions));
  }
}
