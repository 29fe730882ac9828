package org.kernelscope.ui.runs;

import java.util.Arrays;
import java.util.Optional;
import javafx.scene.control.Slider;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.experiment.history.IterationReplayCache;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.VerifiedReplay;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.TaskExecutor;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.Notifications;

/**
 * A slider over the current run's iterations. Every view displays the selected iteration, and the
 * next change warm-starts from it.
 */
final class IterationSlider<S, O extends RunResult<O>> extends Slider {
  private final HistoryModel<S, O> model;
  private final Notifications notifications;
  private final LatestTaskExecutor executor;
  private boolean isSynchronizing;

  /** Holds a solver and its buffers, so it is released when another run becomes current. */
  private volatile @Nullable CachedReplay<S, O> cachedReplay;

  private record CachedReplay<S, O>(O run, IterationReplayCache<S> cache) {}

  IterationSlider(
      TaskExecutor taskExecutor, HistoryModel<S, O> model, Notifications notifications) {
    super(0, 1, 1);
    executor = new LatestTaskExecutor(taskExecutor, "scrubbing");
    this.model = model;
    this.notifications = notifications;
    setId("scrubber");
    setBlockIncrement(1);
    setAccessibleText("Iteration");
    getStyleClass().add("small");
    Widgets.addTooltip(this, "Drag back through this run’s iterations");
    Widgets.ignoreDragsWithoutPress(this);
    // A saved run cannot be replayed without its dataset.
    disableProperty().bind(model.getAdapter().getRun().snapshotProperty().map(Optional::isEmpty));
    model.historyProperty().subscribe(_ -> synchronizeWithModel());
    model
        .historyProperty()
        .map(history -> history.currentRunId())
        .subscribe(_ -> {
          executor.cancel();
          cachedReplay = null;
        });
    model.getAdapter().getSettingsModel().settingsProperty().subscribe(_ -> executor.cancel());
    model.getAdapter().resultProperty().subscribe(_ -> synchronizeWithModel());
    valueProperty()
        .map(position -> (int) Math.round(position.doubleValue()))
        .subscribe((_, iteration) -> seekIteration(iteration));
  }

  private Optional<O> findFullRun() {
    Optional<O> liveResult = model.getAdapter().resultProperty().getValue();
    return model
        .historyProperty()
        .getValue()
        .findCurrentRun()
        .map(RunEntry::result)
        .filter(run -> liveResult.filter(run::isSameRun).isPresent());
  }

  private void synchronizeWithModel() {
    if (!isValueChanging() && !executor.busyProperty().get()) {
      isSynchronizing = true;
      setMax(Math.max(1, findFullRun().map(RunResult::getIterationCount).orElse(0)));
      setValue(
          findFullRun()
              .flatMap(_ -> model.getAdapter().resultProperty().getValue())
              .map(RunResult::getIterationCount)
              .orElse(1));
      isSynchronizing = false;
    }
  }

  private void seekIteration(int iteration) {
    HistoryAdapter<S, O> adapter = model.getAdapter();
    Optional<O> run = findFullRun();
    Optional<S> latest = adapter.getRun().getSnapshot();
    if (isSynchronizing || run.isEmpty() || latest.isEmpty()) {
      return;
    }
    if (iteration >= run.get().getIterationCount()) {
      executor.cancel();
      adapter.restoreResult(run.get());
      return;
    }
    SolverRunner.SolverFactory<S> replay = adapter.createReplayFactory(latest.get());
    executor.start(
        (cancellation, _) ->
            getReplayCache(run.get(), replay, cancellation).getSnapshot(iteration, cancellation),
        snapshot -> {
          // Other data may have been opened meanwhile.
          if (findFullRun().filter(run.get()::isSameRun).isPresent()) {
            adapter.getRun().getRunner().restore(Optional.of(snapshot), replay);
          }
        },
        failure -> {
          notifications.showError(failure);
          synchronizeWithModel();
        });
  }

  private IterationReplayCache<S> getReplayCache(
      O run, SolverRunner.SolverFactory<S> replay, CancellationToken cancellation) {
    CachedReplay<S, O> cached = cachedReplay;
    if (cached == null
        || !cached.run().isSameRun(run)
        || !Arrays.equals(cached.run().getCostHistory(), run.getCostHistory())) {
      var solver =
          new VerifiedReplay<>(
              replay.create(Optional.empty(), cancellation), model.getAdapter()::getLastCost, run);
      cached = new CachedReplay<>(run, new IterationReplayCache<>(solver, run));
      cachedReplay = cached;
    }
    return cached.cache();
  }
}
