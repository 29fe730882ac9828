package org.kernelscope.figure.spec;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.figure.runs.CostComparisonPlot;
import org.kernelscope.transform.stack.LayerParameters;

/**
 * Specifies a figure and the results that it shows.
 *
 * @param runs run numbers; empty for the current run, or for the embedded results of an experiment
 * @param options values for {@link #OPTIONS}
 */
public record FigureSpec(
    FigureKind kind, List<Integer> runs, Settings options, EmbeddedResults embeddedResults) {
  private static final ParameterType.IntegerType NON_NEGATIVE =
      new ParameterType.IntegerType(0, Integer.MAX_VALUE);

  public static final Parameter<Boolean> TREES =
      Parameter.ofFlag(
          "trees",
          "Trees",
          "Takes the runs of trees for cost, comparison, matched and differences");
  public static final Parameter<Optional<Integer>> ITERATION =
      Parameter.ofOptional("iteration", "Iteration", "The run’s last, unless set", NON_NEGATIVE);
  public static final Parameter<Integer> LAYER =
      new Parameter<>(
          "layer",
          "",
          "Layer",
          "The layer of a stack that is shown, from 1",
          new ParameterType.IntegerType(1, LayerParameters.MAX_LAYERS),
          1);

  public static final Parameter<Integer> KERNEL =
      new Parameter<>(
          "kernel",
          "",
          "Kernel",
          "The kernel that is inspected, from 1",
          new ParameterType.IntegerType(1, Integer.MAX_VALUE),
          1);
  public static final Parameter<Boolean> SORTED =
      Parameter.ofFlag(
          "sorted", "Sorted", "Orders the kernels of importance, the most important first");
  public static final Parameter<Integer> IMAGE =
      new Parameter<>(
          "image",
          "",
          "Image",
          "The image whose features are shown, from 1",
          new ParameterType.IntegerType(1, Integer.MAX_VALUE),
          1);
  public static final Parameter<Optional<Integer>> EDGE =
      Parameter.ofOptional(
          "edge",
          "Edge",
          "Where a branch ends, as its index in tree.json; a leaf unless set",
          NON_NEGATIVE);
  public static final Parameter<Optional<String>> FOLD =
      Parameter.ofOptional(
          "fold",
          "Fold",
          "The edges below which a tree is folded away, as in 3,7",
          new ParameterType.StringType("a comma list"));
  public static final Parameter<Optional<SweepMetric>> METRIC =
      Parameter.ofOptional(
          "measure",
          "Measure",
          "What a sweep shows; its score unless set",
          ParameterType.EnumType.of(SweepMetric.class));
  public static final Parameter<Optional<ClassifierType>> CLASSIFIER =
      Parameter.ofOptional(
          "classifier",
          "Classifier",
          "Whose accuracy growth shows",
          ParameterType.EnumType.of(ClassifierType.class));
  public static final Parameter<Boolean> PAPER_TREE =
      Parameter.ofFlag(
          "papers-tree",
          "Paper’s tree",
          "Draws from the paper’s own experiment, and not from a run of trees");
  public static final Parameter<Optional<String>> VARY =
      Parameter.ofOptional(
          "vary",
          "Vary",
          "Compares new runs from the seed, as in gamma=0.1,1,10 or solver=proximal,accelerated",
          new ParameterType.StringType("NAME=VALUES"));
  public static final Parameter<CostComparisonPlot.Abscissa> AGAINST =
      new Parameter<>(
          "against",
          "",
          "Against",
          "The horizontal axis of a comparison of costs",
          ParameterType.EnumType.of(CostComparisonPlot.Abscissa.class),
          CostComparisonPlot.Abscissa.ITERATION);
  public static final Parameter<Boolean> GAP =
      Parameter.ofFlag(
          "gap",
          "Optimality gap",
          "Plots compared costs above the lowest of them, on a logarithmic axis");

  /** The options of {@link FigureKind#COMPARISON} alone. */
  public static final List<Parameter<?>> COMPARISON_OPTIONS = List.of(VARY, AGAINST, GAP);

  public static final List<Parameter<?>> OPTIONS =
      List.of(
          VARY,
          AGAINST,
          GAP,
          TREES,
          PAPER_TREE,
          ITERATION,
          LAYER,
          KERNEL,
          SORTED,
          IMAGE,
          EDGE,
          FOLD,
          METRIC,
          CLASSIFIER);

  public static FigureSpec of(FigureKind kind) {
    return new FigureSpec(kind, List.of(), Settings.DEFAULTS, EmbeddedResults.EMPTY);
  }

  /** Returns the index of {@link #IMAGE}, or throws if a dataset of {@code imageCount} lacks it. */
  public static int getImageIndex(Settings options, int imageCount) {
    if (options.get(IMAGE) > imageCount) {
      throw new InvalidInputException(
          "There is no image %s: the data has %s."
              .formatted(options.get(IMAGE), NumberFormats.formatCount(imageCount, "image")));
    }
    return options.get(IMAGE) - 1;
  }

  /** Parses a comma-separated list of integers; {@code option} names it in error messages. */
  public static List<Integer> parseIntegers(String option, String list) {
    var number = new Parameter<>(option, "", "A number in --" + option, "", NON_NEGATIVE, 0);
    return Arrays.stream(list.replace("#", "").strip().split("[,\\s]+", -1))
        .map(number::parse)
        .toList();
  }

  /** Refers to other runs, and drops the embedded copies of the previous ones. */
  public FigureSpec withRuns(List<Integer> runNumbers) {
    return new FigureSpec(
        kind,
        List.copyOf(runNumbers),
        options,
        embeddedResults.withRuns(List.of()).withCosts(Optional.empty()));
  }

  public FigureSpec withEmbeddedRuns(List<? extends RunEntry<?>> copies) {
    return withEmbeddedResults(embeddedResults.withRuns(copies));
  }

  /** Whether this is a paper's experiment whose results are not embedded, so it must be run. */
  public boolean requiresLearning() {
    boolean isExperiment =
        kind == FigureKind.SIZES || kind == FigureKind.TABLE1 || options.get(PAPER_TREE);
    return isExperiment && (!runs.isEmpty() || embeddedResults.equals(EmbeddedResults.EMPTY));
  }

  public FigureSpec withEmbeddedResults(EmbeddedResults results) {
    return new FigureSpec(kind, runs, options, results);
  }

  public <T> FigureSpec with(Parameter<T> option, T value) {
    return withOptions(options.with(option, value));
  }

  /** Replaces the options, and drops the measured costs if they no longer apply. */
  public FigureSpec withOptions(Settings newOptions) {
    return new FigureSpec(
        kind,
        runs,
        newOptions,
        options.differsIn(newOptions, List.of(VARY, ITERATION))
            ? embeddedResults.withCosts(Optional.empty())
            : embeddedResults);
  }

  public FigureSpec withLearnerType(LearnerType learnerType) {
    return with(
        TREES,
        switch (learnerType) {
          case TransformLearnerType _ -> false;
          case TreeLearnerType _ -> true;
        });
  }

  /** Returns the learner whose history {@link #runs} refers to. */
  public LearnerType getLearnerType() {
    return options.get(TREES) ? LearnerType.TREES : kind.getDefaultLearnerType();
  }

  /** Returns the error for a workspace that lacks the {@code missing} input of this figure. */
  public InvalidInputException createMissingError(String missing) {
    return new InvalidInputException(
        "The workspace has no %s, from which to draw “%s”.".formatted(missing, kind.key()));
  }
}
