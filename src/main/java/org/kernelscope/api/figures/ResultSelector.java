package org.kernelscope.api.figures;

import java.util.List;
import java.util.Optional;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.convergence.CostComparison;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.tree.TreeInputs;
import org.kernelscope.experiment.tree.TreeRunConfigFactory;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.figure.runs.RunComparisonFigures;
import org.kernelscope.figure.spec.EmbeddedResults;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.tree.learn.SolverComparison;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.workspace.classify.ClassifierSettingsSection;
import org.kernelscope.workspace.classify.ComparisonSection;
import org.kernelscope.workspace.classify.TestRecordSection;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.format.WorkspaceSection;
import org.kernelscope.workspace.runs.TransformRunsSection;
import org.kernelscope.workspace.runs.TreeRunsSection;
import org.kernelscope.workspace.sweeps.SweepsSection;

/** Finds the runs of a figure in the workspace or the specification, or runs its experiment. */
record ResultSelector(
    FigureSpec spec,
    Workspace workspace,
    KernelFigures kernels,
    ExecutionContext executionContext) {
  /** Returns the specification with a copy of its runs, or with the results of its experiment. */
  FigureSpec embedResults() {
    if (!spec.requiresLearning()) {
      return spec.kind().takesRuns() ? embedRuns() : embedLatestResults();
    }
    FigureSpec unbound = spec.withRuns(List.of());
    if (spec.kind() == FigureKind.TABLE1) {
      return unbound.withEmbeddedResults(EmbeddedResults.of(selectPaperComparison()));
    }
    return unbound.withEmbeddedRuns(
        spec.kind() == FigureKind.SIZES ? selectSizeRuns() : selectTreeRuns());
  }

  /**
   * With no runs specified, the last few are compared. A varied setting has the current run as its
   * base.
   */
  RunComparisonFigures<?> selectComparedRuns() {
    boolean takesHistory = spec.runs().isEmpty() && spec.options().get(FigureSpec.VARY).isEmpty();
    return switch (resolveLearnerType()) {
      case TransformLearnerType _ ->
          RunComparisonFigures.ofLast(
              takesHistory && workspace.has(TransformRunsSection.SECTION)
                  ? workspace.get(TransformRunsSection.SECTION).runs()
                  : selectKernelRuns());
      case TreeLearnerType _ ->
          RunComparisonFigures.ofLast(
              takesHistory && workspace.has(TreeRunsSection.SECTION)
                  ? workspace.get(TreeRunsSection.SECTION).runs()
                  : selectTreeRuns());
    };
  }

  /** The specification's learner, unless the workspace has runs only of trees. */
  LearnerType resolveLearnerType() {
    return spec.embeddedResults().runs().isEmpty()
            && workspace.has(TreeRunsSection.SECTION)
            && !workspace.has(TransformRunsSection.SECTION)
        ? LearnerType.TREES
        : spec.getLearnerType();
  }

  List<RunEntry<TransformRunResult>> selectKernelRuns() {
    return selectRuns(TransformRunsSection.SECTION, TransformRunResult.class);
  }

  /** Runs the paper's experiment on request, or for a paper's figure if there is no tree. */
  List<RunEntry<TreeRunResult>> selectTreeRuns() {
    boolean preset = FigureKind.PRESETS.contains(spec.kind()) && spec.runs().isEmpty();
    if (!spec.options().get(FigureSpec.PAPER_TREE)
        && (!preset || workspace.has(TreeRunsSection.SECTION))) {
      return selectRuns(TreeRunsSection.SECTION, TreeRunResult.class);
    }
    List<RunEntry<TreeRunResult>> embedded =
        spec.embeddedResults().getRuns(TreeRunResult.class).runs();
    if (!spec.requiresLearning() && !embedded.isEmpty()) {
      return embedded;
    }
    WorkerPool workers = executionContext.workers();
    CancellationToken cancellation = executionContext.cancellation();
    TreeRunConfig config =
        TreeRunConfigFactory.create(Settings.DEFAULTS, TreeInputs.NONE, workers, cancellation);
    var comparison =
        new SolverComparison(
            new TreeLearner(config, workers).runToCompletion(cancellation), Optional.empty());
    return List.of(new RunEntry<>(1, "", false, new TreeRunResult(comparison, Optional.empty())));
  }

  List<RunEntry<TransformRunResult>> selectSizeRuns() {
    List<RunEntry<TransformRunResult>> embedded =
        spec.embeddedResults().getRuns(TransformRunResult.class).runs();
    return spec.requiresLearning() || embedded.isEmpty()
        ? kernels.learnSizes(selectKernelRuns().getFirst().result())
        : embedded;
  }

  ComparisonRecord selectPaperComparison() {
    return spec.embeddedResults()
        .comparison()
        .filter(_ -> !spec.requiresLearning())
        .orElseGet(() -> kernels.comparePaperMethods(selectKernelRuns().getFirst().result()));
  }

  private FigureSpec embedRuns() {
    boolean isScore = spec.kind().isScore();
    if (isScore && spec.runs().isEmpty()) {
      return spec.withEmbeddedResults(
          EmbeddedResults.of(
              findStoredScores()
                  .orElseGet(() -> crossValidate(selectKernelRuns().getFirst().result()))));
    }
    List<? extends RunEntry<?>> runs =
        spec.kind().isSingleRun() || isScore ? selectAnyRuns() : selectComparedRuns().runs();
    Optional<CostComparison> costs =
        spec.kind() == FigureKind.COMPARISON
            ? new CostComparisons(this).findMeasuredCosts()
            : Optional.empty();
    FigureSpec bound =
        spec.withRuns(runs.stream().map(RunEntry::id).toList()).withEmbeddedRuns(runs);
    // A paper's tree that was learned for this figure is in no history, so its number refers to
    // nothing.
    return spec.runs().isEmpty()
            && (spec.options().get(FigureSpec.PAPER_TREE)
                || (FigureKind.PRESETS.contains(spec.kind())
                    && !workspace.has(TreeRunsSection.SECTION)))
        ? spec.with(FigureSpec.PAPER_TREE, true).withEmbeddedRuns(runs)
        : (resolveLearnerType().equals(spec.getLearnerType())
                ? bound
                : bound.withLearnerType(resolveLearnerType()))
            .withEmbeddedResults(bound.embeddedResults().withCosts(costs));
  }

  private FigureSpec embedLatestResults() {
    Optional<EmbeddedResults> latest =
        switch (spec.kind()) {
          case ACCURACY -> workspace.get(ComparisonSection.TABLE).map(EmbeddedResults::of);
          case GROWTH -> workspace.get(ComparisonSection.CURVES).map(EmbeddedResults::of);
          case SWEEP, MAP, CURVES, SHEET ->
              workspace.get(SweepsSection.SECTION).reversed().stream()
                  .findFirst()
                  .map(EmbeddedResults::of);
          default -> Optional.empty();
        };
    return latest
        .filter(_ -> spec.embeddedResults().equals(EmbeddedResults.EMPTY))
        .map(spec::withEmbeddedResults)
        .orElse(spec);
  }

  /**
   * Returns the embedded scores, or else the last test result, unless runs are specified.
   * Validation has no test result.
   */
  Optional<List<TestRecord>> findStoredScores() {
    List<TestRecord> scores =
        spec.embeddedResults().scores().isEmpty() && !spec.kind().hasControls()
            ? workspace.get(TestRecordSection.SECTION).stream().toList()
            : spec.embeddedResults().scores();
    return Optional.of(scores).filter(_ -> !scores.isEmpty() && spec.runs().isEmpty());
  }

  List<TestRecord> crossValidate(TransformRunResult run) {
    return kernels.crossValidate(
        run,
        workspace.get(ClassifierSettingsSection.SECTION),
        spec.kind().hasControls() ? FeatureType.BASELINES : List.of());
  }

  /** Returns the run of each panel, or none if the panels are not those of single runs. */
  List<RunEntry<?>> listPanelRuns() {
    boolean hasRunPanels =
        spec.runs().isEmpty()
            ? spec.kind().isSingleRun()
                && !FigureKind.PRESETS.contains(spec.kind())
                && !spec.options().get(FigureSpec.PAPER_TREE)
            : spec.kind().takesRuns()
                && !List.of(FigureKind.COMPARISON, FigureKind.MATCHED, FigureKind.DIFFERENCES)
                    .contains(spec.kind());
    return hasRunPanels ? List.copyOf(selectAnyRuns()) : List.of();
  }

  private List<? extends RunEntry<?>> selectAnyRuns() {
    return switch (resolveLearnerType()) {
      case TransformLearnerType _ -> selectKernelRuns();
      case TreeLearnerType _ -> selectTreeRuns();
    };
  }

  private <O extends RunResult<O>> List<RunEntry<O>> selectRuns(
      WorkspaceSection<RunHistory<O>, ?> section, Class<O> type) {
    RunHistory<O> history = workspace.get(section);
    if (spec.runs().isEmpty()) {
      return List.of(
          history
              .findCurrentRun()
              .or(() -> history.runs().reversed().stream().findFirst())
              .orElseThrow(() -> spec.createMissingError("run of " + section.getKey())));
    }
    RunHistory<O> embedded = spec.embeddedResults().getRuns(type);
    return spec.runs().stream()
        .map(id ->
            embedded
                .findRun(id)
                .map(copy -> history.findRun(id).map(run -> merge(run, copy.result())).orElse(copy))
                .or(() -> history.findRun(id))
                .orElseThrow(
                    () -> spec.createMissingError("run #" + id + " of " + section.getKey())))
        .toList();
  }

  /**
   * Uses the history's name, and its result unless {@code copy} is the earlier iteration to draw.
   */
  private <O extends RunResult<O>> RunEntry<O> merge(RunEntry<O> run, O copy) {
    int iterationCount = copy.getIterationCount();
    return run.result().getIterationCount() == iterationCount
            || spec.options().get(FigureSpec.ITERATION).orElse(0) > iterationCount
        ? run
        : run.withResult(copy);
  }
}
