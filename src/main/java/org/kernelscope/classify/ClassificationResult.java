package org.kernelscope.classify;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The predictions for a set of images, and their metrics. Accuracies are in per cent. */
public record ClassificationResult(int classCount, List<Prediction> predictions) {
  /**
   * An image's index in the dataset, with its true and predicted class indices.
   *
   * @param margin the true class's score minus the highest other score; 0 if it was not recorded
   */
  public record Prediction(int image, int actual, int predicted, double margin) {
    public Prediction(int image, int actual, int predicted) {
      this(image, actual, predicted, 0);
    }

    public boolean isCorrect() {
      return actual == predicted;
    }

    public ConfusionCell toCell() {
      return new ConfusionCell(actual, predicted);
    }
  }

  /** A cell of the confusion matrix, whose rows are the true classes. */
  public record ConfusionCell(int actual, int predicted) {}

  public ClassificationResult {
    predictions = List.copyOf(predictions);
  }

  public double accuracy() {
    return computeAccuracy(predictions).orElse(0);
  }

  /**
   * Returns half the width of the Wilson score interval at z = 1. It is close to √(p(1 − p)/n), but
   * is not zero at p = 1.
   */
  public double standardError() {
    double n = predictions.size();
    double p = accuracy() / 100;
    return 100 * Math.sqrt(n * p * (1 - p) + 0.25) / (n + 1);
  }

  /** Returns the accuracy of each class, which is empty for a class without images. */
  public List<OptionalDouble> computeClassAccuracies() {
    List<List<Prediction>> byClass = new ArrayList<>();
    IntStream.range(0, classCount).forEach(_ -> byClass.add(new ArrayList<>()));
    predictions.forEach(prediction -> byClass.get(prediction.actual()).add(prediction));
    return byClass.stream().map(ClassificationResult::computeAccuracy).toList();
  }

  /** Returns the unweighted mean of the per-class accuracies. */
  public double balancedAccuracy() {
    return computeClassAccuracies().stream()
        .flatMapToDouble(OptionalDouble::stream)
        .average()
        .orElse(0);
  }

  /** Returns the accuracy of always predicting the largest class. */
  public double majorityRate() {
    return 100.0 * IntStream.of(countClassSizes()).max().orElse(0) / predictions.size();
  }

  /** Returns whether class sizes differ by more than the one image that rounding explains. */
  public boolean hasUnequalClasses() {
    var sizes = IntStream.of(countClassSizes()).filter(size -> size > 0).summaryStatistics();
    return sizes.getMax() > sizes.getMin() + 1;
  }

  /** Returns the number of images of each true class. */
  public int[] countClassSizes() {
    int[] sizes = new int[classCount];
    predictions.forEach(prediction -> sizes[prediction.actual()]++);
    return sizes;
  }

  /**
   * Returns a smoothed error rate, which still ranks results whose accuracies are equal: the mean
   * over the classes of their images' mean 1 / (1 + exp(2 m / r)), where m is an image's margin and
   * r is the root mean square margin. It does not depend on the scale of the scores. Equal positive
   * margins give 0.12, and zero margins 0.5.
   */
  public double loss() {
    return DoubleStream.of(computeImageLosses()).average().orElse(Double.NaN);
  }

  /** Returns false for a saved result whose margins were not recorded, and so has no loss. */
  public boolean hasMargins() {
    return predictions.stream().anyMatch(prediction -> prediction.margin() != 0);
  }

  /** Returns each image's term of {@link #loss}, weighted so that their mean is the loss. */
  public double[] computeImageLosses() {
    double meanSquare =
        predictions.stream()
            .mapToDouble(p -> p.margin() * p.margin())
            .filter(Double::isFinite)
            .average()
            .orElse(0);
    double slope = meanSquare > 0 ? 2 / Math.sqrt(meanSquare) : 1;
    int[] sizes = countClassSizes();
    double meanSize = IntStream.of(sizes).filter(size -> size > 0).average().orElse(1);
    return predictions.stream()
        .mapToDouble(p -> meanSize / sizes[p.actual()] / (1 + StrictMath.exp(slope * p.margin())))
        .toArray();
  }

  /** Returns the predictions in each non-empty cell of the confusion matrix. */
  public Map<ConfusionCell, List<Prediction>> groupByConfusionCell() {
    return predictions.stream()
        .collect(
            Collectors.groupingBy(Prediction::toCell, LinkedHashMap::new, Collectors.toList()));
  }

  /** Returns the indices into {@link #predictions} of those that are correct. */
  public BitSet findCorrect() {
    var correct = new BitSet();
    IntStream.range(0, predictions.size())
        .filter(i -> predictions.get(i).isCorrect())
        .forEach(correct::set);
    return correct;
  }

  public List<Prediction> findMisclassified() {
    return predictions.stream().filter(prediction -> !prediction.isCorrect()).toList();
  }

  private static OptionalDouble computeAccuracy(List<Prediction> subset) {
    return subset.stream().mapToDouble(prediction -> prediction.isCorrect() ? 100 : 0).average();
  }
}
