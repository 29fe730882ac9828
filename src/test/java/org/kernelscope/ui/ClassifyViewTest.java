package org.kernelscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import org.junit.jupiter.api.Test;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.experiment.evaluation.RepeatedSplit;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.figure.Plot;
import org.kernelscope.numeric.matrix.MatrixFixtures;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.classify.ClassifyModel;
import org.kernelscope.ui.classify.LiveValidation;

class ClassifyViewTest extends WindowFixture {
  @Test
  void cardIsMarkedStaleUntilRescored() {
    LiveValidation.ValidationScores first = waitForValidation();
    assertThat(first.learned().accuracy())
        .isGreaterThan(first.baselines().get(FeatureType.RAW).accuracy());
    var split = waitForRun().training().split().orElseThrow();
    assertThat(first.learned().predictions())
        .allMatch(prediction -> split.isTraining(prediction.image()));

    assertThat(
            callOnFxThread(() -> {
              window.getModels().kernels().getSettingsModel().set(TransformParameters.BETA, 2.0);
              return isTextVisible("out of date");
            }))
        .isTrue();

    assertThat(waitForValidation().input().run())
        .isSameAs(waitForRun())
        .isNotSameAs(first.input().run());
    waitForText("Ridge · validation");
  }

  @Test
  void classifierChangeKeepsTheRunAndPaperPresetSelectsCodes() {
    TransformRun before = waitForValidation().input().run();

    interact(() ->
        window
            .getModels()
            .kernels()
            .getSettingsModel()
            .set(ClassifyParameters.CLASSIFIER, ClassifierType.NN));
    assertThat(waitForValidation().input().run()).isSameAs(before);

    clickOn("#presets").clickOn("Paper");
    assertThat(waitForValidation().input().settings().get(ClassifyParameters.READOUT))
        .isEqualTo(ClassifyParameters.ReadoutKind.CODES);
  }

  @Test
  void cellsOpenTheirImagesAndTestImagesAreScoredOnlyOnRequest() {
    ClassificationResult validation = waitForValidation().learned();
    var diagonalCell = new ClassificationResult.ConfusionCell(1, 1);
    clickOn((Node node) -> "Expand Classification".equals(node.getAccessibleText()));
    clickHitRegion("#validation", diagonalCell);
    waitForText(
        validation.groupByConfusionCell().get(diagonalCell).size() + " × Trouser → Trouser");
    assertThat(getDisplayedResult().evaluationSet())
        .isEqualTo(ClassifyModel.EvaluationSet.VALIDATION);

    clickOn("#score-test");
    waitForText("test · 300");
    ClassificationResult test = getDisplayedResult().score();
    assertThat(lookup(".mistakes").queryAs(ListView.class).getItems().size())
        .isEqualTo(test.findMisclassified().size());
    ClassificationResult.ConfusionCell offDiagonalCell =
        test.findMisclassified().getFirst().toCell();
    clickHitRegion("#confusion", offDiagonalCell);
    waitUntil(() ->
        lookup(".mistakes").queryAs(ListView.class).getItems().size()
            == test.groupByConfusionCell().get(offDiagonalCell).size());

    interact(() ->
        window
            .getModels()
            .kernels()
            .getSettingsModel()
            .set(TransformParameters.MU, Optional.of(3.0)));
    waitForValidation();
    waitForText("out of date");
    assertThat(getDisplayedResult().score()).isSameAs(test);
  }

  @Test
  void tableMatchesMethodComparisonAndSeveralSplitsProduceCurves() {
    clickOn("Classify").clickOn("#with-pca").clickOn("#with-random");
    enterValue("splits", "2..3-per-class");
    enterValue("repeats", "2");
    clickOn("#compare");
    var table = window.getModels().classify().comparison().table();
    waitUntil(() -> table.resultsProperty().getValue().getLast().repeats().size() == 2);

    var dataset = waitForRun().training().dataset();
    Settings settings = Settings.DEFAULTS.with(RepeatedSplit.REPEATS, Optional.of(2));
    List<MethodResult> expected =
        new MethodComparison(
                dataset,
                RepeatedSplit.of(dataset, List.of("3-per-class"), settings),
                List.of(FeatureType.LEARNED),
                List.of(ClassifierType.SVM),
                settings,
                Optional.empty())
            .run(MatrixFixtures.CONTEXT, ProgressListener.NONE, _ -> {});
    waitForText(expected.getFirst().formatSummary());
    ScrollPane pane = lookup("#comparison").queryAs(ScrollPane.class);
    assertThat(callOnFxThread(() -> pane.getContent().getLayoutBounds().getWidth()))
        .as("the notes wrap within the card or the grid")
        .isLessThanOrEqualTo(
            callOnFxThread(() ->
                Math.max(
                    pane.getWidth(),
                    Math.ceil(
                        ((Parent) pane.getContent())
                            .getChildrenUnmodifiable()
                            .getFirst()
                            .prefWidth(-1)))));
    Plot curves = (Plot) callOnFxThread(lookup("#curves").queryAs(FigureView.class)::getFigure);
    assertThat(curves.series())
        .extracting(Plot.Series::name)
        .containsExactly("Learned kernels", "Raw input");
    assertThat(curves.series().getFirst().points())
        .extracting(Plot.DataPoint::x)
        .containsExactly(2.0, 3.0);

    enterValue("splits", "5000-per-class");
    clickOn("#compare");
    waitUntil(() -> !table.errorProperty().getValue().isEmpty());
    assertThat(callOnFxThread(() -> isTextVisible(expected.getFirst().formatSummary()))).isTrue();
  }

  @Test
  void resultsSurviveADatasetChangeAndAreRestoredFromAWorkspace() {
    waitForValidation();
    clickOn("Classify").clickOn("#score-test");
    waitForText("test · 300");
    ClassificationResult test = getDisplayedResult().score();
    enterValue("splits", "2-per-class");
    enterValue("repeats", "1");
    clickOn("#compare");
    var table = window.getModels().classify().comparison().table();
    waitUntil(() -> !table.resultsProperty().getValue().getLast().repeats().isEmpty());
    List<MethodResult> results = callOnFxThread(table.resultsProperty()::getValue);
    Path file = tempDirectory.resolve("work.kscope");
    saveWorkspace(file);

    interact(() -> window.open("sample:photos"));
    waitForText("Measured on Fashion");
    enterValue("repeats", "3");
    interact(() -> window.open(file.toString()));

    waitUntil(() ->
        !table.staleProperty().getValue()
            && !window.getModels().classify().staleProperty().getValue()
            && isTextVisible("test · 300")
            && isTextVisible(" mistakes"));
    assertThat(callOnFxThread(table.recordProperty()::getValue).map(ComparisonRecord::results))
        .contains(results);
    assertThat(getDisplayedResult().score()).isEqualTo(test);
  }

  @Test
  void aComparisonCanBeCancelled() {
    clickOn("Classify");
    enterValue("repeats", "1000");
    clickOn("#compare");
    var table = window.getModels().classify().comparison().table();
    waitUntil(() -> !table.resultsProperty().getValue().getFirst().repeats().isEmpty());

    clickOn(
        lookup(".action .job .button")
            .match(button -> button.getParent().getParent().isVisible())
            .queryButton());

    waitUntil(() -> !table.job().busyProperty().get());
    assertThat(callOnFxThread(table.resultsProperty()::getValue).getFirst().repeats())
        .hasSizeBetween(1, 999);
  }

  @Test
  void unlabeledDataShowsAnErrorInTheCard() {
    interact(() -> window.open("sample:photos"));

    waitForText("has no class labels");
  }

  private ClassifyModel.DisplayedResult getDisplayedResult() {
    return callOnFxThread(window.getModels().classify().displayedProperty()::getValue)
        .orElseThrow();
  }

  private LiveValidation.ValidationScores waitForValidation() {
    LiveValidation validation = window.getModels().classify().validation();
    waitUntil(() ->
        !validation.staleProperty().getValue()
            && validation.scoresProperty().getValue().orElseThrow().baselines().size()
                == FeatureType.BASELINES.size());
    return callOnFxThread(validation.scoresProperty()::getValue).orElseThrow();
  }
}
