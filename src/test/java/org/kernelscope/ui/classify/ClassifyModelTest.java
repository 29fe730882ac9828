package org.kernelscope.ui.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.classify.SyntheticWaveData;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.experiment.evaluation.RepeatedSplit;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.WindowModels;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.parameters.SettingsModel;

class ClassifyModelTest extends ViewModelFixture {
  private WindowModels models;
  private ClassifyModel model;
  private SettingsModel settings;

  @BeforeEach
  void createModel() {
    models = createModels();
    model = models.classify();
    settings = models.kernels().getSettingsModel();
  }

  @Test
  void classifierChangeKeepsTheLastScoreAsStaleUntilItIsRescored() {
    LiveValidation.ValidationScores before = getScores();
    assertThat(before.baselines()).containsOnlyKeys(FeatureType.BASELINES);

    settings.set(ClassifyParameters.CLASSIFIER, ClassifierType.NN);

    assertThat(model.staleProperty().getValue()).isTrue();
    assertThat(getScores()).isSameAs(before);
    executor.runAll();
    assertThat(model.staleProperty().getValue()).isFalse();
    assertThat(getScores().learned()).isNotEqualTo(before.learned());
  }

  @Test
  void baselinesAreReusedWhenOnlyTheKernelsChange() {
    LiveValidation.ValidationScores before = getScores();

    settings.set(TransformParameters.MU, Optional.of(3.0));
    waitUntilIdle(models.kernels().getRun());

    assertThat(getScores().input().run()).isNotSameAs(before.input().run());
    assertThat(getScores().baselines().get(FeatureType.PCA))
        .isSameAs(before.baselines().get(FeatureType.PCA));
  }

  @Test
  void testSetIsScoredOnlyOnRequestAndBecomesStale() {
    assertThat(model.testRecordProperty().getValue()).isEmpty();

    model.selectEvaluationSet(ClassifyModel.EvaluationSet.TEST);
    executor.runAll();

    TrainTestSplit split = getScores().input().run().training().split().orElseThrow();
    assertThat(model.displayedProperty().getValue().orElseThrow().score().predictions())
        .hasSameSizeAs(split.test())
        .allMatch(prediction -> split.isTest(prediction.image()));
    assertThat(model.staleProperty().getValue()).isFalse();
    settings.set(ClassifyParameters.CELL, Optional.of(8));
    assertThat(model.staleProperty().getValue()).isTrue();
  }

  @Test
  void comparisonWithoutAClassifierReportsAnError() {
    model.comparison().classifiers().clear();

    model.comparison().compare();
    executor.runAll();

    assertThat(model.comparison().table().errorProperty().getValue()).contains("one classifier");
  }

  @Test
  void comparisonBecomesStaleWhenItsSettingsChange() {
    ComparisonModel comparison = model.comparison();
    comparison.features().retainAll(Set.of(FeatureType.RAW));
    settings.set(RepeatedSplit.REPEATS, Optional.of(2));

    comparison.compare();
    executor.runAll();

    assertThat(comparison.table().resultsProperty().getValue())
        .hasSize(3)
        .allSatisfy(result -> assertThat(result.repeats()).hasSize(2));
    assertThat(comparison.table().staleProperty().getValue()).isFalse();
    settings.set(ClassifyParameters.SVM_C, 1.0);
    assertThat(comparison.table().staleProperty().getValue()).isTrue();
  }

  @Test
  void comparisonsAndSelectedMethodsSurviveAnotherDatasetAndAWorkspace() {
    ComparisonModel comparison = model.comparison();
    ComparisonRecord first = compare(FeatureType.RAW);
    models.datasets().setLoadedDataset(createWaves());
    waitUntilIdle(models.kernels().getRun());
    comparison.classifiers().remove(ClassifierType.SVM);
    ComparisonRecord second = compare(FeatureType.PCA);
    Path file = tempDirectory.resolve("work.kscope");
    models.workspace().save(file, () -> {}, error -> fail(error));
    executor.runAll();

    comparison.features().add(FeatureType.CNN);
    comparison.classifiers().clear();
    models.workspace().open(file);
    executor.runAll();

    List<ComparisonRecord> records = comparison.historyProperty().getValue().records();
    assertThat(records)
        .extracting(ComparisonRecord::results)
        .containsExactly(first.results(), second.results());
    assertThat(comparison.features()).containsExactly(FeatureType.PCA);
    assertThat(comparison.classifiers()).containsExactly(ClassifierType.NN, ClassifierType.RIDGE);
    comparison.select(records.getFirst());
    assertThat(comparison.table().resultsProperty().getValue()).isEqualTo(first.results());
  }

  @Test
  void cellSizeDoesNotCarryOverToAnotherDataset() {
    settings.set(ClassifyParameters.CELL, Optional.of(64));

    models.datasets().setLoadedDataset(createWaves());

    assertThat(settings.get().get(ClassifyParameters.CELL)).isEmpty();
  }

  @Test
  void restoringARunRestoresTheSettingsOfItsScore() {
    settings.set(ClassifyParameters.CLASSIFIER, ClassifierType.NN);
    executor.runAll();
    RunEntry<TransformRunResult> first =
        models.kernelRuns().historyProperty().getValue().findCurrentRun().orElseThrow();
    ValidationScore score = first.result().validation().orElseThrow();
    assertThat(score.accuracy()).isEqualTo(getScores().learned().accuracy());
    settings.set(TransformParameters.MU, Optional.of(3.0));
    settings.set(ClassifyParameters.CLASSIFIER, ClassifierType.RIDGE);
    waitUntilIdle(models.kernels().getRun());
    assertThat(score.isStale(settings.get())).isTrue();

    models.kernelRuns().restoreRun(first.id());
    waitUntilIdle(models.kernels().getRun());

    assertThat(settings.get().get(ClassifyParameters.CLASSIFIER)).isEqualTo(ClassifierType.NN);
    assertThat(getScores().learned().accuracy()).isEqualTo(score.accuracy());
  }

  @Test
  void comparisonStartsFromImportedKernelsAndSaysSo() {
    LoadedDataset waves = createWaves();
    models.datasets().setLoadedDataset(waves);
    settings.set(TransformParameters.ITERATIONS, 1);
    waitUntilIdle(models.kernels().getRun());
    ComparisonRecord fromSeed = compare(FeatureType.LEARNED);
    KernelBank bank = KernelBank.random(BankShape.of(settings.get(), waves.dataset().images()), 99);

    models
        .kernels()
        .importKernels(
            new NamedBank("bank", InitialKernels.ofBanks(List.of(bank)).orElseThrow()), false);

    ComparisonRecord imported = compare(FeatureType.LEARNED);
    assertThat(imported.protocol()).contains("imported kernels");
    assertThat(imported.results().stream().map(MethodResult::mean).toList())
        .isNotEqualTo(fromSeed.results().stream().map(MethodResult::mean).toList());
  }

  @Test
  void adoptingAppliesWhatTuningChose() {
    models.datasets().setLoadedDataset(createWaves());
    settings.set(ClassifyParameters.RIDGE, Optional.of(1e4));
    settings.set(MethodComparison.TUNE, true);
    MethodResult ridge = compare(FeatureType.RAW).results().getLast();

    model.comparison().adoptTunedSettings(ridge);

    assertThat(settings.get().get(ClassifyParameters.RIDGE).orElseThrow()).isLessThan(1e4);
    assertThat(ridge.describeTuning())
        .isEqualTo("ridge " + settings.get().toText(ClassifyParameters.RIDGE));
  }

  private ComparisonRecord compare(FeatureType features) {
    model.comparison().features().clear();
    model.comparison().features().add(features);
    settings.set(RepeatedSplit.REPEATS, Optional.of(2));
    model.comparison().compare();
    executor.runAll();
    return model.comparison().table().recordProperty().getValue().orElseThrow();
  }

  private LoadedDataset createWaves() {
    Path file = tempDirectory.resolve("waves.csv");
    LabeledImages waves = SyntheticWaveData.of(60, new Size2D(1, 64), 1, 3, 1);
    String header =
        IntStream.range(0, 64)
            .mapToObj(i -> ",t" + i)
            .collect(Collectors.joining("", "label", "\n"));
    String rows =
        IntStream.range(0, 60)
            .mapToObj(i ->
                "c"
                    + waves.labels()[i]
                    + ","
                    + Arrays.toString(waves.images().copyImage(i)).replaceAll("[\\[\\] ]", ""))
            .collect(Collectors.joining("\n"));
    AtomicFileWriter.write(
        file, out -> out.write((header + rows).getBytes(StandardCharsets.UTF_8)));
    return loadDataset(file.toString());
  }

  private LiveValidation.ValidationScores getScores() {
    return model.validation().scoresProperty().getValue().orElseThrow();
  }
}
