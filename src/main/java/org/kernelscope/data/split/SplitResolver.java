package org.kernelscope.data.split;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.Labels;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.FileLister;

/** Turns {@link DataParameters#SPLIT} and its seed into splits of a dataset. */
public final class SplitResolver {
  private static final String DEFAULT_FRACTION = "0.7";
  private static final String GIVEN = "given";
  private static final Pattern PER_CLASS =
      Pattern.compile("(\\d{1,9})[-_ ]*per[-_ ]*class", Pattern.CASE_INSENSITIVE);
  private static final Pattern PERCENT = Pattern.compile("(\\d{1,3})\\s*(?:%|[/:]\\s*(\\d{1,2}))");
  private static final ParameterType.DoubleType NUMBER = new ParameterType.DoubleType(0, 1, 0, 1);

  private SplitResolver() {}

  /**
   * Creates the splits on which a classifier is evaluated: the requested ones, or else the
   * published split, or else 70 % of each class.
   *
   * @param repeatCount the number of splits to draw, or the maximum to read. A file or a published
   *     split gives one. A larger count never changes the earlier splits.
   * @throws InvalidInputException if the dataset cannot be classified
   */
  public static List<TrainTestSplit> createEvaluationSplits(
      Dataset dataset, Settings settings, int repeatCount) {
    requireClasses(dataset);
    String rule = settings.get(DataParameters.SPLIT).orElseGet(() -> getDefaultRule(dataset));
    if (DataParameters.NONE.equalsIgnoreCase(rule)) {
      throw new InvalidInputException(
          "Classification needs test images, and the split “none” leaves none.");
    }
    return createSplits(rule, dataset, settings, repeatCount, true);
  }

  /**
   * Returns the split on which a final model is trained: the requested one, or else the published
   * one, or else every image with no test set.
   *
   * @throws InvalidInputException if the dataset cannot be classified
   */
  public static TrainTestSplit resolveTrainingSplit(Dataset dataset, Settings settings) {
    requireClasses(dataset);
    String rule =
        settings
            .get(DataParameters.SPLIT)
            .orElse(findPublishedSplit(dataset).isPresent() ? GIVEN : DataParameters.NONE);
    return DataParameters.NONE.equalsIgnoreCase(rule)
        ? new TrainTestSplit("every image", complement(new BitSet(), dataset.count()), new BitSet())
            .withSeed(settings.get(DataParameters.SPLIT_SEED))
        : createSplits(rule, dataset, settings, 1, false).getFirst();
  }

  /** Returns the first split that the settings request, if any. It needs no labels. */
  public static Optional<TrainTestSplit> findRequestedSplit(Dataset dataset, Settings settings) {
    return settings
        .get(DataParameters.SPLIT)
        .filter(rule -> !DataParameters.NONE.equalsIgnoreCase(rule))
        .map(rule -> createSplits(rule, dataset, settings, 1, false).getFirst());
  }

  /** Returns the split that interactive runs use: see {@link #withDefaultSplit}. */
  public static Optional<TrainTestSplit> resolveDefaultSplit(Dataset dataset, Settings settings) {
    return findRequestedSplit(dataset, withDefaultSplit(dataset, settings));
  }

  /**
   * Returns the settings with an explicit split. The default is the evaluation split, so that
   * tuning never sees the test images, or "none" if the dataset cannot be classified.
   */
  public static Settings withDefaultSplit(Dataset dataset, Settings settings) {
    if (settings.get(DataParameters.SPLIT).isPresent()) {
      return settings;
    }
    String rule = getDefaultRule(dataset);
    try {
      if (!GIVEN.equals(rule)) {
        createEvaluationSplits(dataset, settings, 1);
      }
    } catch (InvalidInputException _) {
      rule = DataParameters.NONE;
    }
    return settings.with(DataParameters.SPLIT, Optional.of(rule));
  }

  /**
   * Returns the dataset's published split. Validation images are the test set if there is no other.
   */
  public static Optional<TrainTestSplit> findPublishedSplit(Dataset dataset) {
    return Stream.of(DataPartition.TEST, DataPartition.VALIDATION)
        .map(partition -> {
          var test = new BitSet();
          IntStream.range(0, dataset.count())
              .filter(image -> dataset.getPartition(image) == partition)
              .forEach(test::set);
          return new TrainTestSplit(
              "the data’s own split", complement(test, dataset.count()), test);
        })
        .filter(split -> split.test().length > 0 && split.training().length > 0)
        .findFirst();
  }

  static BitSet complement(BitSet indices, int count) {
    var complement = (BitSet) indices.clone();
    complement.flip(0, count);
    return complement;
  }

  private static void requireClasses(Dataset dataset) {
    Labels labels =
        dataset
            .labels()
            .orElseThrow(() ->
                new InvalidInputException(
                    dataset.name()
                        + " has no class labels, which classification needs: put the images in a directory for each class, or name the labels with --labels."));
    if (labels.classes().size() == 1) {
      throw new InvalidInputException(
          "%s has only one class, “%s”, and classification needs at least two."
              .formatted(dataset.name(), labels.classes().getFirst()));
    }
  }

  private static String getDefaultRule(Dataset dataset) {
    return findPublishedSplit(dataset).isPresent() ? GIVEN : DEFAULT_FRACTION;
  }

  private static List<TrainTestSplit> createSplits(
      String rule, Dataset dataset, Settings settings, int repeatCount, boolean forEvaluation) {
    int seed = settings.get(DataParameters.SPLIT_SEED);
    Matcher perClass = PER_CLASS.matcher(rule);
    Optional<Double> fraction = parseFraction(rule).filter(value -> value > 0 && value < 1);
    if (fraction.isEmpty() && !perClass.matches()) {
      return readFixedSplits(rule, dataset, repeatCount).stream()
          .map(split -> requireDisjointGroups(split, dataset).withSeed(seed))
          .toList();
    }
    var splitter = new StratifiedSplitter(dataset);
    if (forEvaluation) {
      splitter.requireSplittable();
    }
    var seeds = new SplittableRandom(seed);
    List<TrainTestSplit> splits = new ArrayList<>();
    while (splits.size() < repeatCount) {
      TrainTestSplit split =
          fraction.isPresent()
              ? splitter.splitByFraction(fraction.get(), seeds.split())
              : splitter.splitByCount(Integer.parseInt(perClass.group(1)), seeds.split());
      if (split.training().length == 0 || (forEvaluation && split.test().length == 0)) {
        throw new InvalidInputException(
            "The split “%s” leaves no images for %s."
                .formatted(rule, split.training().length == 0 ? "training" : "testing"));
      }
      splits.add(split.withSeed(seed));
    }
    return List.copyOf(splits);
  }

  /** Parses 0.7, 70 % or 70/30. */
  private static Optional<Double> parseFraction(String rule) {
    Matcher percent = PERCENT.matcher(rule);
    if (!percent.matches()) {
      return NUMBER.parse(rule);
    }
    double trainingPart = Double.parseDouble(percent.group(1));
    return Optional.of(
        trainingPart
            / (percent.group(2) == null
                ? 100
                : trainingPart + Double.parseDouble(percent.group(2))));
  }

  private static List<TrainTestSplit> readFixedSplits(
      String rule, Dataset dataset, int maxSplitCount) {
    if (GIVEN.equalsIgnoreCase(rule)) {
      return List.of(
          findPublishedSplit(dataset)
              .orElseThrow(() ->
                  new InvalidInputException(
                      dataset.name() + " has no published training and test sets.")));
    }
    Path path =
        FileLister.findExistingPath(rule)
            .orElseThrow(() ->
                new InvalidInputException(
                    "Split cannot be “"
                        + rule
                        + "”: use a fraction between 0 and 1 such as 0.7, a count such as 5-per-class, or a file or directory that exists."));
    return SplitFileReader.read(path, dataset, maxSplitCount);
  }

  private static TrainTestSplit requireDisjointGroups(TrainTestSplit split, Dataset dataset) {
    dataset
        .groups()
        .ifPresent(groups -> {
          var trainingGroups = new BitSet();
          IntStream.of(groups.of(split.training())).forEach(trainingGroups::set);
          IntStream.of(groups.of(split.test()))
              .filter(trainingGroups::get)
              .findFirst()
              .ifPresent(group -> {
                throw new InvalidInputException(
                    "Group “%s” is in both the training set and the test set of %s: use a random split such as 0.7, or --groups none."
                        .formatted(groups.classes().get(group), split.name()));
              });
        });
    return split;
  }
}
