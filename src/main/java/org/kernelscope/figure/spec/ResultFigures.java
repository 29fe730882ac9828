package org.kernelscope.figure.spec;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.experiment.evaluation.AccuracyTable;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.classify.AccuracyCurves;
import org.kernelscope.figure.classify.AccuracyTables;
import org.kernelscope.figure.classify.ClassAccuracyFigure;
import org.kernelscope.figure.classify.ConfusionMatrixFigure;
import org.kernelscope.figure.classify.DepthFigure;
import org.kernelscope.figure.classify.ValidationSummaryFigure;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.sweep.SweepFigures;

/** The figures of scores, comparisons and sweeps, which are drawn from their saved results. */
public record ResultFigures(FigureSpec spec) {
  public static Figure createConfusionMatrix(List<TestRecord> scores) {
    return new ConfusionMatrixFigure(
        scores.getFirst().result().score(), scores.getFirst().classNames(), false);
  }

  public static Figure createClassAccuracies(List<TestRecord> scores) {
    return new ClassAccuracyFigure(
        scores.getFirst().result().score(), scores.getFirst().classNames());
  }

  public static Figure createValidationSummary(List<TestRecord> scores) {
    return new ValidationSummaryFigure(
        EmbeddedResults.toDepthScores(scores), scores.getFirst().classNames());
  }

  public static Figure createDepthPlot(List<TestRecord> scores) {
    return DepthFigure.createPlot(EmbeddedResults.toDepthScores(scores));
  }

  public static LazySubfigure createScoreSubfigure(
      String caption, List<TestRecord> scores, Function<List<TestRecord>, Figure> factory) {
    TestRecord first = scores.getFirst();
    FigureMetadata metadata =
        FigureMetadata.of(first.settings(), ComparisonRecord.PARAMETERS)
            .withDataset(first.data())
            .with("Method", first.method());
    return new LazySubfigure(caption, metadata, () -> factory.apply(scores));
  }

  public static LazySubfigure createAccuracyTable(ComparisonRecord comparison) {
    return new LazySubfigure(
            "", createMetadata(comparison), () -> AccuracyTables.createPublicationTable(comparison))
        .withTable(
            AccuracyTables.createFullPrecisionTable(comparison.results(), comparison.protocol()));
  }

  /** Has the paper's layout, without the rows of differences. */
  public static LazySubfigure createPaperTable(ComparisonRecord comparison) {
    return new LazySubfigure(
            "",
            createMetadata(comparison),
            () ->
                AccuracyTables.createPublicationTable(
                    AccuracyTable.of(comparison.results(), List.of()), comparison.protocol()))
        .withTable(
            AccuracyTables.createFullPrecisionTable(comparison.results(), comparison.protocol()));
  }

  /** Shows the embedded comparison, or else the workspace's {@code latest}. */
  public LazySubfigure createLearningCurves(Optional<ComparisonRecord> latest) {
    ComparisonRecord comparison = selectComparison(latest, "comparison over several splits");
    return new LazySubfigure(
        "",
        createMetadata(comparison),
        () -> AccuracyCurves.of(comparison.results(), resolveClassifier(comparison)));
  }

  /** Shows the embedded sweep, or else the last of the workspace's {@code sweeps}. */
  public LazySubfigure createSweepSubfigure(
      List<SweepResult> sweeps, BiFunction<SweepResult, SweepMetric, Figure> factory) {
    SweepResult sweep =
        spec.embeddedResults()
            .sweep()
            .or(() -> sweeps.reversed().stream().findFirst())
            .filter(candidate -> !candidate.getAvailableMetrics().isEmpty())
            .orElseThrow(() -> spec.createMissingError("sweep with a finished cell"));
    SweepMetric metric =
        spec.options().get(FigureSpec.METRIC).orElse(sweep.getAvailableMetrics().getFirst());
    if (!sweep.getAvailableMetrics().contains(metric)) {
      throw spec.createMissingError("sweep that measured " + metric.getKey());
    }
    ParameterGrid grid = sweep.grid();
    FigureMetadata settings =
        FigureMetadata.of(grid.baseSettings(), grid.learnerType().getSweepParameters())
            .with(
                "Varied",
                grid.axes().stream()
                    .map(axis -> axis.parameter().key() + "=" + String.join(",", axis.values()))
                    .collect(Collectors.joining(" ")))
            .with("Repeats", Integer.toString(grid.repeatCount()));
    return new LazySubfigure(
            "",
            grid.data().map(settings::withDataset).orElse(settings),
            () -> factory.apply(sweep, metric))
        .withTable(SweepFigures.createTable(sweep));
  }

  /** Returns the embedded comparison, or else the workspace's {@code latest}. */
  public ComparisonRecord selectComparison(Optional<ComparisonRecord> latest, String description) {
    return spec.embeddedResults()
        .comparison()
        .or(() -> latest)
        .orElseThrow(() -> spec.createMissingError(description));
  }

  private static FigureMetadata createMetadata(ComparisonRecord comparison) {
    return FigureMetadata.of(comparison.settings(), ComparisonRecord.PARAMETERS)
        .withDataset(comparison.data());
  }

  private ClassifierType resolveClassifier(ComparisonRecord comparison) {
    List<ClassifierType> available =
        comparison.results().stream().map(MethodResult::classifier).toList();
    ClassifierType defaultClassifier = comparison.settings().get(ClassifyParameters.CLASSIFIER);
    ClassifierType requested =
        spec.options()
            .get(FigureSpec.CLASSIFIER)
            .orElse(
                available.contains(defaultClassifier) ? defaultClassifier : available.getFirst());
    if (!available.contains(requested)) {
      throw spec.createMissingError("results of the classifier " + requested.key());
    }
    return requested;
  }
}
