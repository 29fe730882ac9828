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
import org.kernelscope.model.kernels.ArrayWriter;
import tools.jackson.databind.JsonNode;

class AnalyzeCommandTest {
  private static final String DATA = "sample:fashion";
  private static final List<String> DATA_OPTIONS =
      List.of("--resize", "10", "--split", "4-per-class", "--no-augment");
  private static final List<String> STACK_OPTIONS =
      List.of(
          "--kernels",
          "4",
          "--size",
          "3",
          "--iterations",
          "5",
          "--layers",
          "2",
          "--layer2-kernels",
          "3",
          "--layer2-iterations",
          "5");

  @TempDir static Path results;
  @TempDir Path directory;

  @BeforeAll
  static void learnStack() {
    runOnData("train", STACK_OPTIONS, DATA, "--out", results).parseJson();
    CliResult.of(
            Stream.of(
                    List.of("learn", DATA, "--json", "--out", results),
                    DATA_OPTIONS.subList(0, 4),
                    STACK_OPTIONS)
                .flatMap(List::stream)
                .toArray())
        .parseJson();
  }

  @Test
  void findsTheShiftedCopyInAForeignLayout() {
    Path file = directory.resolve("bank.npy");
    double[] taps = new double[3 * 9];
    taps[0] = 1;
    taps[1] = -2;
    taps[9] = 1;
    taps[12] = 1;
    taps[25] = -3;
    taps[26] = 6;
    ArrayWriter.write(file, "", taps, 3, 1, 3, 3);
    JsonNode json =
        CliResult.of("analyze", file, "--kernel-layout", "pytorch", "--json").parseJson();
    assertThat(
            Stream.of("kernel_count", "height", "width", "channels")
                .map(key -> json.get(key).asInt()))
        .containsExactly(3, 3, 3, 1);
    assertThat(json.at("/kernels/2/index").asInt()).isEqualTo(2);
    assertThat(json.at("/kernels/2/nearest").asInt()).isZero();
    assertThat(json.at("/kernels/2/similarity").asDouble()).isCloseTo(1, within(1e-9));
    assertThat(json.at("/kernels/1/similarity").asDouble())
        .isCloseTo(2 / Math.sqrt(10), within(1e-9));
  }

  @Test
  void modelWorkspaceAndKernelFileGiveTheSameNumbers() {
    List<JsonNode> reports =
        Stream.of("model.ksmodel", "workspace.kscope", "kernels.npy")
            .map(name ->
                runOnData("analyze", List.of("--layer", "2"), results.resolve(name), DATA)
                    .parseJson()
                    .get("kernels"))
            .toList();
    assertThat(reports.getFirst()).hasSize(3).isEqualTo(reports.get(1)).isEqualTo(reports.get(2));
    assertThat(reports.getFirst().at("/0/patches")).hasSize(12);
    assertThat(reports.getFirst().at("/0/class_activations")).hasSize(10);
  }

  @Test
  void prunedStackIsWhatIsValidatedTrainedTestedAndExported() {
    JsonNode analysis =
        runOnData("analyze", List.of("--keep", "2"), results.resolve("workspace.kscope"), DATA)
            .parseJson();
    String mask = analysis.get("disable_kernels").asString();
    assertThat(analysis.get("nested_validation").isNumber()).isTrue();

    JsonNode trained =
        runOnData("train", STACK_OPTIONS, DATA, "--disable-kernels", mask, "--out", directory)
            .parseJson();
    assertThat(trained.get("validation")).isEqualTo(analysis.get("pruned_validation"));
    CliResult.of(
            Stream.of(
                    List.of("learn", DATA, "--json", "--out", directory, "--disable-kernels", mask),
                    DATA_OPTIONS.subList(0, 4),
                    STACK_OPTIONS)
                .flatMap(List::stream)
                .toArray())
        .parseJson();
    for (String name : List.of("model.ksmodel", "workspace.kscope", "kernels.npy")) {
      Path file = directory.resolve(name);
      assertThat(CliResult.of("analyze", file, "--json").parseJson().get("kernel_count").asInt())
          .isEqualTo(2);
      assertThat(
              CliResult.of("analyze", file, "--layer", 2, "--json")
                  .parseJson()
                  .get("channels")
                  .asInt())
          .isEqualTo(4);
    }
    List<String> comparison =
        List.of(DATA, "--features", "learned", "--classifier", "ridge", "--repeats", "1");
    assertThat(
            runOnData(
                    "classify",
                    STACK_OPTIONS,
                    Stream.concat(comparison.stream(), Stream.of("--disable-kernels", mask))
                        .toArray())
                .parseJson()
                .requiredAt("/results/0/mean")
                .asDouble())
        .isEqualTo(
            runOnData(
                    "classify", comparison, "--init", directory.resolve("kernels.npy"), "--freeze")
                .parseJson()
                .requiredAt("/results/0/mean")
                .asDouble());
  }

  @Test
  void writesTablesAndRefusesToReplaceThem() throws IOException {
    Path workspace = results.resolve("workspace.kscope");
    CliResult.of("analyze", workspace, DATA, "--no-importance", "--out", directory, "--json")
        .parseJson();
    assertThat(Files.readAllLines(directory.resolve("kernels.csv")))
        .hasSize(5)
        .first()
        .asString()
        .startsWith("index,nearest,similarity");
    assertThat(Files.readAllLines(directory.resolve("similarity.csv"))).hasSize(17);
    assertThat(Files.readAllLines(directory.resolve("activations.csv"))).hasSize(41);
    assertThat(Files.readAllLines(directory.resolve("patches.csv"))).hasSize(49);
    assertThat(CliResult.of("analyze", workspace, "--out", directory).getErrorMessage())
        .contains("--force");
  }

  @ParameterizedTest
  @CsvSource({"--layer, 3, no layer 3", "--run, 9, numbered 9", "--keep, 2, needs labelled DATA"})
  void invalidOptionNamesItsCause(String option, String value, String expectedText) {
    assertThat(
            CliResult.of("analyze", results.resolve("workspace.kscope"), option, value)
                .getErrorMessage())
        .contains(expectedText);
  }

  @ParameterizedTest
  @CsvSource({
    "strongest, 40 training images",
    "location, image 7",
    "taps, 8 channels",
    "spectrum, cycles per pixel",
    "histogram, β = 0.5",
    "nearest, kernel 3",
    "similarity, similarity",
    "activation, above its mean",
    "importance, Without kernel 3",
    "inversion, PSNR",
    "evidence, predicted:"
  })
  void everyInspectorViewIsAFigure(String view, String expectedText) throws IOException {
    Path file = directory.resolve("figure.pdf");
    CliResult.of(
            "figure",
            results.resolve("workspace.kscope"),
            "--view",
            view,
            "--layer",
            2,
            "--kernel",
            3,
            "--image",
            7,
            "--out",
            file,
            "--json")
        .parseJson();
    assertThat(FigureFixtures.extractPdfText(Files.readAllBytes(file))).contains(expectedText);
  }

  private static CliResult runOnData(String command, List<String> options, Object... arguments) {
    return CliResult.of(
        Stream.of(List.of(command), List.of(arguments), options, DATA_OPTIONS, List.of("--json"))
            .flatMap(List::stream)
            .toArray());
  }
}
