package org.kernelscope.ui.data;

import java.util.Map;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.kernelscope.data.options.Role;
import org.kernelscope.ui.controls.Widgets;

/** Shows the role of each column, variable or set of files, and lets the user change it. */
final class RolesPane extends GridPane {
  private static final int MAX_ROWS = 40;

  RolesPane(DataModel model) {
    Widgets.addStyles(this, "roles");
    var nameColumn = new ColumnConstraints();
    nameColumn.setHgrow(Priority.ALWAYS);
    getColumnConstraints().add(nameColumn);
    model
        .datasets()
        .loadedDatasetProperty()
        .subscribe(loaded -> showRoles(loaded.dataset().roles(), model));
  }

  private void showRoles(Map<String, Role> roles, DataModel model) {
    getChildren().clear();
    roles.entrySet().stream()
        .limit(MAX_ROWS)
        .forEach(entry -> {
          var choice = new ChoiceBox<Role>();
          choice.getItems().setAll(Role.values());
          choice.setValue(entry.getValue());
          choice.setId("role-" + getChildren().size() / 2);
          choice.setAccessibleText("Role of " + entry.getKey());
          choice.setMinWidth(USE_PREF_SIZE);
          choice.valueProperty().subscribe((_, role) -> model.assignRole(entry.getKey(), role));
          var name = new Label(entry.getKey());
          name.setWrapText(true);
          name.setMinHeight(USE_PREF_SIZE);
          addRow(getChildren().size() / 2, name, choice);
        });
  }
}
