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
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.classify.ComparisonSection;
import org.kernelscope.workspace.classify.TestRecordSection;
import org.kernelscope.workspace.format.Workspace;
import tools.jackson.databind.JsonNode;

class ClassifyCommandTest {
  @TempDir private Path directory;

  @Test
  void theTableTheJsonAndBothFilesHoldTheSameNumbers() throws IOException {
    String[] options = {"--features", "learned, RAW", "--classifier", "nn,ridge", "--repeats", "2"};
    JsonNode results =
        runOnSmallDataset(options, "--json", "--out", directory).parseJson().get("results");

    assertThat(
            results
                .valueStream()
                .map(r -> r.get("features").asString() + " " + r.get("classifier").asString()))
        .containsExactly("learned nn", "learned ridge", "raw nn", "raw ridge");
    JsonNode first = results.get(0);
    double a = first.get("accuracies").get(0).asDouble();
    double b = first.get("accuracies").get(1).asDouble();
    assertThat(first.get("mean").asDouble()).isGreaterThan(40).isCloseTo((a + b) / 2, within(1e-9));
    assertThat(first.get("sd").asDouble()).isCloseTo(Math.abs(a - b) / Math.sqrt(2), within(1e-9));
    String mean = String.format(Locale.ROOT, "%.1f", (a + b) / 2);
    assertThat(runOnSmallDataset(options).stdout()).contains(mean + " ± ");
    assertThat(Files.readString(directory.resolve("accuracy.tex"))).contains(mean + " $\\pm$ ");
    assertThat(
            Double.parseDouble(
                Files.readAllLines(directory.resolve("accuracy.csv")).get(1).split(",", -1)[3]))
        .isEqualTo(first.get("mean").asDouble());
    assertThat(runOnSmallDataset(options, "--out", directory).getErrorMessage())
        .contains("--force");
    Workspace saved = WorkspaceFile.read(directory.resolve(WorkspaceFile.DEFAULT_FILE_NAME));
    assertThat(saved.get(ComparisonSection.TABLE).orElseThrow().results().getFirst().accuracies())
        .containsExactly(a, b);
    assertThat(saved.get(TestRecordSection.SECTION).orElseThrow().result().score().accuracy())
        .isEqualTo(results.get(1).get("accuracies").get(0).asDouble());
  }

  @Test
  void stacksReportTheAccuracyOfEachDepth() {
    String[] options = {
      "--features", "learned,gabor,raw", "--classifier", "nn,ridge", "--repeats", "2"
    };
    JsonNode shallow = runOnSmallDataset(options, "--json").parseJson().get("results");

    JsonNode deep =
        runOnSmallDataset(options, "--json", "--by-depth", "--layers", "2", "--layer2-kernels", "6")
            .parseJson()
            .get("results");

    for (int i = 0; i < 4; i++) {
      assertThat(deep.get(i).get("by_depth").valueStream().map(JsonNode::asDouble))
          .containsExactly(
              shallow.get(i).get("mean").asDouble(), deep.get(i).get("mean").asDouble());
    }
    assertThat(deep.get(1).get("accuracies")).isNotEqualTo(shallow.get(1).get("accuracies"));
    assertThat(deep.get(5).has("by_depth")).isFalse();
  }

  @Test
  void initialKernelsAreRejectedIfTrainedOnTestImages() {
    CliResult.of(
            "learn",
            "sample:fashion",
            "--resize",
            "12",
            "--split",
            "4-per-class",
            "--out",
            directory,
            "--json")
        .parseJson();
    String[] options = {
      "--features", "learned", "--init", directory.resolve("kernels.npy").toString()
    };

    assertThat(runOnSmallDataset(options, "--repeats", 1).exitCode()).isZero();
    assertThat(runOnSmallDataset(options, "--repeats", 2).getErrorMessage())
        .contains("were trained on");
  }

  @Test
  void pairedDifferencesAgreeInTextJsonCsvAndLatex() throws IOException {
    String[] options = {"--features", "learned,raw", "--classifier", "ridge", "--repeats", "3"};
    JsonNode json = runOnSmallDataset(options, "--json", "--out", directory).parseJson();

    JsonNode comparison = json.get("comparisons").get(0);
    double difference =
        json.at("/results/0/mean").asDouble() - json.at("/results/1/mean").asDouble();
    assertThat(json.get("comparisons")).hasSize(1);
    assertThat(comparison.get("baseline").asString()).isEqualTo("raw");
    assertThat(comparison.get("difference").asDouble())
        .isCloseTo(difference, within(1e-9))
        .isStrictlyBetween(
            comparison.get("ci_low").asDouble(), comparison.get("ci_high").asDouble());
    List<Integer> counts =
        Stream.of("wins", "ties", "losses").map(key -> comparison.get(key).asInt()).toList();
    assertThat(counts.stream().mapToInt(count -> count).sum()).isEqualTo(3);
    String record = "%d/%d/%d".formatted(counts.toArray());
    assertThat(runOnSmallDataset(options).stdout())
        .contains(
            "Learned − Raw input", record, "standard deviation over 3 splits", "Read-out: pooled");
    assertThat(Files.readString(directory.resolve("accuracy.tex")))
        .contains(record, "Augmentation: every method");
    assertThat(Files.readAllLines(directory.resolve("accuracy.csv")).get(2))
        .contains(comparison.get("ci_high").asDouble() + "," + record.replace('/', ','));
  }

  @Test
  void accuracyIsIndependentOfThreadCount() {
    String[] options = {"--features", "learned,pca,tl,dl", "--repeats", "1", "--json"};

    assertThat(readAccuracies(runOnSmallDataset(options, "--threads", 1)))
        .isEqualTo(readAccuracies(runOnSmallDataset(options, "--threads", 3)));
  }

  @Test
  void paperPresetDefaultsToTheCodesReadout() {
    String[] options = {"--preset", "paper", "--features", "learned", "--repeats", "1", "--json"};

    assertThat(readAccuracies(runOnSmallDataset(options)))
        .isEqualTo(readAccuracies(runOnSmallDataset(options, "--readout", "codes")))
        .isNotEqualTo(readAccuracies(runOnSmallDataset(options, "--readout", "pooled")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--features|sift|learned, pca, random, raw, gabor, tl, dl or cnn",
        "--classifier|cnn|nn, svm or ridge",
        "--split|5000-per-class|5,?000",
        "--split|8..2-per-class|must rise",
        "--layers|5|1 to 4",
        "--layer3-beta|1|needs --layers 3",
        "--labels|none|no class labels"
      })
  void invalidInputErrorNamesTheCause(String option, String value, String cause) {
    assertThat(CliResult.of("classify", "sample:fashion", option, value).getErrorMessage())
        .containsPattern(cause);
  }

  @Test
  void defaultExceedsThePapersAccuracyOnYaleWithTwoImagesPerClass() {
    JsonNode results =
        CliResult.of(
                "classify",
                DatasetFixtures.getExternalPath("faces/Yale_32x32.mat"),
                "--split",
                DatasetFixtures.getExternalPath("faces/yale-splits/2Train"),
                "--features",
                "learned,raw",
                "--json")
            .parseJson()
            .get("results");
    JsonNode unaugmented =
        CliResult.of(
                "classify",
                DatasetFixtures.getExternalPath("faces/Yale_32x32.mat"),
                "--split",
                DatasetFixtures.getExternalPath("faces/yale-splits/2Train"),
                "--features",
                "raw",
                "--no-augment",
                "--json")
            .parseJson()
            .get("results");

    assertThat(results.get(2).get("accuracies")).hasSize(50);
    assertThat(results.get(2).get("mean").asDouble()).as("learned ridge").isGreaterThan(75);
    assertThat(unaugmented.get(0).get("mean").asDouble())
        .as("raw nn, as NumPy has it")
        .isCloseTo(46.0, within(0.1));
    assertThat(unaugmented.get(1).get("mean").asDouble())
        .as("raw svm, as LIBSVM has it")
        .isCloseTo(56.6, within(0.2));
  }

  private static List<JsonNode> readAccuracies(CliResult cliResult) {
    return cliResult
        .parseJson()
        .get("results")
        .valueStream()
        .map(result -> result.get("accuracies"))
        .toList();
  }

  private static CliResult runOnSmallDataset(String[] options, Object... extraArguments) {
    return CliResult.of(
        Stream.of(
                new Object[] {
                  "classify", "sample:fashion", "--resize", "12", "--split", "4-per-class"
                },
                options,
                extraArguments)
            .flatMap(Stream::of)
            .toArray());
  }
}
