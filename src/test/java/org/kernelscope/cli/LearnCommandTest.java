package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.api.export.ResultCommands;
import org.kernelscope.data.NpyArray;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.runs.TransformRunsSection;
import tools.jackson.databind.JsonNode;

class LearnCommandTest {
  @TempDir Path outputDirectory;

  @Test
  void writesKernelsAndOneCostRowPerIteration() throws IOException {
    JsonNode result = runLearn("--size 5x3 --kernels 4 --iterations 3 --tolerance 0").parseJson();

    assertThat(result.get("iterations").asInt()).isEqualTo(3);
    assertThat(result.get("converged").asBoolean()).isFalse();
    assertThat(result.get("images").asInt()).isEqualTo(1000);
    assertThat(result.get("scale").asDouble()).isBetween(90.0, 91.0);
    assertThat(NpyArray.read(outputDirectory.resolve("kernels.npy")).shape())
        .containsExactly(4, 5, 3);
    List<String> rows = Files.readAllLines(outputDirectory.resolve("cost.csv"));
    assertThat(rows).hasSize(5).first().asString().startsWith("iteration,cost,");
    assertThat(rows.getLast()).startsWith("3," + result.get("cost").asDouble() + ",");
  }

  @Test
  void excludesTestImagesFromTraining() {
    assertThat(runLearn("--split 5-per-class --iterations 1").parseJson().get("images").asInt())
        .isEqualTo(50);
  }

  @Test
  void warmStartsAtTheFinalCostOfSavedKernels() {
    double finalCost =
        runLearn("--preset paper --gamma Infinity --iterations 4")
            .parseJson()
            .get("cost")
            .asDouble();

    JsonNode resumed =
        runLearn(
                "--preset paper --gamma inf --iterations 0 --force --init",
                outputDirectory.resolve("kernels.npy"))
            .parseJson();

    assertThat(resumed.get("cost").asDouble()).isEqualTo(finalCost);
    assertThat(
            runLearn("--kernels 6 --force --init", outputDirectory.resolve("kernels.npy"))
                .getErrorMessage())
        .contains("5 of 5 × 5", "6 of 5 × 5");
  }

  @Test
  void onlyTheSplitSeedChangesTheTrainingSet() {
    String options = "--split 5-per-class --iterations 0 --force";
    double scale = runLearn(options).parseJson().get("scale").asDouble();

    assertThat(runLearn(options + " --seed 2").parseJson().get("scale").asDouble())
        .isEqualTo(scale);
    assertThat(runLearn(options + " --split-seed 2").parseJson().get("scale").asDouble())
        .isNotEqualTo(scale);
    assertThat(
            new ResultCommands(outputDirectory)
                .formatRun(
                    WorkspaceFile.read(outputDirectory.resolve("workspace.kscope"))
                        .get(TransformRunsSection.SECTION)
                        .runs()
                        .getFirst()
                        .result()))
        .contains("--split-seed 2");
  }

  @Test
  void initialKernelsKeepTheirResponsesOnDataOfAnotherScale() {
    Path file = outputDirectory.resolve("kernels.npy");
    double savedScale =
        runLearn("--split 1-per-class --iterations 1").parseJson().get("scale").asDouble();
    double savedTap = NpyArray.read(file).values()[0];

    JsonNode result = runLearn("--iterations 0 --force --init", file).parseJson();

    assertThat(result.get("scale").asDouble()).isNotEqualTo(savedScale);
    assertThat(NpyArray.read(file).values()[0] / result.get("scale").asDouble())
        .isCloseTo(savedTap / savedScale, within(1e-12));
    assertThat(result.get("notes").toString()).contains("keep their responses");
  }

  @Test
  void overwritesResultsOnlyWithForce() throws IOException {
    Files.writeString(outputDirectory.resolve("cost.csv"), "mine");

    assertThat(runLearn("--iterations 1").getErrorMessage()).contains("cost.csv", "--force");
    assertThat(outputDirectory.resolve("cost.csv")).hasContent("mine");
    assertThat(outputDirectory.resolve("kernels.npy")).doesNotExist();
    assertThat(runLearn("--iterations 1 --force").exitCode()).isZero();
  }

  @Test
  void outputIsIndependentOfLocaleAndThreadCount() throws IOException {
    runLearn("--iterations 2 --beta 0.25 --no-zero-mean --threads 1").parseJson();
    String costs = Files.readString(outputDirectory.resolve("cost.csv"));
    Locale defaultLocale = Locale.getDefault();
    try {
      for (Locale locale : List.of(Locale.GERMANY, Locale.forLanguageTag("tr"))) {
        Locale.setDefault(locale);
        runLearn("--iterations 2 --beta 0,25 --no-zero-mean --threads 3 --padding MIRROR --force")
            .parseJson();
        assertThat(outputDirectory.resolve("cost.csv")).hasContent(costs);
      }
    } finally {
      Locale.setDefault(defaultLocale);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--lambda 0|--lambda: Diversity λ cannot be “0”",
        "--beta NaN|--beta: Sparsity β cannot be “NaN”",
        "--size 29|29 × 29 kernel is larger",
        "--solver accelerated --gamma 1|no finite γ",
        "--padding wrap|mirror, zero or periodic",
        "--init nothing.npy|nothing.npy",
        "--lamda 1|Unknown option"
      })
  void rejectsInvalidOptionWithoutWritingFiles(String options, String expectedMessage) {
    assertThat(runLearn(options).getErrorMessage()).contains(expectedMessage);
    assertThat(outputDirectory).isEmptyDirectory();
  }

  @Test
  void opensWindowWithoutSubcommand() {
    assertThat(CliResult.of("faces.mat").stdout()).isEqualTo("window Optional[faces.mat]");
    assertThat(CliResult.of("learn", "--help").stdout())
        .contains("--lambda", "--no-zero-mean", "--seed");
    assertThat(CliResult.of("learn", "sample:fashion").getErrorMessage()).contains("--out");
  }

  private CliResult runLearn(String options, Object... extraArguments) {
    return CliResult.of(
        Stream.of(
                new Object[] {"learn", "sample:fashion", "--json", "--out", outputDirectory},
                options.split(" ", -1),
                extraArguments)
            .flatMap(Stream::of)
            .toArray());
  }
}
