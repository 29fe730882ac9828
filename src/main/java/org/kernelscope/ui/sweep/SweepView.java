package org.kernelscope.ui.sweep;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.spec.EmbeddedResults;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.sweep.SweepFigures;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.ViewLayout;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.View;

/** Displays a sweep's scores beside each cell's learned kernels or atoms. */
public final class SweepView implements View {
  private final SweepModel model;
  private final ObjectProperty<SweepMetric> requestedMetric =
      new SimpleObjectProperty<>(SweepMetric.VALIDATION);
  private final ObjectProperty<DisplayMode> displayMode =
      new SimpleObjectProperty<>(DisplayMode.MAP);
  private final ViewLayout layout;

  private enum DisplayMode {
    MAP,
    CURVES
  }

  public SweepView(SweepModel model) {
    this.model = model;
    model
        .displayedSweepProperty()
        .map(sweep -> sweep.map(s -> s.grid().axes().size()).orElse(2))
        .subscribe(n -> displayMode.set(n == 1 ? DisplayMode.CURVES : DisplayMode.MAP));
    Card scoresCard =
        createCard(
                "Scores",
                "Each cell is learned on the training images and cross-validated inside them",
                this::createScoreFigure)
            .withSubtitle(bindToSweep(sweep -> sweep.grid().formatTitle(), ""))
            .withOptionalFigureSpec(() ->
                createFigureSpec(
                    displayMode.get() == DisplayMode.MAP ? FigureKind.MAP : FigureKind.CURVES))
            .withTool(createMetricSelector())
            .withModes(displayMode);
    Card contactSheetCard =
        createCard(
                "Contact sheet",
                "What each cell learned, each on a scale of its own",
                SweepFigures::createContactSheet)
            .withOptionalFigureSpec(() -> createFigureSpec(FigureKind.SHEET));
    layout =
        new ViewLayout(
                new CardGrid(
                    CardGrid.createRow(
                        1,
                        CardGrid.createCell(1, scoresCard),
                        CardGrid.createCell(1, contactSheetCard))),
                SweepPanel.of(model))
            .withBanner(createSummaryBanner());
  }

  @Override
  public Node getNode() {
    return layout;
  }

  @Override
  public Optional<SettingsModel> getSettings() {
    return Optional.of(model.getForm().repeats);
  }

  @Override
  public void setActive(boolean active) {
    model.updatePreview();
  }

  private Figure createScoreFigure(SweepResult sweep) {
    return displayMode.get() == DisplayMode.MAP
        ? SweepFigures.createHeatMap(sweep, resolveMetric(sweep))
        : SweepFigures.createCurves(sweep, resolveMetric(sweep));
  }

  private Optional<FigureSpec> createFigureSpec(FigureKind kind) {
    return model
        .displayedSweepProperty()
        .get()
        .filter(sweep -> !sweep.getAvailableMetrics().isEmpty())
        .map(sweep ->
            FigureSpec.of(kind)
                .withEmbeddedResults(EmbeddedResults.of(sweep))
                .with(FigureSpec.METRIC, Optional.of(resolveMetric(sweep))));
  }

  /** Returns the requested metric if {@code sweep} has it, or else its primary metric. */
  private SweepMetric resolveMetric(SweepResult sweep) {
    var available =
        sweep.getAvailableMetrics().isEmpty()
            ? sweep.grid().learnerType().getMetrics()
            : sweep.getAvailableMetrics();
    return available.contains(requestedMetric.get()) ? requestedMetric.get() : available.getFirst();
  }

  private Node createMetricSelector() {
    var container = new StackPane();
    model
        .displayedSweepProperty()
        .map(sweep -> sweep.map(SweepResult::getAvailableMetrics).orElse(List.of()))
        .subscribe(available -> {
          container.getChildren().clear();
          if (available.size() > 1) {
            container
                .getChildren()
                .add(
                    Widgets.addStyles(
                        new SegmentedButtons(
                            available,
                            SweepMetric::getDisplayName,
                            requestedMetric,
                            requestedMetric::set),
                        "modes"));
          }
        });
    return container;
  }

  private Card createCard(String title, String help, Function<SweepResult, Figure> figure) {
    var view = new FigureView(bindToSweep(figure, Drawable.BLANK));
    view.setId(title.startsWith("Scores") ? "sweep-scores" : "sweep-sheet");
    view.getDrawableView()
        .bindSelection(model.selectedCellProperty(), cell -> model.selectCell((Integer) cell));
    return new Card(title, help, view);
  }

  private Node createSummaryBanner() {
    Label label = Widgets.createMessage(bindToSweep(this::formatSummary, ""));
    label.setId("verdict");
    HBox.setHgrow(label, Priority.ALWAYS);
    var testButton =
        Widgets.createButton(
            "Score test images",
            "For this cell, and only once in a sweep, so that they stay a fair test",
            model::evaluateOnTestSet,
            "small");
    testButton.disableProperty().bind(model.getExecutor().busyProperty());
    Widgets.bindVisible(
        bindToSweep(sweep -> sweep.testScore().isEmpty() && canEvaluateOnTestSet(sweep), false),
        testButton);
    return Widgets.addStyles(Widgets.createRow(label, testButton), "formula", "verdict");
  }

  private boolean canEvaluateOnTestSet(SweepResult sweep) {
    return model
        .findSelectedOrBestCell()
        .flatMap(cell -> sweep.findStatistics(cell, SweepMetric.VALIDATION))
        .isPresent();
  }

  private String formatSummary(SweepResult sweep) {
    if (sweep.cells().isEmpty()) {
      return "Ready: "
          + NumberFormats.formatCount(sweep.grid().getCellCount(), "cell")
          + ". Start the sweep, then click a cell to load it.";
    }
    String progressText =
        sweep.isComplete() || model.getExecutor().busyProperty().get()
            ? ""
            : "Stopped at "
                + sweep.cells().size()
                + " of "
                + sweep.grid().getCellCount()
                + " cells; start it again to go on. ";
    String cellText =
        model
            .findSelectedOrBestCell()
            .map(cellIndex -> describeCell(sweep, cellIndex))
            .orElse("Click a cell to load it.");
    String testText =
        sweep
            .testScore()
            .map(t ->
                " On the test images, "
                    + sweep.grid().describeCell(t.cellIndex())
                    + " scored "
                    + NumberFormats.formatRounded(t.accuracy(), 3)
                    + " %.")
            .orElse("");
    int noiseCount = sweep.findCellsWithinNoise().size() - 1;
    String noiseText =
        noiseCount > 0
            ? " Within noise of the best: "
                + NumberFormats.formatCount(noiseCount, "other cell")
                + "."
            : "";
    return progressText + cellText + noiseText + testText;
  }

  private String describeCell(SweepResult sweep, int cellIndex) {
    String errorMessage = sweep.findCell(cellIndex).orElseThrow().errorMessage();
    SweepMetric metric = resolveMetric(sweep);
    String value =
        sweep
            .findStatistics(cellIndex, metric)
            .map(statistics -> metric.getAxisLabel().replaceFirst(",|$", " " + statistics) + ".")
            .orElse(errorMessage);
    return (cellIndex == model.selectedCellProperty().get() ? "Loaded " : "Best: ")
        + sweep.grid().describeCell(cellIndex)
        + ", "
        + value;
  }

  private <T> ObservableValue<T> bindToSweep(Function<SweepResult, T> value, T fallback) {
    Observable[] dependencies = {
      model.displayedSweepProperty(),
      model.selectedCellProperty(),
      model.getExecutor().busyProperty(),
      requestedMetric,
      displayMode
    };
    return Bindings.createObjectBinding(
        () -> model.displayedSweepProperty().get().map(value).orElse(fallback), dependencies);
  }
}
