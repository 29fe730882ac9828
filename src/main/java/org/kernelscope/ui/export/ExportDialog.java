package org.kernelscope.ui.export;

import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.page.PagePreset;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.ui.controls.JobProgressBar;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.Theme;

/** The export dialog: a preview, the options that affect it, and Copy and Save buttons. */
final class ExportDialog extends Dialog<ButtonType> {
  private final ExportModel model;

  ExportDialog(ExportModel model, Node options, Screen screen, Runnable save) {
    this.model = model;
    setTitle("Export: " + model.createExporter().figure().name());
    setResizable(true);
    var preview = new ExportPreview(model, screen);

    var previewPane = new BorderPane(preview, createFormatBar(), null, createFooter(preview), null);
    previewPane.setMinSize(0, 0);
    var pane = getDialogPane();
    pane.getStyleClass().add("export");
    pane.getStylesheets().add(Theme.getStylesheetUrl("export"));
    pane.setContent(new BorderPane(previewPane, null, options, null, null));
    pane.setPrefSize(1100, 640);
    if (pane.getScene().getWindow() instanceof Stage stage) {
      stage.setMinWidth(860);
      stage.setMinHeight(420);
    }
    addButton("Copy", ButtonData.LEFT, "export-copy", model::copy);
    // Enter commits a field, so it saves only while Save has the focus, as it does at first.
    Button saveButton =
        Widgets.addStyles(addButton("Save…", ButtonData.APPLY, "export-save", save), "accent");
    setOnShown(_ -> Platform.runLater(saveButton::requestFocus));
    pane.getButtonTypes().add(ButtonType.CLOSE);
    setOnHidden(_ -> model.close());
  }

  private Node createFormatBar() {
    var holder = new StackPane();
    model
        .formatsProperty()
        .subscribe(formats ->
            holder
                .getChildren()
                .setAll(
                    Widgets.addStyles(
                        new SegmentedButtons(
                            formats,
                            ExportFormat::getDisplayName,
                            model.formatProperty(),
                            model.formatProperty()::set),
                        "boxed")));
    SettingsModel style = model.getStyle();
    var presets = new MenuButton();
    presets.setId("export-paper");
    presets.setAccessibleText("Paper size");
    presets
        .textProperty()
        .bind(
            style
                .settingsProperty()
                .map(current ->
                    Stream.of(PagePreset.values())
                        .filter(preset ->
                            !preset
                                .applyTo(current)
                                .differsIn(current, List.of(FigureStyleParameters.WIDTH)))
                        .findFirst()
                        .map(PagePreset::getDisplayName)
                        .orElse("Custom width")));
    for (PagePreset preset : PagePreset.values()) {
      presets
          .getItems()
          .add(
              Widgets.createMenuItem(
                  preset.getDisplayName(), "", () -> style.replace(preset.applyTo(style.get()))));
    }
    Widgets.bindVisible(model.formatProperty().map(format -> !format.isText()), presets);
    return Widgets.addStyles(
        Widgets.createRow(holder, Widgets.createSpacer(), presets), "export-bar");
  }

  private Node createFooter(ExportPreview preview) {
    var size = Widgets.addStyles(new Label(), "muted");
    size.textProperty().bind(model.previewProperty().map(ExportModel.RenderedPreview::size));
    var zoom = Widgets.addStyles(SegmentedButtons.of(preview.zoomProperty()), "modes");
    Widgets.bindVisible(model.formatProperty().map(format -> !format.isText()), zoom);
    return Widgets.addStyles(
        new VBox(
            Widgets.createMessage(model.errorProperty(), "problem"),
            Widgets.createMessage(
                model.previewProperty().map(ExportModel.RenderedPreview::warning), "remark"),
            new JobProgressBar(model.getExportExecutor()),
            Widgets.createRow(
                size,
                Widgets.createMessage(model.statusTextProperty()),
                Widgets.createSpacer(),
                zoom)),
        "export-foot");
  }

  private Button addButton(String text, ButtonData buttonData, String id, Runnable action) {
    var type = new ButtonType(text, buttonData);
    getDialogPane().getButtonTypes().add(type);
    var button = (Button) getDialogPane().lookupButton(type);
    button.setId(id);
    button.disableProperty().bind(model.exportDisabledProperty());
    button.addEventFilter(
        ActionEvent.ACTION,
        event -> {
          event.consume();
          action.run();
        });
    return button;
  }
}
