package org.kernelscope.ui.classify;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.evaluation.DepthScores;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.ui.browser.ControlNames;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.TaskExecutor;
import org.kernelscope.ui.kernels.KernelsModel;

/**
 * Keeps the validation accuracy of the current kernels and their baselines up to date. It scores
 * when the learner finishes or pauses, and cancels when the learner resumes.
 */
public final class LiveValidation {
  private static final int MAX_CACHED_CONTROLS = 64;

  private final KernelsModel kernels;
  private final WorkerPool workers;
  private final LatestTaskExecutor job;
  private final ObjectProperty<Optional<ValidationScores>> scores =
      new SimpleObjectProperty<>(Optional.empty());
  private final BooleanProperty stale = new SimpleBooleanProperty(true);
  private final StringProperty error = new SimpleStringProperty("");

  /** The input that is being scored or was last scored; empty while the learner runs. */
  private Optional<EvaluationInput> target = Optional.empty();

  /** The validator and the controls' scores for the training set that was scored last. */
  private volatile @Nullable TrainingSetCache cache;

  /** The scores of a stack, and those of the controls that are finished. */
  public record ValidationScores(EvaluationInput input, DepthScores byDepth) {
    public ClassificationResult learned() {
      return byDepth.learned();
    }

    /** The score of each finished control, with all its layers. */
    public Map<FeatureType, ClassificationResult> baselines() {
      return FeatureType.BASELINES.stream()
          .filter(byDepth.byFeatures()::containsKey)
          .collect(
              Collectors.toMap(baseline -> baseline, baseline -> byDepth.get(baseline).getLast()));
    }
  }

  private record ControlKey(FeatureType features, Settings settings) {}

  /** {@code controls} is confined to the job's thread, and is in order of use. */
  private record TrainingSetCache(
      TrainingData training,
      TrainingSetValidator validator,
      SequencedMap<ControlKey, List<ClassificationResult>> controls) {}

  public LiveValidation(TaskExecutor taskExecutor, KernelsModel kernels, WorkerPool workers) {
    job = new LatestTaskExecutor(taskExecutor, "validation");
    this.kernels = kernels;
    this.workers = workers;
    kernels.getRun().statusProperty().subscribe(_ -> refresh());
    kernels.getSettingsModel().settingsProperty().subscribe(_ -> refresh());
    kernels
        .getDatasetModel()
        .loadedDatasetProperty()
        .subscribe(_ -> {
          scores.set(Optional.empty());
          cache = null;
          error.set("");
          refresh();
        });
  }

  /** The last scores on the loaded dataset. */
  public ObservableValue<Optional<ValidationScores>> scoresProperty() {
    return scores;
  }

  /** Whether the kernels or the settings have changed since. */
  public ObservableValue<Boolean> staleProperty() {
    return stale;
  }

  /** The reason that scoring failed, or empty. */
  public ObservableValue<String> errorProperty() {
    return error;
  }

  LatestTaskExecutor job() {
    return job;
  }

  private void refresh() {
    SolverRunner.Status<TransformRun> status = kernels.getRun().statusProperty().getValue();
    boolean isIdle =
        status.upToDate()
            && (status.state() == SolverRunner.RunState.FINISHED
                || status.state() == SolverRunner.RunState.PAUSED);
    Optional<EvaluationInput> requested =
        EvaluationInput.of(kernels)
            .filter(input -> isIdle && input.matchesSettings(kernels.getSettingsModel().get()));
    if (!requested.equals(target)) {
      target = requested;
      stale.set(true);
      job.cancel();
      requested.ifPresent(this::score);
    }
  }

  /**
   * Scores the learned stack first, and adds the controls that are cached. The scores of the layers
   * before a changed or added last layer are reused.
   */
  private void score(EvaluationInput input) {
    int earlierCount = input.run().stack().depth() - 1;
    List<ClassificationResult> earlier =
        scores
            .get()
            .filter(previous -> input.hasSameFirstLayers(previous.input(), earlierCount))
            .map(previous -> previous.byDepth().get(FeatureType.LEARNED).subList(0, earlierCount))
            .orElse(List.of());
    start(context -> {
      TrainingSetCache current = getCache(input, context);
      TrainingSetValidator validator = current.validator();
      var byDepth =
          DepthScores.ofLearned(
              earlier.isEmpty()
                  ? validator.scoreByDepth(input.listBanks(), input.settings(), context)
                  : Stream.concat(
                          earlier.stream(),
                          Stream.of(validator.score(input.listBanks(), input.settings(), context)))
                      .toList());
      Settings controlSettings = input.getControlSettings();
      for (FeatureType baseline : FeatureType.BASELINES) {
        if (current.controls().containsKey(createKey(baseline, controlSettings))) {
          byDepth = byDepth.with(baseline, scoreControl(input, baseline, context));
        }
      }
      return new ValidationScores(input, byDepth);
    });
  }

  /** Publishes the scores, and starts the first missing control. */
  private void show(ValidationScores current) {
    error.set("");
    scores.set(Optional.of(current));
    stale.set(false);
    FeatureType.BASELINES.stream()
        .filter(baseline -> current.byDepth().get(baseline).isEmpty())
        .findFirst()
        .ifPresent(baseline ->
            start(context ->
                new ValidationScores(
                    current.input(),
                    current
                        .byDepth()
                        .with(baseline, scoreControl(current.input(), baseline, context)))));
  }

  private void start(Function<ExecutionContext, ValidationScores> scoring) {
    job.start(
        (cancellation, _) -> scoring.apply(new ExecutionContext(workers, cancellation)),
        this::show,
        cause -> error.set(ControlNames.replaceOptions(ErrorMessages.formatMessage(cause))));
  }

  private List<ClassificationResult> scoreControl(
      EvaluationInput input, FeatureType baseline, ExecutionContext context) {
    TrainingSetCache current = getCache(input, context);
    ControlKey key = createKey(baseline, input.getControlSettings());
    List<ClassificationResult> byDepth =
        current
            .controls()
            .computeIfAbsent(
                key, _ -> current.validator().scoreByDepth(baseline, key.settings(), context));
    current.controls().putLast(key, byDepth);
    if (current.controls().size() > MAX_CACHED_CONTROLS) {
      current.controls().pollFirstEntry();
    }
    return byDepth;
  }

  private TrainingSetCache getCache(EvaluationInput input, ExecutionContext context) {
    TrainingSetCache current = cache;
    if (current == null || !current.training().equals(input.run().training())) {
      current =
          new TrainingSetCache(
              input.run().training(), input.createValidator(context), new LinkedHashMap<>());
      cache = current;
    }
    return current;
  }

  /** Raw values depend on no parameter of the kernels. */
  private static ControlKey createKey(FeatureType baseline, Settings controlSettings) {
    return new ControlKey(
        baseline,
        baseline == FeatureType.RAW
            ? controlSettings.withValuesFrom(TransformRun.PARAMETERS, Settings.DEFAULTS)
            : controlSettings);
  }
}
