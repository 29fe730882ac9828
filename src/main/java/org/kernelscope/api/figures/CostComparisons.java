package org.kernelscope.api.figures;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.experiment.convergence.ConvergenceExperiment;
import org.kernelscope.experiment.convergence.CostComparison;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunLabels;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.figure.runs.CostComparisonPlot;
import org.kernelscope.figure.runs.RunComparisonFigures;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.solve.PreparedImages;

/** Provides the costs that {@link FigureKind#COMPARISON} plots: as recorded, or measured again. */
record CostComparisons(ResultSelector selector) {
  /**
   * Returns the embedded costs, else measured ones if the recorded ones do not suffice, else those.
   */
  CostComparison resolveCosts() {
    return findMeasuredCosts()
        .orElseGet(() -> CostComparison.ofRecorded(selector.selectComparedRuns().runs()));
  }

  /**
   * Kernel runs record no times, their costs include γ₁'s term, and a mini-batch run's are too
   * noisy for an optimality gap. In those cases the runs are repeated, which needs their data.
   */
  Optional<CostComparison> findMeasuredCosts() {
    FigureSpec spec = selector.spec();
    if (spec.embeddedResults().costs().isPresent()) {
      return spec.embeddedResults().costs();
    }
    Optional<String> vary = spec.options().get(FigureSpec.VARY);
    if (vary.isPresent()) {
      return Optional.of(measureVariants(vary.get()));
    }
    List<RunEntry<TransformRunResult>> runs =
        selector.selectComparedRuns().runs().stream()
            .flatMap(run ->
                run.result() instanceof TransformRunResult result
                    ? Stream.of(new RunEntry<>(run.id(), run.name(), run.pinned(), result))
                    : Stream.empty())
            .toList();
    if (runs.isEmpty()) {
      return Optional.empty();
    }
    TransformRunResult first = runs.getFirst().result();
    boolean differOnlyInDamping =
        runs.stream()
                .allMatch(run -> ConvergenceExperiment.haveCommonObjective(run.result(), first))
            && !runs.stream().allMatch(run -> run.result().hasSameObjective(first));
    return differOnlyInDamping
            || spec.options().get(FigureSpec.GAP)
            || spec.options().get(FigureSpec.AGAINST) == CostComparisonPlot.Abscissa.TIME
        ? Optional.of(measureRuns(runs))
        : Optional.empty();
  }

  private CostComparison measureVariants(String vary) {
    List<RunEntry<TransformRunResult>> runs = selector.selectKernelRuns();
    SweepAxis axis =
        SweepAxis.parse(
            vary,
            Stream.concat(TransformParameters.ALL.stream(), Stream.of(Parameter.SEED)).toList());
    if (runs.size() > 1 || axis.values().size() > RunComparisonFigures.MAX_RUNS) {
      throw new InvalidInputException(
          "“%s” must vary one run over at most %d values."
              .formatted(vary, RunComparisonFigures.MAX_RUNS));
    }
    TransformRunResult base = runs.getFirst().result();
    return measure(
        ConvergenceExperiment.listVariants(getImages(base), base.snapshot().settings(), axis),
        true);
  }

  private CostComparison measureRuns(List<RunEntry<TransformRunResult>> runs) {
    List<String> labels = RunLabels.listLabels(runs);
    return measure(
        IntStream.range(0, runs.size())
            .mapToObj(i -> {
              TransformRunResult result = runs.get(i).result();
              return new ConvergenceExperiment.Variant(
                  labels.get(i),
                  getImages(result),
                  result.snapshot().settings(),
                  Optional.of(result.snapshot().initialBank()));
            })
            .toList(),
        runs.stream().map(run -> run.result().fingerprints()).distinct().count() == 1);
  }

  private CostComparison measure(
      List<ConvergenceExperiment.Variant> variants, boolean hasCommonData) {
    return new ConvergenceExperiment(
            variants, selector.spec().options().get(FigureSpec.ITERATION).orElse(Integer.MAX_VALUE))
        .run(hasCommonData, selector.executionContext(), selector.kernels().getProgressListener());
  }

  private PreparedImages getImages(TransformRunResult result) {
    return selector.kernels().getTrainingData(result).preparedImages();
  }
}
