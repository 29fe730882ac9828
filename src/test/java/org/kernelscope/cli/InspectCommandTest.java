package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.api.DataSource;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.SplitResolver;
import tools.jackson.databind.JsonNode;

class InspectCommandTest {
  @TempDir Path directory;

  @Test
  void jsonReportsSizeClassesAndSplit() {
    JsonNode result =
        CliResult.of("inspect", "sample:textures", "--tile", "32x16", "--split", "0.75", "--json")
            .parseJson();
    assertThat(
            Stream.of("images", "height", "width", "channels", "groups", "training", "test")
                .map(key -> result.get(key).asInt()))
        .containsExactly(1536, 32, 16, 1, 192, 1152, 384);
    assertThat(result.get("classes")).hasToString("[\"Brick\",\"Grass\",\"Gravel\"]");
  }

  @Test
  void listsSkippedFileWithReason() throws IOException {
    Files.writeString(directory.resolve("a.pgm"), "P2 2 2 9\n1 2 3 4\n");
    Files.writeString(directory.resolve("b.pgm"), "P5 2 2 255\nx");
    assertThat(CliResult.of("inspect", directory, "--json").parseJson().get("skipped"))
        .hasToString("[{\"file\":\"b.pgm\",\"reason\":\"the file ends before its data does\"}]");
    assertThat(CliResult.of("inspect", directory).stdout()).contains("1 image of 2 × 2", "b.pgm");
  }

  @Test
  void outputRoundTripsAndIsNotOverwrittenWithoutForce() {
    Path file = directory.resolve("signals.npz");
    CliResult.of("inspect", "sample:signals", "--out", file, "--json").parseJson();
    assertThat(DatasetFixtures.open(file).computeContentHash())
        .isEqualTo(DatasetFixtures.open("sample:signals").computeContentHash());
    assertThat(CliResult.of("inspect", "sample:photos", "--out", file).getErrorMessage())
        .contains("--force");
  }

  @Test
  void savesTheRequestedSplit(@TempDir Path directory) {
    Path file = directory.resolve("split.npz");
    CliResult.of(
            "inspect",
            "sample:signals",
            "--split",
            "3-per-class",
            "--split-seed",
            4,
            "--out",
            file,
            "--json")
        .parseJson();

    Settings options =
        Settings.DEFAULTS
            .withText(DataParameters.SPLIT, "3-per-class")
            .with(DataParameters.SPLIT_SEED, 4);
    Dataset saved =
        DataSource.open(
                file.toString(),
                Settings.DEFAULTS,
                ExecutionContext.SEQUENTIAL,
                ProgressListener.NONE)
            .dataset();
    assertThat(SplitResolver.findPublishedSplit(saved))
        .isPresent()
        .isEqualTo(SplitResolver.findRequestedSplit(saved, options));
  }
}
