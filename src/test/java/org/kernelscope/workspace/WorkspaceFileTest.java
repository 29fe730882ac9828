package org.kernelscope.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.RunResultFixtures;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.runs.TransformRunsSection;

class WorkspaceFileTest {
  private final RunHistory<TransformRunResult> runs =
      RunHistory.of(
              RunResultFixtures.of("")
                  .withValidation(
                      RunResultFixtures.of("").stack(),
                      ValidationScore.of(
                          81.25, Settings.DEFAULTS.with(ClassifyParameters.CELL, Optional.of(8)))))
          .withRun(RunResultFixtures.of("gamma1=0.5 padding=zero"))
          .withUpdatedRun(1, run -> run.withPinned(true).withName("=Größe \"1\" 顔"));
  private final Workspace workspace = Workspace.EMPTY.with(TransformRunsSection.SECTION, runs);

  @TempDir Path directory;

  @Test
  void runsRoundTripExactly() {
    Workspace read = WorkspaceFile.read(saveWorkspace(workspace, "a.kscope"));

    assertThat(read.get(TransformRunsSection.SECTION)).usingRecursiveComparison().isEqualTo(runs);
    assertThat(saveWorkspace(read, "b.kscope"))
        .hasSameBinaryContentAs(directory.resolve("a.kscope"));
  }

  @Test
  void datasetPathIsRelativeToWorkspace() throws IOException {
    Path data =
        Files.createDirectories(directory.toRealPath().resolve("old place/data"))
            .resolve("faces.mat");
    saveWorkspace(
        Workspace.EMPTY.with(
            TransformRunsSection.SECTION, RunHistory.of(RunResultFixtures.of(data.toString(), ""))),
        "old place/work/w.kscope");
    Path moved = Files.move(directory.resolve("old place"), directory.resolve("new")).toRealPath();

    var history =
        WorkspaceFile.read(moved.resolve("work/w.kscope")).get(TransformRunsSection.SECTION);

    assertThat(history.findCurrentRun().orElseThrow().result().dataset().source())
        .isEqualTo(moved.resolve("data/faces.mat").toString());
  }

  @Test
  void rejectsNewerOrDamagedFileWithReason() throws IOException {
    assertThat(getErrorAfterEdit(json -> json.replace("\"format\" : 2", "\"format\" : 3")))
        .contains("newer Kernelscope");
    assertThat(getErrorAfterEdit(json -> json.substring(0, 200)))
        .contains("workspace.json is damaged");
    assertThat(getErrorAfterEdit(json -> json.replace("kernels/2/start", "kernels/9/start")))
        .contains("lacks kernels/9/start.npy");
    assertThat(getErrorAfterEdit(json -> json.replace("\"mu\" : \"auto\"", "\"mu\" : \"-3\"")))
        .contains("Weight decay μ cannot be");
  }

  @Test
  void detectsCorruptionAndTruncation() throws IOException {
    Path file = saveWorkspace(workspace, "w.kscope");
    byte[] original = Files.readAllBytes(file);
    var random = new Random(1);
    int rejectedCount = 0;
    for (int trial = 0; trial < 200; trial++) {
      byte[] bytes =
          Arrays.copyOf(
              original, trial % 10 == 0 ? 1 + random.nextInt(original.length) : original.length);
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
      try {
        assertThat(
                WorkspaceFile.read(Files.write(file, bytes))
                    .get(TransformRunsSection.SECTION)
                    .findCurrentRun()
                    .orElseThrow()
                    .result()
                    .snapshot()
                    .bank())
            .isEqualTo(runs.findCurrentRun().orElseThrow().result().snapshot().bank());
      } catch (InvalidInputException _) {
        rejectedCount++;
      }
    }
    assertThat(rejectedCount).isGreaterThan(100);
  }

  @Test
  void failedWritePreservesExistingFile() {
    Path file = saveWorkspace(workspace, "w.kscope");

    assertThatThrownBy(() ->
            AtomicFileWriter.write(
                file,
                out -> {
                  out.write(new byte[100_000]);
                  throw new IOException("No space left on device");
                }))
        .hasMessageContaining("No space left on device");
    assertThat(WorkspaceFile.read(file).get(TransformRunsSection.SECTION).runs()).hasSize(2);
    assertThat(directory.toFile().list()).containsExactly("w.kscope");
  }

  @Test
  void autosavesAreSeparateAndOnlyAbandonedOnesAreRecoverable() throws IOException {
    var first = new Autosave(directory);
    var second = new Autosave(directory);
    first.write(workspace);
    second.write(Workspace.EMPTY);
    assertThat(directory.resolve("autosave").toFile().list()).hasSize(2);
    assertThat(second.listRecoveryFiles()).isEmpty();

    first.writeRecoveryFile(workspace);
    Files.copy(
        second.listRecoveryFiles().getFirst().file(),
        directory.resolve("autosave/" + ProcessHandle.current().pid() + "-1-abc.kscope"));

    assertThat(second.listRecoveryFiles())
        .hasSize(2)
        .allMatch(recoveryFile ->
            WorkspaceFile.read(recoveryFile.file()).get(TransformRunsSection.SECTION).lastRunId()
                == 2);
  }

  private Path saveWorkspace(Workspace content, String name) {
    WorkspaceFile.write(content, directory.resolve(name));
    return directory.resolve(name);
  }

  private String getErrorAfterEdit(UnaryOperator<String> change) throws IOException {
    Path file = saveWorkspace(workspace, "w.kscope");
    try (var zip = FileSystems.newFileSystem(file)) {
      Path index = zip.getPath("workspace.json");
      Files.writeString(index, change.apply(Files.readString(index)));
    }
    return catchThrowableOfType(InvalidInputException.class, () -> WorkspaceFile.read(file))
        .getMessage();
  }
}
