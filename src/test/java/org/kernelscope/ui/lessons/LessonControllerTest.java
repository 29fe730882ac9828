package org.kernelscope.ui.lessons;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.teaching.BranchAnimationFigure;
import org.kernelscope.figure.tree.TreePathFigure;
import org.kernelscope.lesson.Lesson;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.lesson.LessonStep;
import org.kernelscope.lesson.StepState;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.WindowFixture;
import org.kernelscope.ui.audit.TextAudit;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;

class LessonControllerTest extends WindowFixture {
  private Stage waitForLessonWindow() {
    Callable<Optional<Stage>> findLessonWindow =
        () ->
            Window.getWindows().stream()
                .filter(candidate -> candidate.getScene().lookup(".lesson-bar") != null)
                .map(Stage.class::cast)
                .findFirst();
    waitUntil(() -> findLessonWindow.call().isPresent());
    return callOnFxThread(findLessonWindow).orElseThrow();
  }

  private static List<String> getCardNames(Stage target) {
    return target.getScene().getRoot().lookupAll(".view-card").stream()
        .map(card -> ((Card) card).getName())
        .toList();
  }

  private static String getText(Stage target, String selector) {
    Node node = target.getScene().lookup(selector);
    return node instanceof TextInputControl field ? field.getText() : ((Labeled) node).getText();
  }

  private void pressKey(Stage target, KeyCode code) {
    interact(() ->
        target
            .getScene()
            .getRoot()
            .fireEvent(
                new KeyEvent(KeyEvent.KEY_PRESSED, "", "", code, false, false, false, false)));
  }

  private Stage playLesson(Lesson lesson) {
    Path file = tempDirectory.resolve("lesson.kslesson");
    LessonFile.write(lesson, file);
    interact(() -> window.open(file.toString()));
    return waitForLessonWindow();
  }

  @Test
  void everyBundledStepFindsItsCardsAndControls() {
    List<LessonStep> steps =
        Lesson.listBundled().stream().flatMap(lesson -> lesson.steps().stream()).toList();
    Stage lessonWindow = playLesson(new Lesson("All", steps));
    for (LessonStep step : steps) {
      waitUntil(() ->
          Set.copyOf(getCardNames(lessonWindow)).equals(Set.copyOf(step.highlights().cards())));
      assertThat(callOnFxThread(() -> getText(lessonWindow, ".lesson-bar .heading")))
          .isEqualTo(step.text().title());
      waitUntil(() ->
          lessonWindow.getScene().getRoot().lookupAll(".parameter:cued").size()
              == step.highlights().controls().size());
      assertThat(callOnFxThread(() -> getText(lessonWindow, "#notice"))).isEmpty();

      pressKey(lessonWindow, KeyCode.PAGE_DOWN);
    }
  }

  @Test
  void stepSelectsItsModesAndShowMeLeavesThePreviousCostCurve() throws IOException {
    Path file =
        Files.writeString(
            tempDirectory.resolve("modes.kslesson"),
            """
            {"format": 3, "steps": [
              {"cards": ["Kernels", "Cost"], "modes": {"Cost": "Gap"}, "equation": "x_{k}",
               "settings": {"beta": "0.5", "iterations": "5"}, "show": {"beta": "2"}},
              {"cards": ["Kernels", "Cost"], "paused": true}]}
            """);
    interact(() -> window.open(file.toString()));
    Stage lessonWindow = waitForLessonWindow();
    waitUntil(() -> getText(lessonWindow, "#status").startsWith("Stopped"));
    FigureView cost =
        callOnFxThread(() -> (FigureView) lessonWindow.getScene().lookup("#cost-figure"));
    assertThat(callOnFxThread(() -> ((Plot) cost.getFigure()).y().toString())).contains("lowest");
    interact(() ->
        lessonWindow
            .getScene()
            .lookup("#beta")
            .fireEvent(
                new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.B, false, false, false, false)));
    waitUntil(() ->
        cost.getFigure() instanceof Plot plot
            && plot.series().stream()
                .map(Plot.Series::name)
                .toList()
                .equals(List.of("before: β = 0.5", "now: β = 2")));
    pressKey(lessonWindow, KeyCode.PAGE_DOWN);
    waitUntil(() ->
        cost.getFigure() instanceof Plot plot
            && plot.series().size() <= 1
            && !plot.y().toString().contains("lowest"));
  }

  @Test
  void actionKeyAppliesTheChangeAndHomeResetsItWithoutModifyingTheMainWindow() {
    enterValue("mu", "2");
    TransformRun userRun =
        waitForRun(run -> run.settings().get(TransformParameters.MU).equals(Optional.of(2.0)));
    Stage lessonWindow = playLesson(Lesson.listBundled().get(2));
    waitUntil(() ->
        "0.5".equals(getText(lessonWindow, "#beta")) && "0.3".equals(getText(lessonWindow, "#mu")));
    pressKey(lessonWindow, KeyCode.B);
    waitUntil(() -> "2".equals(getText(lessonWindow, "#beta")));
    pressKey(lessonWindow, KeyCode.HOME);
    waitUntil(() -> "0.5".equals(getText(lessonWindow, "#beta")));

    interact(() -> lookup("Leave").queryButton().fire());
    assertThat(callOnFxThread(lessonWindow::isShowing)).isFalse();
    assertThat(waitForRun()).isSameAs(userRun);
    assertThat(callOnFxThread(() -> window.getModels().workspace().listRecoveryFiles())).isEmpty();
  }

  @Test
  void actionKeyAdvancesTheBranchAnimationByOneEdge() {
    Stage lessonWindow = playLesson(Lesson.listBundled().get(4));
    waitUntil(() -> getText(lessonWindow, "#status").startsWith("Finished"));
    FigureView path =
        callOnFxThread(
            () -> (FigureView) lessonWindow.getScene().lookup(".view-card > .card-content"));
    waitUntil(() ->
        path.getFigure() instanceof TreePathFigure candidate
            && candidate.renderData().snapshot().iterationCount() == 300);
    pressKey(lessonWindow, KeyCode.B);
    pressKey(lessonWindow, KeyCode.B);
    pressKey(lessonWindow, KeyCode.B);
    waitUntil(() ->
        path.getFigure() instanceof BranchAnimationFigure animation
            && animation.appliedEdges() == 2);
  }

  @Test
  void unknownActionIsReportedAndEscapePassesAFocusedMenu() throws IOException {
    Path file =
        Files.writeString(
            tempDirectory.resolve("action.kslesson"),
            """
            {"format": 3, "steps": [{"tab": "Explain", "cards": ["Painter"], "paused": true, "action": "No such filter"}]}
            """);
    interact(() -> window.open(file.toString()));
    Stage lessonWindow = waitForLessonWindow();
    waitUntil(() -> lessonWindow.getScene().lookup("#filters") != null);
    interact(() -> {
      lessonWindow.setX(0);
      lessonWindow.setY(0);
    });
    pressKey(lessonWindow, KeyCode.F5);
    waitUntil(lessonWindow::isFullScreen);
    pressKey(lessonWindow, KeyCode.B);
    waitUntil(() -> getText(lessonWindow, "#notice").contains("an action “No such filter”"));
    interact(() -> {
      Node menu = lessonWindow.getScene().lookup("#filters");
      menu.requestFocus();
      menu.fireEvent(
          new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ESCAPE, false, false, false, false));
    });
    waitUntil(() -> !lessonWindow.isFullScreen());
  }

  @Test
  void unknownCardNameIsReported() throws IOException {
    Path file =
        Files.writeString(
            tempDirectory.resolve("typed.kslesson"), "{\"steps\": [{\"cards\": [\"Kost\"]}]}");
    interact(() -> window.open(file.toString()));
    waitForText("asks for a card “Kost”");
  }

  @Test
  void presentationModeEnlargesTheFontAndPagesThroughTheCards() {
    waitForRun();
    // The headless screen fails on a frame that arrives while its window moves and grows.
    interact(() -> {
      stage.setX(0);
      stage.setY(0);
    });
    double defaultFontSize =
        callOnFxThread(() -> lookup("#play").queryLabeled().getFont().getSize());
    pressKey(stage, KeyCode.F5);
    waitUntil(() -> getCardNames(stage).equals(List.of("Kernels", "Features")));
    waitUntil(() -> lookup("#play").queryLabeled().getFont().getSize() > defaultFontSize);
    pressKey(stage, KeyCode.PAGE_DOWN);
    waitUntil(() -> getCardNames(stage).contains("Cost"));
    pressKey(stage, KeyCode.ESCAPE);
    waitUntil(() -> getCardNames(stage).size() > 2 && !stage.isFullScreen());
  }

  @Test
  void windowStatesAreSavedAsStepsAndTheirTextIsEditable() {
    Path file = tempDirectory.resolve("mine.kslesson");
    enterValue("beta", "1.5");
    TransformRun run =
        waitForRun(current -> current.settings().get(TransformParameters.BETA) == 1.5);
    interact(() -> new LessonAuthoring(window.getLessonController()).saveStep(file, true));
    saveStepAs("First");
    interact(() -> new LessonAuthoring(window.getLessonController()).saveStep(file, false));
    saveStepAs("Second");
    StepState saved = LessonFile.read(file).steps().getLast().state();
    assertThat(saved.initialKernels()).contains(run.bank());
    assertThat(saved.settings().get(TransformParameters.BETA)).isEqualTo(1.5);

    interact(() -> window.getLessonController().open(file, 0));
    Stage lessonWindow = waitForLessonWindow();
    waitUntil(() -> "1.5".equals(getText(lessonWindow, "#beta")));
    interact(() -> {
      var field = (TextField) lessonWindow.getScene().lookup("#beta");
      field.setText("2");
      field.fireEvent(new ActionEvent());
      lookup("Edit…").queryButton().fire();
    });
    assertThat(
            callOnFxThread(() -> TextAudit.findFaults(lookup(".step-editor").query().getScene())))
        .isEmpty();
    interact(() -> {
      lookup("#step-position").queryAs(Spinner.class).increment();
      lookup("#step-record").queryAs(ButtonBase.class).fire();
      lookup("#step-notes").queryTextInputControl().setText("Ask first.");
    });
    saveStepAs("Renamed");
    List<LessonStep> steps = LessonFile.read(file).steps();
    assertThat(steps).extracting(step -> step.text().title()).containsExactly("Second", "Renamed");
    assertThat(steps.getLast().text().notes()).isEqualTo("Ask first.");
    assertThat(
            steps
                .getLast()
                .suggestedChange()
                .orElseThrow()
                .settings()
                .get(TransformParameters.BETA))
        .isEqualTo(2);
  }

  private void saveStepAs(String title) {
    interact(() -> {
      lookup("#step-step").queryTextInputControl().setText(title);
      lookup("Save").queryButton().fire();
    });
    waitUntil(() -> lookup(".step-editor").tryQuery().isEmpty());
  }

  @Test
  void shortcutsDialogListsMenuAndPresentationKeys() {
    pressKey(stage, KeyCode.F1);
    waitForText("Back to the step’s start");
    assertThat(callOnFxThread(() -> isTextVisible("Dark Theme"))).isTrue();
    assertThat(callOnFxThread(() -> TextAudit.findFaults(lookup(".shortcuts").query().getScene())))
        .isEmpty();
    interact(() -> lookup(".shortcuts").query().getScene().getWindow().hide());
  }

  @Test
  void parameterTooltipCitesItsEquation() {
    assertThat(
            callOnFxThread(() -> lookup("#lambda").queryTextInputControl().getTooltip().getText()))
        .contains("paper’s units", "eq. 11");
  }
}
