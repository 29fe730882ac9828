package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.sweeps.SweepsSection;
import tools.jackson.databind.JsonNode;

class SweepCommandTest {
  @TempDir Path outputDirectory;

  @Test
  void validatesEveryCellAndTestsOnlyTheBest() throws IOException {
    JsonNode result =
        CliResult.of(
                "sweep",
                "sample:signals",
                "--split",
                "5-per-class",
                "--vary",
                "beta=0.1..1:2",
                "--vary",
                "kernels=1,4",
                "--json",
                "--out",
                outputDirectory)
            .parseJson();

    assertThat(
            result
                .get("cells")
                .valueStream()
                .map(cell -> cell.get("beta") + " " + cell.get("kernels")))
        .containsExactly("0.1 1", "1.0 1", "0.1 4", "1.0 4");
    assertThat(result.get("cells").valueStream()).noneMatch(cell -> cell.has("test"));
    double best = result.get("best").get("validation").asDouble();
    assertThat(
            result
                .get("cells")
                .valueStream()
                .mapToDouble(cell -> cell.get("validation_loss").asDouble())
                .min())
        .hasValue(result.get("best").get("validation_loss").asDouble());
    assertThat(result.get("best").get("within_noise").asBoolean()).isTrue();
    assertThat(result.get("baselines").propertyNames())
        .containsExactly("gabor", "pca", "random", "raw");
    assertThat(Files.readAllLines(outputDirectory.resolve("sweep.csv")))
        .hasSize(5)
        .first()
        .asString()
        .startsWith("beta,kernels,validation,");
    SweepResult saved =
        WorkspaceFile.read(outputDirectory.resolve("workspace.kscope"))
            .get(SweepsSection.SECTION)
            .getFirst();
    assertThat(
            saved
                .findStatistics(saved.findBestCell().orElseThrow(), SweepMetric.VALIDATION)
                .orElseThrow()
                .mean())
        .isEqualTo(best);
    assertThat(saved.baselines().get(FeatureType.RAW))
        .isEqualTo(result.get("baselines").get("raw").asDouble());
    assertThat(saved.testScore().orElseThrow().accuracy())
        .isEqualTo(result.get("best").get("test").asDouble());
  }

  @Test
  void reportsSparsityForUnlabeledDataAndWarnsOfRedundantGrid() {
    CliResult result =
        CliResult.of(
            "sweep",
            "sample:photos",
            "--resize",
            "32",
            "--vary",
            "lambda=1",
            "--vary",
            "beta=0.5",
            "--json");

    assertThat(result.parseJson().get("cells").get(0).propertyNames())
        .contains("sparsity")
        .doesNotContain("validation");
    assertThat(result.stderr()).contains("repeats itself");
  }

  @Test
  void ranksTreeCellsByAtomSnr() {
    JsonNode result =
        CliResult.of("sweep", "--tree", "compact", "--vary", "iterations=2,40", "--json")
            .parseJson();

    assertThat(result.get("best").get("iterations").asInt()).isEqualTo(40);
    assertThat(result.get("best").get("snr").asDouble())
        .isGreaterThan(result.get("cells").get(0).get("snr").asDouble() + 3);
    assertThat(CliResult.of("sweep", "--vary", "beta=1,2").getErrorMessage())
        .contains("needs DATA");
  }

  @Test
  void treeSweepCropsOnlyTrainingImages() {
    String options = " sample:signals --split 2-per-class --iterations 2 --json ";
    JsonNode sweep =
        CliResult.of((Object[]) ("sweep" + options + "--vary crops=4").split(" ", -1)).parseJson();
    JsonNode tree =
        CliResult.of(
                Stream.concat(
                        Stream.of(("tree" + options + "--crops 4 --out").split(" ", -1)),
                        Stream.of(outputDirectory))
                    .toArray())
            .parseJson();

    assertThat(sweep.get("best").get("snr").asDouble()).isEqualTo(tree.get("snr_mean").asDouble());
  }

  @Test
  void reportsAssumptionsAndDuplicatesAcrossTheSplit() throws IOException {
    var random = new Random(1);
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      rows.add(
          random
              .ints(64, 0, 256)
              .mapToObj(Integer::toString)
              .collect(Collectors.joining(",", "class" + i % 2 + ",", ",train")));
    }
    rows.add(rows.get(0).replace("train", "test"));
    rows.addFirst(
        IntStream.range(0, 64)
            .mapToObj(i -> "pixel" + i)
            .collect(Collectors.joining(",", "label,", ",split")));
    Path data = Files.write(outputDirectory.resolve("data.csv"), rows);

    String notes =
        CliResult.of("sweep", data, "--vary", "iterations=1", "--json")
            .parseJson()
            .get("notes")
            .toString();

    assertThat(notes).contains("1 test image is identical");
    assertThat(CliResult.of("inspect", data, "--json").parseJson().get("notes").valueStream())
        .isNotEmpty()
        .allMatch(note -> notes.contains(note.asString()));
  }

  @Test
  void rejectsSweepWithoutAxis() {
    assertThat(CliResult.of("sweep", "sample:signals").getErrorMessage()).contains("--vary");
  }
}
