package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.data.NpyArray;
import tools.jackson.databind.JsonNode;

class StackCommandsTest {
  private static final String SMALL_STACK =
      "sample:fashion --resize 14 --split 5-per-class --kernels 4 --iterations 8 --layers 2 --layer2-kernels 5 --layer2-iterations 6 --json";

  @TempDir static Path outputDirectory;
  private static JsonNode learned;

  @BeforeAll
  static void learnStack() {
    learned = run("learn " + SMALL_STACK + " --out", outputDirectory.resolve("stack")).parseJson();
  }

  @Test
  void learnReportsEachLayerAndTheFirstAtTheTopLevel() {
    assertThat(learned.get("layers").valueStream().map(layer -> layer.get("shape").toString()))
        .containsExactly("[4,5,5]", "[5,3,3,8]");
    assertThat(learned.get("cost")).isEqualTo(learned.get("layers").get(0).get("cost"));
    assertThat(
            NpyArray.read(
                    outputDirectory
                        .resolve("stack")
                        .resolve(learned.get("layers").get(1).get("file").asString()))
                .shape())
        .containsExactly(5, 3, 3, 8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kernels --layer 2",
        "weights --layer 2",
        "features --layer 2",
        "scored --layer 2",
        "cost --layer 2",
        "bank --layer 2 --iteration 11",
        "pipeline",
        "depth",
        "validation"
      })
  void drawsFigure(String options) {
    Path file = outputDirectory.resolve(options.replace(' ', '_') + ".svg");

    run("figure --json --view " + options + " --out", file, outputDirectory.resolve("stack"))
        .parseJson();

    assertThat(file).content().contains("</text>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"kernels", "weights", "features", "cost"})
  void figureOfAbsentLayerIsRefused(String view) {
    assertThat(
            run(
                    "figure --layer 3 --view " + view + " --out",
                    outputDirectory.resolve("absent.svg"),
                    outputDirectory.resolve("stack"))
                .getErrorMessage())
        .contains("no layer 3");
  }

  @Test
  void sweepCellDoesNotDependOnTheOtherCells() {
    JsonNode grid =
        run("sweep " + SMALL_STACK + " --vary beta=0.2,0.6 --vary layer2-beta=0.1,0.9")
            .parseJson()
            .get("cells");
    JsonNode alone =
        run("sweep " + SMALL_STACK + " --beta 0.6 --vary layer2-beta=0.9").parseJson().get("cells");

    assertThat(grid.get(3).get("validation_loss")).isEqualTo(alone.get(0).get("validation_loss"));
    assertThat(grid.valueStream().map(cell -> cell.get("validation_loss"))).doesNotHaveDuplicates();
  }

  @Test
  void sweepOfAbsentLayerIsRefused() {
    assertThat(run("sweep sample:fashion --vary layer2-beta=0.1,0.9").getErrorMessage())
        .contains("Sparsity β of layer 2", "--layers");
  }

  private static CliResult run(String options, Object... paths) {
    return CliResult.of(Stream.concat(Stream.of(options.split(" ")), Stream.of(paths)).toArray());
  }
}
