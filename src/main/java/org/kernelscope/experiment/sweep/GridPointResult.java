package org.kernelscope.experiment.sweep;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.numeric.ImageStack;

/**
 * The result of one cell of a sweep.
 *
 * @param values each metric's value in each repeat
 * @param standardErrors the sampling error of the metrics that have one, in the first repeat
 * @param learnedImages the kernels or atoms of the first repeat
 * @param errorMessage why these settings are invalid, or empty
 */
public record GridPointResult(
    Map<SweepMetric, List<Double>> values,
    Map<SweepMetric, Double> standardErrors,
    Optional<ImageStack> learnedImages,
    String errorMessage) {
  /** The mean over the repeats, and the sample standard deviation, which is 0 for one repeat. */
  public record MeanAndStd(
      SweepMetric metric, double mean, double standardDeviation, int repeatCount) {
    @Override
    public String toString() {
      return metric.format(mean)
          + (repeatCount > 1 ? " ± " + metric.format(standardDeviation) : "");
    }
  }

  public Optional<MeanAndStd> findStatistics(SweepMetric metric) {
    return Optional.ofNullable(values.get(metric))
        .filter(samples -> !samples.isEmpty())
        .map(samples -> computeStatistics(metric, samples));
  }

  /** Returns the standard error of a metric's mean, over the validation images and the repeats. */
  public double computeStandardError(SweepMetric metric) {
    double repeatError =
        findStatistics(metric)
            .map(statistics -> statistics.standardDeviation() / Math.sqrt(statistics.repeatCount()))
            .orElse(0.0);
    return Math.hypot(standardErrors.getOrDefault(metric, 0.0), repeatError);
  }

  private static MeanAndStd computeStatistics(SweepMetric metric, List<Double> samples) {
    double mean = samples.stream().mapToDouble(value -> value).average().orElseThrow();
    double sumOfSquares =
        samples.stream().mapToDouble(value -> (value - mean) * (value - mean)).sum();
    return new MeanAndStd(
        metric, mean, Math.sqrt(sumOfSquares / Math.max(1, samples.size() - 1)), samples.size());
  }
}
