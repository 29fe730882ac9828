package org.kernelscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import javafx.application.Application;
import javafx.scene.Node;
import javafx.scene.chart.LineChart;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.model.kernels.KernelFixtures;
import org.kernelscope.numeric.KernelLayout;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSolverType;
import org.kernelscope.transform.solve.TransformLearner;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.classify.BankImporter;
import org.kernelscope.ui.kernels.BankActions;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.trees.TargetFileChooser;

class KernelsViewTest extends WindowFixture {
  @Test
  void dragWithoutPressDoesNotChangeTheSlider() {
    waitForRun();
    var drag =
        new MouseEvent(
            MouseEvent.MOUSE_DRAGGED,
            0,
            0,
            0,
            0,
            MouseButton.PRIMARY,
            1,
            false,
            false,
            false,
            false,
            true,
            false,
            false,
            false,
            false,
            false,
            null);
    interact(() -> lookup("#lambda-slider .thumb").query().fireEvent(drag));
    assertThat(waitForRun().settings().get(TransformParameters.LAMBDA)).isEqualTo(1);

    // A press on another part of the slider, with no release event, does not count as a press on
    // the thumb.
    interact(() -> {
      Node slider = lookup("#lambda-slider").query();
      slider.fireEvent(drag.copyFor(slider, slider, MouseEvent.MOUSE_PRESSED));
      slider.lookup(".thumb").fireEvent(drag);
    });
    assertThat(waitForRun().settings().get(TransformParameters.LAMBDA)).isEqualTo(1);
  }

  @Test
  void learningStartsOnTheTrainingSetAndPlotsEveryObjectiveTerm() {
    TransformRun run = waitForRun();

    assertThat(run.training().preparedImages().images().count()).isEqualTo(700);
    waitForText("Converged after " + run.snapshot().iterationCount());
    LineChart<Number, Number> chart = lookup(".chart").query();
    assertThat(callOnFxThread(() -> chart.getData().getLast().getData().getLast().getYValue()))
        .isEqualTo(run.snapshot().cost().orElseThrow().total());
    clickOn("Terms");
    waitUntil(() -> chart.getData().size() == 6);
  }

  @Test
  void dragWarmStartsARunThatIsReproducibleFromItsInitialBank() {
    TransformRun first = waitForRun();

    drag("#lambda-slider .thumb").moveBy(20, 0).dropBy(20, 0);
    double lambda =
        callOnFxThread(() ->
            window.getModels().kernels().getSettingsModel().get().get(TransformParameters.LAMBDA));
    TransformRun warmStarted =
        waitForRun(run -> run.settings().get(TransformParameters.LAMBDA) == lambda);

    assertThat(lambda).isGreaterThan(2);
    assertThat(warmStarted.snapshot().initialBank()).isNotEqualTo(first.snapshot().initialBank());
    var learner =
        new TransformLearner(
            first.training().preparedImages(),
            warmStarted.settings(),
            TransformFixtures.WORKERS,
            warmStarted.snapshot().initialBank());
    assertThat(learner.runToCompletion(CancellationToken.NEVER).bank())
        .isEqualTo(warmStarted.bank());

    push(KeyCode.SHORTCUT, KeyCode.Z);
    clickOn("Restart");
    assertThat(
            waitForRun(run -> run.snapshot().initialBank().equals(first.snapshot().initialBank()))
                .bank())
        .isEqualTo(first.bank());
  }

  @Test
  void stepExecutesOneIterationAndRunResumes() {
    TransformRun complete = waitForRun();

    clickOn("Step");
    waitForText("Paused · Iteration 0");
    clickOn("Step");
    waitForText("Paused · Iteration 1");
    clickOn("#play");

    assertThat(waitForRun().bank()).isEqualTo(complete.bank());
  }

  @Test
  void invalidValuesShowAnErrorAndKeepTheLastValidKernels() {
    TransformRun valid = waitForRun();

    enterValue("beta", "lots");
    waitForText("Sparsity β cannot be “lots”");
    enterValue("size", "40");
    waitForText("A 40 × 40 kernel is larger than the 28 × 28 images");
    assertThat(
            callOnFxThread(window.getModels().kernels().getRun()::getSnapshot).orElseThrow().bank())
        .isEqualTo(valid.bank());

    enterValue("size", "3x5");
    enterValue("beta", "1,5e3");
    waitForText("Every feature is zero, because no response reaches β = 1500");
    assertThat(callOnFxThread(() -> isTextVisible("cannot be") || isTextVisible("larger than")))
        .isFalse();
  }

  @Test
  void aFiniteStepSelectsTheProximalSolverAndThePaperPresetStopsAtTen() {
    enterValue("gamma", "2");
    waitUntil(() ->
        window.getModels().kernels().getSettingsModel().get().get(TransformParameters.SOLVER)
            == TransformSolverType.PROXIMAL);
    clickOn("#presets").clickOn("Paper");

    waitForText("Stopped at the limit of 10 iterations");
    assertThat(waitForRun().bank().shape().count()).isEqualTo(5);
  }

  @Test
  void formulaHasOnlyTheTermsInUse() {
    Node overlap = lookup("+ λη Ω(T)").query();
    Node locality = lookup("+ μκ ‖rT‖²").query();
    waitUntil(() -> overlap.isVisible() && locality.isVisible());

    clickOn("#presets").clickOn("Paper objective");
    waitUntil(() -> !overlap.isVisible() && !locality.isVisible());

    clickOn("#eta-slider");
    waitUntil(() -> overlap.isVisible() && !locality.isVisible());
  }

  @Test
  void imageClassAndKernelSelectionsUpdateTheView() {
    clickHitRegion("#thumbnails", 5);
    waitForText("image 6");
    push(KeyCode.RIGHT);
    waitForText("image 7");

    ComboBox<String> filter = lookup("#class-filter").query();
    interact(() -> filter.getSelectionModel().select(4));
    var labels = waitForRun().training().dataset().labels().orElseThrow();
    DrawableView thumbnails = lookup("#thumbnails .picture").query();
    waitUntil(() ->
        thumbnails.getHitRegions().stream()
            .allMatch(spot -> labels.of((Integer) spot.target()) == 3));
    waitUntil(() ->
        labels.of(window.getModels().kernels().featuresProperty().getValue().orElseThrow().image())
            == 3);

    clickHitRegion("#features-figure", new KernelIndex(7));
    assertThat(callOnFxThread(window.getModels().kernels().selectedKernelProperty()::get))
        .isEqualTo(new KernelIndex(7));
  }

  @Test
  void signalsUseTheirDefaultKernelSizeAndAFailedLoadChangesNothing() throws IOException {
    clickOn((Node node) -> node instanceof ToggleButton size && "7".equals(size.getText()));
    clickOn("#datasets").clickOn("Synthetic signals");
    TransformRun signals =
        waitForRun(run -> run.training().preparedImages().images().isOneDimensional());
    assertThat(signals.bank().shape().size().width()).isEqualTo(31);

    Path broken = Files.writeString(tempDirectory.resolve("broken.npy"), "");
    interact(() -> window.open(broken.toString()));
    waitForText("broken.npy");
    assertThat(waitForRun().bank()).isEqualTo(signals.bank());
  }

  @Test
  void savedKernelsInitializeALaterRun() {
    enterValue("kernels", "3");
    TransformRun saved = waitForRun(run -> run.bank().shape().count() == 3);
    var actions = new BankActions(window.getModels().services(), window.getModels().kernels());
    interact(() -> actions.saveKernels(tempDirectory.resolve("bank.npy")));
    waitForText("Wrote ");
    enterValue("kernels", "5");

    var importer = new BankImporter(window.getModels().services(), window.getModels().classify());
    interact(() -> importer.openFile(tempDirectory.resolve("bank.npy")));
    waitForText("3 kernels of");
    clickOn("#import-start");

    assertThat(
            waitForRun(run -> run.snapshot().initialBank().equals(saved.bank()))
                .bank()
                .shape()
                .count())
        .isEqualTo(3);
  }

  @Test
  void previewedLayoutBecomesTheTreesTarget() {
    SettingsModel treeSettings = window.getModels().trees().getSettingsModel();
    var chooser = new TargetFileChooser(window.getModels().services(), treeSettings);
    interact(() -> chooser.openKernelFile(KernelFixtures.getPath("pytorch1d.npy")));
    waitForText("does not state its layout");
    assertThat(lookup("#import-target").queryButton().isDisabled()).isTrue();

    clickOn("#layout-pytorch");
    clickOn("#import-target");

    assertThat(treeSettings.get().get(TreeParameters.TARGET)).endsWith("pytorch1d.npy");
    assertThat(treeSettings.get().get(KernelLayout.PARAMETER)).contains(KernelLayout.PYTORCH);
  }

  @Test
  void cardExpandsAndTheThemePersists() throws TimeoutException {
    clickOn(".view-card .expand");
    waitUntil(() -> lookup(".view-card").queryAll().size() == 1);
    push(KeyCode.ESCAPE);
    waitUntil(() -> lookup(".view-card").queryAll().size() > 1);

    push(KeyCode.SHORTCUT, KeyCode.D);
    interact(stage::close);
    interact(() -> Application.setUserAgentStylesheet(null));
    openWindow();

    assertThat(callOnFxThread(Application::getUserAgentStylesheet)).contains("dark");
  }
}
