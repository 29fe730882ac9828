package org.kernelscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.control.ComboBox;
import org.junit.jupiter.api.Test;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.TransformParameters;

class SweepViewTest extends WindowFixture {
  @Test
  void sweepCompletesAndAClickedCellIsLoadedAndTestedOnce() {
    interact(() -> window.open("sample:signals"));
    waitForRun(run -> run.training().preparedImages().images().isOneDimensional());
    clickOn("Sweep");
    waitForText("Ready: 48 cells");
    ComboBox<?> yParameter = lookup("#up-parameter").query();
    interact(() -> yParameter.getSelectionModel().select(3));
    waitForText("repeats itself");
    interact(() -> yParameter.getSelectionModel().select(0));

    enterValue("across-values", "0.2, 0.9");
    var model = window.getModels().sweeps();
    assertThat(
            callOnFxThread(() ->
                model.getExecutor().busyProperty().get()
                    || !model.sweepsProperty().getValue().isEmpty()))
        .isFalse();
    clickOn("Start sweep");
    waitUntil(() ->
        window.getModels().sweeps().sweepsProperty().getValue().stream()
            .anyMatch(SweepResult::isComplete));
    clickHitRegion("#sweep-sheet", 1);

    TransformRun loaded = waitForRun(run -> run.settings().get(TransformParameters.BETA) == 0.9);
    SweepResult sweep =
        callOnFxThread(window.getModels().sweeps().sweepsProperty()::getValue).getFirst();
    assertThat(loaded.bank().toStack().copyImage(0))
        .containsExactly(sweep.cells().get(1).learnedImages().orElseThrow().copyImage(0));
    clickOn("Score test images");
    waitForText("On the test images, β 0.9 scored");
    assertThat(callOnFxThread(() -> isTextVisible("Score test images"))).isFalse();
  }
}
