package org.kernelscope.ui.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.evaluation.DepthScores;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.inspection.Pipeline;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.WindowModels;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.classify.EvaluationInput;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.classify.TestRecordSection;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.runs.TransformRunsSection;

class StackModelTest extends ViewModelFixture {
  private static final Parameter<Double> LATER_BETA =
      LayerParameters.forLayer(TransformParameters.BETA, 2);

  private WindowModels models;
  private KernelsModel model;
  private TransformRun oneLayer;

  @BeforeEach
  void addSecondLayer() {
    models = createModels(createSmallDataset());
    model = models.kernels();
    oneLayer = getRun();
    model
        .getSettingsModel()
        .set(LayerParameters.forLayer(TransformParameters.KERNELS, 2), Optional.of(6));
    model.getLayerSelection().addLayer();
    waitUntilIdle(model.getRun());
  }

  @Test
  void addedLayerIsSelectedShownAndScoredAtEachDepth() {
    assertThat(getRun().snapshot().history()).isSameAs(oneLayer.snapshot().history());
    assertThat(model.displayedSnapshotProperty().getValue()).contains(getRun().stack().getLayer(2));
    LayerFigureModel figures = model.getLayerFigures();
    assertThat(figures.mapsProperty().getValue().orElseThrow().features().extent())
        .isEqualTo(Size2D.square(7));
    assertThat(figures.patchesProperty().getValue().orElseThrow().describeSize())
        .isEqualTo("12 × 12 pixels");
    assertThat(figures.pipelineProperty().getValue().orElseThrow().stages())
        .extracting(Pipeline.Stage::shape)
        .startsWith("14 × 14", "14 × 14 × 12", "7 × 7 × 6")
        .endsWith("10 classes");
    assertThat(List.of(FeatureType.LEARNED, FeatureType.PCA, FeatureType.RANDOM))
        .allSatisfy(features -> assertThat(getScores().get(features)).hasSize(2));
  }

  @Test
  void changeOfLaterLayerIsNamedAndUndone() {
    TransformRun before = getRun();

    model.getSettingsModel().set(LATER_BETA, 0.2);
    waitUntilIdle(model.getRun());

    assertThat(getRun().bank()).isSameAs(before.bank());
    assertThat(getRun().stack().getLayer(2).initialBank())
        .isEqualTo(before.stack().getLayer(2).bank());
    assertThat(models.kernelRuns().historyProperty().getValue().runs())
        .extracting(RunEntry::name)
        .endsWith("layers 2", "layer 2 β 0.2");

    models.kernelRuns().undo();
    waitUntilIdle(model.getRun());
    assertThat(getRun().stack().listBanks()).isEqualTo(before.stack().listBanks());

    models.kernelRuns().undo();
    waitUntilIdle(model.getRun());
    assertThat(getRun().stack().listBanks()).containsExactly(oneLayer.bank());
    assertThat(model.selectedLayerProperty().getValue()).isEqualTo(1);
  }

  @Test
  void scoresAreReusedUnlessTheyDependOnTheChange() {
    List<ClassificationResult> pca = getScores().get(FeatureType.PCA);
    List<ClassificationResult> raw = getScores().get(FeatureType.RAW);

    model.getSettingsModel().set(LayerParameters.forLayer(TransformParameters.LAMBDA, 2), 2.0);
    waitUntilIdle(model.getRun());
    assertThat(getScores().get(FeatureType.PCA)).isSameAs(pca);
    EvaluationInput input =
        models.classify().validation().scoresProperty().getValue().orElseThrow().input();
    var validator =
        new TrainingSetValidator(
            input.loadedDataset().dataset(), getRun().training().split().orElseThrow());
    List<ClassificationResult> expected =
        validator.scoreByDepth(
            getRun().stack().listBanks(), input.settings(), ExecutionContext.SEQUENTIAL);
    for (int index = 0; index < 2; index++) {
      assertThat(getScores().get(FeatureType.LEARNED).get(index).loss())
          .isCloseTo(expected.get(index).loss(), within(1e-4));
    }

    model.getSettingsModel().set(LATER_BETA, 1.5);
    waitUntilIdle(model.getRun());
    assertThat(getScores().get(FeatureType.PCA).getLast()).isNotEqualTo(pca.getLast());
    assertThat(getScores().get(FeatureType.RAW)).isSameAs(raw);
  }

  @Test
  void warmStartedStackAndItsTestScoreSurviveSaving() {
    model.getSettingsModel().set(LATER_BETA, 0.2);
    waitUntilIdle(model.getRun());
    models.classify().scoreTestImages();
    executor.runAll();
    RunHistory<TransformRunResult> history = models.kernelRuns().historyProperty().getValue();
    Path file = tempDirectory.resolve("stack.kscope");

    WorkspaceFile.write(
        Workspace.EMPTY
            .with(TransformRunsSection.SECTION, history)
            .with(TestRecordSection.SECTION, models.classify().testRecordProperty().getValue()),
        file);

    Workspace read = WorkspaceFile.read(file);
    TransformRunResult expected = history.runs().getLast().result();
    TransformRunResult actual = read.get(TransformRunsSection.SECTION).runs().getLast().result();
    assertThat(actual.isSameRun(expected)).isTrue();
    assertThat(actual.stack().listBanks()).hasSize(2).isEqualTo(expected.stack().listBanks());
    assertThat(actual.getCostHistory()).isEqualTo(expected.getCostHistory());
    assertThat(actual.validation()).isPresent().isEqualTo(expected.validation());
    assertThat(read.get(TestRecordSection.SECTION).orElseThrow().banks())
        .isEqualTo(expected.stack().listBanks());
  }

  @Test
  void layerThatDoesNotFitIsReportedAndCanBeRemoved() {
    model.getLayerSelection().addLayer();
    model.getLayerSelection().addLayer();
    executor.runUntil(() -> !model.getRun().errorMessageProperty().getValue().isEmpty());

    assertThat(model.getSettingsModel().errorProperty(Optional.empty()).getValue())
        .contains("too small for layer 4");

    model.getLayerSelection().removeLayer();
    executor.runUntil(
        () -> model.getRun().stateProperty().getValue() == SolverRunner.RunState.FINISHED);
    assertThat(getRun().stack().depth()).isEqualTo(3);
  }

  private static LoadedDataset createSmallDataset() {
    Settings options =
        Settings.DEFAULTS
            .withText(DataParameters.RESIZE, "14")
            .withText(DataParameters.SPLIT, "5-per-class");
    return LoadedDataset.of(
        BuiltInDataset.FASHION.source(),
        options,
        TransformFixtures.WORKERS,
        CancellationToken.NEVER,
        ProgressListener.NONE);
  }

  private TransformRun getRun() {
    return model.getRun().getSnapshot().orElseThrow();
  }

  private DepthScores getScores() {
    return models.classify().validation().scoresProperty().getValue().orElseThrow().byDepth();
  }
}
