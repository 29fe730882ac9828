package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.io.Json;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.experiment.tree.inputs.TreeJsonCodec;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.SparseCodes;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.runs.TreeRunsSection;
import tools.jackson.databind.JsonNode;

class TreeCommandTest {
  @TempDir Path tempDirectory;

  private CliResult runTree(String outputName, Object... options) {
    return CliResult.of(
        List.of(new TreeCommand()),
        Stream.concat(
                Stream.of("tree", "--json", "--out", tempDirectory.resolve(outputName)),
                Stream.of(options))
            .toArray());
  }

  private Path writeArray(String name, double[] values, int... shape) {
    AtomicFileWriter.write(tempDirectory.resolve(name), out -> NpyArray.write(out, values, shape));
    return tempDirectory.resolve(name);
  }

  private TreeRunResult readSavedResult(String outputName) {
    return WorkspaceFile.read(
            tempDirectory.resolve(outputName).resolve(WorkspaceFile.DEFAULT_FILE_NAME))
        .get(TreeRunsSection.SECTION)
        .findCurrentRun()
        .orElseThrow()
        .result();
  }

  @Test
  void outputFilesAreConsistentWithReport() throws IOException {
    JsonNode report = runTree("a", "--iterations", 40, "--grid", 64).parseJson();
    NpyArray atoms = NpyArray.read(tempDirectory.resolve("a/atoms.npy"));
    Size2D grid = Size2D.square(64);
    List<CenteredGrid> learned = CenteredGrid.split(grid, atoms.values());
    List<CenteredGrid> targets =
        CenteredGrid.split(grid, NpyArray.read(tempDirectory.resolve("a/targets.npy")).values());

    assertThat(atoms.shape()).containsExactly(25, 64, 64);
    assertThat(
            new AtomComposer(TreeJsonCodec.read(tempDirectory.resolve("a/tree.json")))
                .atoms().stream().map(atom -> atom.cropped(grid)))
        .isEqualTo(learned);
    assertThat(
            IntStream.range(0, 25)
                .mapToDouble(f ->
                    20
                        * Math.log10(
                            targets.get(f).norm() / learned.get(f).plus(-1, targets.get(f)).norm()))
                .average()
                .orElseThrow())
        .isCloseTo(report.get("snr_mean").asDouble(), within(1e-9));
    assertThat(Files.readAllLines(tempDirectory.resolve("a/cost.csv"))).hasSize(42);
    assertThat(readSavedResult("a").snapshot().history().getLast().cost())
        .isEqualTo(report.get("cost").asDouble());
    assertThat(runTree("a").getErrorMessage()).contains("--force");
  }

  @Test
  void warmStartsFromSavedTreeOnAnotherGrid() {
    double snr =
        runTree(
                "a",
                "--iterations",
                30,
                "--fit",
                "atoms",
                "--move-taps",
                1,
                "--tree",
                "compact",
                "--grid",
                48)
            .parseJson()
            .get("snr_mean")
            .asDouble();
    assertThat(
            runTree("b", "--tree", tempDirectory.resolve("a/tree.json"), "--iterations", 0)
                .parseJson()
                .get("snr_mean")
                .asDouble())
        .isCloseTo(snr, within(0.5));
  }

  @Test
  void preservesTargetScaleAndEmbedsTargetsInWorkspace() throws IOException {
    Path file =
        writeArray(
            "mine.npy",
            new double[] {1, 2, 1, 2, 4, 2, 1, 2, 1, 0, 900, 0, 0, 0, 0, 0, -900, 0},
            2,
            3,
            3);
    assertThat(runTree("a", "--target", file).parseJson().get("snr_min").asDouble())
        .isGreaterThan(60);
    Files.delete(file);
    TreeSnapshot run = readSavedResult("a").snapshot();
    assertThat(
            new AtomComposer(run.tree()).atoms().get(1).get(-1, 0) * run.config().scales().get(1))
        .isCloseTo(900, within(1.0));
  }

  @Test
  void defaultTreeOfSeveralAtomsIsClusteredAndReportsItsSharingCurve() throws IOException {
    Path file =
        writeArray("mine.npy", new SplittableRandom(2).doubles(6 * 25, -1, 1).toArray(), 6, 5, 5);

    JsonNode report = runTree("a", "--target", file, "--sharing", 1, "--iterations", 5).parseJson();

    JsonNode curve = report.get("sharing_curve");
    assertThat(curve)
        .hasSize(5)
        .isEqualTo(Json.MAPPER.readTree(Files.readString(tempDirectory.resolve("a/sharing.json"))));
    assertThat(curve.get(4).get("operations")).isEqualTo(report.get("operations").get("tree"));
    assertThat(readSavedResult("a").config().sharingCurve().getLast().snrMean())
        .isEqualTo(curve.get(4).get("snr_mean").asDouble());
    assertThat(
            runTree("b", "--target", file, "--depth", 2, "--iterations", 0)
                .parseJson()
                .get("edges")
                .asInt())
        .isEqualTo(12);
    assertThat(tempDirectory.resolve("b/sharing.json")).doesNotExist();
  }

  @Test
  void dictionaryWritesCodesScaleAndWholeImage() {
    var extent = new Size2D(20, 301);
    CenteredGrid image =
        CenteredGrid.of(
            extent, (r, c) -> 500 + c + 40 * Math.sin(0.9 * c + 0.4 * r) + (r > 3 ? 60 : 0));
    Path file = writeArray("image.npy", image.toArray(), 1, 20, 301);

    JsonNode report =
        runTree("a", file, "--grid", 16, "--crops", 2, "--iterations", 3, "--sparsity", 0.01)
            .parseJson();

    TreeSnapshot run = readSavedResult("a").snapshot();
    Size2D grid = Size2D.square(16);
    NpyArray codes = NpyArray.read(tempDirectory.resolve("a/codes.npy"));
    assertThat(codes.shape()).containsExactly(2, 16, 16, 16);
    float[][] secondCropCodes =
        CenteredGrid.split(grid, codes.values()).stream()
            .skip(16)
            .map(CenteredGrid::toFloats)
            .toArray(float[][]::new);
    CenteredGrid estimate =
        CenteredGrid.split(grid, NpyArray.read(tempDirectory.resolve("a/estimate.npy")).values())
            .get(1);
    assertThat(
            SparseCodes.of(grid, secondCropCodes)
                .synthesize(new AtomComposer(run.tree()).atoms())
                .plus(-1, estimate)
                .norm())
        .isLessThan(1e-5 * estimate.norm());
    assertThat(report.get("scale").asDouble())
        .isBetween(140.0, 440.0)
        .isEqualTo(run.config().scales().getFirst());
    NpyArray reconstruction = NpyArray.read(tempDirectory.resolve("a/reconstruction.npy"));
    assertThat(reconstruction.shape()).containsExactly(1, 20, 301);
    // The sinusoid, which the blur removes, has an RMS of 28.
    double rmsError =
        CenteredGrid.wrap(extent, reconstruction.values()).plus(-1, image).norm()
            / Math.sqrt(20 * 301);
    assertThat(rmsError).isBetween(0.01, 5.0);
  }

  @Test
  void overwritingRemovesArraysOfTheEarlierResult() {
    runTree("a", "--iterations", 1, "--grid", 32).parseJson();
    assertThat(tempDirectory.resolve("a/image.npy")).exists();

    runTree("a", "--iterations", 1, "--target", "chirp", "--force").parseJson();

    assertThat(tempDirectory.resolve("a").toFile().list())
        .containsExactlyInAnyOrder(
            "tree.json", "atoms.npy", "targets.npy", "cost.csv", "workspace.kscope");
  }

  @Test
  void usesDenseCodesUnchanged() {
    Path codes =
        writeArray(
            "codes.npy",
            new SplittableRandom(1).doubles(25 * 32 * 32, -1, 1).toArray(),
            25,
            32,
            32);
    assertThat(
            runTree("a", "--codes", codes, "--iterations", 30).parseJson().get("cost").asDouble())
        .isLessThan(0.05);
    assertThat(runTree("b", "--codes", codes, "--grid", 64).getErrorMessage())
        .contains("25 maps of 32 × 32", "64 × 64");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sample:fashion", "sample:signals", "--target=chirp"})
  void generatedCommandReproducesResultWithAnyThreadCount(String input) throws IOException {
    runTree("one", input, "--iterations", 4, "--threads", 1, "--seed", 5).parseJson();
    List<String> arguments =
        List.of(readSavedResult("one").buildCommand(tempDirectory).toString().split(" ", -1));
    runTree(
            "three",
            Stream.concat(
                    arguments.subList(2, arguments.size() - 2).stream(),
                    Stream.of("--threads", "3"))
                .toArray())
        .parseJson();
    assertThat(
            Files.mismatch(
                tempDirectory.resolve("one/tree.json"), tempDirectory.resolve("three/tree.json")))
        .isEqualTo(-1);
    assertThat(readSavedResult("one").snapshot().problem())
        .isEqualTo(readSavedResult("three").snapshot().problem());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--tree standard --target gabor | has 25 leaves, but “gabor” has 1 atom",
        "--tree binary | has 16 leaves, but “curvelets” has 25 or 49 atoms",
        "sample:photos --tree clustered | a dictionary has none",
        "--tree clustered --sharing 2 | Sharing cannot be “2”",
        "--tree oak | no tree or file “oak”",
        "--target wavelet | no target or file “wavelet”",
        "--grid 2000 | the limit is 1024",
        "--grid 8 --spikes 100 | no room for 100 spikes",
        "--target gabor --depth 20 --dilation dyadic | would span",
        "--noise 0 | Noise cannot be “0”",
        "sample:photos --target gabor | either DATA"
      })
  void rejectsInvalidSettings(String options, String expectedMessage) {
    assertThat(runTree("a", (Object[]) options.split(" ", -1)).getErrorMessage())
        .contains(expectedMessage);
    assertThat(tempDirectory.resolve("a")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{edges | not valid JSON: see line 1",
        "{} | needs a list",
        "[{^parent^:0,^offsets^:[[0,0]]}] | edge 0 (counting from 0) needs a “parent”",
        "[{^parent^:-1,^offsets^:[[0,0.5]]}] | whole numbers",
        "[{^parent^:-1,^offsets^:[[0,0],[0,0]]}] | same offset twice",
        "[{^parent^:-1,^offsets^:[[0,0]],^weights^:[1,2]}] | 1 offset but 2 weights",
        "[{^parent^:-1,^offsets^:[[0,0]],^weights^:[1e999]}] | not a number",
        "[{^parent^:-1,^offsets^:[[0,0]]}] | has 1 leaf"
      })
  void rejectsInvalidTreeFile(String json, String expectedMessage) throws IOException {
    assertThat(
            runTree(
                    "a",
                    "--tree",
                    Files.writeString(tempDirectory.resolve("t.json"), json.replace('^', '"')))
                .getErrorMessage())
        .contains(expectedMessage);
  }

  @Test
  void acceptsTreeFileWithBomCommentsAndTrailingCommas() throws IOException {
    Path file =
        Files.writeString(
            tempDirectory.resolve("t.json"),
            "\ufeff{\"edges\": [ // one edge\r\n{\"parent\": -1.0, \"offsets\": [[0,0],[0,1],]},]}");
    JsonNode report = runTree("a", "--tree", file, "--target", "GABOR").parseJson();
    assertThat(report.get("taps").asInt()).isEqualTo(2);
    assertThat(report.get("remarks").toString()).contains("lies outside the central 1 × 3");
  }

  @Test
  void rejectsZeroOrNanAtomsAndConstantImages() {
    assertThat(
            runTree("a", "--target", writeArray("zero.npy", new double[9], 3, 3)).getErrorMessage())
        .contains("Atom 1", "zero");
    assertThat(
            runTree("a", "--target", writeArray("nan.npy", new double[] {1, Double.NaN}, 2))
                .getErrorMessage())
        .contains("NaN");
    assertThat(
            runTree("a", writeArray("flat.npy", new double[2 * 16 * 16], 2, 16, 16))
                .getErrorMessage())
        .contains("flat");
  }
}
