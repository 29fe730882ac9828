package org.kernelscope.ui;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.kernelscope.core.AppInfo;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.transform.solve.SolverJitWarmup;
import org.kernelscope.ui.browser.LoadedDataset;

/**
 * Starts JavaFX and the main window, while other threads load the initial dataset and warm up the
 * JIT.
 */
public final class GuiLauncher {
  private GuiLauncher() {}

  /** Shows the main window, opens {@code file} if present, and blocks until the window closes. */
  public static void open(Optional<String> file) {
    showWindow(AppInfo.getUserDataDirectory(), file, (_, _) -> {});
  }

  /**
   * Shows the main window until its first run ends. Preferences are stored in {@code
   * userDirectory}.
   */
  public static void runSmokeTest(Path userDirectory) {
    showWindow(
        userDirectory,
        Optional.empty(),
        (stage, window) ->
            window
                .getModels()
                .kernels()
                .getRun()
                .stateProperty()
                .subscribe((_, _) -> Platform.runLater(stage::hide)));
  }

  private static void showWindow(
      Path userDirectory, Optional<String> file, BiConsumer<Stage, MainWindow> onShown) {
    try (WorkerPool workers = WorkerPool.forAllProcessors()) {
      SolverJitWarmup.begin();
      var sample =
          CompletableFuture.supplyAsync(() ->
              LoadedDataset.of(
                  BuiltInDataset.FASHION.source(),
                  Settings.DEFAULTS,
                  workers,
                  CancellationToken.NEVER,
                  ProgressListener.NONE));
      var closed = new CompletableFuture<Boolean>();
      startJavaFx(() -> {
        Thread.currentThread()
            .setUncaughtExceptionHandler((_, e) -> closed.completeExceptionally(e));
        var stage = new Stage();
        var window = new MainWindow(stage, workers, userDirectory, sample.join());
        stage
            .showingProperty()
            .subscribe((_, showing) -> {
              if (!showing) {
                Platform.runLater(() -> closed.complete(true));
              }
            });
        window.showWith(file);
        OpenFileHandler.install(window::open);
        onShown.accept(stage, window);
        Thread.currentThread()
            .setUncaughtExceptionHandler(
                (_, e) -> window.getModels().services().notifications().showError(e));
      });
      closed.join();
    }
  }

  private static void startJavaFx(Runnable onStartup) {
    try {
      Platform.startup(onStartup);
      Platform.setImplicitExit(false);
    } catch (UnsupportedOperationException e) {
      throw new InvalidInputException(
          "The window cannot open (%s). The commands need no display: see kernelscope --help."
              .formatted(e.getMessage()),
          e);
    }
  }
}
