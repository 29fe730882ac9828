package org.kernelscope.api.figures;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.inspection.KernelInspection;
import org.kernelscope.experiment.inspection.LayerPatches;
import org.kernelscope.experiment.inspection.Pipeline;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.inspection.KernelMaskOverlay;
import org.kernelscope.figure.kernels.ConnectionsFigure;
import org.kernelscope.figure.kernels.CostPlots;
import org.kernelscope.figure.kernels.KernelBankFigures;
import org.kernelscope.figure.kernels.LayerPatchesFigure;
import org.kernelscope.figure.kernels.PipelineFigure;
import org.kernelscope.figure.runs.CostComparisonPlot;
import org.kernelscope.figure.runs.RunComparisonFigures;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.LazySubfigure;
import org.kernelscope.figure.spec.ResultFigures;
import org.kernelscope.figure.spec.TreeFigures;
import org.kernelscope.figure.sweep.SweepFigures;
import org.kernelscope.figure.tree.FlopCountFigure;
import org.kernelscope.figure.tree.SharingPlot;
import org.kernelscope.figure.tree.SolverComparisonPlots;
import org.kernelscope.figure.tree.TreeDataFigures;
import org.kernelscope.figure.tree.TreeFigure;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.CostHistory;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.StackSnapshot;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.workspace.classify.ClassifierSettingsSection;
import org.kernelscope.workspace.classify.ComparisonSection;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.sweeps.SweepsSection;

/** Maps each {@link FigureKind} to the results that it needs and the function that draws them. */
final class FigureFactory {
  private final FigureSpec spec;
  private final Workspace workspace;
  private final KernelFigures kernels;
  private final ExecutionContext executionContext;
  private final ResultSelector selector;
  private final int layer;

  FigureFactory(
      FigureSpec spec,
      Workspace workspace,
      KernelFigures kernels,
      ExecutionContext executionContext) {
    this.spec = spec;
    this.workspace = workspace;
    this.kernels = kernels;
    this.executionContext = executionContext;
    selector = new ResultSelector(spec, workspace, kernels, executionContext);
    layer = spec.options().get(FigureSpec.LAYER);
  }

  List<LazySubfigure> createSubfigures() {
    var trees = new TreeFigures(spec);
    var results = new ResultFigures(spec);
    return switch (spec.kind()) {
      case KERNELS ->
          layer == 1
              ? mapKernelSnapshots(KernelBankFigures::createTapsFigure)
              : mapKernelRuns((result, stack) ->
                  new LayerPatchesFigure(
                      LayerPatches.find(kernels.toRun(result, stack), layer, executionContext)));
      case WEIGHTS -> mapKernelRuns((_, stack) -> ConnectionsFigure.of(stack, layer));
      case PIPELINE ->
          mapKernelRuns((result, stack) ->
              new PipelineFigure(
                  Pipeline.of(kernels.toRun(result, stack), getScoring(result), executionContext)));
      case STRONGEST,
          LOCATION,
          TAPS,
          SPECTRUM,
          HISTOGRAM,
          NEAREST,
          SIMILARITY,
          ACTIVATION,
          IMPORTANCE,
          INVERSION,
          EVIDENCE ->
          mapKernelRuns(this::createInspectorFigure);
      case SPECTRA -> mapKernelSnapshots(KernelBankFigures::createSpectraFigure);
      case FEATURES -> mapFeatureMaps(KernelBankFigures::createFeaturesFigure);
      case SCORED ->
          mapKernelRuns((result, snapshot) ->
              KernelBankFigures.createScoredFigure(
                  kernels.computeFeatureMaps(result, snapshot, spec.options()),
                  getScoring(result)));
      case RESPONSES -> mapFeatureMaps(KernelBankFigures::createResponsesFigure);
      case COST ->
          switch (selector.resolveLearnerType()) {
            case TransformLearnerType _ -> mapCostHistories(CostPlots::createTotalPlot);
            case TreeLearnerType _ ->
                mapStored(
                    selector.selectTreeRuns(),
                    (run, iteration) -> TreeFigures.createCostPlot(run.snapshot(), iteration));
          };
      case TERMS -> mapCostHistories(CostPlots::createTermsPlot);
      case GAP -> mapCostHistories((history, _) -> CostPlots.createGapPlot(history));
      case BANK -> mapKernelSnapshots(KernelBankFigures::createDiagnosticsFigure);
      case COMPARISON ->
          compareRuns(_ ->
              CostComparisonPlot.of(
                  new CostComparisons(selector).resolveCosts(),
                  spec.options().get(FigureSpec.AGAINST),
                  spec.options().get(FigureSpec.GAP)));
      case MATCHED -> compareRuns(RunComparisonFigures::createMatchedBanks);
      case DIFFERENCES -> compareRuns(RunComparisonFigures::createDifferenceTable);
      case CONFUSION -> mapScores(ResultFigures::createConfusionMatrix);
      case CLASSES -> mapScores(ResultFigures::createClassAccuracies);
      case VALIDATION -> mapScores(ResultFigures::createValidationSummary);
      case DEPTH -> mapScores(ResultFigures::createDepthPlot);
      case ACCURACY ->
          List.of(
              ResultFigures.createAccuracyTable(
                  results.selectComparison(
                      workspace.get(ComparisonSection.TABLE), "comparison of methods")));
      case GROWTH -> List.of(results.createLearningCurves(workspace.get(ComparisonSection.CURVES)));
      case SWEEP -> mapSweep(SweepFigures::createDefaultFigure);
      case MAP -> mapSweep(SweepFigures::createHeatMap);
      case CURVES -> mapSweep(SweepFigures::createCurves);
      case SHEET -> mapSweep((sweep, _) -> SweepFigures.createContactSheet(sweep));
      case TREE -> mapTrees(data -> trees.createTreeFigure(data, TreeFigure.Mode.SPACE));
      case FREQUENCIES -> mapTrees(data -> trees.createTreeFigure(data, TreeFigure.Mode.FREQUENCY));
      case BRANCH -> mapTrees(trees::createBranchFigure);
      case ATOMS -> mapTrees(TreeDataFigures::createAtomsFigure);
      case RECONSTRUCTION -> mapTrees(TreeDataFigures::createReconstructionFigure);
      case CODES -> mapTrees(TreeFigures::createCodesFigure);
      case TILING -> mapTrees(trees::createTilingFigure);
      case OPERATIONS -> mapTrees(data -> new FlopCountFigure(data.operations()));
      case RACE -> compareSolvers(SolverComparisonPlots.PlotMetric.COST);
      case SNR -> compareSolvers(SolverComparisonPlots.PlotMetric.SNR);
      case SHARING -> mapTrees(SharingPlot::of);
      case SIZES ->
          selector.selectSizeRuns().stream()
              .map(run ->
                  new LazySubfigure(
                      run.name(),
                      FigureMetadata.of(run.result()),
                      () -> KernelBankFigures.createTapsFigure(run.result().snapshot())))
              .toList();
      case TABLE1 -> List.of(ResultFigures.createPaperTable(selector.selectPaperComparison()));
    };
  }

  private Settings getScoring(TransformRunResult result) {
    return result
        .validation()
        .flatMap(ValidationScore::settings)
        .orElseGet(() -> workspace.get(ClassifierSettingsSection.SECTION));
  }

  private Figure createInspectorFigure(TransformRunResult result, StackSnapshot stack) {
    var inspection =
        new KernelInspection(
            stack.listBanks(),
            stack.settings().withValuesFrom(ValidationScore.PARAMETERS, getScoring(result)),
            InspectorFigureFactory.KINDS_WITHOUT_DATA.contains(spec.kind())
                ? Optional.empty()
                : Optional.of(kernels.toRun(result, stack).training()));
    return new InspectorFigureFactory(
            inspection, KernelMask.of(stack.settings()), spec.options(), executionContext)
        .create(spec.kind());
  }

  private List<LazySubfigure> mapCostHistories(BiFunction<CostHistory, BankShape, Figure> factory) {
    return mapStored(
        selector.selectKernelRuns(),
        (run, iteration) ->
            factory.apply(
                run.stack()
                    .getLayer(layer)
                    .history()
                    .truncate(iteration - run.stack().countIterationsBefore(layer)),
                run.snapshot().bank().shape()));
  }

  /** For figures of an iteration that need no replay. */
  private <O extends RunResult<O>> List<LazySubfigure> mapStored(
      List<RunEntry<O>> runs, BiFunction<O, Integer, Figure> factory) {
    return runs.stream()
        .map(run ->
            RunIterations.ofStored(run.result(), iteration -> iteration)
                .createSubfigure(
                    spec,
                    run.name(),
                    iteration -> factory.apply(run.result(), iteration),
                    executionContext.cancellation()))
        .toList();
  }

  private List<LazySubfigure> mapKernelSnapshots(Function<TransformSnapshot, Figure> factory) {
    return mapKernelRuns((_, snapshot) -> factory.apply(snapshot.getLayer(layer)));
  }

  private List<LazySubfigure> mapFeatureMaps(Function<FeatureMaps, Figure> factory) {

    return mapKernelRuns((result, snapshot) ->
        factory.apply(kernels.computeFeatureMaps(result, snapshot, spec.options())));
  }

  private List<LazySubfigure> mapKernelRuns(
      BiFunction<TransformRunResult, StackSnapshot, Figure> factory) {
    return selector.selectKernelRuns().stream()
        .map(run ->
            kernels
                .createReplay(run.result())
                .withFirstFrame(run.result().stack().countIterationsBefore(layer))
                .createSubfigure(
                    spec,
                    run.name(),
                    snapshot ->
                        KernelMaskOverlay.of(
                            factory.apply(run.result(), snapshot),
                            snapshot.settings().get(KernelMask.PARAMETER),
                            layer),
                    executionContext.cancellation()))
        .toList();
  }

  private List<LazySubfigure> mapTrees(Function<TreeRenderData, Figure> factory) {
    return selector.selectTreeRuns().stream()
        .map(run ->
            RunIterations.ofReplay(
                    run.result(),
                    run.result().snapshot(),
                    () -> new TreeLearner(run.result().config(), executionContext.workers()),
                    snapshot -> snapshot.history().getLast().cost())
                .createSubfigure(
                    spec,
                    run.name(),
                    factory.compose(TreeRenderData::of),
                    executionContext.cancellation()))
        .toList();
  }

  private List<LazySubfigure> compareSolvers(SolverComparisonPlots.PlotMetric metric) {
    return selector.selectTreeRuns().stream()
        .map(run ->
            new LazySubfigure(
                run.name(),
                FigureMetadata.of(run.result()),
                () -> SolverComparisonPlots.of(run.result().comparison().runs(), metric)))
        .toList();
  }

  private List<LazySubfigure> mapSweep(BiFunction<SweepResult, SweepMetric, Figure> factory) {
    return List.of(
        new ResultFigures(spec)
            .createSweepSubfigure(workspace.get(SweepsSection.SECTION), factory));
  }

  /** Uses the embedded scores, else the last test result, else cross-validation of each run. */
  private List<LazySubfigure> mapScores(Function<List<TestRecord>, Figure> factory) {
    return selector
        .findStoredScores()
        .map(scores -> List.of(ResultFigures.createScoreSubfigure("", scores, factory)))
        .orElseGet(() ->
            selector.selectKernelRuns().stream()
                .map(run ->
                    ResultFigures.createScoreSubfigure(
                        run.name(), selector.crossValidate(run.result()), factory))
                .toList());
  }

  private List<LazySubfigure> compareRuns(Function<RunComparisonFigures<?>, Figure> factory) {
    RunComparisonFigures<?> comparison = selector.selectComparedRuns();
    FigureMetadata metadata =
        FigureMetadata.merge(
                comparison.runs().stream().map(run -> FigureMetadata.of(run.result())).toList())
            .with("Varied", spec.options().get(FigureSpec.VARY).orElse(""));
    return List.of(new LazySubfigure("", metadata, () -> factory.apply(comparison)));
  }
}
