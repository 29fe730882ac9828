package org.kernelscope.ui.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.WindowModels;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.runs.TransformRunsSection;

class HistoryModelTest extends ViewModelFixture {
  private WindowModels models;
  private HistoryModel<TransformRun, TransformRunResult> runs;

  @BeforeEach
  void recordTwoRuns() {
    models = createModels();
    runs = models.kernelRuns();
    models.kernels().getSettingsModel().set(TransformParameters.BETA, 0.8);
    executor.runUntil(() -> getHistory().runs().size() == 2);
    waitUntilIdle(models.kernels().getRun());
  }

  @Test
  void undoRestoresThePreviousRunAndKeepsTheLaterOne() {
    runs.undo();
    waitUntilIdle(models.kernels().getRun());

    assertThat(models.kernels().getSettingsModel().get().get(TransformParameters.BETA))
        .isEqualTo(0.5);
    assertThat(models.kernels().getRun().getSnapshot().orElseThrow().bank())
        .isEqualTo(getHistory().runs().getFirst().result().snapshot().bank());
    assertThat(getHistory().runs()).map(RunEntry::id).containsExactly(1, 2);
  }

  @Test
  void changeOfBetaWarmStartsAndChangeOfSeedRestarts() {
    models.kernels().getSettingsModel().set(Parameter.SEED, 2);
    executor.runUntil(() -> getHistory().runs().size() == 3);

    assertThat(getHistory().runs())
        .map(run -> run.result().isRandomlyInitialized())
        .containsExactly(true, false, true);
  }

  @Test
  void deletingAllRunsKeepsTheCurrentOneAndCanBeUndone() {
    runs.renameRun(1, "first");
    runs.deleteRuns(List.of(1, 2));
    assertThat(getHistory().runs()).map(RunEntry::id).containsExactly(2);

    runs.undo();
    assertThat(getHistory().runs()).map(RunEntry::name).containsExactly("first", "β 0.8");
  }

  @Test
  void fullHistoryMovesItsOldestRunsToAFileAndSaysSo() throws IOException {
    TransformRunResult result = getHistory().runs().getFirst().result();
    int runCount = RunHistory.MAX_RUNS + 2;
    runs.loadHistory(
        new RunHistory<>(
            IntStream.rangeClosed(1, runCount)
                .mapToObj(id -> new RunEntry<>(id, "run", false, result))
                .toList(),
            runCount,
            runCount));
    assertThat(getHistory().runs()).hasSize(runCount);
    executor.runAll();

    try (var files = Files.list(services.userDirectory().resolve("archive"))) {
      Path file = files.findFirst().orElseThrow();
      assertThat(getNotification()).contains("501 oldest", file.toString());
      assertThat(WorkspaceFile.read(file).get(TransformRunsSection.SECTION).runs()).hasSize(501);
    }
    assertThat(getHistory().runs())
        .hasSize(runCount - 501)
        .first()
        .extracting(RunEntry::id)
        .isEqualTo(502);
  }

  private RunHistory<TransformRunResult> getHistory() {
    return runs.historyProperty().getValue();
  }
}
