package org.kernelscope.api.figures;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.DepthScores;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.inspection.LayerMaps;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TrainingDataCache;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.figure.spec.EmbeddedResults;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;

/** The parts of kernel figures that load a run's dataset or learn from it. */
final class KernelFigures {

  private final Function<DatasetReference, Dataset> datasetLoader;
  private final ProgressListener progress;
  private final ExecutionContext executionContext;
  private final TrainingDataCache trainingDataCache = new TrainingDataCache();
  private final Map<DatasetReference, Dataset> datasetCache = new ConcurrentHashMap<>();

  KernelFigures(
      Function<DatasetReference, Dataset> datasetLoader,
      ExecutionContext executionContext,
      ProgressListener progress) {
    this.datasetLoader = datasetLoader;
    this.executionContext = executionContext;
    this.progress = progress;
  }

  RunIterations<StackSnapshot> createReplay(TransformRunResult result) {
    StackSnapshot stored = result.stack();
    return RunIterations.ofReplay(
        result,
        stored,
        () ->
            createSolver(result, stored.settings(), stored.listWarmStarts())
                .map(TransformRun::stack),
        StackSnapshot::getLastCost);
  }

  /** Cross-validates the run's kernels, then {@code controls}. */
  List<TestRecord> crossValidate(
      TransformRunResult run, Settings classifierSettings, List<FeatureType> controls) {
    Dataset dataset = getDataset(run);
    Settings settings =
        run.getSettings()
            .withValuesFrom(ComparisonRecord.CLASSIFICATION_PARAMETERS, classifierSettings);
    Settings options = run.dataset().options().with(DataParameters.SPLIT, findSplitRule(run));
    var validation =
        new TrainingSetValidator(
            dataset, SplitResolver.createEvaluationSplits(dataset, options, 1).getFirst());
    var scores =
        DepthScores.ofLearned(
            validation.scoreByDepth(run.stack().listEnabledBanks(), settings, executionContext));
    for (FeatureType control : controls) {
      scores =
          scores.with(
              control,
              validation.scoreByDepth(
                  control,
                  settings.with(LayerParameters.LAYERS, scores.depth()),
                  executionContext));
    }
    return EmbeddedResults.ofValidation(
            run.dataset(), settings, dataset.labels().orElseThrow().classes(), scores)
        .scores();
  }

  /** Learns the paper's four banks, with the dataset and settings of {@code baseRun}. */
  List<RunEntry<TransformRunResult>> learnSizes(TransformRunResult baseRun) {
    return Stream.of(3, 5, 7, 9).map(sideLength -> learnSize(sideLength, baseRun)).toList();
  }

  /** Computes the maps of the layer and image of {@code options}. */
  FeatureMaps computeFeatureMaps(
      TransformRunResult result, StackSnapshot snapshot, Settings options) {
    int image = FigureSpec.getImageIndex(options, getDataset(result).count());
    return LayerMaps.compute(
        toRun(result, snapshot), options.get(FigureSpec.LAYER), image, executionContext);
  }

  /** Loads the training data of {@code snapshot}, which is an iteration of {@code result}. */
  TransformRun toRun(TransformRunResult result, StackSnapshot snapshot) {
    return new TransformRun(getTrainingData(result), snapshot);
  }

  /** Learns {@code sideLength} kernels of that side length, initialised from the seed. */
  private RunEntry<TransformRunResult> learnSize(int sideLength, TransformRunResult baseRun) {
    boolean oneDimensional = baseRun.getLearnedImages().isOneDimensional();
    var size = new Size2D(oneDimensional ? 1 : sideLength, sideLength);
    Settings settings =
        baseRun
            .getSettings()
            .with(LayerParameters.LAYERS, 1)
            .with(TransformParameters.SIZE, Optional.of(size))
            .with(TransformParameters.KERNELS, Optional.of(sideLength));
    progress.report("Learning kernels of " + size, -1);
    StackSnapshot snapshot =
        createSolver(baseRun, settings, List.of())
            .runToCompletion(executionContext.cancellation())
            .stack();
    return new RunEntry<>(
        sideLength,
        sideLength + " kernels of " + size,
        false,
        new TransformRunResult(
            baseRun.dataset(), snapshot, baseRun.fingerprints(), Optional.empty()));
  }

  ComparisonRecord comparePaperMethods(TransformRunResult baseRun) {
    var comparison =
        MethodComparison.ofPaperTable(
            getDataset(baseRun),
            findSplitRule(baseRun),
            baseRun
                .getSettings()
                .withValueFrom(DataParameters.SPLIT_SEED, baseRun.dataset().options()));
    return new ComparisonRecord(
        baseRun.dataset(),
        comparison.settings(),
        comparison.run(executionContext, progress, _ -> {}),
        String.join(" ", comparison.listWarnings()),
        comparison.describeProtocol(),
        Optional.empty(),
        List.of());
  }

  private static Optional<String> findSplitRule(TransformRunResult run) {
    return run.dataset()
        .options()
        .get(DataParameters.SPLIT)
        .filter(rule -> !DataParameters.NONE.equals(rule));
  }

  private IterativeSolver<TransformRun> createSolver(
      TransformRunResult baseRun, Settings settings, List<KernelBank> start) {
    return TransformRun.createSolver(
        getTrainingData(baseRun), settings, start, executionContext.workers());
  }

  ProgressListener getProgressListener() {
    return progress;
  }

  TrainingData getTrainingData(TransformRunResult result) {
    Settings options = result.dataset().options();
    return trainingDataCache.get(
        getDataset(result), options, executionContext.workers(), executionContext.cancellation());
  }

  private Dataset getDataset(TransformRunResult result) {
    return datasetCache.computeIfAbsent(result.dataset(), datasetLoader);
  }
}
