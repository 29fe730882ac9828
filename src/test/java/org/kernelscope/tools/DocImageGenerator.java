package org.kernelscope.tools;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.stage.Stage;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.cli.CliApplication;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.MainWindow;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.export.Screenshot;
import org.kernelscope.ui.services.Theme;
import org.testfx.util.WaitForAsyncUtils;

/**
 * Renders the manual's gallery and the README's screenshot into docs/images, without a display:
 *
 * <pre>mvn test-compile exec:exec@tool -Dargs=org.kernelscope.tools.DocImageGenerator</pre>
 */
public final class DocImageGenerator {
  private static final Path IMAGE_DIRECTORY = Path.of("docs", "images");
  private static final Path WORK_DIRECTORY = Path.of("target", "gallery");
  private static final int TIMEOUT_SECONDS = 120;

  private DocImageGenerator() {}

  static void main() throws IOException, TimeoutException {
    runCommand("learn sample:fashion --size 7", WORK_DIRECTORY.resolve("kernels"));
    drawFigure("kernels", "kernels.png", "");
    drawFigure("kernels", "spectra.png", "--view spectra");
    drawFigure("kernels", "grey.png", "--colour-map grey --scale each --no-captions");
    drawFigure("kernels", "features.png", "--view features --image 5");
    drawFigure("kernels", "terms.png", "--view terms");
    drawFigure("kernels", "sizes.png", "--view sizes");
    drawFigure("kernels", "learning.gif", "--iteration 16");
    drawFigure("kernels", "composite.png", "--view kernels,cost,confusion");
    drawFigure("kernels", "gamma.png", "--vary gamma=0.1,1,10,inf --iteration 60");
    drawFigure(
        "kernels",
        "solvers.png",
        "--vary solver=proximal,accelerated,minibatch --against time --gap");
    runCommand(
        "classify sample:fashion --split 2-per-class,4-per-class,8-per-class,16-per-class,32-per-class --classifier svm",
        WORK_DIRECTORY.resolve("scores"));
    drawFigure("scores", "growth.png", "--view growth");
    runCommand("classify sample:fashion", WORK_DIRECTORY.resolve("table"));
    drawFigure("table", "accuracy.png", "--view accuracy --headers Method;1-NN");
    runCommand(
        "sweep sample:fashion --vary beta=0.03..3:5 --vary mu=0.1,0.3,1,3",
        WORK_DIRECTORY.resolve("sweep"));
    drawFigure("sweep", "sweep.png", "--view sweep");
    runCommand("tree", WORK_DIRECTORY.resolve("tree"));
    for (String view : List.of("tree", "branch", "reconstruction")) {
      drawFigure("tree", view + ".png", "--view " + view);
    }
    captureWindow();
  }

  private static void drawFigure(String workspace, String file, String options) {
    runCommand(
        "figure --dpi 220 " + options,
        IMAGE_DIRECTORY.resolve(file),
        WORK_DIRECTORY.resolve(workspace));
  }

  private static void runCommand(String command, Path outputPath, Path... operands) {
    String[] arguments =
        Stream.of(
                Stream.of(command.strip().split(" ")),
                Stream.of("--force", "--out", outputPath),
                Stream.of(operands))
            .flatMap(tokens -> tokens.map(Object::toString))
            .toArray(String[]::new);
    var output = new StringWriter();
    var writer = new PrintWriter(output);
    if (new CliApplication(writer, writer, false).run(_ -> {}, arguments) != 0) {
      throw new IllegalStateException(command + ": " + output);
    }
  }

  private static void captureWindow() throws IOException, TimeoutException {
    System.setProperty("glass.platform", "Headless");
    System.setProperty("prism.order", "sw");
    System.setProperty("prism.subpixeltext", "on");
    Path userDataDirectory = Files.createTempDirectory(WORK_DIRECTORY, "user");
    Platform.startup(() -> {});
    try (WorkerPool workers = WorkerPool.forAllProcessors()) {
      var fashion =
          LoadedDataset.of(
              BuiltInDataset.FASHION.source(),
              Settings.DEFAULTS,
              workers,
              CancellationToken.NEVER,
              ProgressListener.NONE);
      Stage stage = callOnFxThread(Stage::new);
      MainWindow window =
          callOnFxThread(() -> new MainWindow(stage, workers, userDataDirectory, fashion));
      WaitForAsyncUtils.waitForAsyncFx(TimeUnit.SECONDS.toMillis(TIMEOUT_SECONDS), window::show);
      waitForScore(window, 1);
      Platform.runLater(() ->
          window
              .getModels()
              .kernels()
              .getSettingsModel()
              .set(TransformParameters.SIZE, Optional.of(Size2D.square(7))));
      waitForScore(window, 2);
      callOnFxThread(() -> Screenshot.of(createLargeScene(stage), 1))
          .save(IMAGE_DIRECTORY.resolve("window.png"), FigureMetadata.EMPTY);
      WaitForAsyncUtils.waitForAsyncFx(TimeUnit.SECONDS.toMillis(TIMEOUT_SECONDS), stage::close);
    } finally {
      Platform.exit();
    }
  }

  /** The window's content in a scene of its own, since the headless screen is too small for it. */
  private static Scene createLargeScene(Stage stage) {
    Parent root = stage.getScene().getRoot();
    stage.getScene().setRoot(new Group());
    var scene = new Scene(root, 1440, 900);
    Theme.applyStylesheets(scene);
    // Text is measured in the first pass, and charts follow their new sizes in the second.
    scene.snapshot(null);
    scene.snapshot(null);
    return scene;
  }

  private static void waitForScore(MainWindow window, int runCount) throws TimeoutException {
    var validation = window.getModels().classify().validation();
    Callable<Boolean> scored =
        () ->
            window.getModels().kernelRuns().historyProperty().getValue().runs().stream()
                        .filter(run -> run.result().validation().isPresent())
                        .count()
                    == runCount
                && !validation.staleProperty().getValue()
                && validation
                    .scoresProperty()
                    .getValue()
                    .filter(current -> current.baselines().size() == FeatureType.BASELINES.size())
                    .isPresent();
    WaitForAsyncUtils.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS, () -> callOnFxThread(scored));
  }

  private static <T> T callOnFxThread(Callable<T> task) {
    return WaitForAsyncUtils.waitForAsyncFx(TimeUnit.SECONDS.toMillis(TIMEOUT_SECONDS), task);
  }
}
