package org.kernelscope.ui.workspace;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;

/** Runs the reads and writes of a workspace in the background, one at a time and in order. */
final class FileOperationQueue {
  private final LatestTaskExecutor executor;
  private final Deque<Runnable> operations = new ArrayDeque<>();

  FileOperationQueue(LatestTaskExecutor executor) {
    this.executor = executor;
  }

  /**
   * Runs {@code operation} on the UI thread after the earlier ones. It may call {@link #start}
   * once.
   */
  void add(Runnable operation) {
    operations.add(operation);
    runOperations();
  }

  void start(Runnable task, Runnable onSuccess, Consumer<Throwable> onFailure) {
    start(
        () -> {
          task.run();
          return true;
        },
        _ -> onSuccess.run(),
        onFailure);
  }

  <T> void start(Supplier<T> task, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
    executor.start(
        (_, _) -> task.get(),
        onSuccess.andThen(_ -> runOperations()),
        onFailure.andThen(_ -> runOperations()));
  }

  private void runOperations() {
    while (!executor.busyProperty().get() && !operations.isEmpty()) {
      operations.remove().run();
    }
  }
}
