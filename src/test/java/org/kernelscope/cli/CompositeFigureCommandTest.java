package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.figure.export.FigureFixtures;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.runs.TransformRunsSection;

class CompositeFigureCommandTest {
  @TempDir static Path directory;

  @BeforeAll
  static void learnKernels() {
    CliResult.of(
            "learn",
            "sample:signals",
            "--split",
            "3-per-class",
            "--size",
            "1x7",
            "--kernels",
            3,
            "--solver",
            "proximal",
            "--iterations",
            6,
            "--out",
            directory,
            "--json")
        .parseJson();
  }

  @Test
  void commaSeparatedAndRepeatedViewsGiveSameLetteredFigure() throws IOException {
    Path listed = draw("listed.pdf", "--view", "kernels,cost,spectra");
    assertThat(draw("repeated.pdf", "--view", "kernels", "--view", "cost,spectra"))
        .hasSameBinaryContentAs(listed);
    assertThat(FigureFixtures.extractPdfText(Files.readAllBytes(listed)))
        .contains("(a) Kernels", "(b) Cost", "(c) Spectra", "cost per sample", "cycles per sample")
        .doesNotContain("pixel");
  }

  @Test
  void keptFigureIsRedrawnWithItsMeasuredTimesAndPanelOptions() throws IOException {
    Path first =
        draw(
            "race.svg",
            "--view",
            "kernels,comparison",
            "--vary",
            "solver=proximal,accelerated",
            "--against",
            "time",
            "--panel",
            "2:heading=Race",
            "--panel",
            "2:span=2",
            "--keep");
    String content = Files.readString(first);
    assertThat(content).contains(">Race<", ">proximal<", ">time, s<");
    assertThat(draw("race.svg", "--force")).hasContent(content);
  }

  @Test
  void stepSizesAreComparedOnUndampedObjective() throws IOException {
    List<String[]> rows =
        Files.readAllLines(draw("gamma.csv", "--vary", "gamma=0.001,inf")).stream()
            .map(line -> line.split(",", -1))
            .toList();
    assertThat(rows.getFirst()).startsWith("series", "iteration", "cost per sample");
    // At γ = 0.001 the recorded initial cost differs from the undamped one, by γ₁'s term.
    assertThat(rows)
        .filteredOn(row -> "0".equals(row[1]))
        .map(row -> row[2])
        .hasSize(2)
        .containsOnly(rows.get(1)[2]);
    assertThat(rows).map(row -> row[0]).containsOnly("series", "γ = 0.001", "γ = ∞");
    double recordedCost =
        WorkspaceFile.read(directory.resolve(WorkspaceFile.DEFAULT_FILE_NAME))
            .get(TransformRunsSection.SECTION)
            .runs()
            .getFirst()
            .result()
            .getCostCurve()
            .getLast()
            .cost();
    assertThat(Double.parseDouble(rows.getLast()[2])).isCloseTo(recordedCost, within(1e-6));
  }

  @Test
  void differentObjectivesAreNormalized() throws IOException {
    assertThat(Files.readString(draw("beta.csv", "--vary", "beta=0.1,1")))
        .contains("normalised optimality gap", "β = 0.1,0,1,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--view|kernels,nothing|nothing",
        "--panel|2:span=2|from 1 to 1",
        "--panel|1:width=3in|cannot set",
        "--panel|1:x-limits=9..1|not a range",
        "--vary|gamma=1,2|comparison"
      })
  void badOptionNamesItsCause(String option, String value, String expected) {
    assertThat(
            CliResult.of(
                    "figure",
                    directory,
                    "--view",
                    "cost",
                    option,
                    value,
                    "--out",
                    directory.resolve("bad.pdf"))
                .getErrorMessage())
        .contains(expected);
    assertThat(directory.resolve("bad.pdf")).doesNotExist();
  }

  private Path draw(String fileName, String... options) {
    Path file = directory.resolve(fileName);
    CliResult.of(
            Stream.concat(
                    Stream.of("figure", directory, "--out", file, "--json"), Stream.of(options))
                .toArray())
        .parseJson();
    return file;
  }
}
