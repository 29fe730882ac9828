package org.kernelscope.experiment.inspection;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassificationResult.Prediction;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.evaluation.PairedDifference;
import org.kernelscope.model.CrossValidation;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.solve.PreparedImages;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerStack;

/**
 * Validates a stack with kernels removed. Every score refits the classifier on the same folds of
 * the training set, and is cached. It is thread-safe.
 */
public final class KernelAblation {
  private final PreparedImages training;
  private final CrossValidation validation;
  private final List<KernelBank> banks;
  private final Settings settings;
  private final Map<KernelMask, ClassificationResult> scores = new ConcurrentHashMap<>();

  /** By the fold that they exclude. */
  private final Map<Integer, KernelAblation> innerAblations = new ConcurrentHashMap<>();

  KernelAblation(
      PreparedImages training,
      CrossValidation validation,
      List<KernelBank> banks,
      Settings settings) {
    this.training = training;
    this.validation = validation;
    this.banks = banks;
    this.settings = settings;
  }

  /** Returns the number of images that are validated. */
  public int getImageCount() {
    return validation.examples().count();
  }

  /** Returns whether any score is cached. */
  public boolean hasScores() {
    return !scores.isEmpty();
  }

  public int getKernelCount(int layer) {
    return banks.get(layer - 1).shape().count();
  }

  /** Cross-validates the stack without the kernels of {@code mask}. */
  public ClassificationResult score(KernelMask mask, ExecutionContext context) {
    // Not computeIfAbsent, which would block findChange for the whole computation.
    ClassificationResult score = scores.get(mask);
    if (score == null) {
      LayerStack stack = LayerStack.fit(mask.applyTo(banks), training, settings, context);
      score =
          validation.score(
              KernelFeatures.of(stack, training.images(), settings, context),
              settings.get(ClassifyParameters.CLASSIFIER),
              settings,
              context);
      scores.put(mask, score);
    }
    return score;
  }

  /**
   * Returns the accuracy without {@code kernel} minus that of the whole stack, paired by image. It
   * is empty for a layer's only kernel, which cannot be removed.
   */
  public Optional<PairedDifference> measureChange(KernelId kernel, ExecutionContext context) {
    if (getKernelCount(kernel.layer()) > 1) {
      score(KernelMask.NONE, context);
      score(toMask(kernel), context);
    }
    return findChange(kernel);
  }

  /** Returns the result of {@link #measureChange}, if that has been computed. */
  public Optional<PairedDifference> findChange(KernelId kernel) {
    return Optional.ofNullable(scores.get(toMask(kernel)))
        .flatMap(without ->
            Optional.ofNullable(scores.get(KernelMask.NONE))
                .map(whole -> PairedDifference.ofImages(without, whole)));
  }

  /**
   * Orders a layer's kernels by the accuracy without each, and then by {@link
   * ClassificationResult#loss}: the most important first.
   */
  public List<KernelId> rankKernels(int layer, ExecutionContext context) {
    Function<KernelId, ClassificationResult> without = kernel -> score(toMask(kernel), context);
    return IntStream.range(0, getKernelCount(layer))
        .mapToObj(index -> new KernelId(layer, index))
        .sorted(
            Comparator.comparing(
                without,
                Comparator.comparingDouble(ClassificationResult::accuracy)
                    .thenComparingDouble(score -> -score.loss())))
        .toList();
  }

  /**
   * Estimates the accuracy of the {@code keptCount} best kernels of a layer by nested
   * cross-validation: each fold is scored with the kernels that rank best without its images. The
   * score of the kernels that rank best on all folds is optimistic.
   *
   * @return empty if there are fewer than three folds
   */
  public Optional<ClassificationResult> scoreNested(
      KernelMask base, int layer, int keptCount, ExecutionContext context) {
    var predictions = new Prediction[getImageCount()];
    int[] folds =
        IntStream.range(0, predictions.length).map(validation::getFold).distinct().toArray();
    if (folds.length < 3) {
      return Optional.empty();
    }
    for (int fold : folds) {
      List<KernelId> ranking =
          innerAblations
              .computeIfAbsent(
                  fold,
                  _ -> new KernelAblation(training, validation.withoutFold(fold), banks, settings))
              .rankKernels(layer, context);
      ClassificationResult score = score(keepFirst(base, ranking, keptCount), context);
      IntStream.range(0, predictions.length)
          .filter(i -> validation.getFold(i) == fold)
          .forEach(i -> predictions[i] = score.predictions().get(i));
    }
    return Optional.of(
        new ClassificationResult(validation.examples().classCount(), List.of(predictions)));
  }

  /** Returns {@code base} with only the first {@code keptCount} of a layer's ranking enabled. */
  public static KernelMask keepFirst(KernelMask base, List<KernelId> ranking, int keptCount) {
    return base.without(ranking::contains).with(ranking.stream().skip(keptCount).toList());
  }

  private static KernelMask toMask(KernelId kernel) {
    return new KernelMask(List.of(kernel));
  }
}
