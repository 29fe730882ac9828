package org.kernelscope.ui.lessons;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kernelscope.ui.controls.Widgets;

/** Lists the keyboard shortcuts. Menu accelerators are read from the menus themselves. */
final class ShortcutsDialog {
  private static final List<Map.Entry<String, String>> GLOBAL_SHORTCUTS =
      List.of(
          Map.entry("Next control", "Tab"),
          Map.entry("Move a slider, a selection or a pixel", "Arrow keys"),
          Map.entry("Shrink an expanded card", "Esc"));

  private ShortcutsDialog() {}

  static Dialog<ButtonType> createDialog(List<Menu> menus) {
    var left = Widgets.addStyles(new VBox(), "keys");
    var right = Widgets.addStyles(new VBox(), "keys");
    menus.forEach(menu ->
        addSection(
            left.getChildren().size() < 17 ? left : right,
            menu.getText().replace("_", ""),
            listAccelerators(menu).toList()));
    addSection(right, "Presenting, and in a lesson", PresentationKeyHandler.SHORTCUTS);
    addSection(right, "Anywhere", GLOBAL_SHORTCUTS);
    var dialog = new Dialog<ButtonType>();
    dialog.setTitle("Keyboard Shortcuts");
    dialog.getDialogPane().setContent(Widgets.addStyles(new HBox(left, right), "shortcuts"));
    dialog.getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
    return dialog;
  }

  private static Stream<Map.Entry<String, String>> listAccelerators(MenuItem item) {
    return item instanceof Menu menu
        ? menu.getItems().stream().flatMap(ShortcutsDialog::listAccelerators)
        : Stream.ofNullable(item.getAccelerator())
            .map(keys -> Map.entry(item.getText(), keys.getDisplayText()));
  }

  private static void addSection(
      VBox column, String heading, List<Map.Entry<String, String>> keys) {
    if (!keys.isEmpty()) {
      column.getChildren().add(Widgets.createLabel(heading, "heading"));
      keys.forEach(key ->
          column
              .getChildren()
              .add(
                  Widgets.createRow(
                      Widgets.createLabel(key.getKey()),
                      Widgets.createSpacer(),
                      Widgets.createLabel(key.getValue(), "muted"))));
    }
  }
}
