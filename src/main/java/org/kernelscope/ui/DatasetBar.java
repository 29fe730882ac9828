package org.kernelscope.ui;

import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.controls.Widgets;

/** The rows that name the open dataset, and report a failed load. */
record DatasetBar(DatasetModel datasets) {
  /** Creates the notice that explains why a dataset could not be opened. */
  Node createErrorRow() {
    Label message =
        Widgets.createMessage(
            datasets.loadErrorProperty().map(error -> error.map(this::formatError).orElse("")));
    message.setId("load-error");
    HBox.setHgrow(message, Priority.ALWAYS);
    var close = Widgets.createButton("Close", "Hide this message", datasets::cancelLoad, "quiet");
    HBox row = Widgets.addStyles(new HBox(message, close), "notice");
    row.pseudoClassStateChanged(PseudoClass.getPseudoClass("danger"), true);
    return Widgets.bindVisible(message.visibleProperty(), row);
  }

  private String formatError(DatasetModel.LoadError error) {
    String name = datasets.loadedDatasetProperty().getValue().dataset().name();
    return error.message() + " The open dataset is still “" + name + "”.";
  }

  Node createNameRow() {
    var name = Widgets.addStyles(new Label(), "heading");
    name.setId("dataset-name");
    name.textProperty().bind(datasets.loadedDatasetProperty().map(open -> open.dataset().name()));
    var summary = Widgets.addStyles(new Label(), "muted");
    summary.textProperty().bind(datasets.loadedDatasetProperty().map(LoadedDataset::formatSummary));
    LatestTaskExecutor loader = datasets.getLoadExecutor();
    var activity = Widgets.addStyles(new Label(), "muted");
    activity.textProperty().bind(loader.activityProperty().map(text -> "Opening… " + text));
    var cancel = Widgets.createButton("Cancel", "Keep the open dataset", loader::cancel, "quiet");
    return Widgets.addStyles(
        Widgets.createRow(
            Widgets.createLabel("Open dataset", "muted"),
            name,
            summary,
            Widgets.createSpacer(),
            Widgets.bindVisible(loader.busyProperty(), Widgets.createRow(activity, cancel))),
        "dataset-bar");
  }
}
