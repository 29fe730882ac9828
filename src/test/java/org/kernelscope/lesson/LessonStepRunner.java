package org.kernelscope.lesson;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetLoader;
import org.kernelscope.experiment.teaching.HalfStepReplay;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TrainingDataCache;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.TransformParameters;

/** Runs a bundled lesson step with the real solver, as the window does. */
record LessonStepRunner(LessonStep step) {
  private static final Map<String, Dataset> DATASETS = new ConcurrentHashMap<>();
  private static final Map<List<Object>, TransformRun> FINISHED_RUNS = new ConcurrentHashMap<>();

  static LessonStepRunner of(String title) {
    return new LessonStepRunner(
        Lesson.listBundled().stream()
            .flatMap(lesson -> lesson.steps().stream())
            .filter(step -> step.text().title().equals(title))
            .findFirst()
            .orElseThrow());
  }

  /** Returns the run that is displayed once the step has loaded. */
  TransformRun getInitialRun() {
    StepState state = step.state();
    return state.paused()
        ? evaluateInitialPoint(state.settings(), state.initialKernels())
        : getFinishedRun();
  }

  /** Returns the run after the user presses Run. */
  TransformRun getFinishedRun() {
    return runToCompletion(step.state().settings(), step.state().initialKernels());
  }

  /** Returns the run after the user presses "Show me". */
  TransformRun runSuggestedChange() {
    LessonStep.SuggestedChange change = step.suggestedChange().orElseThrow();
    boolean restarts =
        change.restart()
            || change
                .settings()
                .differsIn(
                    step.state().settings(), List.of(Parameter.SEED, TransformParameters.KERNELS));
    return restarts
        ? runToCompletion(change.settings(), Optional.empty())
        : warmStart(change.settings());
  }

  TransformRun warmStart(Settings settings) {
    Optional<KernelBank> initial = Optional.of(getInitialRun().bank());
    return step.state().paused()
        ? evaluateInitialPoint(settings, initial)
        : runToCompletion(settings, initial);
  }

  FeatureMaps computeFeatureMaps(TransformRun run) {
    return FeatureMaps.of(run, step.state().imageIndex());
  }

  HalfStepReplay.HalfStepPair replayIteration(int iteration) {
    return new HalfStepReplay(
            getInitialRun(),
            step.state().imageIndex(),
            TransformFixtures.WORKERS,
            CancellationToken.NEVER)
        .advanceTo(iteration, CancellationToken.NEVER);
  }

  TransformRun runToCompletion(Settings settings, Optional<KernelBank> start) {
    return FINISHED_RUNS.computeIfAbsent(
        List.of(step.state().data(), settings, start),
        _ -> createSolver(settings, start).runToCompletion(CancellationToken.NEVER));
  }

  private TransformRun evaluateInitialPoint(Settings settings, Optional<KernelBank> start) {
    IterativeSolver<TransformRun> run = createSolver(settings, start);
    run.step(CancellationToken.NEVER);
    return run.getSnapshot();
  }

  private IterativeSolver<TransformRun> createSolver(
      Settings settings, Optional<KernelBank> start) {
    StepState state = step.state();
    Dataset data =
        DATASETS.computeIfAbsent(
            state.data(),
            source ->
                DatasetLoader.open(
                    source,
                    state.dataOptions(),
                    TransformFixtures.WORKERS,
                    CancellationToken.NEVER,
                    ProgressListener.NONE));
    TrainingData training =
        new TrainingDataCache()
            .get(data, state.dataOptions(), TransformFixtures.WORKERS, CancellationToken.NEVER);
    return TransformRun.createSolver(training, settings, start, TransformFixtures.WORKERS);
  }
}
