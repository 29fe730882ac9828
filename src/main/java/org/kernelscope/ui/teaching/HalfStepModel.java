package org.kernelscope.ui.teaching;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.experiment.teaching.HalfStep;
import org.kernelscope.experiment.teaching.HalfStepReplay;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.TransformSolverType;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.services.WindowServices;

/** Replays the proximal solver's current run in half steps, and executes single half steps. */
final class HalfStepModel {
  /** At a step interval of at least this, each T-step is displayed separately. */
  private static final Duration MIN_HALF_STEP_INTERVAL = Duration.ofMillis(400);

  private final WindowServices services;
  private final KernelsModel model;
  private final LatestTaskExecutor executor;
  private Subscription halfStepTimer = Subscription.EMPTY;
  private final ObjectProperty<Optional<HalfStep>> displayedStep =
      new SimpleObjectProperty<>(Optional.empty());
  private final AtomicReference<Optional<Request>> latestRequest =
      new AtomicReference<>(Optional.empty());
  private Optional<HalfStepReplay.HalfStepPair> currentPair = Optional.empty();
  private boolean active;

  /** Confined to the executor's thread. */
  private @Nullable HalfStepReplay cachedReplay;

  private record Request(TransformRun run, int imageIndex) {}

  HalfStepModel(WindowServices services, KernelsModel model) {
    executor = new LatestTaskExecutor(services.executor(), "half-steps");
    this.services = services;
    this.model = model;
    model.featuresProperty().subscribe(this::update);
  }

  private void showKernelStepIfRunning() {
    if (model.getRun().stateProperty().getValue() == SolverRunner.RunState.RUNNING) {
      displayedStep.set(currentPair.map(HalfStepReplay.HalfStepPair::next));
    }
  }

  /** Empty unless the solver is proximal. */
  ObservableValue<Optional<HalfStep>> halfStepProperty() {
    return displayedStep;
  }

  /** The replay costs as much as the run, so it is computed only while {@code enabled} is true. */
  void setActive(boolean enabled) {
    active = enabled;
    update();
  }

  /** Executes the next half step. A finished run restarts. */
  void step() {
    boolean kernelStepNext =
        displayedStep.getValue().filter(half -> half.kind() != HalfStep.Kind.KERNELS).isPresent();
    if (kernelStepNext
        && model.getRun().stateProperty().getValue() != SolverRunner.RunState.FINISHED) {
      model.getRun().getRunner().pause();
      displayedStep.set(currentPair.map(HalfStepReplay.HalfStepPair::next));
    } else {
      model.getRun().getRunner().step();
    }
  }

  /** Selects the proximal solver and restarts from the seed, paused. */
  void startProximalSolver() {
    model.getRun().getRunner().pause();
    model.getSettingsModel().set(TransformParameters.SOLVER, TransformSolverType.PROXIMAL);
    model.restartRun();
  }

  private void update() {
    Optional<Request> request =
        model
            .featuresProperty()
            .getValue()
            .filter(maps ->
                active
                    && maps.run().settings().get(TransformParameters.SOLVER)
                        == TransformSolverType.PROXIMAL)
            .map(maps -> new Request(maps.run(), maps.image()));
    latestRequest.set(request);
    if (request.isPresent()) {
      executor.enqueue(
          () -> replayTo(request.get()), this::showPair, services.notifications()::showError);
    } else {
      executor.cancel();
      currentPair = Optional.empty();
      displayedStep.set(Optional.empty());
    }
  }

  private HalfStepReplay.HalfStepPair replayTo(Request request) {
    if (cachedReplay == null || !cachedReplay.canReach(request.run(), request.imageIndex())) {
      cachedReplay =
          new HalfStepReplay(
              request.run(), request.imageIndex(), services.workers(), CancellationToken.NEVER);
    }
    HalfStepReplay replay = cachedReplay;
    TransformSnapshot target = request.run().snapshot();
    return replay.advanceTo(
        target.iterationCount(),
        () ->
            target.iterationCount() > 1
                && latestRequest
                    .get()
                    .filter(latest ->
                        latest.run().snapshot().initialBank().equals(target.initialBank()))
                    .isEmpty());
  }

  private void showPair(HalfStepReplay.HalfStepPair pair) {
    currentPair = Optional.of(pair);
    displayedStep.set(Optional.of(pair.last()));
    Duration interval = model.minStepIntervalProperty().get();
    halfStepTimer.unsubscribe();
    if (interval.compareTo(MIN_HALF_STEP_INTERVAL) >= 0) {
      halfStepTimer =
          services.executor().schedule(interval.dividedBy(2), this::showKernelStepIfRunning);
    }
  }
}
