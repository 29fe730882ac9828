package org.kernelscope.ui.browser;

import java.io.File;
import java.util.List;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.VBox;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.ui.controls.JobProgressBar;
import org.kernelscope.ui.controls.Widgets;

/** Shows the current dataset's name, a menu of other datasets, and the progress of a load. */
public final class DatasetChooser extends VBox {
  private final DatasetModel datasets;

  private final MenuButton menu = new MenuButton();

  public DatasetChooser(DatasetModel datasets) {
    this.datasets = datasets;
    getStyleClass().add("chooser");
    menu.setId("datasets");
    menu.setMnemonicParsing(false);
    menu.setMaxWidth(Double.MAX_VALUE);
    menu.textProperty()
        .bind(datasets.loadedDatasetProperty().map(loaded -> loaded.dataset().name()));
    Widgets.addTooltip(menu, "")
        .getTooltip()
        .textProperty()
        .bind(datasets.loadedDatasetProperty().map(LoadedDataset::source));
    // Not on every change: a hidden popup retains its removed items until it is next shown.
    menu.setOnShowing(_ -> populateMenu(datasets.recentFilesProperty().getValue()));
    var openButton =
        Widgets.createButton(
            "Open…",
            "Open a file, or drop a file or directory on the window",
            datasets::chooseFile,
            "quiet");
    getChildren()
        .addAll(
            Widgets.createRow(
                Widgets.createLabel("Dataset", "heading"), Widgets.createSpacer(), openButton),
            menu,
            new JobProgressBar(datasets.getLoadExecutor()),
            Widgets.createMessage(
                datasets.loadedDatasetProperty().map(LoadedDataset::formatSummary), "hint"),
            Widgets.createMessage(
                datasets
                    .loadedDatasetProperty()
                    .map(loaded ->
                        ControlNames.replaceOptions(
                            String.join("\n", loaded.dataset().warnings()))),
                "remark"));
  }

  private void populateMenu(List<String> recentSources) {
    List<MenuItem> items = menu.getItems();
    items.clear();
    for (BuiltInDataset sample : BuiltInDataset.values()) {
      items.add(Widgets.createMenuItem(sample.title(), "", () -> datasets.open(sample.source())));
    }
    items.add(new SeparatorMenuItem());
    for (String source : recentSources) {
      items.add(
          Widgets.createMenuItem(new File(source).getName(), "", () -> datasets.open(source)));
    }
    items.add(Widgets.createMenuItem("Open File…", "", datasets::chooseFile));
    items.add(Widgets.createMenuItem("Open Directory…", "", datasets::chooseDirectory));
  }
}
