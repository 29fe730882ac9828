package org.kernelscope.stress;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.scene.control.Labeled;
import javafx.stage.Window;

/**
 * Logs each distinct failure once, with the preceding actions, so that a long stress test can
 * continue. The properties stress.seed and stress.steps configure the test.
 */
final class FailureCollector {
  static final Logger LOG = Logger.getLogger("stress");
  static final Duration FREEZE_TIMEOUT = Duration.ofSeconds(15);
  private static final int MAX_RECENT_ACTIONS = 12;

  private final Set<String> failures = ConcurrentHashMap.newKeySet();
  private final Deque<String> recentActions = new ConcurrentLinkedDeque<>();

  static Random createRandom() {
    return new Random(Long.getLong("stress.seed", 1));
  }

  Set<String> getFailures() {
    return failures;
  }

  void recordAction(String action) {
    LOG.fine(action);
    recentActions.add(action);
    if (recentActions.size() > MAX_RECENT_ACTIONS) {
      recentActions.removeFirst();
    }
  }

  /**
   * Runs {@code action} on the JavaFX thread, then checks the windows' labels for error messages.
   */
  String runOnFxThread(Supplier<String> action) {
    Thread fxThread =
        CompletableFuture.supplyAsync(Thread::currentThread, Platform::runLater).join();
    fxThread.setUncaughtExceptionHandler((_, e) -> recordException(e));
    try {
      String description =
          CompletableFuture.supplyAsync(action, Platform::runLater)
              .orTimeout(FREEZE_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
              .join();
      CompletableFuture.runAsync(this::checkLabels, Platform::runLater)
          .orTimeout(FREEZE_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
          .join();
      return description;
    } catch (CompletionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      if (cause instanceof TimeoutException) {
        cause.setStackTrace(fxThread.getStackTrace());
      }
      recordException(cause);
      return "";
    }
  }

  /** Restores the JavaFX thread's default exception handler for later tests. */
  static void removeExceptionHandler() {
    Platform.runLater(() -> Thread.currentThread().setUncaughtExceptionHandler(null));
  }

  void recordException(Throwable failure) {
    List<StackTraceElement> frames = List.of(failure.getStackTrace());
    // The headless platform has no file chooser and cannot draw outside its screen. Its robot
    // throws when the first click of a double click closes the target window.
    boolean thrownByRobot =
        frames.stream().limit(1).anyMatch(frame -> frame.getClassName().endsWith(".HeadlessRobot"));
    if (!thrownByRobot
        && frames.stream()
            .noneMatch(frame ->
                frame.toString().matches(".*(CommonDialogs|HeadlessWindow.(blit|clearRect)).*"))) {
      var trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      recordFailure(
          failure.getClass() + " at " + frames.stream().limit(5).toList(), trace.toString());
    }
  }

  void checkMessage(String message) {
    if (message.contains("unexpectedly") || message.contains("Out of memory")) {
      recordFailure(message, "");
    }
  }

  void recordFailure(String name, String details) {
    if (failures.add(name)) {
      LOG.severe(
          "FAULT " + name + "\nafter " + String.join("\n      ", recentActions) + "\n" + details);
    }
  }

  private void checkLabels() {
    Window.getWindows().stream()
        .flatMap(window -> RandomUiActions.listVisibleNodes(window.getScene().getRoot()))
        .map(node -> node instanceof Labeled label ? String.valueOf(label.getText()) : "")
        .forEach(this::checkMessage);
  }
}
