package org.kernelscope.ui.trees;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.DialogService;

/** The control of a parameter whose value is a predefined name or a file path. */
final class NameOrFileRow extends VBox {
  private static final String BROWSE_LABEL = "File…";

  /** True while the combo box is updated from the settings rather than by the user. */
  private boolean isSynchronizing;

  /** {@code titles} maps each predefined value to its label, in display order. */
  NameOrFileRow(
      SettingsModel settings,
      Parameter<?> parameter,
      Map<String, String> titles,
      Supplier<Optional<Path>> fileChooser) {
    getStyleClass().add("parameter");
    var comboBox =
        Widgets.addTooltip(
            new ComboBox<String>(), parameter.name() + ": a ready-made one, or a file");
    comboBox.setId(parameter.key());
    comboBox.setVisibleRowCount(titles.size() + 2);
    comboBox.setMaxWidth(Double.MAX_VALUE);
    comboBox.setPrefWidth(0);
    HBox.setHgrow(comboBox, Priority.ALWAYS);
    Label label = new Label(parameter.name());
    label.setLabelFor(comboBox);
    label.setStyle("-fx-min-width: 3.6em");

    Consumer<String> displayValue =
        value -> {
          isSynchronizing = true;
          String title =
              titles.getOrDefault(
                  value, value.substring(value.lastIndexOf(java.io.File.separatorChar) + 1));
          comboBox
              .getItems()
              .setAll(
                  Stream.concat(titles.values().stream(), Stream.of(title, BROWSE_LABEL))
                      .distinct()
                      .toList());
          comboBox.setValue(title);
          isSynchronizing = false;
        };
    settings.settingsProperty().map(current -> current.toText(parameter)).subscribe(displayValue);
    comboBox.setOnAction(_ -> {
      String title = comboBox.getValue();
      if (!isSynchronizing) {
        // A ComboBox's items must not change inside its action handler.
        javafx.application.Platform.runLater(() -> {
          Optional<String> value =
              BROWSE_LABEL.equals(title)
                  ? fileChooser.get().map(Path::toString)
                  : titles.keySet().stream()
                      .filter(key -> title.equals(titles.get(key)))
                      .findFirst();
          value.ifPresent(text -> setFromText(settings, parameter, text));
          displayValue.accept(settings.get().toText(parameter));
        });
      }
    });
    getChildren()
        .addAll(
            Widgets.createRow(label, comboBox),
            Widgets.createMessage(settings.errorProperty(Optional.of(parameter)), "problem"));
  }

  /** Returns a prompt for a file that matches {@code patterns}. */
  static Supplier<Optional<Path>> createFileChooser(
      DialogService dialogs, String fileDescription, String... patterns) {
    return () ->
        dialogs.chooseFileToOpen(
            "Open " + fileDescription,
            new FileChooser.ExtensionFilter(Widgets.capitalize(fileDescription), patterns),
            new FileChooser.ExtensionFilter("All files", "*"));
  }

  private static <T> void setFromText(SettingsModel settings, Parameter<T> parameter, String text) {
    settings.set(parameter, parameter.parse(text));
  }
}
