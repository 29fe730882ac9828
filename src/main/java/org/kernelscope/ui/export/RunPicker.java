package org.kernelscope.ui.export;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.ListView;
import javafx.scene.control.cell.CheckBoxListCell;
import javafx.scene.layout.VBox;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.ui.controls.Widgets;

/**
 * Check boxes for the runs of the selected view. While none is checked, the view keeps its runs.
 */
final class RunPicker extends VBox {
  RunPicker(
      List<? extends RunEntry<?>> runs,
      List<Integer> initialSelection,
      Consumer<List<Integer>> onSelection) {
    getStyleClass().add("runs-list");
    Map<String, BooleanProperty> selectedByTitle = new HashMap<>();
    for (RunEntry<?> run : runs) {
      var selected = new SimpleBooleanProperty(initialSelection.contains(run.id()));
      selectedByTitle.put(run.formatTitle(), selected);
      selected.subscribe((_, _) -> {
        List<Integer> numbers =
            runs.stream()
                .filter(candidate ->
                    selectedByTitle.getOrDefault(candidate.formatTitle(), selected).get())
                .map(RunEntry::id)
                .toList();
        if (!numbers.isEmpty()) {
          onSelection.accept(numbers);
        }
      });
    }
    var list =
        new ListView<>(
            FXCollections.observableList(
                runs.reversed().stream().map(RunEntry::formatTitle).toList()));
    list.setId("export-runs");
    list.setAccessibleText("Runs of this view");
    list.setCellFactory(CheckBoxListCell.forListView(selectedByTitle::get));
    list.setStyle("-fx-pref-height: " + (0.3 + 2 * Math.min(4, runs.size())) + "em");
    getChildren().addAll(Widgets.createLabel("Runs"), list);
  }
}
