package org.kernelscope.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.lesson.Lesson;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.lesson.LessonStep;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.ui.MainWindow;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.export.FileChooserStub;

/** Times the real window's exports, and every step of the lessons. It needs a display. */
public final class ActionBenchmark {
  private final Stage stage = new Stage();
  private final Path directory;
  private final MainWindow window;

  private ActionBenchmark(LoadedDataset data, Path directory) {
    this.directory = directory;
    window = new MainWindow(stage, TransformFixtures.WORKERS, directory, data);
    window.show();
  }

  static void main() throws IOException {
    var data =
        LoadedDataset.of(
            BuiltInDataset.FASHION.source(),
            Settings.DEFAULTS,
            TransformFixtures.WORKERS,
            CancellationToken.NEVER,
            ProgressListener.NONE);
    Path directory = Files.createTempDirectory("kernelscope");
    var instance = new CompletableFuture<ActionBenchmark>();
    Platform.startup(() -> instance.complete(new ActionBenchmark(data, directory)));
    sleepSeconds(6);
    instance.join().measureExports();
    instance.join().measureLessons();
    System.exit(0);
  }

  private void measureExports() {
    for (String card : List.of("Kernels", "Features", "Cost", "Classification")) {
      measureLatency(
          "the dialog for " + card,
          () ->
              findCards(stage.getScene()).stream()
                  .filter(candidate -> candidate.getName().equals(card))
                  .forEach(candidate -> ((Button) candidate.lookup(".export-card")).fire()),
          () ->
              findSceneWith("#export-save")
                  .filter(dialog -> !dialog.lookup("#export-save").isDisabled())
                  .isPresent());
      sleepSeconds(2);
      Path file = directory.resolve(card + ".pdf");
      measureLatency(
          "saving " + card, () -> FileChooserStub.saveAll(file), () -> Files.exists(file));
      sleepSeconds(1);
    }
  }

  private void measureLessons() {
    List<LessonStep> steps =
        Lesson.listBundled().stream().flatMap(lesson -> lesson.steps().stream()).toList();
    Path file = directory.resolve("all" + LessonFile.EXTENSION);
    LessonFile.write(new Lesson("All", steps), file);
    Runnable action = () -> window.open(file.toString());
    for (LessonStep step : steps) {
      measureLatency(
          step.text().title(),
          action,
          () ->
              findSceneWith(".lesson-bar")
                  .filter(scene -> isStepDisplayed(scene, step))
                  .isPresent());
      sleepSeconds(2);
      action =
          () ->
              findSceneWith(".lesson-bar")
                  .orElseThrow()
                  .getRoot()
                  .fireEvent(
                      new KeyEvent(
                          KeyEvent.KEY_PRESSED,
                          "",
                          "",
                          KeyCode.PAGE_DOWN,
                          false,
                          false,
                          false,
                          false));
    }
  }

  private static boolean isStepDisplayed(Scene scene, LessonStep step) {
    return ((Labeled) scene.lookup(".lesson-bar .heading")).getText().equals(step.text().title())
        && findCards(scene).stream()
            .map(Card::getName)
            .collect(Collectors.toSet())
            .equals(Set.copyOf(step.highlights().cards()));
  }

  private static List<Card> findCards(Scene scene) {
    return scene.getRoot().lookupAll(".view-card").stream().map(Card.class::cast).toList();
  }

  private static Optional<Scene> findSceneWith(String selector) {
    return Window.getWindows().stream()
        .map(Window::getScene)
        .filter(scene -> scene.lookup(selector) != null)
        .findFirst();
  }

  /** Until two frames after the one that has the effect, by when that one has been drawn. */
  private static void measureLatency(String name, Runnable action, BooleanSupplier effect) {
    var done = new CompletableFuture<Long>();
    long startNanos = System.nanoTime();
    Platform.runLater(() -> {
      action.run();
      new AnimationTimer() {
        private int frameCount;

        @Override
        public void handle(long now) {
          if (effect.getAsBoolean() && ++frameCount > 2) {
            stop();
            done.complete(System.nanoTime());
          }
        }
      }.start();
    });
    System.out.printf(Locale.ROOT, "%6.0f ms  %s%n", (done.join() - startNanos) / 1e6, name);
  }

  private static void sleepSeconds(int seconds) {
    LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(seconds));
  }
}
