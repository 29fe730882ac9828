package org.kernelscope.experiment.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.classify.SyntheticWaveData;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.figure.classify.AccuracyTables;
import org.kernelscope.figure.export.CsvTableWriter;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.export.LatexTableWriter;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformPreset;

class EvaluationTest {
  private static final Size2D SIZE = new Size2D(6, 8);
  private static final Settings SINGLE_REPEAT =
      Settings.DEFAULTS.with(RepeatedSplit.REPEATS, Optional.of(1));
  private static final List<String> LABELS =
      IntStream.range(0, 45).mapToObj(i -> "class " + i % SyntheticWaveData.CLASS_COUNT).toList();

  private final Dataset dataset =
      Dataset.of("stripes", SyntheticWaveData.of(45, SIZE, 1, 3, 1).images(), LABELS);
  private final List<RepeatedSplit> series = RepeatedSplit.of(dataset, List.of(), SINGLE_REPEAT);
  private final TrainTestSplit split = series.getFirst().splits().getFirst();
  private final KernelBank bank =
      KernelBank.random(BankShape.of(SINGLE_REPEAT, dataset.images()), 1);

  @Test
  void validationAndTuningAreIndependentOfTestImages() {
    ImageStack outliers = SyntheticWaveData.of(45, SIZE, 1, 500, 2).images();
    float[][] images =
        IntStream.range(0, 45)
            .mapToObj(i -> (split.isTest(i) ? outliers : dataset.images()).copyImage(i))
            .toArray(float[][]::new);
    Dataset changed = Dataset.of("changed", ImageStack.wrap(SIZE, 1, images), LABELS);

    ClassificationResult score =
        new TrainingSetValidator(dataset, split).score(List.of(bank), SINGLE_REPEAT, CONTEXT);

    assertThat(score.predictions())
        .hasSameSizeAs(split.training())
        .allMatch(prediction -> split.isTraining(prediction.image()));
    assertThat(
            new TrainingSetValidator(changed, split).score(List.of(bank), SINGLE_REPEAT, CONTEXT))
        .isEqualTo(score);
    assertThat(runTuning(changed))
        .isEqualTo(runTuning(dataset))
        .anyMatch(changes -> !changes.isEmpty());
  }

  @Test
  void nearestNeighborOfAMisclassifiedImageHasThePredictedClass() {
    TestResult result =
        TestResult.of(
            dataset,
            split,
            List.of(bank),
            SINGLE_REPEAT.with(ClassifyParameters.CLASSIFIER, ClassifierType.NN),
            CONTEXT);

    assertThat(result.score().predictions())
        .hasSameSizeAs(split.test())
        .allMatch(prediction -> split.isTest(prediction.image()));
    assertThat(result.score().findMisclassified())
        .isNotEmpty()
        .allSatisfy(misclassified -> {
          List<Integer> nearest = result.neighbors().get(misclassified.image());
          assertThat(nearest).hasSize(3).doesNotHaveDuplicates().allMatch(split::isTraining);
          assertThat(nearest.getFirst() % SyntheticWaveData.CLASS_COUNT)
              .isEqualTo(misclassified.predicted());
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0,6|1", "0.5,0.6|2", "0,5, 0,6|2", "2..4-per-class|3", "2-per-class; 70/30,|2"})
  void oneTextMayListSeveralSplits(String text, int count) {
    assertThat(RepeatedSplit.of(dataset, List.of(text), SINGLE_REPEAT)).hasSize(count);
  }

  @ParameterizedTest
  @CsvSource({"0, 45, only one class", "44, 45, “few”"})
  void unusableLabelsAreRejectedWithTheCause(int majorityCount, int count, String cause) {
    List<String> labels =
        IntStream.range(0, count).mapToObj(i -> i < majorityCount ? "many" : "few").toList();

    assertThatThrownBy(() ->
            RepeatedSplit.createLearningCurve(
                Dataset.of("odd", dataset.images(), labels), SINGLE_REPEAT))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void comparisonPublishesPartialResultsUntilCancelled() {
    List<List<MethodResult>> partialResults = new ArrayList<>();
    var comparison =
        new MethodComparison(
            dataset,
            series,
            List.of(FeatureType.RAW, FeatureType.PCA),
            List.of(ClassifierType.NN),
            SINGLE_REPEAT,
            Optional.empty());

    assertThatThrownBy(() ->
            comparison.run(
                new ExecutionContext(CONTEXT.workers(), () -> !partialResults.isEmpty()),
                ProgressListener.NONE,
                update -> partialResults.add(update.results())))
        .isInstanceOf(CancellationException.class);

    assertThat(partialResults)
        .singleElement()
        .satisfies(results ->
            assertThat(results).extracting(r -> r.repeats().size()).containsExactly(1, 0));
  }

  @Test
  void seriesNamesAreEscapedInCsvAndLatex() throws IOException {
    List<MethodResult> results =
        List.of(
            createResult(0, "=1+1", FeatureType.RAW, 50),
            createResult(0, "=1+1", FeatureType.PCA, 60),
            createResult(1, "a_b & \\x", FeatureType.RAW, 70),
            createResult(1, "a_b & \\x", FeatureType.PCA, 65));
    var csv = new ByteArrayOutputStream();
    var latex = new ByteArrayOutputStream();

    CsvTableWriter.write(
        AccuracyTables.createFullPrecisionTable(results, "Codes."), FigureMetadata.EMPTY, csv);
    LatexTableWriter.write(
        AccuracyTables.createPublicationTable(AccuracyTable.of(results), "Codes."),
        FigureMetadata.EMPTY,
        latex);

    assertThat(csv.toString(StandardCharsets.UTF_8))
        .contains("\n'=1+1,raw,svm,50,0,50,1,2,,,,,,,,Codes.\n");
    assertThat(latex.toString(StandardCharsets.UTF_8))
        .contains(
            "SVM & =1+1 & 50.0 & \\textbf{60.0} \\\\\n & a\\_b \\& \\textbackslash{}x & \\textbf{70.0} & 65.0 \\\\\n");
  }

  @Test
  void augmentationAppliesToEveryMethodAndSplitOrToNone() {
    Dataset large =
        Dataset.of(
            "large",
            SyntheticWaveData.of(480, SIZE, 1, 3, 1).images(),
            IntStream.range(0, 480)
                .mapToObj(i -> "class " + i % SyntheticWaveData.CLASS_COUNT)
                .toList());
    Settings unaugmented = SINGLE_REPEAT.with(ClassifyParameters.AUGMENT, false);
    List<Double> plain = compareOnFirstSeries(large, "5-per-class", unaugmented);

    List<Double> augmented = compareOnFirstSeries(large, "5-per-class", SINGLE_REPEAT);
    IntStream.range(0, plain.size())
        .forEach(i -> assertThat(augmented.get(i)).isNotEqualTo(plain.get(i)));
    assertThat(compareOnFirstSeries(large, "5-per-class, 140-per-class", SINGLE_REPEAT))
        .isEqualTo(plain);
  }

  @Test
  void paperTableIgnoresTheRunsSettings() {
    Settings run = Settings.DEFAULTS.with(TransformParameters.BETA, 7.0).with(Parameter.SEED, 4);

    MethodComparison comparison = MethodComparison.ofPaperTable(dataset, Optional.empty(), run);

    assertThat(comparison.describeProtocol()).isEqualTo("Read-out: codes. Augmentation: none.");
    assertThat(
            comparison
                .settings()
                .differsIn(
                    TransformPreset.PAPER.applyTo(Settings.DEFAULTS), TransformParameters.ALL))
        .isFalse();
    assertThat(comparison.settings().get(Parameter.SEED)).isEqualTo(4);
  }

  @Test
  void tableOfUnequalClassesGivesBalancedAccuracyAndMajorityRate() {
    Dataset unequal =
        Dataset.of(
            "unequal",
            SyntheticWaveData.of(200, SIZE, 1, 1000, 1).images(),
            IntStream.range(0, 200).mapToObj(i -> i < 190 ? "common" : "rare").toList());
    Settings settings = SINGLE_REPEAT.with(ClassifyParameters.RIDGE, Optional.of(1e6));

    AccuracyTable table =
        AccuracyTable.of(
            new MethodComparison(
                    unequal,
                    RepeatedSplit.of(unequal, List.of(), settings),
                    List.of(FeatureType.RAW),
                    List.of(ClassifierType.RIDGE),
                    settings,
                    Optional.empty())
                .run(CONTEXT, ProgressListener.NONE, _ -> {}));

    assertThat(table.rows().getFirst().cells().getLast().text()).isEqualTo("95.0 / 50.0");
    assertThat(table.notes()).anyMatch(note -> note.contains("Majority rate: 95.0 %"));
  }

  private static List<Double> compareOnFirstSeries(Dataset data, String splits, Settings settings) {
    return new MethodComparison(
            data,
            RepeatedSplit.of(data, List.of(splits), settings),
            List.of(FeatureType.PCA, FeatureType.RAW, FeatureType.TL),
            List.of(ClassifierType.RIDGE),
            settings,
            Optional.empty())
        .run(CONTEXT, ProgressListener.NONE, _ -> {}).stream()
            .filter(result -> result.series() == 0)
            .map(MethodResult::mean)
            .toList();
  }

  private static MethodResult createResult(
      int series, String name, FeatureType features, double accuracy) {
    return new MethodResult(
        series,
        name,
        1,
        features,
        ClassifierType.SVM,
        List.of(
            new MethodResult.Repeat(
                accuracy, accuracy, 2, Map.of(), Optional.empty(), Optional.empty())),
        Optional.empty());
  }

  private List<Map<String, String>> runTuning(Dataset data) {
    var comparison =
        new MethodComparison(
            data,
            series,
            List.of(FeatureType.LEARNED, FeatureType.DL),
            List.of(ClassifierType.RIDGE),
            SINGLE_REPEAT.with(MethodComparison.TUNE, true),
            Optional.empty());
    return comparison.run(CONTEXT, ProgressListener.NONE, _ -> {}).stream()
        .map(result -> result.repeats().getFirst().tuned())
        .toList();
  }
}
