package org.kernelscope.ui.export;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.stage.FileChooser;
import javafx.stage.Screen;
import org.kernelscope.api.figures.DrawnView;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.export.FigureExporter;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.figure.spec.StyledView;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.FxDialogService;

/** Connects an open export dialog to the workspace. */
final class ExportSession {
  private final ExportController controller;
  private final ExportModel model;
  private final CompositionModel composition;
  private final ExportDialog dialog;
  private final String name;
  private final CheckBox keepCheckBox = new CheckBox("Keep in the workspace");

  /**
   * Opens the dialog. Only a figure {@code fromWorkspace} can be composed with other views and
   * kept.
   */
  ExportSession(
      ExportController controller,
      ExportModel model,
      Screen screen,
      String name,
      boolean fromWorkspace) {
    this.controller = controller;
    this.model = model;
    this.name = name;
    composition = new CompositionModel(model, controller);
    var options = new ExportOptionsPane(model);
    options.addPageOptions(fromWorkspace ? FigureStyleParameters.PAGE : FigureStyleParameters.ALL);
    if (fromWorkspace) {
      keepCheckBox.setId("export-keep");
      keepCheckBox.setSelected(true);
      options.addComposer(
          composition,
          controller,
          Widgets.addTooltip(
              keepCheckBox,
              "So that File ▸ Figures and kernelscope figure can draw it again. It has its own copy of its runs."));
    }
    dialog = new ExportDialog(model, options.getNode(), screen, this::chooseFile);
    dialog.getDialogPane().setUserData(this);
    controller.getServices().dialogs().show(dialog);
  }

  CompositionModel getComposition() {
    return composition;
  }

  void save(Path file) {
    FigureExporter exporter = model.createExporter();
    List<StyledView> views =
        composition.viewsProperty().getValue().stream().map(DrawnView::toStyledView).toList();
    boolean keeps = keepCheckBox.isSelected();
    model.save(
        file,
        () -> {
          if (keeps) {
            controller.addSavedFigure(
                new SavedFigure(
                    SavedFigure.getBaseName(file), exporter.format(), views, exporter.style()));
          }
          controller.rememberDefaults(exporter.style(), exporter.format());
          controller.getServices().notifications().showMessage("Wrote " + file + ".");
          dialog.close();
        });
  }

  private void chooseFile() {
    ExportFormat format = model.formatProperty().get();
    new FxDialogService(
            dialog.getDialogPane().getScene().getWindow(), controller.getServices().preferences())
        .chooseFileToSave(
            "Save Figure",
            name + format.getExtension(),
            new FileChooser.ExtensionFilter(format.getDisplayName(), "*" + format.getExtension()))
        .ifPresent(this::save);
  }
}
