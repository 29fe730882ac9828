package org.kernelscope.ui.concurrent;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javafx.animation.AnimationTimer;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.util.Subscription;

/** Runs background tasks on daemon threads that end when idle, and UI actions through JavaFX. */
public final class FxTaskExecutor implements TaskExecutor {
  @Override
  public Executor createBackgroundExecutor(String threadName) {
    var pool =
        new ThreadPoolExecutor(
            1,
            1,
            5,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(1),
            Thread.ofPlatform().name(threadName).daemon().factory(),
            new ThreadPoolExecutor.DiscardOldestPolicy());
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  @Override
  public void runLater(Runnable action) {
    Platform.runLater(action);
  }

  @Override
  public void runOnNextFrame(Runnable action) {
    runLater(() ->
        new AnimationTimer() {
          @Override
          public void handle(long now) {
            stop();
            action.run();
          }
        }.start());
  }

  @Override
  public Subscription schedule(Duration delay, Runnable action) {
    var timer = new PauseTransition(javafx.util.Duration.millis((double) delay.toMillis()));
    timer.setOnFinished(_ -> action.run());
    timer.play();
    return timer::stop;
  }
}
