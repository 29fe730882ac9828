package org.kernelscope.ui.concurrent;

import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.concurrent.SolverRunner.RunState;
import org.kernelscope.core.concurrent.SolverRunner.Status;

/** Exposes a {@link SolverRunner} as JavaFX observables that change at most once per frame. */
public final class ObservableRunner<S> {
  private final ObjectProperty<Status<S>> status =
      new SimpleObjectProperty<>(new Status<>(Optional.empty(), false, RunState.RUNNING, ""));
  private final SolverRunner<S> runner;
  private final Function<S, String> progressFormatter;
  private final Runnable restart;

  /**
   * Creates an idle runner.
   *
   * @param progressFormatter describes a snapshot, as in "Iteration 12"
   * @param restart requests a new run from the seed
   */
  public ObservableRunner(
      TaskExecutor executor, String name, Function<S, String> progressFormatter, Runnable restart) {
    this.progressFormatter = progressFormatter;
    this.restart = restart;
    runner = new SolverRunner<>(name, executor.coalesce(status::set));
  }

  public SolverRunner<S> getRunner() {
    return runner;
  }

  public ObservableValue<Status<S>> statusProperty() {
    return status;
  }

  /** Returns the last valid snapshot. */
  public Optional<S> getSnapshot() {
    return status.get().snapshot();
  }

  /** Notifies listeners of a new snapshot only, not of a state change. */
  public ObservableValue<Optional<S>> snapshotProperty() {
    return status.map(Status::snapshot);
  }

  public ObservableValue<RunState> stateProperty() {
    return status.map(Status::state);
  }

  /** The error message if the run failed, or the empty string. */
  public ObservableValue<String> errorMessageProperty() {
    return status.map(Status::errorMessage);
  }

  /** A short description of the run state. */
  public ObservableValue<String> statusTextProperty() {
    return status.map(current -> {
      String progressText =
          current
              .snapshot()
              .map(progressFormatter)
              .orElse(current.state() == RunState.FINISHED ? "Saved result" : "Starting");
      return switch (current.state()) {
        case RUNNING, FINISHED -> progressText;
        case PAUSED -> "Paused · " + progressText;
        case FAILED -> "Cannot run";
      };
    });
  }

  public void playOrPause() {
    if (status.get().state() == RunState.RUNNING) {
      runner.pause();
    } else {
      runner.play();
    }
  }

  public void restart() {
    restart.run();
  }
}
