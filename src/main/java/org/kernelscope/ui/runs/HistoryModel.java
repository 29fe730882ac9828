package org.kernelscope.ui.runs;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.ui.parameters.UndoStack;
import org.kernelscope.ui.parameters.Undoable;

/**
 * Records each debounced change of a live learner as a run, and restores any run. Undo displays the
 * previous run, and leaves the later one in the history.
 */
public final class HistoryModel<S, O extends RunResult<O>> implements Undoable {
  /** A run that is still in progress is recorded after this delay. */
  private static final long DEBOUNCE_NANOS = Duration.ofMillis(600).toNanos();

  private final HistoryAdapter<S, O> adapter;
  private final ObjectProperty<RunHistory<O>> history =
      new SimpleObjectProperty<>(RunHistory.empty());
  private final UndoStack undoStack = new UndoStack();
  private final ObservableValue<Boolean> canUndo;
  private Optional<O> pendingResult = Optional.empty();
  private long pendingSinceNanos;

  public HistoryModel(HistoryAdapter<S, O> adapter) {
    this.adapter = adapter;
    canUndo =
        Bindings.createBooleanBinding(
            () -> hasUnrecordedChange() || undoStack.canUndoProperty().getValue(),
            undoStack.canUndoProperty(),
            history,
            adapter.getSettingsModel().settingsProperty());
    adapter.resultProperty().subscribe(_ -> recordLiveResult());
    adapter.getRun().stateProperty().subscribe(_ -> recordLiveResult());
    adapter.getSettingsModel().draggingProperty().subscribe(_ -> recordLiveResult());
  }

  public HistoryAdapter<S, O> getAdapter() {
    return adapter;
  }

  public ObservableValue<RunHistory<O>> historyProperty() {
    return history;
  }

  /** Replaces the history, and displays its current run. */
  public void loadHistory(RunHistory<O> loadedHistory) {
    undoStack.clear();
    history.set(loadedHistory);
    loadedHistory.findCurrentRun().map(RunEntry::result).ifPresent(adapter::restoreResult);
  }

  /** Displays a run's last iteration. */
  public void restoreRun(int id) {
    int previousId = history.get().currentRunId();
    if (id != previousId) {
      undoStack.add(() -> displayRun(previousId), () -> displayRun(id));
    }
    displayRun(id);
  }

  public void setPinned(int id, boolean pinned) {
    editRun(id, run -> run.withPinned(pinned), run -> run.withPinned(!pinned));
  }

  public void renameRun(int id, String name) {
    history
        .get()
        .findRun(id)
        .ifPresent(previous ->
            editRun(id, run -> run.withName(name), run -> run.withName(previous.name())));
  }

  /**
   * Deletes runs, but never all of them. If the current run is deleted, displays the newest
   * remaining one.
   */
  public void deleteRuns(List<Integer> ids) {
    RunHistory<O> previous = history.get();
    boolean deletesAll = previous.withoutRuns(ids).runs().isEmpty();
    List<Integer> idsToDelete =
        ids.stream().filter(id -> !deletesAll || id != previous.currentRunId()).toList();
    List<RunEntry<O>> deleted =
        previous.runs().stream().filter(run -> idsToDelete.contains(run.id())).toList();
    if (deleted.isEmpty() || previous.withoutRuns(idsToDelete).runs().isEmpty()) {
      return;
    }
    Runnable apply =
        () -> {
          history.set(history.get().withoutRuns(idsToDelete));
          if (history.get().findCurrentRun().isEmpty() && !history.get().runs().isEmpty()) {
            displayRun(history.get().runs().getLast().id());
          }
        };
    apply.run();
    undoStack.add(
        () -> {
          history.set(history.get().withRestoredRuns(deleted));
          if (idsToDelete.contains(previous.currentRunId())) {
            displayRun(previous.currentRunId());
          }
        },
        apply);
  }

  /**
   * Removes archived runs, except any that has since changed or become current. Returns how many.
   */
  int removeArchivedRuns(List<RunEntry<O>> archived) {
    RunHistory<O> current = history.get();
    List<Integer> ids =
        archived.stream()
            .filter(run ->
                run.id() != current.currentRunId()
                    && current.findRun(run.id()).equals(Optional.of(run)))
            .map(RunEntry::id)
            .toList();
    history.set(current.withoutRuns(ids));
    return ids.size();
  }

  /** Applies {@code update} to every result, to add a score or a new dataset location. */
  public void updateResults(UnaryOperator<O> update) {
    history.set(history.get().withUpdatedRuns(run -> run.withResult(update.apply(run.result()))));
  }

  @Override
  public ObservableValue<Boolean> canUndoProperty() {
    return canUndo;
  }

  @Override
  public ObservableValue<Boolean> canRedoProperty() {
    return undoStack.canRedoProperty();
  }

  @Override
  public void undo() {
    if (hasUnrecordedChange()) {
      displayRun(history.get().currentRunId());
    } else {
      undoStack.undo();
    }
  }

  @Override
  public void redo() {
    undoStack.redo();
  }

  /** Returns true if the settings differ from those of the current run. */
  private boolean hasUnrecordedChange() {
    return history
        .get()
        .findCurrentRun()
        .map(RunEntry::result)
        .filter(this::isOutdated)
        .isPresent();
  }

  private boolean isOutdated(O result) {
    return result.getSettings().differsIn(adapter.getSettingsModel().get(), result.getParameters());
  }

  private void displayRun(int id) {
    history
        .get()
        .findRun(id)
        .ifPresent(run -> {
          history.set(history.get().withCurrentRun(id));
          adapter.restoreResult(run.result());
        });
  }

  private void editRun(
      int id, UnaryOperator<RunEntry<O>> apply, UnaryOperator<RunEntry<O>> revert) {
    Runnable update = () -> history.set(history.get().withUpdatedRun(id, apply));
    update.run();
    undoStack.add(() -> history.set(history.get().withUpdatedRun(id, revert)), update);
  }

  private void recordLiveResult() {
    Optional<O> liveResult =
        adapter.resultProperty().getValue().filter(result -> !isOutdated(result));
    if (liveResult.isEmpty() || adapter.getSettingsModel().draggingProperty().getValue()) {
      return;
    }
    O result = liveResult.get();
    int previousId = history.get().currentRunId();
    Optional<RunEntry<O>> entry = history.get().findEntryOf(result);
    if (entry.isPresent()) {
      RunHistory<O> selected = history.get().withCurrentRun(entry.get().id());
      boolean hasAdvanced = result.isLaterThan(entry.get().result());
      history.set(
          hasAdvanced
              ? selected.withUpdatedRun(selected.currentRunId(), run -> run.withResult(result))
              : selected);
    } else if (isStable(result)) {
      history.set(history.get().withRun(result));
    }
    int currentId = history.get().currentRunId();
    if (currentId != previousId && previousId != 0) {
      undoStack.add(() -> displayRun(previousId), () -> displayRun(currentId));
    }
  }

  private boolean isStable(O result) {
    if (pendingResult.filter(result::isSameRun).isEmpty()) {
      pendingResult = Optional.of(result);
      pendingSinceNanos = System.nanoTime();
    }
    return adapter.getRun().statusProperty().getValue().state() != SolverRunner.RunState.RUNNING
        || System.nanoTime() - pendingSinceNanos > DEBOUNCE_NANOS;
  }
}
