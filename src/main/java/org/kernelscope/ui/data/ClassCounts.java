package org.kernelscope.ui.data;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.IntegerProperty;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.data.Dataset;
import org.kernelscope.ui.browser.ClassFilter;
import org.kernelscope.ui.controls.Widgets;

/**
 * Lists the classes, each with a bar for its image count in the displayed partition. Selecting one
 * filters the grid.
 */
final class ClassCounts extends ListView<ClassCounts.Row> {
  private boolean updating;

  /** {@code fraction} is the count divided by that of the largest class. */
  record Row(String name, int count, double fraction) {}

  ClassCounts(DataModel model) {
    getStyleClass().add("class-counts");
    setId("class-counts");
    setAccessibleText("Classes");
    setCellFactory(_ -> new RowCell());
    setPlaceholder(Widgets.addStyles(new Label("No class labels"), "hint"));
    IntegerProperty selected = model.datasets().selectedClassProperty();
    Runnable refreshRows =
        () -> {
          updating = true;
          getItems()
              .setAll(
                  createRows(
                      model.splitStateProperty().getValue(),
                      model.partitionFilterProperty().get()));
          getSelectionModel().select(selected.get() + 1);
          updating = false;
        };
    model.splitStateProperty().subscribe(_ -> refreshRows.run());
    model.partitionFilterProperty().subscribe((_, _) -> refreshRows.run());
    selected.subscribe(index -> getSelectionModel().select(index.intValue() + 1));
    getSelectionModel()
        .selectedIndexProperty()
        .subscribe((_, index) -> {
          if (!updating && index.intValue() >= 0) {
            selected.set(index.intValue() - 1);
          }
        });
  }

  private static List<Row> createRows(
      DataModel.SplitState state, DataModel.PartitionFilter filter) {
    Dataset dataset = state.loaded().dataset();
    List<Row> rows = new ArrayList<>();
    dataset
        .labels()
        .ifPresent(labels -> {
          var counts = new int[labels.classes().size()];
          IntStream.range(0, dataset.count())
              .filter(image -> state.contains(image, filter))
              .forEach(image -> counts[labels.of(image)]++);
          double maxCount = Math.max(1, IntStream.of(counts).max().orElse(0));
          rows.add(new Row("All classes", IntStream.of(counts).sum(), 0));
          IntStream.range(0, counts.length)
              .forEach(i ->
                  rows.add(
                      new Row(
                          ClassFilter.formatClassName(labels.classes().get(i)),
                          counts[i],
                          counts[i] / maxCount)));
        });
    return rows;
  }

  private static final class RowCell extends ListCell<Row> {
    private final Label name = new Label();
    private final Label count = Widgets.createLabel("", "muted");
    private final ProgressBar bar = new ProgressBar();
    private final VBox content =
        new VBox(Widgets.createRow(name, Widgets.createSpacer(), count), bar);

    RowCell() {
      setPrefWidth(0);
      bar.setMaxWidth(Double.MAX_VALUE);
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
      super.updateItem(row, empty);
      setGraphic(row == null ? null : content);
      if (row != null) {
        name.setText(row.name());
        count.setText(NumberFormats.formatInteger(row.count()));
        bar.setProgress(row.fraction());
        bar.setVisible(row.fraction() > 0);
        setAccessibleText(row.name() + ", " + NumberFormats.formatCount(row.count(), "image"));
      }
    }
  }
}
