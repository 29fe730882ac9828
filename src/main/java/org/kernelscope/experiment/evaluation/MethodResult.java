package org.kernelscope.experiment.evaluation;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.error.InvalidInputException;

/**
 * One method's test accuracy, in per cent, on the finished repeats of one series of splits.
 *
 * @param series the series' index in its comparison
 * @param split the series' name
 * @param perClass the mean number of training images per class
 * @param bankName the name of the imported bank that gave the features, if any
 */
public record MethodResult(
    @JsonProperty("series") int series,
    @JsonProperty("split") String split,
    @JsonProperty("perClass") double perClass,
    @JsonProperty("features") FeatureType features,
    @JsonProperty("classifier") ClassifierType classifier,
    @JsonProperty("repeats") List<Repeat> repeats,
    @JsonProperty("bank") Optional<String> bankName) {
  /**
   * The result on one split.
   *
   * @param seconds the time for tuning, fitting, feature extraction and this classifier
   * @param tuned each option that tuning changed, with its value as command-line text
   * @param testSet present for the first repeat, except in workspaces of format 1
   * @param depthAccuracies for a stack, the accuracy of its first layer, its first two, and so on
   */
  public record Repeat(
      @JsonProperty("accuracy") double accuracy,
      @JsonProperty("balanced") double balanced,
      @JsonProperty("seconds") double seconds,
      @JsonProperty("tuned") Map<String, String> tuned,
      @JsonProperty("testSet") Optional<TestSet> testSet,
      @JsonProperty("depthAccuracies") Optional<List<Double>> depthAccuracies) {}

  /**
   * What the paired intervals need from one split.
   *
   * @param majorityRate in per cent; empty if the classes are of equal size
   * @param correct the bit set of the correctly classified test images, in Base64
   */
  public record TestSet(
      @JsonProperty("size") int size,
      @JsonProperty("trainingSize") int trainingSize,
      @JsonProperty("majorityRate") Optional<Double> majorityRate,
      @JsonProperty("correct") String correct) {
    public TestSet {
      if (size < 1 || trainingSize < 1 || decode(correct).length() > size) {
        throw new InvalidInputException(
            "A comparison's predictions do not match its %d test and %d training images."
                .formatted(size, trainingSize));
      }
    }

    static TestSet of(ClassificationResult score, int trainingSize) {
      return new TestSet(
          score.predictions().size(),
          trainingSize,
          Optional.of(score.majorityRate()).filter(_ -> score.hasUnequalClasses()),
          Base64.getEncoder().encodeToString(score.findCorrect().toByteArray()));
    }

    BitSet decodeCorrect() {
      return decode(correct);
    }

    private static BitSet decode(String text) {
      return BitSet.valueOf(Base64.getDecoder().decode(text));
    }
  }

  public MethodResult {
    repeats = List.copyOf(repeats);
  }

  /** Creates a result with no repeats yet. */
  public static MethodResult createEmpty(
      int series, String split, double perClass, FeatureSet features, ClassifierType classifier) {
    return new MethodResult(
        series, split, perClass, features.type(), classifier, List.of(), features.bankName());
  }

  public FeatureSet featureSet() {
    return new FeatureSet(features, bankName);
  }

  public List<Double> accuracies() {
    return repeats.stream().map(Repeat::accuracy).toList();
  }

  public double mean() {
    return average(Repeat::accuracy);
  }

  /** The sample standard deviation over the repeats, or 0 for one. */
  public double standardDeviation() {
    double mean = mean();
    double squares = repeats.stream().mapToDouble(r -> Math.pow(r.accuracy() - mean, 2)).sum();
    return Math.sqrt(squares / Math.max(1, repeats.size() - 1));
  }

  public double balanced() {
    return average(Repeat::balanced);
  }

  /** Returns the mean accuracy of each depth from 1, or nothing if a repeat did not record them. */
  public List<Double> computeDepthMeans() {
    List<List<Double>> recorded =
        repeats.stream().flatMap(repeat -> repeat.depthAccuracies().stream()).toList();
    int depth =
        recorded.size() < repeats.size()
            ? 0
            : recorded.stream().mapToInt(List::size).min().orElse(0);
    return IntStream.range(0, depth)
        .mapToObj(i -> recorded.stream().mapToDouble(row -> row.get(i)).average().orElseThrow())
        .toList();
  }

  /** Returns the mean time per split. */
  public double seconds() {
    return average(Repeat::seconds);
  }

  /** Returns the majority rate of the first test set, if its classes are of unequal size. */
  public Optional<Double> findMajorityRate() {
    return findTestSet().flatMap(TestSet::majorityRate);
  }

  /**
   * As in "94.6 ± 3.1 / 80.2". The standard deviation needs several splits, and the balanced
   * accuracy unequal classes.
   */
  public String formatSummary() {
    return formatPercent(mean())
        + (repeats.size() > 1 ? " ± " + formatPercent(standardDeviation()) : "")
        + (findMajorityRate().isPresent() ? " / " + formatPercent(balanced()) : "");
  }

  /** Lists what tuning changed on the first repeat, as in "cell 8, mu 0.03". */
  public String describeTuning() {
    String changes =
        repeats.getFirst().tuned().entrySet().stream()
            .map(change -> change.getKey() + " " + change.getValue())
            .collect(Collectors.joining(", "));
    return changes.isEmpty() ? "the given settings" : changes;
  }

  Optional<TestSet> findTestSet() {
    return repeats.stream().findFirst().flatMap(Repeat::testSet);
  }

  MethodResult withRepeat(Repeat repeat) {
    return new MethodResult(
        series,
        split,
        perClass,
        features,
        classifier,
        Stream.concat(repeats.stream(), Stream.of(repeat)).toList(),
        bankName);
  }

  public static String formatPercent(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }

  private double average(ToDoubleFunction<Repeat> metric) {
    return repeats.stream().mapToDouble(metric).average().orElse(0);
  }
}
