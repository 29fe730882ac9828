package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.api.ParameterSweep;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.sweeps.SweepsSection;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "ProcessHandle.destroy sends no signal there")
class InterruptTest {
  @TempDir Path directory;

  /** Runs a command as if on a terminal, so that its progress can be read. */
  static final class InteractiveMain {
    private InteractiveMain() {}

    static void main(String[] arguments) {
      var out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
      var errors = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
      System.exit(new CliApplication(out, errors, true).run(_ -> {}, arguments));
    }
  }

  @Test
  void interruptedSweepPrintsAndSavesItsFinishedCells() throws IOException, InterruptedException {
    Path output = directory.resolve("out");
    Path stdout = directory.resolve("stdout.json");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules",
                "jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                InteractiveMain.class.getName(),
                "sweep",
                "sample:signals",
                "--split",
                "5-per-class",
                "--vary",
                "beta=0.1..1:50",
                "--vary",
                "mu=0.1..1:50",
                "--json",
                "--out",
                output.toString())
            .redirectOutput(stdout.toFile())
            .start();

    try (BufferedReader progress = process.errorReader(StandardCharsets.UTF_8)) {
      assertThat(progress.lines().anyMatch(line -> line.matches(".* [1-9]\\d* of 2500.*")))
          .isTrue();
      process.toHandle().destroy();
      assertThat(progress.lines()).contains("Interrupted: the result is incomplete.");
    }
    assertThat(process.waitFor()).isNotZero();

    JsonNode result = JsonMapper.shared().readTree(stdout);
    int cellCount = result.get("cells").size();
    assertThat(cellCount).isBetween(1, 2499);
    assertThat(result.get("best").has("test")).isFalse();
    assertThat(output.toFile().list())
        .containsExactlyInAnyOrderElementsOf(ParameterSweep.FILE_NAMES);
    assertThat(
            WorkspaceFile.read(output.resolve(WorkspaceFile.DEFAULT_FILE_NAME))
                .get(SweepsSection.SECTION)
                .getFirst()
                .cells())
        .hasSize(cellCount);
  }
}
