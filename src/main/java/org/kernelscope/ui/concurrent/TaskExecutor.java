package org.kernelscope.ui.concurrent;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** The threads and timers of the view models. Tests inject one that needs no JavaFX toolkit. */
public interface TaskExecutor {
  /** Returns a serial background executor, in which a new task replaces the one that is queued. */
  Executor createBackgroundExecutor(String threadName);

  /** Queues {@code action} on the UI thread. Any thread may call this. */
  void runLater(Runnable action);

  /** Runs {@code action} on the UI thread before the next frame. Any thread may call this. */
  void runOnNextFrame(Runnable action);

  /** Runs {@code action} on the UI thread after {@code delay}, unless unsubscribed first. */
  Subscription schedule(Duration delay, Runnable action);

  /** Returns a thread-safe consumer that delivers its latest value at most once per frame. */
  default <T> Consumer<T> coalesce(Consumer<T> receiver) {
    var pending = new AtomicReference<@Nullable T>();
    return value -> {
      if (pending.getAndSet(value) == null) {
        runOnNextFrame(() -> receiver.accept(Objects.requireNonNull(pending.getAndSet(null))));
      }
    };
  }
}
