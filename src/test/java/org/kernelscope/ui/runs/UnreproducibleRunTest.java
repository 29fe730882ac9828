package org.kernelscope.ui.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import javafx.scene.control.Slider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.ui.WindowFixture;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.WorkspaceFixtures;
import org.kernelscope.workspace.runs.TransformRunsSection;

/** The stored costs belong to another value of μ, as if another solver had made the run. */
class UnreproducibleRunTest extends WindowFixture {
  private KernelBank storedBank;

  @BeforeEach
  void openWorkspace() throws IOException {
    Path file = WorkspaceFixtures.copyFixture("format-1-learn.kscope", tempDirectory);
    WorkspaceFixtures.editIndex(
        file,
        "/kernels/runs/0/result/settings",
        settings -> settings.put("mu", "5").put("iterations", "8"));
    storedBank =
        WorkspaceFile.read(file)
            .get(TransformRunsSection.SECTION)
            .runs()
            .getFirst()
            .result()
            .snapshot()
            .bank();
    interact(() -> window.open(file.toString()));
    waitForRun(run -> run.bank().equals(storedBank));
  }

  @Test
  void iterationSliderReportsMismatchAndKeepsStoredResult() {
    Slider slider = lookup("#scrubber").query();
    waitUntil(() -> slider.getValue() == 5);
    interact(() -> slider.setValue(2));
    waitForText("cannot be reproduced");
    assertThat(callOnFxThread(slider::getValue)).isEqualTo(5);
    assertThat(waitForRun().bank()).isEqualTo(storedBank);
  }

  @Test
  void restartingAddsRunAndKeepsStoredOne() {
    interact(() -> window.getModels().kernels().restartRun());
    var history = window.getModels().kernelRuns().historyProperty();
    waitUntil(() -> history.getValue().runs().getLast().result().getIterationCount() == 8);
    assertThat(callOnFxThread(history::getValue).runs().getFirst().result().snapshot().bank())
        .isEqualTo(storedBank);
  }
}
