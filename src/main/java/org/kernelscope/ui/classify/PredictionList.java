package org.kernelscope.ui.classify;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.figure.classify.MisclassificationFigure;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.browser.ThumbnailGrid;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.Widgets;

/**
 * The images in the selected cell of the confusion matrix, or else the misclassified images of the
 * selected class. A misclassified test image is shown beside its nearest training images.
 */
final class PredictionList extends BorderPane {
  private final ClassifyModel model;
  private final DatasetModel datasets;
  private final ListView<MisclassificationFigure> misclassifiedList =
      Widgets.addStyles(new ListView<>(), "mistakes");
  private final ObjectProperty<ThumbnailGrid.GridContent> gridContent;
  private final ThumbnailGrid thumbnails;
  private final StringProperty subtitle = new SimpleStringProperty("");
  private final StringProperty footnote = new SimpleStringProperty("");

  PredictionList(ClassifyModel model) {
    this.model = model;
    datasets = model.kernels().getDatasetModel();
    gridContent =
        new SimpleObjectProperty<>(
            datasets.loadedDatasetProperty().getValue().createGridContent(_ -> false));
    thumbnails = new ThumbnailGrid(gridContent, datasets.selectedImageProperty(), 4.4);
    setId("answers");
    setMinSize(0, 0);
    setPrefSize(0, 0);
    misclassifiedList.setCellFactory(_ -> new MisclassificationCell());
    misclassifiedList.setAccessibleText("Mistakes");
    model.displayedProperty().subscribe(_ -> refresh());
    model.selectedCellProperty().subscribe(_ -> refresh());
    datasets.selectedClassProperty().subscribe(_ -> refresh());
  }

  Card createCard() {
    var showAllButton =
        Widgets.createButton(
            "All",
            "Show every mistake",
            () -> {
              model.selectedCellProperty().set(Optional.empty());
              datasets.selectedClassProperty().set(DatasetModel.ALL_CLASSES);
            },
            "quiet");
    showAllButton.setId("all-mistakes");
    var isFiltered =
        model
            .selectedCellProperty()
            .flatMap(cell ->
                datasets
                    .selectedClassProperty()
                    .map(c -> cell.isPresent() || c.intValue() != DatasetModel.ALL_CLASSES));
    return new Card(
            "Images",
            "The mistakes, or the images in the selected cell of the confusion matrix.",
            this)
        .withTool(Widgets.bindVisible(isFiltered, showAllButton))
        .withSubtitle(subtitle)
        .withFootnote(footnote);
  }

  private void refresh() {
    subtitle.set("");
    footnote.set("");
    setCenter(null);
    model
        .displayedProperty()
        .getValue()
        .ifPresent(result ->
            result
                .loadedDataset()
                .ifPresentOrElse(
                    loaded -> show(result, loaded),
                    () -> setCenter(Widgets.createLabel("These images are not open.", "muted"))));
  }

  private void show(ClassifyModel.DisplayedResult result, LoadedDataset loaded) {
    List<String> classNames = result.classNames();
    Optional<ClassificationResult.ConfusionCell> cell = model.selectedCellProperty().get();
    List<ClassificationResult.Prediction> predictions =
        cell.map(selectedCell ->
                result.score().groupByConfusionCell().getOrDefault(selectedCell, List.of()))
            .orElseGet(() ->
                result.score().findMisclassified().stream()
                    .filter(prediction -> datasets.isInSelectedClass(prediction.image()))
                    .toList());
    int selectedClass = datasets.selectedClassProperty().get();
    subtitle.set(
        cell.map(selectedCell ->
                "%s %s → %s"
                    .formatted(
                        NumberFormats.formatInteger(predictions.size()) + " ×",
                        classNames.get(selectedCell.actual()),
                        classNames.get(selectedCell.predicted())))
            .orElse(
                NumberFormats.formatCount(predictions.size(), "mistake")
                    + (selectedClass == DatasetModel.ALL_CLASSES
                        ? ""
                        : " on " + classNames.get(selectedClass))));
    if (predictions.isEmpty()) {
      setCenter(
          Widgets.createLabel(
              cell.isPresent() ? "No image is in this cell." : "Every image is right.", "muted"));
    } else if (result.neighbors().containsKey(predictions.getFirst().image())) {
      misclassifiedList
          .getItems()
          .setAll(
              predictions.stream()
                  .map(prediction ->
                      new MisclassificationFigure(
                          loaded.dataset(),
                          loaded.scale(),
                          prediction,
                          result.neighbors().getOrDefault(prediction.image(), List.of())))
                  .toList());
      misclassifiedList.scrollTo(0);
      footnote.set("true → predicted, and the nearest training images");
      setCenter(misclassifiedList);
    } else {
      Map<Integer, Integer> predicted =
          predictions.stream()
              .collect(
                  Collectors.toMap(
                      ClassificationResult.Prediction::image,
                      ClassificationResult.Prediction::predicted));
      gridContent.set(
          new ThumbnailGrid.GridContent(
              loaded.dataset().images(),
              loaded.scale(),
              predictions.stream().map(ClassificationResult.Prediction::image).toList(),
              image ->
                  loaded.describeImage(image)
                      + " → "
                      + classNames.get(predicted.getOrDefault(image, 0))));
      setCenter(thumbnails);
    }
  }

  private final class MisclassificationCell extends ListCell<MisclassificationFigure> {
    private final DrawableView view = new DrawableView();

    MisclassificationCell() {
      view.bindSelection(
          datasets.selectedImageProperty(),
          image -> datasets.selectedImageProperty().set((Integer) image));
      view.prefWidthProperty().bind(widthProperty());
      view.prefHeightProperty().bind(heightProperty());
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable MisclassificationFigure figure, boolean empty) {
      super.updateItem(figure, empty);
      setGraphic(figure == null ? null : view);
      if (figure != null) {
        view.setDrawable(figure);
        view.setAccessibleText(figure.dataset().getImageName(figure.prediction().image()));
      }
    }
  }
}
