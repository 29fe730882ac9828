package org.kernelscope.ui.classify;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.classify.AccuracyCurves;
import org.kernelscope.figure.classify.AccuracyTables;
import org.kernelscope.figure.classify.ClassAccuracyFigure;
import org.kernelscope.figure.classify.ConfusionMatrixFigure;
import org.kernelscope.figure.spec.EmbeddedResults;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.JobProgressBar;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.ViewLayout;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.models.ModelControls;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.Theme;
import org.kernelscope.ui.services.View;

/** The errors of the current kernels, above their comparison with the other methods. */
public final class ClassifyView implements View {
  private static final String OUT_OF_DATE = "out of date";

  private final ClassifyModel model;
  private final ViewLayout layout;

  public ClassifyView(ClassifyModel model) {
    this.model = model;
    Card evidence = EvidenceCard.of(model);
    evidence.visibleProperty().bind(model.evidence().openProperty());
    Card curves = createCurvesCard();
    curves.visibleProperty().bind(evidence.visibleProperty().not());
    var grid =
        new CardGrid(
            CardGrid.createColumn(
                1,
                CardGrid.createRow(
                    50,
                    CardGrid.createCell(25, createAccuracyCard()),
                    CardGrid.createCell(38, createConfusionCard()),
                    CardGrid.createCell(
                        37, EvidenceCard.createImagesCard(model).withStale(model.staleProperty()))),
                CardGrid.createRow(
                    50,
                    CardGrid.createCell(63, createComparisonCard()),
                    CardGrid.createCell(37, curves),
                    CardGrid.createCell(37, evidence))));
    layout = new ViewLayout(grid, ClassifyPanel.of(model));
    new ModelControls(model.predictions()).installDropTarget(layout);
    layout.getStylesheets().add(Theme.getStylesheetUrl("classify"));
  }

  @Override
  public Node getNode() {
    return layout;
  }

  @Override
  public Optional<ObservableRunner<?>> getRunner() {
    return Optional.of(model.kernels().getRun());
  }

  @Override
  public Optional<SettingsModel> getSettings() {
    return Optional.of(model.kernels().getSettingsModel());
  }

  private Card createAccuracyCard() {
    FigureView view = createScoreView("by-class", ClassAccuracyFigure::new);
    var selected = model.kernels().getDatasetModel().selectedClassProperty();
    view.getDrawableView()
        .bindSelection(
            selected,
            target ->
                model
                    .displayedProperty()
                    .getValue()
                    .flatMap(ClassifyModel.DisplayedResult::loadedDataset)
                    .ifPresent(_ ->
                        selected.set(
                            target.equals(selected.get())
                                ? DatasetModel.ALL_CLASSES
                                : (Integer) target)));
    return new Card(
            "Accuracy",
            "SE is the standard error. Balanced accuracy is the mean over the classes. Click a class to see its mistakes.",
            view)
        .withSubtitle(
            replaceIfStale(
                model.staleProperty(),
                model
                    .displayedProperty()
                    .map(current -> current.map(ClassifyView::describeScore).orElse(""))))
        .withOptionalFigureSpec(() -> model.createFigureSpec(FigureKind.CLASSES))
        .withStale(model.staleProperty())
        .withFootnote(
            model
                .displayedProperty()
                .map(current -> current.map(ClassifyModel.DisplayedResult::source).orElse("")))
        .withWarning(model.errorProperty());
  }

  private Card createConfusionCard() {
    FigureView view =
        createScoreView(
            "confusion",
            (score, classNames) -> new ConfusionMatrixFigure(score, classNames, false));
    view.getDrawableView()
        .bindSelection(
            model.selectedCellProperty().map(cell -> cell.orElse(null)),
            target ->
                model
                    .selectedCellProperty()
                    .set(Optional.of((ClassificationResult.ConfusionCell) target)));
    var images =
        new SegmentedButtons(
            List.of(ClassifyModel.EvaluationSet.values()),
            Widgets::formatEnum,
            model.evaluationSetProperty(),
            model::selectEvaluationSet);
    images.setId("scored-images");
    return new Card("Confusion", "Each row is a true class. Click a cell to see its images.", view)
        .withTool(Widgets.addStyles(images, "modes"))
        .withOptionalFigureSpec(() -> model.createFigureSpec(FigureKind.CONFUSION))
        .withStale(model.staleProperty());
  }

  private Card createComparisonCard() {
    ComparisonModel.ComparisonJob table = model.comparison().table();
    var results = new ComparisonTable(model.comparison());
    VBox.setVgrow(results, Priority.ALWAYS);
    return new Card(
            "Comparison",
            "Test accuracy with the time for one split, and the learned kernels’ paired differences. The best mean is in bold.",
            new VBox(new MethodChooser(model), results))
        .withTool(createHistoryMenu())
        .withSubtitle(
            replaceIfStale(
                table.staleProperty(), table.resultsProperty().map(ClassifyView::describeRepeats)))
        .withFigure(() ->
            table
                .recordProperty()
                .getValue()
                .<Figure>map(AccuracyTables::createPublicationTable)
                .orElse(Drawable.BLANK))
        .withExportEnabled(table.resultsProperty().map(_ -> table.hasScores()))
        .withOptionalFigureSpec(() -> createFigureSpec(FigureKind.ACCURACY, table))
        .withStale(table.staleProperty())
        .withFootnote(table.warningProperty())
        .withWarning(table.errorProperty());
  }

  private Node createHistoryMenu() {
    ComparisonModel comparison = model.comparison();
    var menu = Widgets.addStyles(new MenuButton("History"), "quiet");
    menu.setId("comparisons");
    menu.setOnShowing(_ -> {
      menu.getItems().clear();
      for (ComparisonRecord record : comparison.historyProperty().getValue().records()) {
        var item =
            new RadioMenuItem(
                "%d  %s · %s"
                    .formatted(
                        menu.getItems().size() + 1,
                        record.data().name(),
                        describeRepeats(record.results())));
        item.setMnemonicParsing(false);
        item.setSelected(
            comparison.table().recordProperty().getValue().equals(Optional.of(record)));
        item.setOnAction(_ -> comparison.select(record));
        menu.getItems().add(item);
      }
    });
    menu.disableProperty().bind(comparison.table().job().busyProperty());
    return Widgets.bindVisible(
        comparison.historyProperty().map(history -> history.records().size() > 1), menu);
  }

  private Card createCurvesCard() {
    ComparisonModel.ComparisonJob curve = model.comparison().curve();
    ObservableValue<ClassifierType> classifier =
        curve
            .resultsProperty()
            .flatMap(results ->
                model
                    .kernels()
                    .getSettingsModel()
                    .valueProperty(ClassifyParameters.CLASSIFIER)
                    .map(requested -> selectMeasuredClassifier(results, requested)));
    var view =
        new FigureView(
            curve
                .resultsProperty()
                .flatMap(results ->
                    classifier.<Figure>map(displayed ->
                        results.isEmpty()
                            ? Drawable.BLANK
                            : AccuracyCurves.of(results, displayed))));
    view.setId("curves");
    String help =
        "Score the chosen features on test images, with an increasing number of training images per class";
    Button measure =
        Widgets.createButton("Measure", help, model.comparison()::measureCurves, "quiet");
    measure.setId("measure");
    var hint =
        Widgets.createMessage(
            curve
                .resultsProperty()
                .map(results ->
                    results.isEmpty()
                        ? "Measure shows how accuracy grows with the training images per class."
                        : ""),
            "muted",
            "placeholder");
    var plot = new StackPane(view, hint);
    VBox.setVgrow(plot, Priority.ALWAYS);
    return new Card("Training size", help + ".", new VBox(plot, new JobProgressBar(curve.job())))
        .withSubtitle(
            replaceIfStale(curve.staleProperty(), classifier.map(ClassifierType::getDisplayName)))
        .withTool(measure)
        .withOptionalFigureSpec(() ->
            createFigureSpec(FigureKind.GROWTH, curve)
                .map(r -> r.with(FigureSpec.CLASSIFIER, Optional.of(classifier.getValue()))))
        .withStale(curve.staleProperty())
        .withFootnote(curve.warningProperty())
        .withWarning(curve.errorProperty());
  }

  private static Optional<FigureSpec> createFigureSpec(
      FigureKind kind, ComparisonModel.ComparisonJob measured) {
    return measured
        .recordProperty()
        .getValue()
        .map(results -> FigureSpec.of(kind).withEmbeddedResults(EmbeddedResults.of(results)));
  }

  private FigureView createScoreView(
      String id, BiFunction<ClassificationResult, List<String>, Drawable> figureFactory) {
    var view =
        new FigureView(
            model
                .displayedProperty()
                .map(current ->
                    current
                        .map(result -> figureFactory.apply(result.score(), result.classNames()))
                        .orElse(Drawable.BLANK)));
    view.setId(id);
    return view;
  }

  private static ObservableValue<String> replaceIfStale(
      ObservableValue<Boolean> stale, ObservableValue<String> text) {
    return stale.flatMap(
        isStale -> text.map(value -> isStale && !value.isEmpty() ? OUT_OF_DATE : value));
  }

  private static String describeScore(ClassifyModel.DisplayedResult result) {
    return Widgets.formatEnum(result.evaluationSet()).toLowerCase(Locale.ROOT)
        + " · "
        + NumberFormats.formatInteger(result.score().predictions().size());
  }

  /** Returns {@code requested} if it has results, and otherwise the first classifier that has. */
  private static ClassifierType selectMeasuredClassifier(
      List<MethodResult> results, ClassifierType requested) {
    List<ClassifierType> measured = results.stream().map(MethodResult::classifier).toList();
    return measured.isEmpty() || measured.contains(requested) ? requested : measured.getFirst();
  }

  /**
   * Describes the repeat counts, which differ between cells during a run and after cancellation.
   */
  private static String describeRepeats(List<MethodResult> results) {
    var repeats =
        results.stream()
            .mapToInt(result -> result.repeats().size())
            .filter(count -> count > 0)
            .summaryStatistics();
    if (repeats.getCount() == 0) {
      return "press Compare to fill it in";
    }
    return results.getFirst().split()
        + (results.getLast().series() == 0 ? "" : " to " + results.getLast().split())
        + " · "
        + (repeats.getMin() < repeats.getMax() ? repeats.getMin() + " to " : "")
        + NumberFormats.formatCount(repeats.getMax(), "split");
  }
}
