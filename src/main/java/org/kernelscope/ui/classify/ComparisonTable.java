package org.kernelscope.ui.classify;

import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kernelscope.experiment.evaluation.AccuracyTable;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.ui.controls.Widgets;

/** Displays an {@link AccuracyTable}, its notes and what tuning chose, as results arrive. */
final class ComparisonTable extends ScrollPane {
  private final ComparisonModel model;
  private final GridPane grid = new GridPane();
  private final Label notes = Widgets.createLabel("", "hint");
  private final GridPane tuning = Widgets.addStyles(new GridPane(), "tuning");
  private AccuracyTable displayed = AccuracyTable.of(List.of());
  private List<MethodResult> displayedTuning = List.of();

  ComparisonTable(ComparisonModel model) {
    this.model = model;
    setId("comparison");
    setContent(new VBox(grid, notes, tuning));
    setFitToWidth(true);
    setMinSize(0, 0);
    setPrefSize(0, 0);
    grid.setMinWidth(USE_PREF_SIZE);
    notes.setWrapText(true);
    notes.setMinSize(0, USE_PREF_SIZE);
    notes.setPrefWidth(0);
    notes.setMaxWidth(Double.MAX_VALUE);
    model
        .table()
        .resultsProperty()
        .subscribe(results -> {
          AccuracyTable table = AccuracyTable.of(results);
          updateGrid(table);
          Optional<ComparisonRecord> record = model.table().recordProperty().getValue();
          notes.setText(
              record
                  .map(current -> String.join(" ", table.notes()) + " " + current.protocol())
                  .orElse(""));
          boolean isTuned =
              record.filter(current -> current.settings().get(MethodComparison.TUNE)).isPresent();
          updateTuning(
              results.stream()
                  .filter(r -> isTuned && r.series() == 0 && !r.repeats().isEmpty())
                  .toList());
        });
  }

  /** Rebuilds only the cells that changed, since this runs once per frame. */
  private void updateGrid(AccuracyTable table) {
    int columnCount = table.headings().size();
    boolean sameLayout =
        !grid.getChildren().isEmpty()
            && table.headings().equals(displayed.headings())
            && table.rows().size() == displayed.rows().size();
    if (!sameLayout) {
      grid.getChildren().clear();
      grid.getColumnConstraints().clear();
      for (int c = 0; c < columnCount; c++) {
        var column = new ColumnConstraints();
        column.setHgrow(Priority.ALWAYS);
        grid.getColumnConstraints().add(column);
        grid.add(
            Widgets.addStyles(
                new HBox(Widgets.createLabel(table.headings().get(c), "muted")), "entry"),
            c,
            0);
      }
    }
    for (int r = 0; r < table.rows().size(); r++) {
      for (int c = 0; c < columnCount; c++) {
        AccuracyTable.AccuracyCell cell = table.rows().get(r).cells().get(c);
        if (!sameLayout) {
          grid.add(Widgets.addStyles(new HBox(), "entry", "ruled"), c, r + 1);
        }
        if (!sameLayout || !cell.equals(displayed.rows().get(r).cells().get(c))) {
          Label text =
              cell.best()
                  ? Widgets.createLabel(cell.text(), "best")
                  : Widgets.createLabel(cell.text());
          ((HBox) grid.getChildren().get((r + 1) * columnCount + c))
              .getChildren()
              .setAll(text, Widgets.createLabel(cell.time(), "hint"));
        }
      }
    }
    displayed = table;
  }

  private void updateTuning(List<MethodResult> results) {
    if (results.equals(displayedTuning)) {
      return;
    }
    displayedTuning = results;
    tuning.getChildren().clear();
    for (int row = 0; row < results.size(); row++) {
      MethodResult result = results.get(row);
      Button adopt =
          Widgets.createButton(
              "Adopt",
              "Use the settings that tuning chose on the first split",
              () -> model.adoptTunedSettings(result),
              "quiet");
      adopt.setId("adopt-" + result.features().key() + "-" + result.classifier().key());
      tuning.addRow(
          row,
          Widgets.createLabel(
              "Tuned " + result.features().key() + " " + result.classifier().key(), "muted"),
          Widgets.createLabel(result.describeTuning()),
          adopt);
    }
  }
}
