package org.kernelscope.ui;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javafx.util.Subscription;
import org.kernelscope.ui.concurrent.TaskExecutor;

/**
 * Queues every task until the test runs it, on the test's thread, which acts as the UI thread. Only
 * a {@code SolverRunner} still has its own thread: wait for it with {@link #runUntil}.
 */
public final class ManualTaskExecutor implements TaskExecutor {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final BlockingQueue<Runnable> uiQueue = new LinkedBlockingQueue<>();
  private final SequencedMap<Object, Runnable> backgroundTasks = new LinkedHashMap<>();
  private final Map<Object, Runnable> timers = new LinkedHashMap<>();

  @Override
  public Executor createBackgroundExecutor(String threadName) {
    var key = new Object();
    return task -> backgroundTasks.put(key, task);
  }

  @Override
  public void runLater(Runnable action) {
    uiQueue.add(action);
  }

  @Override
  public void runOnNextFrame(Runnable action) {
    uiQueue.add(action);
  }

  @Override
  public Subscription schedule(Duration delay, Runnable action) {
    var key = new Object();
    timers.put(key, action);
    return () -> timers.remove(key);
  }

  /** Runs the queued background tasks, and leaves their results undelivered. */
  public void runBackgroundTasks() {
    while (!backgroundTasks.isEmpty()) {
      backgroundTasks.pollFirstEntry().getValue().run();
    }
  }

  /** Runs UI actions and background tasks until both queues are empty. Timers do not fire. */
  public void runAll() {
    while (!uiQueue.isEmpty() || !backgroundTasks.isEmpty()) {
      runNext();
    }
  }

  /** Fires every pending timer, regardless of its delay, and then calls {@link #runAll}. */
  public void fireTimers() {
    List<Runnable> actions = new ArrayList<>(timers.values());
    timers.clear();
    actions.forEach(Runnable::run);
    runAll();
  }

  /** Runs tasks, and waits for solver updates, until {@code condition} is true. */
  public void runUntil(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      runNext();
    }
  }

  private void runNext() {
    if (uiQueue.isEmpty() && !backgroundTasks.isEmpty()) {
      backgroundTasks.pollFirstEntry().getValue().run();
      return;
    }
    try {
      Runnable action = uiQueue.poll(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      if (action == null) {
        throw new AssertionError("The condition is false, and no task arrived within " + TIMEOUT);
      }
      action.run();
    } catch (InterruptedException e) {
      throw new AssertionError("Interrupted while waiting for a task", e);
    }
  }
}
