package org.kernelscope.experiment.inspection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.kernelscope.classify.Classifier;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.classify.linear.LinearClassifier;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.evaluation.LabeledSubsets;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.model.CrossValidation;
import org.kernelscope.model.ModelTrainer;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.LayerInput;

/**
 * Explains the predictions of validation and of testing. A validated image is explained by the
 * classifier of its fold, and any other by the classifier of the whole training set. Each is fitted
 * on first use. It is thread-safe.
 */
public final class PredictionExplainer {
  /** The reference features are the mean over this many training images. */
  private static final int REFERENCE_IMAGE_COUNT = 256;

  private final Dataset dataset;
  private final TrainTestSplit split;
  private final Settings settings;
  private final LabeledImages training;
  private final KernelFeatures features;
  private final float[] reference;
  private final CrossValidation validation;

  /** By fold; the empty key is the whole training set. */
  private final Map<OptionalInt, Classifier> classifiers = new HashMap<>();

  /**
   * Fits the features of {@code banks} to the training set of {@code split}.
   *
   * @throws InvalidInputException if the classifier of {@code settings} is not linear
   */
  public PredictionExplainer(
      Dataset dataset,
      TrainTestSplit split,
      List<KernelBank> banks,
      Settings settings,
      ExecutionContext context) {
    if (settings.get(ClassifyParameters.CLASSIFIER) == ClassifierType.NN) {
      throw new InvalidInputException(
          "The nearest neighbour has no weights to show. Choose the ridge classifier or the SVM.");
    }
    this.dataset = dataset;
    this.split = split;
    this.settings = settings;
    training = LabeledSubsets.select(dataset, split, split.training());
    features = KernelFeatures.of(banks, training.images(), settings, context);
    reference =
        features
            .transform(LayerInput.sampleImages(training.images(), REFERENCE_IMAGE_COUNT), context)
            .meanRow();
    validation = TrainingSetValidator.createFolds(dataset, split, TrainingSetValidator.MAX_IMAGES);
  }

  /** Explains the prediction for the image at {@code datasetIndex}. */
  public synchronized ClassEvidence explain(int datasetIndex, ExecutionContext context) {
    Classifier classifier =
        classifiers.computeIfAbsent(
            validation.findFold(datasetIndex), fold -> fitClassifier(fold, context));
    return ClassEvidence.of(
        features,
        (LinearClassifier) classifier,
        reference,
        dataset.fitImages(split.training()).select(datasetIndex),
        context);
  }

  private Classifier fitClassifier(OptionalInt fold, ExecutionContext context) {
    ClassifierType type = settings.get(ClassifyParameters.CLASSIFIER);
    return fold.isPresent()
        ? validation.fitFold(fold.getAsInt(), features, type, settings, context)
        : new ModelTrainer(features, training, settings, context)
            .fit(type, ProgressListener.NONE)
            .classifier();
  }
}
