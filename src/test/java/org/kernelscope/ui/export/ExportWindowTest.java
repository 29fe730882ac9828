package org.kernelscope.ui.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextArea;
import javafx.scene.image.ImageView;
import javafx.scene.input.Clipboard;
import javafx.stage.Screen;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.kernelscope.api.figures.FigureService;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.figure.export.FigureFixtures;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.WindowFixture;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.services.Theme;

class ExportWindowTest extends WindowFixture {
  @Test
  void savedFigureIsRedrawnByteIdentically() throws IOException {
    waitForRunCount(1);
    waitUntil(() ->
        window
            .getModels()
            .kernels()
            .featuresProperty()
            .getValue()
            .filter(maps ->
                maps.run()
                    .equals(window.getModels().kernels().getRun().getSnapshot().orElseThrow()))
            .isPresent());
    openExportDialog("Features");
    enterValue("width", "3.5in");
    enterValue("title", "Features at β = 0.5");
    Path exported = saveFigure("features.pdf");
    assertThat(FigureFixtures.extractPdfText(Files.readAllBytes(exported)))
        .contains("Features at β = 0.5", "input");
    assertThat(
            callOnFxThread(
                () -> window.getModels().kernelRuns().historyProperty().getValue().runs()))
        .allMatch(RunEntry::pinned);

    assertRedrawnIdentically(exported);
  }

  @Test
  void savedScoreAndTreeFiguresAreRedrawn() {
    waitUntil(
        () -> window.getModels().classify().validation().scoresProperty().getValue().isPresent());
    openExportDialog("Classification");
    assertRedrawnIdentically(saveFigure("scores.pdf"));

    clickOn("Trees");
    waitUntil(() ->
        window.getModels().trees().getRun().stateProperty().getValue()
                == SolverRunner.RunState.FINISHED
            && window
                .getModels()
                .treeRuns()
                .historyProperty()
                .getValue()
                .findCurrentRun()
                .isPresent()
            && window
                .getModels()
                .trees()
                .renderDataProperty()
                .getValue()
                .map(TreeRenderData::snapshot)
                .equals(
                    window
                        .getModels()
                        .trees()
                        .getRun()
                        .getSnapshot()
                        .map(TreeRunResult::snapshot)));
    openExportDialog("Tree");
    assertRedrawnIdentically(saveFigure("tree.pdf"));
  }

  @Test
  void exportIsIndependentOfThemeWindowSizeAndSelection() {
    waitForRunCount(1);
    openExportDialog("Kernels");
    Path first = saveFigure("first.pdf");
    clickHitRegion("#kernels-figure", new KernelIndex(2));
    interact(() -> {
      Theme.DARK.apply();
      stage.setHeight(640);
    });
    openExportDialog("Kernels");
    assertThat(saveFigure("second.pdf")).hasSameBinaryContentAs(first);
  }

  @Test
  void previewHasPhysicalSizeAndShowsOnlyUsedOptions() {
    waitForRunCount(1);
    openExportDialog("Cost");
    enterValue("width", "4 in");
    ImageView preview = lookup("#export-preview").query();
    waitUntil(() -> Math.abs(preview.getFitWidth() - 4 * Screen.getPrimary().getDpi()) < 1);
    assertThat(List.of("x-label", "colour-bar", "dpi"))
        .map(this::isOptionVisible)
        .containsExactly(true, false, false);
    enterValue("width", "85");
    waitForText("with its unit");

    pressButton("CSV");
    waitUntil(() ->
        lookup("#export-text")
            .<TextArea>tryQuery()
            .filter(text -> text.getText().startsWith("series,iteration"))
            .isPresent());
    pressButton("Copy");
    waitUntil(
        () -> String.valueOf(Clipboard.getSystemClipboard().getString()).contains("% sample,0,"));
    pressButton("PNG");
    pressButton("Copy");
    waitUntil(() -> Clipboard.getSystemClipboard().hasImage());
    assertThat(callOnFxThread(() -> Clipboard.getSystemClipboard().getImage().getWidth()))
        .isEqualTo(1200);
    pressButton("Close");
  }

  @Test
  void selectingAnotherRunAddsPanel() throws IOException {
    waitForRunCount(1);
    enterValue("beta", "0.8");
    waitForRun(run -> run.settings().get(TransformParameters.BETA) == 0.8);
    waitForRunCount(2);
    openExportDialog("Kernels");
    interact(() ->
        lookup("#export-runs .check-box")
            .queryAllAs(CheckBox.class)
            .forEach(box -> box.setSelected(true)));
    waitUntil(() -> isOptionVisible("columns"));
    assertThat(FigureFixtures.extractPdfText(Files.readAllBytes(saveFigure("both.pdf"))))
        .contains("(a)", "(b)", "β = 0.5", "β = 0.8");
  }

  @Test
  void composedFigureIsRedrawnByteIdentically() throws IOException {
    waitForRunCount(1);
    openExportDialog("Kernels");
    interact(() ->
        lookup("#export-add-view").<MenuButton>query().getItems().stream()
            .flatMap(group -> ((Menu) group).getItems().stream())
            .filter(item -> "Cost".equals(item.getText()))
            .findFirst()
            .orElseThrow()
            .fire());
    waitUntil(() -> isOptionVisible("x-limits"));
    enterValue("x-limits", "0..10");
    enterValue("span", "2");
    pressButton("Up");
    Path exported = saveFigure("composite.pdf");
    assertThat(FigureFixtures.extractPdfText(Files.readAllBytes(exported)))
        .contains("(a) Cost", "(b) Kernels");
    assertRedrawnIdentically(exported);
  }

  @Test
  void screenshotAtTripleScaleHasSharpCells() {
    waitForRunCount(1);
    DrawableView kernels = lookup("#kernels-figure .picture").query();
    waitUntil(() -> !kernels.getHitRegions().isEmpty());
    var screenshot = callOnFxThread(() -> Screenshot.of(stage.getScene(), 3)).image();
    assertThat(screenshot.getWidth()).isEqualTo(3 * (int) stage.getScene().getWidth());
    var tile = callOnFxThread(() -> kernels.getHitRegions().getFirst().box());
    var corner = callOnFxThread(() -> kernels.localToScene(tile.x(), tile.y()));
    int width = (int) (3 * tile.width());
    int[] line =
        screenshot.getRGB(
            (int) (3 * corner.getX()), (int) (3 * corner.getY()) + 4, width, 1, null, 0, width);
    assertThat(IntStream.of(line).distinct().count()).isBetween(2L, 5L);
  }

  private void assertRedrawnIdentically(Path exported) {
    Path file = tempDirectory.resolve("work.kscope");
    saveWorkspace(file);
    var service =
        FigureService.open(
            file,
            Optional.empty(),
            ExecutionContext.SEQUENTIAL,
            Assertions::fail,
            ProgressListener.NONE);
    SavedFigure saved = service.listFigures().getLast();
    Path redrawn = tempDirectory.resolve("again").resolve(saved.getFileName());
    service.export(saved, redrawn);
    assertThat(redrawn)
        .hasFileName(exported.getFileName().toString())
        .hasSameBinaryContentAs(exported);
  }

  private void waitForRunCount(int count) {
    int iterations = waitForRun().snapshot().iterationCount();
    waitUntil(() -> {
      var runs = window.getModels().kernelRuns().historyProperty().getValue().runs();
      return runs.size() == count && runs.getLast().result().getIterationCount() == iterations;
    });
  }

  private void openExportDialog(String name) {
    Node card =
        lookup((Node node) -> node instanceof Card candidate && candidate.getName().equals(name))
            .query();
    interact(((Button) card.lookup(".export-card"))::fire);
    waitUntil(() -> isOptionVisible("width"));
  }

  private boolean isOptionVisible(String option) {
    return findDialog().lookup("#" + option).getParent().getParent().isVisible();
  }

  private DialogPane findDialog() {
    return lookup(".export").query();
  }

  private void pressButton(String text) {
    ButtonBase button =
        from(findDialog())
            .lookup((Node node) -> node instanceof ButtonBase b && text.equals(b.getText()))
            .query();
    waitUntil(() -> !button.isDisabled());
    interact(button::fire);
  }

  private Path saveFigure(String name) {
    Path file = tempDirectory.resolve(name);
    interact(() -> ((ExportSession) findDialog().getUserData()).save(file));
    waitForText("Wrote " + file);
    return file;
  }
}
