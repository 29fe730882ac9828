package org.kernelscope.ui.browser;

import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kernelscope.ui.controls.Widgets;

/** The side bar: the dataset's name, a class filter and thumbnails. */
public final class DatasetBrowser extends VBox {
  private static final double THUMBNAIL_EMS = 4.2;

  /** Creates the side bar. {@code usageHint} says what the view does with the images. */
  public DatasetBrowser(DatasetModel datasets, ObservableValue<String> usageHint) {
    getStyleClass().add("side-bar");
    var content =
        Bindings.createObjectBinding(
            () ->
                datasets
                    .loadedDatasetProperty()
                    .getValue()
                    .createGridContent(datasets::isInSelectedClass),
            datasets.loadedDatasetProperty(),
            datasets.selectedClassProperty());
    var grid = new ThumbnailGrid(content, datasets.selectedImageProperty(), THUMBNAIL_EMS);
    grid.setId("thumbnails");
    setVgrow(grid, Priority.ALWAYS);
    var filter = new ClassFilter(datasets);
    filter.setId("class-filter");
    getChildren()
        .addAll(
            new VBox(new DatasetChooser(datasets), Widgets.createMessage(usageHint, "hint")),
            filter,
            grid);
  }
}
