package org.kernelscope.experiment.evaluation;

import java.util.BitSet;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.kernelscope.classify.ClassificationResult;

/**
 * One method's accuracy minus another's on the same data, in percentage points, with a 95 %
 * confidence interval.
 *
 * @param wins the number of {@code unit}s on which the first method is better
 */
public record PairedDifference(
    double difference, double low, double high, int wins, int ties, int losses, Unit unit) {
  private static final double NORMAL_QUANTILE = 1.959963984540054;

  /** Accuracies are ratios of counts, so a smaller difference is rounding error. */
  private static final double TIE_TOLERANCE = 1e-9;

  /** What is paired. */
  public enum Unit {
    SPLITS,
    IMAGES
  }

  /** Compares two results for the same images, in the same order. */
  public static PairedDifference ofImages(ClassificationResult first, ClassificationResult second) {
    return ofImages(first.findCorrect(), second.findCorrect(), first.predictions().size());
  }

  /**
   * Compares the sets of correctly classified images by Bonett and Price's adjusted Wald interval,
   * which adds one win and one loss, and so has a positive width when the methods always agree.
   */
  static PairedDifference ofImages(BitSet first, BitSet second, int imageCount) {
    int wins = (int) first.stream().filter(image -> !second.get(image)).count();
    int losses = (int) second.stream().filter(image -> !first.get(image)).count();
    double count = imageCount + 2.0;
    double center = (wins - losses) / count;
    double halfWidth =
        NORMAL_QUANTILE * Math.sqrt(((wins + losses + 2) / count - center * center) / count);
    return new PairedDifference(
        100.0 * (wins - losses) / imageCount,
        100 * Math.max(-1, center - halfWidth),
        100 * Math.min(1, center + halfWidth),
        wins,
        imageCount - wins - losses,
        losses,
        Unit.IMAGES);
  }

  /**
   * Applies Nadeau and Bengio's corrected resampled t interval to the differences on J ≥ 2 splits.
   * Their training sets overlap, so the variance of the mean is (1/J + n_test/n_train) s², not
   * s²/J.
   *
   * @param firstSplit supplies the interval if every difference is the same, where s² is zero
   */
  static PairedDifference ofSplits(
      double[] differences, double testToTrainingRatio, PairedDifference firstSplit) {
    int count = differences.length;
    double mean = StatUtils.mean(differences);
    double quantile = new TDistribution(count - 1).inverseCumulativeProbability(0.975);
    double halfWidth =
        quantile * Math.sqrt((1.0 / count + testToTrainingRatio) * StatUtils.variance(differences));
    int wins = (int) DoubleStream.of(differences).filter(d -> d > TIE_TOLERANCE).count();
    int losses = (int) DoubleStream.of(differences).filter(d -> d < -TIE_TOLERANCE).count();
    boolean isConstant = halfWidth < TIE_TOLERANCE;
    return new PairedDifference(
        mean,
        isConstant ? firstSplit.low : Math.max(-100, mean - halfWidth),
        isConstant ? firstSplit.high : Math.min(100, mean + halfWidth),
        wins,
        count - wins - losses,
        losses,
        Unit.SPLITS);
  }

  /** As in "−0.6 [−2.1, +0.9]". */
  public String formatInterval() {
    return String.format(Locale.ROOT, "%+.1f [%+.1f, %+.1f]", difference, low, high)
        .replaceAll("[-+]0\\.0", "0.0")
        .replace('-', '−');
  }

  /** Wins, ties and losses, as in "1/2/17". */
  public String formatCounts() {
    return wins + "/" + ties + "/" + losses;
  }
}
