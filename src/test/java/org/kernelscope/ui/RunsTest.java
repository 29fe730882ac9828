package org.kernelscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.kernelscope.cli.CliApplication;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.numeric.ImageStackFixtures;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.format.Workspace;

class RunsTest extends WindowFixture {
  @Test
  void eachFinishedRunIsRecordedAndRestoredByClickOrUndo() {
    KernelBank first = waitForRecordedRun(1);
    enterValue("mu", "2");
    KernelBank second = waitForRecordedRun(2);
    assertThat(getHistory().runs())
        .map(RunEntry::formatTitle)
        .containsExactly("#1 Fashion sample", "#2 μ 2");

    clickOn(lookup(".run").nth(0).queryParent());
    assertThat(waitForRun(run -> run.bank().equals(first)).settings().get(TransformParameters.MU))
        .isEmpty();
    push(KeyCode.SHORTCUT, KeyCode.Z);
    waitForRun(run -> run.bank().equals(second));

    push(KeyCode.DELETE);
    waitForRun(run -> run.bank().equals(first));
    assertThat(getHistory().runs()).hasSize(1);
    push(KeyCode.SHORTCUT, KeyCode.Z);
    waitForRun(run -> run.bank().equals(second));

    clickOn("Compare");
    waitForText("The objectives differ");
  }

  @Test
  void iterationSliderShowsAnEarlierIterationWithoutChangingTheRun() {
    waitForRecordedRun(1);
    TransformRun complete = waitForRun();
    Slider slider = lookup("#scrubber").query();

    interact(() -> slider.setValue(3));

    TransformRun early = waitForRun(run -> run.snapshot().iterationCount() == 3);
    assertThat(early.snapshot().cost())
        .contains(complete.snapshot().history().entries().get(3).cost());
    waitUntil(() ->
        window
            .getModels()
            .kernels()
            .featuresProperty()
            .getValue()
            .orElseThrow()
            .run()
            .equals(early));
    assertThat(getHistory().findCurrentRun().orElseThrow().result().snapshot())
        .isEqualTo(complete.snapshot());
  }

  @Test
  void renameActsOnTheRightClickedRunOfASelection() {
    waitForRecordedRun(1);
    enterValue("mu", "2");
    waitForRecordedRun(2);
    press(KeyCode.SHORTCUT).clickOn(lookup(".run").nth(0).queryParent()).release(KeyCode.SHORTCUT);

    Node second = lookup(".run").nth(1).queryParent();
    interact(() ->
        second.fireEvent(
            new ContextMenuEvent(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                0,
                0,
                second.localToScreen(0, 0).getX(),
                second.localToScreen(0, 0).getY(),
                false,
                null)));
    clickOn("Rename…");
    waitUntil(() -> lookup(".text-input-dialog").tryQuery().isPresent());
    DialogPane dialog = lookup(".text-input-dialog").query();
    interact(() -> {
      ((TextField) dialog.lookup(".text-field")).setText("second");
      ((Button) dialog.lookupButton(ButtonType.OK)).fire();
    });

    waitUntil(() ->
        window.getModels().kernelRuns().historyProperty().getValue().runs().stream()
            .anyMatch(run -> "second".equals(run.name())));
    assertThat(getHistory().runs()).map(RunEntry::name).containsExactly("Fashion sample", "second");
  }

  @Test
  void iterationSliderIsDisabledWithoutTheDataset() {
    waitForRecordedRun(1);
    TransformRun complete = waitForRun();
    Slider slider = lookup("#scrubber").query();
    var kernels = window.getModels().kernels();

    interact(() -> kernels.displayWithoutDataset(complete.stack()));
    waitUntil(slider::isDisabled);
    interact(() -> slider.setValue(3));

    assertThat(callOnFxThread(kernels.displayedSnapshotProperty()::getValue))
        .contains(complete.snapshot());
  }

  @Test
  void theCopiedCommandGivesTheSameKernels() {
    waitForRecordedRun(1);
    enterValue("beta", "0.8");
    KernelBank warmStarted = waitForRecordedRun(2);

    clickOn("#run-actions").clickOn("Copy as Command");
    String command = callOnFxThread(() -> Clipboard.getSystemClipboard().getString());
    var nullWriter = new PrintWriter(Writer.nullWriter());
    int status =
        new CliApplication(nullWriter, nullWriter, false)
            .run(
                _ -> {},
                (command.substring("kernelscope ".length()) + " --out " + tempDirectory)
                    .split(" ", -1));

    assertThat(status).as(command).isZero();
    assertThat(NpyArray.read(tempDirectory.resolve("kernels.npy")).values())
        .containsExactly(warmStarted.toArray());
  }

  @Test
  void autosaveRecoveryIsOfferedAtTheNextLaunchEvenIfAFileIsOpened() throws TimeoutException {
    waitForRecordedRun(1);
    enterValue("lambda", "4");
    KernelBank tuned = waitForRecordedRun(2);
    waitUntil(() -> tempDirectory.resolve("user/autosave").toFile().exists());

    interact(stage::close);
    openWindow();
    Path other = tempDirectory.resolve("other.kscope");
    WorkspaceFile.write(Workspace.EMPTY, other);
    interact(() -> window.open(other.toString()));
    waitUntil(() -> window.getModels().workspace().fileProperty().getValue().isPresent());
    clickOn("Restore");

    assertThat(
            waitForRun(run -> run.bank().equals(tuned)).settings().get(TransformParameters.LAMBDA))
        .isEqualTo(4);
    assertThat(getHistory().runs()).hasSize(2);
  }

  @Test
  void savedResultsAreDisplayedWhenTheDatasetIsModifiedOrMissing()
      throws IOException, TimeoutException {
    waitForRecordedRun(1);
    Path data = tempDirectory.resolve("noise.npy");
    Path saved = tempDirectory.resolve("w.kscope");
    ArrayWriter.write(data, "", ImageStackFixtures.createSmoothNoise(30, 14));
    interact(() -> window.open(data.toString()));
    KernelBank learned = waitForRecordedRun(2);
    saveWorkspace(saved);
    interact(stage::close);
    openWindow();

    ArrayWriter.write(data, "", ImageStackFixtures.createSmoothNoise(31, 14));
    interact(() -> window.open(saved.toString()));
    waitForText("has changed since this run was made");
    Files.delete(data);
    interact(() -> window.open(saved.toString()));
    waitForText("is no longer at");
    assertThat(
            callOnFxThread(window.getModels().kernels().displayedSnapshotProperty()::getValue)
                .orElseThrow()
                .bank())
        .isEqualTo(learned);

    ArrayWriter.write(data, "", ImageStackFixtures.createSmoothNoise(30, 14));
    interact(() -> window.open(saved.toString()));
    assertThat(waitForRun(run -> run.bank().equals(learned)).training().dataset().name())
        .isEqualTo("noise.npy");
    assertThat(
            List.of(
                getHistory().runs().size(),
                callOnFxThread(window.getModels().workspace().unsavedProperty()::getValue)))
        .containsExactly(2, false);
  }

  private RunHistory<TransformRunResult> getHistory() {
    return callOnFxThread(window.getModels().kernelRuns().historyProperty()::getValue);
  }

  /** Waits until run {@code runId} has converged and is in the history. */
  private KernelBank waitForRecordedRun(int runId) {
    var runs = window.getModels().kernelRuns().historyProperty();
    return waitForRun(current ->
            runs.getValue()
                .findRun(runId)
                .filter(run -> run.result().snapshot().equals(current.snapshot()))
                .isPresent())
        .bank();
  }
}
