package org.kernelscope.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.Json;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.ui.WindowFixture;
import org.kernelscope.workspace.WorkspaceFile;
import tools.jackson.databind.JsonNode;

/** A mutated workspace or lesson is either rejected with a message or displayed without failure. */
class WorkspaceFuzzTest extends WindowFixture {
  private static final List<String> COMMANDS =
      List.of(
          "learn sample:fashion --iterations 3",
          "sweep sample:signals --vary beta=0.1,1 --vary mu=1,2 --iterations 2",
          "classify sample:fashion --resize 12 --split 4-per-class --iterations 2",
          "tree --target gabor --iterations 2 --starts 1",
          "tree sample:textures --iterations 1 --crops 2 --grid 32");

  private final Random random = FailureCollector.createRandom();
  private final FileMutator mutator = new FileMutator(random);
  private final FailureCollector failures = new FailureCollector();

  @Test
  void mutatedWorkspaceIsDisplayedOrRejected() throws IOException {
    List<byte[]> validFiles = createWorkspaces();
    var actions = callOnFxThread(() -> new RandomUiActions(random));
    Path file = tempDirectory.resolve("damaged.kscope");
    int stepCount = Integer.getInteger("stress.steps", 30);
    int attemptCount = 0;
    int openedCount = 0;
    while (openedCount == 0 || attemptCount < stepCount) {
      byte[] bytes = validFiles.get(attemptCount % validFiles.size());
      Files.write(
          file, random.nextInt(10) == 0 ? mutator.mutateBytes(bytes) : mutator.mutateZip(bytes));
      attemptCount++;
      if (isReadable(() -> WorkspaceFile.read(file))) {
        openedCount++;
        failures.recordAction(mutator.getLastMutation());
        exerciseWorkspace(
            Files.move(file, tempDirectory.resolve(openedCount + WorkspaceFile.EXTENSION)),
            actions);
      }
    }
    assertNoFailures(openedCount + " of " + attemptCount + " workspaces opened");
  }

  @Test
  void mutatedLessonIsPlayedOrRejected() throws IOException {
    List<JsonNode> steps = new ArrayList<>();
    for (String name : List.of("convolution", "alternation", "parameters", "accuracy")) {
      try (var in = getClass().getResourceAsStream("/lessons/" + name + LessonFile.EXTENSION)) {
        Json.MAPPER.readTree(in).get("steps").forEach(steps::add);
      }
    }
    var actions = callOnFxThread(() -> new RandomUiActions(random));
    Path file = tempDirectory.resolve("damaged" + LessonFile.EXTENSION);
    int stepCount = Integer.getInteger("stress.steps", 20);
    int attemptCount = 0;
    int openedCount = 0;
    while (openedCount == 0 || attemptCount < stepCount) {
      byte[] step = Json.MAPPER.writeValueAsBytes(steps.get(random.nextInt(steps.size())));
      byte[] damaged =
          random.nextInt(5) == 0 ? mutator.mutateBytes(step) : mutator.mutateJson(step);
      Files.writeString(
          file,
          "{\"steps\": [" + new String(damaged, StandardCharsets.ISO_8859_1) + "]}",
          StandardCharsets.ISO_8859_1);
      attemptCount++;
      if (isReadable(() -> LessonFile.read(file))) {
        openedCount++;
        failures.recordAction(mutator.getLastMutation());
        interact(() -> window.open(file.toString()));
        // Render while the step loads, then press “Show me”.
        for (KeyCode key : List.of(KeyCode.SHIFT, KeyCode.B, KeyCode.SHIFT)) {
          failures.runOnFxThread(() ->
              actions.pressKey(key) + RandomUiActions.getTopWindow().getScene().snapshot(null));
        }
      }
    }
    interact(() -> RandomUiActions.closeAllExcept(stage));
    assertNoFailures(openedCount + " of " + attemptCount + " lessons opened");
  }

  private void assertNoFailures(String summary) {
    FailureCollector.removeExceptionHandler();
    FailureCollector.LOG.info(summary);
    assertThat(failures.getFailures()).isEmpty();
  }

  private void exerciseWorkspace(Path file, RandomUiActions actions) {
    interact(() -> window.open(file.toString()));
    waitUntil(
        () -> window.getModels().workspace().fileProperty().getValue().equals(Optional.of(file)));
    waitUntil(() ->
        !window.getModels().kernels().getDatasetModel().getLoadExecutor().busyProperty().get());
    for (int tab = 2; tab <= 5; tab++) {
      int number = tab;
      failures.runOnFxThread(() -> actions.selectTab(number));
      failures.runOnFxThread(() -> "drew " + stage.getScene().snapshot(null));
    }
    saveWorkspace(file);
    var errors = new StringWriter();
    DatasetFuzzTest.runCommand(
        errors, "figure", file, "--out", tempDirectory.resolve("figures"), "--force");
    failures.checkMessage(errors.toString());
  }

  private static boolean isReadable(Runnable reader) {
    try {
      reader.run();
      return true;
    } catch (InvalidInputException _) {
      return false;
    }
  }

  private List<byte[]> createWorkspaces() throws IOException {
    List<byte[]> files = new ArrayList<>();
    for (String command : COMMANDS) {
      var errors = new StringWriter();
      Object[] arguments =
          Stream.concat(
                  Stream.of(command.split(" ", -1)), Stream.of("--force", "--out", tempDirectory))
              .toArray();
      assertThat(DatasetFuzzTest.runCommand(errors, arguments)).as(errors::toString).isZero();
      files.add(Files.readAllBytes(tempDirectory.resolve(WorkspaceFile.DEFAULT_FILE_NAME)));
    }
    return files;
  }
}
