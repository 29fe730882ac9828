package org.kernelscope.ui;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.canvas.DrawableView;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** Opens a main window on the Fashion sample for each test, and provides input and wait helpers. */
public abstract class WindowFixture extends FxRobot {
  private static final LoadedDataset FASHION =
      LoadedDataset.of(
          BuiltInDataset.FASHION.source(),
          Settings.DEFAULTS,
          TransformFixtures.WORKERS,
          CancellationToken.NEVER,
          ProgressListener.NONE);

  @TempDir protected Path tempDirectory;
  protected Stage stage;
  protected MainWindow window;

  @BeforeEach
  protected void openWindow() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
    interact(() -> {
      stage = new Stage();
      window =
          new MainWindow(stage, TransformFixtures.WORKERS, tempDirectory.resolve("user"), FASHION);
      window.show();
      window.getModels().kernels().restartRun();
    });
  }

  @AfterEach
  protected void closeWindow() throws Throwable {
    interact(stage::close);
    WaitForAsyncUtils.checkException();
  }

  /** Evaluates {@code value} on the JavaFX thread. */
  protected static <T> T callOnFxThread(Callable<T> value) {
    return WaitForAsyncUtils.waitForAsyncFx(30_000, value);
  }

  protected static void waitUntil(Callable<Boolean> condition) {
    try {
      WaitForAsyncUtils.waitFor(30, TimeUnit.SECONDS, () -> callOnFxThread(condition));
    } catch (TimeoutException e) {
      throw new AssertionError("The condition was still false after the timeout of 30 s", e);
    }
  }

  /** Waits for a visible label that contains {@code text}. */
  protected void saveWorkspace(Path file) {
    var saved = new CompletableFuture<Path>();
    interact(() ->
        window
            .getModels()
            .workspace()
            .save(file, () -> saved.complete(file), saved::completeExceptionally));
    saved.join();
  }

  protected void waitForText(String text) {
    waitUntil(() -> isTextVisible(text));
  }

  protected boolean isTextVisible(String text) {
    return lookup((Node node) ->
            node instanceof Labeled label
                && label.isVisible()
                && label.getText() != null
                && label.getText().contains(text))
        .tryQuery()
        .isPresent();
  }

  /** Waits for a finished run that satisfies {@code condition}. */
  protected TransformRun waitForRun(Predicate<TransformRun> condition) {
    var run = window.getModels().kernels().getRun();
    waitUntil(() ->
        run.stateProperty().getValue() == SolverRunner.RunState.FINISHED
            && run.getSnapshot().filter(condition).isPresent());
    return callOnFxThread(run::getSnapshot).orElseThrow();
  }

  protected TransformRun waitForRun() {
    return waitForRun(_ -> true);
  }

  /** Sets the field of the parameter {@code key} to {@code text}, and presses Enter. */
  protected void enterValue(String key, String text) {
    TextField field = lookup("#" + key).query();
    interact(() -> {
      field.requestFocus();
      field.setText(text);
    });
    push(KeyCode.ENTER);
  }

  /** Clicks the hit region of {@code target} in the figure that matches {@code selector}. */
  protected void clickHitRegion(String selector, Object target) {
    DrawableView view = lookup(selector + " .picture").query();
    waitUntil(
        () -> view.getHitRegions().stream().anyMatch(region -> region.target().equals(target)));
    clickOn(
        callOnFxThread(() -> {
          HitRegion region =
              view.getHitRegions().stream()
                  .filter(candidate -> candidate.target().equals(target))
                  .findFirst()
                  .orElseThrow();
          return view.localToScreen(region.box().centerX(), region.box().centerY());
        }));
  }
}
