package org.kernelscope.ui.concurrent;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.error.Logging;

/**
 * Runs background tasks of one kind, of which only the latest matters. Call it on the UI thread,
 * where results and failures are also delivered.
 */
public final class LatestTaskExecutor {
  private final TaskExecutor taskExecutor;
  private final Executor executor;

  /** Tasks of an earlier generation are cancelled, and their results are discarded. */
  private final AtomicLong generation = new AtomicLong();

  private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
  private final ReadOnlyStringWrapper activity = new ReadOnlyStringWrapper("");
  private final ReadOnlyDoubleWrapper progress = new ReadOnlyDoubleWrapper(-1);
  private final Consumer<Runnable> progressDispatcher;

  @FunctionalInterface
  public interface BackgroundTask<T> {
    T run(CancellationToken cancellation, ProgressListener progress);
  }

  public LatestTaskExecutor(TaskExecutor taskExecutor, String threadName) {
    this.taskExecutor = taskExecutor;
    executor = taskExecutor.createBackgroundExecutor(threadName);
    progressDispatcher = taskExecutor.coalesce(Runnable::run);
  }

  /** Cancels the running task and starts {@code task}. */
  public <T> void start(
      BackgroundTask<T> task, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
    cancel();
    busy.set(true);
    submit(task, onSuccess, onFailure);
  }

  /**
   * Submits a short task without cancelling the running one, whose result is still delivered, so
   * that a stream of changes cannot starve the display.
   */
  public <T> void enqueue(Supplier<T> task, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
    submit((_, _) -> task.get(), onSuccess, onFailure);
  }

  public void cancel() {
    generation.incrementAndGet();
    busy.set(false);
    activity.set("");
    progress.set(-1);
  }

  /** True while a task from {@link #start} is unfinished. */
  public ReadOnlyBooleanProperty busyProperty() {
    return busy.getReadOnlyProperty();
  }

  public ReadOnlyStringProperty activityProperty() {
    return activity.getReadOnlyProperty();
  }

  /** The progress from 0 to 1, or negative if unknown. */
  public ReadOnlyDoubleProperty progressProperty() {
    return progress.getReadOnlyProperty();
  }

  private <T> void submit(
      BackgroundTask<T> task, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
    long taskGeneration = generation.get();
    CancellationToken stale = () -> generation.get() != taskGeneration;
    ProgressListener listener =
        (description, fraction) ->
            progressDispatcher.accept(() -> {
              if (!stale.isCancelled()) {
                activity.set(description);
                progress.set(fraction);
              }
            });
    executor.execute(() -> {
      try {
        stale.throwIfCancelled();
        T result = task.run(stale, listener);
        deliver(stale, () -> onSuccess.accept(result));
      } catch (CancellationException expected) {
        // A newer task has superseded this one.
      } catch (RuntimeException | Error e) {
        if (stale.isCancelled() && !(e instanceof InvalidInputException)) {
          Logging.getLogger(LatestTaskExecutor.class)
              .log(System.Logger.Level.WARNING, "A cancelled task failed", e);
        }
        deliver(stale, () -> onFailure.accept(e));
      }
    });
  }

  private void deliver(CancellationToken stale, Runnable callback) {
    taskExecutor.runLater(() -> {
      if (!stale.isCancelled()) {
        busy.set(false);
        callback.run();
      }
    });
  }
}
