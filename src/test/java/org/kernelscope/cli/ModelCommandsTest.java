package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.classify.linear.LinearClassifier;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.model.ModelFixtures;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.classify.TestRecordSection;
import tools.jackson.databind.JsonNode;

class ModelCommandsTest {
  private static final List<String> OPTIONS =
      List.of("--iterations", "3", "--kernels", "4", "--json");

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"ridge, 1", "svm, 2", "nn, 1"})
  void predictionsEqualThoseOfClassify(String classifier, int layers) {
    Object[] options = {
      "sample:fashion", "--split", "2-per-class", "--classifier", classifier, "--layers", layers
    };
    run("train", options, "--out", directory).parseJson();
    run("classify", options, "--features", "learned", "--repeats", 1, "--out", directory)
        .parseJson();
    JsonNode predictions =
        CliResult.of("predict", directory.resolve("model.ksmodel"), "sample:fashion", "--json")
            .parseJson()
            .get("predictions");

    Dataset dataset = DatasetFixtures.open("sample:fashion");
    TestRecord test =
        WorkspaceFile.read(directory.resolve(WorkspaceFile.DEFAULT_FILE_NAME))
            .get(TestRecordSection.SECTION)
            .orElseThrow();
    assertThat(predictions).hasSize(dataset.count());
    assertThat(test.result().score().predictions())
        .hasSize(dataset.count() - 20)
        .allSatisfy(expected ->
            assertThat(predictions.get(expected.image()).asString())
                .isEqualTo(test.classNames().get(expected.predicted())));
  }

  @Test
  void trainUsesEveryImageAndDoesNotOverwrite() {
    JsonNode result = train(ModelFixtures.CLASS_NAMES).parseJson();

    assertThat(result.get("images").asInt()).isEqualTo(18);
    assertThat(result.get("validation").asDouble()).isBetween(70.0, 100.0);
    assertThat(Path.of(result.get("model").asString()))
        .isEqualTo(directory.resolve("model.ksmodel"))
        .isNotEmptyFile();
    assertThat(train(ModelFixtures.CLASS_NAMES).getErrorMessage()).contains("already exists");
  }

  @Test
  void oneImagePerClassTrainsWithoutValidation() {
    JsonNode result = train(ModelFixtures.CLASS_NAMES, "--split", "1-per-class").parseJson();

    assertThat(result.get("validation").isNull()).isTrue();
    assertThat(result.get("notes").toString()).contains("no validation accuracy");
  }

  @Test
  void csvKeepsTextAsTextAndFeaturesGiveTheScores() throws IOException {
    train(List.of("=1+1", "a,\"b\"", "c")).parseJson();
    Path model = directory.resolve("model.ksmodel");
    Path image =
        ModelFixtures.writePng(
            directory.resolve("@sum.png"),
            ModelFixtures.createImages(1, Size2D.square(14), 1, 2),
            0);

    JsonNode result =
        CliResult.of(
                "predict",
                model,
                image,
                "--out",
                directory.resolve("out.csv"),
                "--features",
                directory.resolve("features.npy"),
                "--json")
            .parseJson();

    assertThat(result.get("predictions").get(0).asString()).isEqualTo("=1+1");
    assertThat(result.has("accuracy")).isFalse();
    List<String> lines = Files.readAllLines(directory.resolve("out.csv"));
    assertThat(lines)
        .hasSize(2)
        .first()
        .isEqualTo("name,class,score =1+1,\"score a,\"\"b\"\"\",score c");
    assertThat(lines.getLast()).startsWith("'@sum.png,'=1+1,");
    double[] features = NpyArray.read(directory.resolve("features.npy")).values();
    var classifier = (LinearClassifier) ModelFile.read(model).classifier();
    assertThat(
            classifier.biases()[0]
                + IntStream.range(0, features.length)
                    .mapToDouble(i -> features[i] * classifier.weights().get(i, 0))
                    .sum())
        .isCloseTo(Double.parseDouble(lines.getLast().split(",", -1)[2]), within(1e-5));
  }

  @Test
  void refusedDataLeavesNoFile() {
    train(ModelFixtures.CLASS_NAMES).parseJson();
    Path data =
        ModelFixtures.writeImages(
            directory.resolve("12-bit.npy"),
            ModelFixtures.createImages(5, Size2D.square(14), 1, 2),
            16);

    assertThat(
            CliResult.of("predict", directory, data, "--out", directory.resolve("out.csv"))
                .getErrorMessage())
        .contains("--value-scale");
    assertThat(directory.resolve("out.csv")).doesNotExist();
    assertThat(CliResult.of("predict", data, data).getErrorMessage())
        .contains("not a Kernelscope model");
    assertThat(
            CliResult.of("export", directory, "--out", directory.resolve("model.pt"))
                .getErrorMessage())
        .contains(".onnx or .npz or .mat");
  }

  @ParameterizedTest
  @ValueSource(strings = {"model.npz", "model.mat"})
  void exportedKernelsReadBack(String name) {
    train(ModelFixtures.CLASS_NAMES).parseJson();

    CliResult.of("export", directory, "--out", directory.resolve(name), "--json").parseJson();

    KernelBank bank =
        InitialKernels.read(
                directory.resolve(name),
                Settings.DEFAULTS,
                Optional.empty(),
                ModelFixtures.CONTEXT,
                _ -> {})
            .bank();
    assertThat(bank).isEqualTo(ModelFile.read(directory).features().stack().listBanks().getFirst());
  }

  private CliResult train(List<String> classNames, Object... options) {
    Path data =
        ModelFixtures.writeLabeled(
            directory.resolve("training.npz"),
            ModelFixtures.createImages(18, Size2D.square(14), 1, 1),
            classNames);
    return run("train", options, data, "--out", directory);
  }

  private static CliResult run(String command, Object[] options, Object... more) {
    return CliResult.of(
        Stream.of(List.of(command), OPTIONS, List.of(options), List.of(more))
            .flatMap(List::stream)
            .toArray());
  }
}
