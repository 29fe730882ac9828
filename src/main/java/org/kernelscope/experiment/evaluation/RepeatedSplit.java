package org.kernelscope.experiment.evaluation;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.data.split.TrainTestSplit;

/** The repeats of one split rule: a row of a comparison, as YALE-2 is in the paper. */
public record RepeatedSplit(String name, List<TrainTestSplit> splits) {
  private static final int DEFAULT_REPEATS = 5;
  private static final int MAX_REPEATS = 1000;

  /** On the command line these are the values of {@code --split}. */
  public static final Parameter<Optional<String>> SPLITS =
      Parameter.ofOptional(
          "splits",
          "Splits",
          "One or several, as in 0.5, 0.7 or 2..8-per-class, or a directory of split files",
          new ParameterType.StringType("a list of splits"));

  public static final Parameter<Optional<Integer>> REPEATS =
      Parameter.ofOptional(
          "repeats",
          "Repeats",
          DEFAULT_REPEATS + " random splits, or all the files in a directory of splits, unless set",
          new ParameterType.IntegerType(1, MAX_REPEATS));

  /** A comma separates two rules unless it is the decimal comma of a fraction such as 0,7. */
  private static final Pattern SEPARATOR =
      Pattern.compile("\\s*(?:;|(?<!(?:^|[\\s,;])0),|,\\s)\\s*");

  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,3})\\.\\.(\\d{1,3})(\\W*per\\W*class)", Pattern.CASE_INSENSITIVE);

  /**
   * Returns a series for each rule, or for the dataset's default split if there is none. Each text
   * may list several rules, comma-separated or as in 2..8-per-class.
   *
   * @param settings supplies the seed and the repeat count
   */
  public static List<RepeatedSplit> of(Dataset dataset, List<String> texts, Settings settings) {
    List<String> rules = texts.stream().flatMap(RepeatedSplit::parseRules).distinct().toList();
    if (rules.isEmpty()) {
      return List.of(resolveRule(Optional.empty(), dataset, settings));
    }
    return rules.stream().map(rule -> resolveRule(Optional.of(rule), dataset, settings)).toList();
  }

  /**
   * Returns series with increasing training images per class, each leaving test images in every
   * class.
   */
  public static List<RepeatedSplit> createLearningCurve(Dataset dataset, Settings settings) {
    of(dataset, List.of(), settings);
    int minClassSize = IntStream.of(dataset.labels().orElseThrow().counts()).min().orElseThrow();
    int maxPerClass = Math.clamp(minClassSize * 3L / 4, 1, 512);
    IntStream sizes =
        maxPerClass <= 8
            ? IntStream.rangeClosed(1, maxPerClass)
            : IntStream.iterate(1, p -> p <= maxPerClass, p -> 2 * p);
    return of(dataset, sizes.mapToObj(p -> p + "-per-class").toList(), settings);
  }

  /** Returns the mean number of training images per class. */
  double computeImagesPerClass(Dataset dataset) {
    double meanImageCount =
        splits.stream().mapToInt(split -> split.training().length).average().orElseThrow();
    return meanImageCount / dataset.labels().orElseThrow().classes().size();
  }

  private static Stream<String> parseRules(String text) {
    if (new File(text).exists()) {
      return Stream.of(text);
    }
    return Arrays.stream(SEPARATOR.split(text.strip(), -1))
        .filter(rule -> !rule.isEmpty())
        .flatMap(RepeatedSplit::expandRange);
  }

  private static Stream<String> expandRange(String rule) {
    Matcher range = RANGE.matcher(rule);
    if (!range.matches()) {
      return Stream.of(rule);
    }
    int from = Integer.parseInt(range.group(1));
    int to = Integer.parseInt(range.group(2));
    if (from > to) {
      throw new InvalidInputException(
          "The range in “" + rule + "” must rise, as in 2..8-per-class.");
    }
    return IntStream.rangeClosed(from, to).mapToObj(p -> p + range.group(3));
  }

  private static RepeatedSplit resolveRule(
      Optional<String> rule, Dataset dataset, Settings settings) {
    Optional<File> directory = rule.map(File::new).filter(File::isDirectory);
    int repeats =
        settings.get(REPEATS).orElse(directory.isPresent() ? MAX_REPEATS : DEFAULT_REPEATS);
    List<TrainTestSplit> splits =
        SplitResolver.createEvaluationSplits(
            dataset, settings.with(DataParameters.SPLIT, rule), repeats);
    return new RepeatedSplit(directory.map(File::getName).orElse(splits.getFirst().name()), splits);
  }
}
