package org.kernelscope.ui.models;

import java.io.File;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.model.kernels.KernelFile;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.workspace.WorkspaceFile;

/** The menu items, buttons and drop target of a {@link PredictionModel}. */
public record ModelControls(PredictionModel model) {
  public List<MenuItem> createFileItems() {
    return List.of(
        Widgets.createMenuItem("Open Model…", "", model::promptToOpen),
        Widgets.createMenuItem("Save Model…", "", model::promptToSave));
  }

  public MenuItem createFeatureExportItem(DatasetModel datasets) {
    return Widgets.createMenuItem(
        "Scored Features of All Images…",
        "",
        () ->
            model.promptToExportFeatures(
                datasets.loadedDatasetProperty().getValue().toDataSource()));
  }

  /** Creates the rows of the Classify panel. */
  public Node createSection() {
    Button save =
        Widgets.createButton(
            "Save Model…",
            "Save the current kernels with their classifier, for Kernelscope or as ONNX",
            model::promptToSave);
    save.setId("save-model");
    var predict =
        Widgets.addTooltip(
            new MenuButton(
                "Predict",
                null,
                Widgets.createMenuItem("Image or Data File…", "", model::promptForFile),
                Widgets.createMenuItem("Directory…", "", model::promptForDirectory),
                new SeparatorMenuItem(),
                Widgets.createMenuItem("Open Model…", "", model::promptToOpen)),
            "Classify new data");
    predict.setId("predict");
    predict.setMinWidth(Region.USE_PREF_SIZE);
    Button close =
        Widgets.createButton(
            "Use the current kernels", "Close the saved model", model::closeModel, "quiet");
    close.setId("close-model");
    ObservableValue<String> hint =
        model
            .openedProperty()
            .map(opened ->
                "Drop new data here to classify it"
                    + opened.map(file -> " with " + file.file().getFileName()).orElse("")
                    + ".");
    return Widgets.addStyles(
        new VBox(
            Widgets.createRow(save, predict),
            Widgets.createMessage(hint, "hint"),
            Widgets.bindVisible(model.openedProperty().map(Optional::isPresent), close)),
        "model-section");
  }

  /**
   * Classifies files that are dropped on {@code target}. Workspaces, lessons and kernels pass
   * through.
   */
  public void installDropTarget(Node target) {
    target.setOnDragOver(drag -> {
      if (drag.getDragboard().hasFiles()) {
        drag.acceptTransferModes(TransferMode.COPY);
      }
    });
    target.setOnDragDropped(drop -> {
      List<File> files = drop.getDragboard().getFiles();
      if (files.stream()
          .map(File::getPath)
          .noneMatch(name ->
              WorkspaceFile.hasExtension(name)
                  || LessonFile.hasExtension(name)
                  || KernelFile.isNetworkOrExport(name))) {
        model.acceptFiles(files.stream().map(File::toPath).toList());
        drop.setDropCompleted(true);
        drop.consume();
      }
    });
  }
}
