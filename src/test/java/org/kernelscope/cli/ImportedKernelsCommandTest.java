package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.tree.TreeRunConfigFactory;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.model.kernels.KernelFixtures;
import org.kernelscope.model.kernels.KernelMetadata;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.classify.ComparisonSection;
import tools.jackson.databind.JsonNode;

class ImportedKernelsCommandTest {
  @TempDir private Path directory;

  @Test
  void frozenBankIsUnchangedEvenIfOvercompleteAndDependent() {
    double[] taps = new Random(1).doubles(20 * 2 * 4).toArray();
    Arrays.fill(taps, 0, 8, 0);
    System.arraycopy(taps, 8, taps, 16, 8);
    Path file = directory.resolve("bank.npy");
    ArrayWriter.write(file, "", taps, 20, 2, 4);

    JsonNode output =
        runOnSample("learn", "--init", file, "--freeze", "--out", directory).parseJson();

    assertThat(output.get("iterations").asInt()).isZero();
    assertThat(output.get("cost").asDouble()).isFinite();
    NpyArray saved = NpyArray.read(directory.resolve("kernels.npy"));
    assertThat(saved.shape()).containsExactly(20, 2, 4);
    assertThat(saved.values()).containsExactly(taps);
    assertThat(runOnSample("learn", "--freeze", "--out", directory).getErrorMessage())
        .contains("--init");
  }

  @Test
  void namedRowEqualsTheFrozenBankAndIsSaved() {
    Path first = writeBank("a=b.npy", 1);
    Path second = writeBank("second.mat", 2);
    JsonNode output =
        runOnSample(
                "classify",
                "--features",
                "learned,pca",
                "--classifier",
                "ridge",
                "--repeats",
                2,
                "--init",
                first,
                "--freeze",
                "--bank",
                "x=y=" + first,
                "--bank",
                second,
                "--out",
                directory)
            .parseJson();

    JsonNode results = output.get("results");
    assertThat(results.valueStream().map(result -> result.get("features").asString()))
        .containsExactly("learned", "pca", "x=y", "second");
    assertThat(results.get(2).get("accuracies"))
        .isEqualTo(results.get(0).get("accuracies"))
        .isNotEqualTo(results.get(3).get("accuracies"));
    assertThat(output.get("comparisons").valueStream().map(pair -> pair.get("baseline").asString()))
        .containsExactly("pca", "x=y", "second");
    ComparisonRecord saved =
        WorkspaceFile.read(directory.resolve(WorkspaceFile.DEFAULT_FILE_NAME))
            .get(ComparisonSection.TABLE)
            .orElseThrow();
    assertThat(saved.banks()).extracting(NamedBank::name).containsExactly("x=y", "second");
    assertThat(saved.banks().getFirst().kernels().bank().toArray())
        .containsExactly(NpyArray.read(first).values());
    assertThat(saved.initialKernels()).contains(saved.banks().getFirst().kernels());
    assertThat(runOnSample("classify", "--bank", "raw=" + first).getErrorMessage())
        .contains("Another row is named “raw”");
  }

  @Test
  void treeReadsItsTargetsInTheGivenLayout() {
    Object[] arguments = {
      "tree",
      "--target",
      KernelFixtures.getPath("pytorch1d.npy"),
      "--kernel-layout",
      "pytorch",
      "--grid",
      16,
      "--iterations",
      0,
      "--starts",
      1,
      "--json",
      "--out",
      directory
    };
    CliResult.of(arguments).parseJson();

    NpyArray targets = NpyArray.read(directory.resolve("targets.npy"));
    double[] weights = NpyArray.read(KernelFixtures.getPath("pytorch1d.npy")).values();
    assertThat(targets.shape()).containsExactly(6, 1, 16);
    double scale =
        TreeRunConfigFactory.AMPLITUDE
            / Math.sqrt(Arrays.stream(weights, 0, 7).map(weight -> weight * weight).sum());
    for (int tap = 0; tap < 7; tap++) {
      assertThat(targets.values()[11 - tap]).isCloseTo(scale * weights[tap], within(1e-6));
    }
  }

  @Test
  void stackIsSavedAndFrozenLayerByLayer() {
    Path learned = directory.resolve("learned");
    Path frozen = directory.resolve("frozen");
    runOnSample(
            "learn",
            "--layers",
            2,
            "--kernels",
            2,
            "--layer2-kernels",
            3,
            "--iterations",
            1,
            "--layer2-iterations",
            1,
            "--out",
            learned)
        .parseJson();
    runOnSample(
            "learn",
            "--init",
            learned.resolve("kernels.npy"),
            "--freeze",
            "--split-seed",
            2,
            "--out",
            frozen)
        .parseJson();

    assertThat(frozen.resolve("kernels.npy"))
        .hasSameBinaryContentAs(learned.resolve("kernels.npy"));
    assertThat(frozen.resolve("kernels-layer2.npy"))
        .hasSameBinaryContentAs(learned.resolve("kernels-layer2.npy"));
    assertThat(KernelMetadata.read(frozen.resolve("kernels.npy")).orElseThrow().fingerprints())
        .isEqualTo(
            KernelMetadata.read(learned.resolve("kernels.npy")).orElseThrow().fingerprints());
    runOnSample("learn", "--iterations", 0, "--force", "--out", frozen).parseJson();
    assertThat(frozen).isDirectoryNotContaining("glob:**-layer2.*");
  }

  private Path writeBank(String name, int seed) {
    Path file = directory.resolve(name);
    ArrayWriter.write(file, "kernels", new Random(seed).doubles(10 * 9, -1, 1).toArray(), 10, 3, 3);
    return file;
  }

  private static CliResult runOnSample(String command, Object... options) {
    return CliResult.of(
        Stream.concat(
                Stream.of(
                    command, "sample:fashion", "--resize", 12, "--split", "4-per-class", "--json"),
                Stream.of(options))
            .toArray());
  }
}
