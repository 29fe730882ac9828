package org.kernelscope.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.ClassifyParameters.ReadoutKind;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.classify.readout.PooledReadout;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.TransformParameters;

/**
 * Chooses a method's own hyperparameters by cross-validation. From the given settings it tries one
 * change at a time, and keeps each that lowers {@link ClassificationResult#loss}.
 */
public final class HyperparameterSearch {
  /** The maximum number of candidates evaluated for each method. */
  public static final int MAX_CANDIDATES = 12;

  private HyperparameterSearch() {}

  /** A parameter's value to evaluate, as command-line text. */
  private record CandidateValue(Parameter<?> parameter, String value) {}

  /**
   * Searches for one method's hyperparameters.
   *
   * @param features the type of features
   * @param classifier the classifier
   * @param validation the training set and its folds
   * @param initial the settings to start from
   * @param context the threads and the cancellation token
   * @param progress receives the fraction of the candidates that have been evaluated
   * @return {@code initial} with each change that improved the validation score
   * @throws InvalidInputException if {@code initial} is invalid for the images
   */
  public static Settings tune(
      FeatureType features,
      ClassifierType classifier,
      CrossValidation validation,
      Settings initial,
      ExecutionContext context,
      ProgressListener progress) {
    List<CandidateValue> candidates =
        listCandidates(features, classifier, validation.examples().images(), initial);
    if (candidates.isEmpty()) {
      return initial;
    }
    Settings best = initial;
    double minLoss = validation.score(features, classifier, initial, context).loss();
    Set<Settings> evaluated = new HashSet<>(Set.of(initial));
    for (CandidateValue candidateValue : candidates) {
      Settings candidate = best.withText(candidateValue.parameter(), candidateValue.value());
      if (evaluated.size() > MAX_CANDIDATES || !evaluated.add(candidate)) {
        continue;
      }
      progress.report("Tuning", (evaluated.size() - 1.0) / (MAX_CANDIDATES + 1));
      double loss;
      try {
        loss = validation.score(features, classifier, candidate, context).loss();
      } catch (InvalidInputException _) {
        // The value is invalid for these images, such as a kernel that is larger than they are.
        continue;
      }
      if (loss < minLoss) {
        minLoss = loss;
        best = candidate;
      }
    }
    return best;
  }

  /**
   * Lists the most influential parameters first, since {@link #MAX_CANDIDATES} may cut the list.
   */
  private static List<CandidateValue> listCandidates(
      FeatureType features, ClassifierType classifier, ImageStack images, Settings initial) {
    List<List<CandidateValue>> axes = new ArrayList<>();
    switch (classifier) {
      case SVM -> axes.add(toCandidates(ClassifyParameters.SVM_C, 1, 10, 100));
      case RIDGE -> axes.add(toCandidates(ClassifyParameters.RIDGE, 0.01, 0.1, 1));
      case NN, CNN -> {}
    }
    List<CandidateValue> zeroMean = toCandidates(TransformParameters.ZERO_MEAN, true, false);
    List<CandidateValue> thresholds = toCandidates(TransformParameters.BETA, 0.1, 0.5);
    List<CandidateValue> sizes =
        images.isOneDimensional()
            ? toCandidates(TransformParameters.SIZE, 15, 63)
            : toCandidates(TransformParameters.SIZE, 3, 7);
    List<CandidateValue> counts = toCandidates(TransformParameters.KERNELS, 8, 12, 24);
    int cellSize = PooledReadout.computeDefaultCellSize(images.extent());
    boolean pooled = initial.get(ClassifyParameters.READOUT) == ReadoutKind.POOLED;
    List<CandidateValue> cellSizes =
        pooled
            ? toCandidates(
                ClassifyParameters.CELL,
                2 * cellSize,
                Math.max(2, Math.max(images.height(), images.width())))
            : List.of();
    axes.addAll(
        switch (features) {
          case LEARNED ->
              List.of(
                  zeroMean,
                  images.isOneDimensional()
                      ? toCandidates(TransformParameters.MU, 0.03)
                      : toCandidates(TransformParameters.ETA, 0.01, 0.1),
                  thresholds,
                  cellSizes,
                  sizes,
                  counts);
          case PCA, RANDOM, GABOR ->
              List.of(
                  zeroMean,
                  pooled ? cellSizes : toCandidates(TransformParameters.BETA, 0.02, 0.1, 0.5, 1),
                  sizes,
                  counts,
                  toCandidates(TransformParameters.KERNELS, 4, 16));
          case RAW ->
              List.of(
                  toCandidates(
                      classifier == ClassifierType.SVM
                          ? ClassifyParameters.SVM_C
                          : ClassifyParameters.RIDGE,
                      0.3,
                      3,
                      30));
          case TL ->
              List.of(
                  toCandidates(ClassifyParameters.TL_MU, 0.01, 0.1, 1, 10, 100),
                  toCandidates(ClassifyParameters.TL_BETA, 0.01, 0.1, 0.3, 1),
                  toCandidates(ClassifyParameters.COMPONENTS, 16, 32, 64, 128, 192));
          case DL ->
              List.of(
                  toCandidates(ClassifyParameters.ATOMS_USED, 8, 16, 32, 64, 128),
                  toCandidates(ClassifyParameters.ATOMS, 32, 64, 128, 256, 512, 1024));
          case CNN ->
              List.of(
                  toCandidates(
                      ClassifyParameters.LEARNING_RATE, 1e-4, 3e-4, 5e-4, 1e-3, 2e-3, 3e-3),
                  toCandidates(ClassifyParameters.DROPOUT, 0, 0.25, 0.5, 0.65, 0.8),
                  toCandidates(ClassifyParameters.EPOCHS, 10, 20, 30, 45));
        });
    return features == FeatureType.RAW && classifier == ClassifierType.NN
        ? List.of()
        : axes.stream().flatMap(List::stream).toList();
  }

  private static List<CandidateValue> toCandidates(Parameter<?> parameter, Object... values) {
    return Arrays.stream(values)
        .map(value -> new CandidateValue(parameter, value.toString()))
        .toList();
  }
}
