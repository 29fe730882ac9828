package org.kernelscope.ui.runs;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Modality;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.runs.CostComparisonPlot;
import org.kernelscope.figure.runs.RunComparisonFigures;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.concurrent.TaskExecutor;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.JobProgressBar;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.ParameterRow;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.Theme;

/** Modeless dialogs that compare several runs. */
record CompareDialog(FigureServiceSource figures, TaskExecutor executor) {
  private static final int INITIAL_ITERATION_LIMIT = 100;
  private static final String STEP_SIZES = "gamma=0.1,1,10,inf";
  private static final String SOLVERS = "solver=proximal,accelerated,minibatch";

  /** Compares the costs of new runs that differ from {@code base} in one setting. */
  Dialog<ButtonType> createForVariants(RunEntry<?> base) {
    var model =
        new CostComparisonModel(
            FigureSpec.of(FigureKind.COMPARISON)
                .with(FigureSpec.VARY, Optional.of(STEP_SIZES))
                .with(FigureSpec.ITERATION, Optional.of(INITIAL_ITERATION_LIMIT))
                .withRuns(List.of(base.id()))
                .withEmbeddedRuns(List.of(base)),
            figures,
            executor);
    SettingsModel options = model.getOptions();
    var presets =
        new SegmentedButtons(
            List.of(STEP_SIZES, SOLVERS),
            vary -> STEP_SIZES.equals(vary) ? "Step γ" : "Solvers",
            options.valueProperty(FigureSpec.VARY).map(vary -> vary.orElse("")),
            vary -> options.set(FigureSpec.VARY, Optional.of(vary)));
    Node bar =
        Widgets.addStyles(
            Widgets.createRow(
                Widgets.addStyles(presets, "boxed"),
                new ParameterRow(options, FigureSpec.VARY),
                new ParameterRow(options, FigureSpec.ITERATION)),
            "vary-bar");
    Card card =
        createCostCard(model)
            .withSubtitle(
                new SimpleStringProperty(
                    "from the seed, with the other settings of #" + base.id()));
    return createDialog(
        "Compare γ or Solvers",
        new BorderPane(new CardGrid(CardGrid.createCell(1, card)), bar, null, null, null),
        model);
  }

  <O extends RunResult<O>> Dialog<ButtonType> createForRuns(List<RunEntry<O>> runs) {
    var comparison = RunComparisonFigures.ofLast(runs);
    Card banksCard =
        createCard(
                "Side by side",
                "Each column holds the kernels most like the first run’s",
                comparison.createMatchedBanks())
            .withSubtitle(new SimpleStringProperty("in matching order"))
            .withWarning(
                new SimpleStringProperty(
                    runs.size() > RunComparisonFigures.MAX_RUNS
                        ? "Only the last " + RunComparisonFigures.MAX_RUNS + " runs are shown."
                        : ""));
    var model =
        new CostComparisonModel(
            createFigureSpec(FigureKind.COMPARISON, comparison).withEmbeddedRuns(comparison.runs()),
            figures,
            executor);
    Card costCard = createCostCard(model);
    var differencesCard =
        new Card(
            "Differences",
            "The settings that are not the same in all",
            createTable(comparison.createDifferenceTable()));
    banksCard.withFigureSpec(() -> createFigureSpec(FigureKind.MATCHED, comparison));

    differencesCard
        .withFigure(comparison::createDifferenceTable)
        .withFigureSpec(() -> createFigureSpec(FigureKind.DIFFERENCES, comparison));
    var grid =
        new CardGrid(
            CardGrid.createColumn(
                1,
                CardGrid.createCell(Math.min(6, 2 + comparison.runs().size()), banksCard),
                CardGrid.createRow(
                    5, CardGrid.createCell(3, costCard), CardGrid.createCell(2, differencesCard))));
    return createDialog("Compare Runs", grid, model);
  }

  private static Card createCostCard(CostComparisonModel model) {
    SettingsModel options = model.getOptions();
    var view = new FigureView(model.figureProperty());
    view.setId("compared-costs");
    return new Card(
            "Cost",
            "Each run’s cost against iteration or time, or its gap to the lowest cost",
            new BorderPane(view, null, null, new JobProgressBar(model.getExecutor()), null))
        .withTool(
            Widgets.addStyles(
                new SegmentedButtons(
                    List.of(CostComparisonPlot.Abscissa.values()),
                    Widgets::formatEnum,
                    options.valueProperty(FigureSpec.AGAINST),
                    abscissa -> options.set(FigureSpec.AGAINST, abscissa)),
                "modes"))
        .withTool(
            Widgets.addStyles(
                new SegmentedButtons(
                    List.of(false, true),
                    gap -> gap ? "Gap" : "Total",
                    options.valueProperty(FigureSpec.GAP),
                    gap -> options.set(FigureSpec.GAP, gap)),
                "modes"))
        .withFootnote(model.methodProperty())
        .withWarning(model.errorProperty())
        .withFigureSpec(model::getSpec);
  }

  private static Dialog<ButtonType> createDialog(
      String title, Node content, CostComparisonModel model) {
    var dialog = new Dialog<ButtonType>();
    dialog.setTitle(title);
    dialog.setOnHidden(_ -> model.getExecutor().cancel());
    dialog.initModality(Modality.NONE);
    dialog.setResizable(true);
    dialog.getDialogPane().setContent(new StackPane(content));
    dialog.getDialogPane().setPrefSize(980, 640);
    dialog.getDialogPane().getStylesheets().add(Theme.getStylesheetUrl("runs"));
    dialog.getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
    return dialog;
  }

  private static FigureSpec createFigureSpec(FigureKind kind, RunComparisonFigures<?> comparison) {
    return FigureSpec.of(kind)
        .withRuns(comparison.runs().stream().map(RunEntry::id).toList())
        .withLearnerType(LearnerType.of(comparison.runs().getFirst().result()));
  }

  private static Card createCard(String title, String help, Figure figure) {
    return new Card(title, help, new FigureView(new SimpleObjectProperty<>(figure)));
  }

  private static Node createTable(TableFigure figure) {
    List<List<String>> rows =
        Stream.concat(Stream.of(figure.header()), figure.rows().stream()).toList();
    var table = Widgets.addStyles(new GridPane(), "differences");
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < rows.get(row).size(); column++) {
        table.add(
            Widgets.createLabel(
                rows.get(row).get(column),
                row == 0 ? "heading" : column == 0 ? "muted" : "cell-text"),
            column,
            row);
      }
    }
    return new ScrollPane(table);
  }
}
