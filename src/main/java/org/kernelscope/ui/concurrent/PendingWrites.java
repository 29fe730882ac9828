package org.kernelscope.ui.concurrent;

import java.util.ArrayDeque;
import java.util.Queue;

/** Counts the background tasks that write files, so that no window closes before they finish. */
public final class PendingWrites {
  private final TaskExecutor taskExecutor;
  private final Queue<Runnable> idleActions = new ArrayDeque<>();
  private int busyCount;

  public PendingWrites(TaskExecutor taskExecutor) {
    this.taskExecutor = taskExecutor;
  }

  /** Returns a new executor whose started tasks are counted. */
  public LatestTaskExecutor createExecutor(String threadName) {
    var executor = new LatestTaskExecutor(taskExecutor, threadName);
    executor
        .busyProperty()
        .subscribe((_, busy) -> {
          busyCount += busy ? 1 : -1;
          // Deferred until the task's callback has run, which may start another write.
          taskExecutor.runLater(this::runIdleActions);
        });
    return executor;
  }

  public boolean isEmpty() {
    return busyCount == 0;
  }

  /** Runs {@code action} as soon as no write is pending. */
  public void runWhenEmpty(Runnable action) {
    idleActions.add(action);
    runIdleActions();
  }

  private void runIdleActions() {
    while (isEmpty() && !idleActions.isEmpty()) {
      idleActions.remove().run();
    }
  }
}
