package org.kernelscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.api.export.ResultCommands;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.cli.CliApplication;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.io.Json;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.experiment.evaluation.RepeatedSplit;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.experiment.sweep.SweepTable;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.ui.classify.ComparisonModel;
import org.kernelscope.ui.classify.LiveValidation;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.sweep.SweepFormFixtures;
import tools.jackson.databind.JsonNode;

/** A shell splits each copied command, and the command line must then give the window's numbers. */
@DisabledOnOs(OS.WINDOWS)
class CopyAsCommandTest extends ViewModelFixture {
  private static final String HOSTILE_TEXT = "-it's $(exit) `a` \"b\";c=d\\ *!";

  private WindowModels models;
  private SettingsModel settings;
  private ResultCommands commands;

  @BeforeEach
  void openNoisySinusoids() throws IOException {
    Path file = tempDirectory.resolve(HOSTILE_TEXT + ".csv");
    var random = new Random(1);
    var csv = new StringBuilder("label");
    IntStream.range(0, 144).forEach(pixel -> csv.append(",pixel").append(pixel));
    for (int image = 0; image < 45; image++) {
      csv.append("\nclass").append(image % 3);
      for (int pixel = 0; pixel < 144; pixel++) {
        csv.append(',')
            .append(0.3 * Math.sin(pixel * (1 + image % 3) + image) + random.nextGaussian());
      }
    }
    Files.writeString(file, csv);
    models = createModels(loadDataset(file.toString()));
    commands = services.createResultCommands();
    settings = models.kernels().getSettingsModel();
    settings.set(TransformParameters.ITERATIONS, 4);
    settings.set(LayerParameters.forLayer(TransformParameters.ITERATIONS, 2), 3);
    settings.set(LayerParameters.forLayer(TransformParameters.KERNELS, 2), Optional.of(5));
    settings.set(TransformParameters.KERNELS, Optional.of(3));
    settings.set(ClassifyParameters.CELL, Optional.of(3));
    settings.set(RepeatedSplit.REPEATS, Optional.of(2));
    settings.set(Parameter.SEED, 7);
    waitUntilIdle(models.kernels().getRun());
  }

  @ParameterizedTest
  @ValueSource(strings = {"seed", "continued stack", "frozen first layer"})
  void runAndScoresAreReproduced(String start) throws IOException {
    if (!"seed".equals(start)) {
      settings.set(LayerParameters.LAYERS, 2);
      waitUntilIdle(models.kernels().getRun());
      if (start.startsWith("frozen")) {
        models.kernels().importKernels(createBank("imported", 1), true);
        waitUntilIdle(models.kernels().getRun());
      }
      settings.set(TransformParameters.BETA, 0.3);
      waitUntilIdle(models.kernels().getRun());
      settings.set(LayerParameters.forLayer(TransformParameters.BETA, 2), 0.2);
      waitUntilIdle(models.kernels().getRun());
    }
    models.classify().scoreTestImages();
    executor.runAll();

    LiveValidation.ValidationScores scores =
        models.classify().validation().scoresProperty().getValue().orElseThrow();
    String validationCommand = models.classify().formatValidationCommand(commands);
    assertThat(validationCommand.contains("--init")).isEqualTo(!"seed".equals(start));
    JsonNode validation = runInShell(validationCommand);
    assertThat(validation.get("validation").asDouble()).isEqualTo(scores.learned().accuracy());
    assertThat(scores.baselines())
        .isNotEmpty()
        .allSatisfy((type, score) ->
            assertThat(validation.get("baselines").get(type.key()).asDouble())
                .isEqualTo(score.accuracy()));
    assertThat(
            runInShell(models.classify().formatTestCommand(commands))
                .at("/results/0/mean")
                .asDouble())
        .isEqualTo(
            models
                .classify()
                .testRecordProperty()
                .getValue()
                .orElseThrow()
                .result()
                .score()
                .accuracy());

    TransformRunResult run =
        models.kernelRuns().historyProperty().getValue().findCurrentRun().orElseThrow().result();
    Path output = tempDirectory.resolve("out");
    runInShell(commands.formatRun(run).replace("--out results", "--out " + output));
    assertThat(
            NpyArray.read(
                    output.resolve("seed".equals(start) ? "kernels.npy" : "kernels-layer2.npy"))
                .values())
        .containsExactly(run.stack().listBanks().getLast().toArray());
  }

  @Test
  void comparisonAndLearningCurveAreReproduced() throws IOException {
    ComparisonModel comparison = models.classify().comparison();
    models.kernels().importKernels(createBank("start", 1), false);
    settings.set(LayerParameters.LAYERS, 2);
    settings.set(RepeatedSplit.SPLITS, Optional.of("0,5; 3-per-class"));
    comparison.features().retainAll(List.of(FeatureType.LEARNED, FeatureType.RAW));
    comparison.classifiers().remove(ClassifierType.SVM);
    comparison.addBank(createBank(HOSTILE_TEXT, 2));
    comparison.compare();
    executor.runAll();
    assertSameResults(comparison.table().recordProperty().getValue().orElseThrow());

    settings.set(LayerParameters.LAYERS, 1);
    comparison.features().clear();
    comparison.measureCurves();
    executor.runAll();
    assertSameResults(comparison.curve().recordProperty().getValue().orElseThrow());
  }

  @Test
  void sweepIsReproduced() throws IOException {
    settings.set(LayerParameters.LAYERS, 2);
    waitUntilIdle(models.kernels().getRun());
    SweepFormFixtures.setAxes(
        models.sweeps(), TransformParameters.BETA, "0.1; 0; 1", TransformParameters.SIZE, "3");
    models.sweeps().startSweep();
    executor.runAll();

    assertSameCells("validation_loss", 3);
  }

  @Test
  void treeSweepKeepsTheKernelsThatWereItsTarget() throws IOException {
    SettingsModel treeSettings = models.trees().getSettingsModel();
    treeSettings.replace(
        treeSettings
            .get()
            .with(TreeParameters.TARGET, TreeParameters.KERNELS)
            .withText(TreeParameters.GRID, "32")
            .withText(TreeParameters.STARTS, "1")
            .withText(TreeParameters.TREE, TreeParameters.BRANCH));
    SweepFormFixtures.selectTrees(models.sweeps());
    SweepFormFixtures.setAxes(
        models.sweeps(), TreeParameters.ITERATIONS, "1, 3", TreeParameters.DEPTH, "2");
    models.sweeps().startSweep();
    executor.runAll();
    settings.set(Parameter.SEED, 8);
    waitUntilIdle(models.kernels().getRun());

    assertSameCells("snr", 2);
  }

  private void assertSameCells(String metricPrefix, int cellCount) throws IOException {
    SweepResult sweep = models.sweeps().displayedSweepProperty().get().orElseThrow();
    JsonNode cells = runInShell(models.sweeps().formatCommand(commands)).get("cells");
    JsonNode expected = Json.MAPPER.valueToTree(new SweepTable(sweep).getRows());
    String metric =
        expected.get(0).propertyNames().stream()
            .filter(name -> name.startsWith(metricPrefix))
            .findFirst()
            .orElseThrow();
    assertThat(cells.findValuesAsString(metric))
        .hasSize(cellCount)
        .isEqualTo(expected.findValuesAsString(metric));
  }

  private void assertSameResults(ComparisonRecord comparison) throws IOException {
    JsonNode results = runInShell(commands.formatComparison(comparison)).get("results");
    assertThat(results.size()).isEqualTo(comparison.results().size());
    for (int i = 0; i < results.size(); i++) {
      MethodResult expected = comparison.results().get(i);
      assertThat(results.get(i).get("features").asString()).isEqualTo(expected.featureSet().key());
      assertThat(results.get(i).get("accuracies").valueStream().map(JsonNode::asDouble))
          .hasSize(2)
          .isEqualTo(expected.accuracies());
    }
  }

  private static NamedBank createBank(String name, int seed) {
    KernelBank bank = KernelBank.random(new BankShape(4, new Size2D(1, 6), 1), seed);
    return new NamedBank(
        name, new InitialKernels(bank, TrainingFingerprints.EMPTY, Optional.of(2.0), List.of()));
  }

  /** The shell parses the command, and its arguments then run in this JVM. */
  private static JsonNode runInShell(String command) throws IOException {
    Process shell =
        new ProcessBuilder(
                "sh", "-c", "kernelscope() { printf '%s\\n' \"$@\"; }; " + command + " --json")
            .start();
    String[] arguments =
        new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .toArray(String[]::new);
    var stdout = new StringWriter();
    var stderr = new StringWriter();
    int status =
        new CliApplication(new PrintWriter(stdout), new PrintWriter(stderr), false)
            .run(_ -> {}, arguments);
    assertThat(status).as("%s%n%s", command, stderr).isZero();
    return Json.MAPPER.readTree(stdout.toString());
  }
}
