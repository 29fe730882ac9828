package org.kernelscope.ui.models;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.source.NaturalOrder;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.controls.JobProgressBar;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.DialogService;
import org.kernelscope.ui.services.Theme;

/** A modeless dialog with the predictions for new data. More data can be dropped on it. */
public final class PredictionDialog extends Dialog<ButtonType> {
  private static final int MAX_CHOICES = 6;

  private final PredictionModel model;
  private final TableView<PredictionResult.Row> table = new TableView<>();
  private final TableColumn<PredictionResult.Row, String> labelColumn =
      createColumn("Label", 130, PredictionResult.Row::label);
  private final FlowPane choices = Widgets.addStyles(new FlowPane(), "choices");
  private final StringProperty summary = new SimpleStringProperty("");
  private final StringProperty modelText = new SimpleStringProperty("");
  private final StringProperty warning = new SimpleStringProperty("");
  private final BooleanProperty hasResult = new SimpleBooleanProperty();

  private PredictionDialog(PredictionModel model) {
    this.model = model;
    setTitle("Predictions");
    initModality(Modality.NONE);
    setResizable(true);
    addColumns();
    Button exportTable =
        Widgets.createButton(
            "Export CSV…",
            "Write every image’s name, class and scores",
            model::promptToExportPredictions);
    exportTable.setId("export-predictions");
    Button exportFeatures =
        Widgets.createButton(
            "Export Features…",
            "Write the features that the classifier scores",
            model::promptToExportPredictedFeatures);
    Label heading = Widgets.createMessage(summary, "heading");
    HBox.setHgrow(heading, Priority.ALWAYS);
    VBox.setVgrow(table, Priority.ALWAYS);
    var content =
        Widgets.addStyles(
            new VBox(
                new JobProgressBar(model.job()),
                Widgets.bindVisible(
                    hasResult, Widgets.createRow(heading, exportTable, exportFeatures)),
                Widgets.createMessage(modelText, "hint"),
                Widgets.createMessage(warning, "remark"),
                choices,
                Widgets.bindVisible(hasResult, table)),
            "predictions");
    new ModelControls(model).installDropTarget(getDialogPane());
    getDialogPane().setContent(content);
    getDialogPane().setPrefSize(820, 560);
    getDialogPane().getStylesheets().add(Theme.getStylesheetUrl("classify"));
    getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
    model.resultProperty().subscribe(_ -> refresh());
    model.failureProperty().subscribe(_ -> refresh());
    setOnHidden(_ -> model.showingProperty().set(false));
  }

  /** Shows the dialog whenever {@code model} has predictions to display. */
  public static void install(PredictionModel model, DialogService dialogs) {
    List<PredictionDialog> created = new ArrayList<>();
    model
        .showingProperty()
        .subscribe((_, isShowing) -> {
          if (!isShowing) {
            created.forEach(Dialog::close);
          } else if (created.isEmpty()) {
            created.add(new PredictionDialog(model));
            dialogs.show(created.getFirst());
          } else {
            created.getFirst().show();
          }
        });
  }

  private void addColumns() {
    TableColumn<PredictionResult.Row, ImageStack> images =
        createColumn("Input", 90, PredictionResult.Row::image);
    images.setSortable(false);
    images.setCellFactory(_ -> new ThumbnailCell());
    TableColumn<PredictionResult.Row, String> names =
        createColumn("Name", 240, PredictionResult.Row::name);
    names.setComparator(NaturalOrder::compare);
    TableColumn<PredictionResult.Row, String> scores =
        createColumn("Score", 80, row -> String.format(Locale.ROOT, "%.3f", row.score()));
    scores.setComparator(Comparator.comparingDouble(Double::parseDouble));
    table
        .getColumns()
        .addAll(
            List.of(
                images,
                names,
                createColumn("Class", 130, PredictionResult.Row::predicted),
                scores,
                createColumn("Second choice", 130, PredictionResult.Row::runnerUp),
                labelColumn));
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    table.setId("prediction-table");
    table.setAccessibleText("Predictions");
  }

  private void refresh() {
    Optional<PredictionResult> result = model.resultProperty().getValue();
    Optional<Throwable> failure = model.failureProperty().getValue();
    hasResult.set(result.isPresent());
    summary.set(result.map(PredictionResult::summarize).orElse(""));
    modelText.set(
        result
            .map(current ->
                "Model of %s: %s."
                    .formatted(current.model().provenance().dataset(), current.model().describe()))
            .orElse(""));
    warning.set(
        removeOptionHints(
            failure
                .map(cause ->
                    cause instanceof AmbiguousInputException question
                        ? question.getAmbiguity() + "."
                        : ErrorMessages.formatMessage(cause))
                .or(() ->
                    result.map(current ->
                        String.join(" ", current.report().warnings().stream().limit(4).toList())))
                .orElse("")));
    choices
        .getChildren()
        .setAll(
            failure.stream()
                .flatMap(cause ->
                    cause instanceof AmbiguousInputException question
                        ? question.getChoices().stream().limit(MAX_CHOICES)
                        : Stream.empty())
                .map(this::createChoiceButton)
                .toList());
    List<PredictionResult.Row> rows = result.map(PredictionResult::rows).orElse(List.of());
    labelColumn.setVisible(rows.stream().anyMatch(row -> !row.label().isEmpty()));
    table.getSortOrder().clear();
    table.getItems().setAll(rows);
    table.scrollTo(0);
  }

  /** The dialog has no controls for the options that some messages end by suggesting. */
  private static String removeOptionHints(String message) {
    return message.replaceAll("; --[^.]*\\.", ".");
  }

  private Button createChoiceButton(AmbiguousInputException.Choice choice) {
    Button button =
        Widgets.createButton(
            "Use " + choice.description(),
            "Read the data this way",
            () -> model.resolveAmbiguity(choice));
    button.setMnemonicParsing(false);
    return button;
  }

  private static <T> TableColumn<PredictionResult.Row, T> createColumn(
      String title, double width, Function<PredictionResult.Row, T> value) {
    var column = new TableColumn<PredictionResult.Row, T>(title);
    column.setPrefWidth(width);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(value.apply(cell.getValue())));
    return column;
  }

  private final class ThumbnailCell extends TableCell<PredictionResult.Row, ImageStack> {
    private final DrawableView view = new DrawableView();

    ThumbnailCell() {
      view.prefWidthProperty().bind(widthProperty());
      view.prefHeightProperty().bind(heightProperty());
      view.setFocusTraversable(false);
      view.setAccessibleText("The input as the model sees it");
      getStyleClass().add("thumbnail");
    }

    @Override
    protected void updateItem(@Nullable ImageStack image, boolean empty) {
      super.updateItem(image, empty);
      setGraphic(image == null ? null : view);
      if (image != null) {
        model
            .resultProperty()
            .getValue()
            .ifPresent(result -> view.setDrawable(new ImageFigure(image, 0, result.scale())));
      }
    }
  }
}
