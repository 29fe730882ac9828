package org.kernelscope.ui.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.data.Dataset;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.ui.browser.DatasetChooser;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.ThumbnailGrid;
import org.kernelscope.ui.canvas.FigureView;
import org.kernelscope.ui.concurrent.TaskExecutor;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.CardGrid;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.ViewLayout;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.Theme;
import org.kernelscope.ui.services.View;

/** Shows every image of the dataset, the load report and the load options. */
public final class DataView implements View {
  private static final double THUMBNAIL_EMS = 4.6;

  private final DataModel model;
  private final DatasetModel datasets;
  private final ViewLayout layout;

  public DataView(TaskExecutor taskExecutor, DatasetModel datasets) {
    this.datasets = datasets;
    model = new DataModel(taskExecutor, datasets);
    var cards =
        new CardGrid(
            CardGrid.createRow(
                1,
                CardGrid.createCell(58, createImagesCard()),
                CardGrid.createColumn(
                    42,
                    CardGrid.createCell(1, createSelectedCard()),
                    CardGrid.createCell(1, createSummaryCard()))));
    var classes = new ClassCounts(model);
    VBox.setVgrow(classes, Priority.ALWAYS);
    layout =
        new ViewLayout(cards, LoadOptionsPanel.of(model))
            .withBrowser(
                Widgets.addStyles(new VBox(new DatasetChooser(datasets), classes), "side-bar"));
    layout.getStylesheets().add(Theme.getStylesheetUrl("data"));
  }

  @Override
  public Node getNode() {
    return layout;
  }

  @Override
  public Optional<SettingsModel> getSettings() {
    return Optional.of(model.options());
  }

  private Card createImagesCard() {
    var content =
        Bindings.createObjectBinding(
            () -> {
              DataModel.SplitState state = model.splitStateProperty().getValue();
              return state
                  .loaded()
                  .createGridContent(image ->
                      state.contains(image, model.partitionFilterProperty().get())
                          && datasets.isInSelectedClass(image));
            },
            model.splitStateProperty(),
            model.partitionFilterProperty(),
            datasets.selectedClassProperty());
    var grid = new ThumbnailGrid(content, datasets.selectedImageProperty(), THUMBNAIL_EMS);
    grid.setId("all-images");
    Node partitionButtons =
        Widgets.bindVisible(
            model.splitStateProperty().map(state -> state.split().isPresent()),
            Widgets.addStyles(SegmentedButtons.of(model.partitionFilterProperty()), "modes"));
    return new Card(
            "Images",
            "The dataset as the learner sees it; pick a class on the left, or a side of the split above",
            grid)
        .withSubtitle(
            content.map(state ->
                NumberFormats.formatInteger(state.indices().size())
                    + (state.indices().size() == state.images().count()
                        ? ""
                        : " of " + NumberFormats.formatInteger(state.images().count()))))
        .withTool(partitionButtons)
        .withStale(datasets.getLoadExecutor().busyProperty());
  }

  private Card createSelectedCard() {
    ObservableValue<Integer> image = datasets.selectedImageProperty().asObject();
    ObservableValue<ImageFigure> figure =
        model
            .splitStateProperty()
            .flatMap(state ->
                image.map(index ->
                    new ImageFigure(
                        state.loaded().dataset().images(),
                        Math.min(index, state.loaded().dataset().count() - 1),
                        state.loaded().scale())));
    var figureView = new FigureView(figure);
    figureView.setId("selected-image");
    return new Card("Selected", "The selected image, with its name", figureView)
        .withSubtitle(
            figure.map(state -> "number " + NumberFormats.formatInteger(state.image() + 1L)))
        .withFootnote(
            model
                .splitStateProperty()
                .flatMap(state ->
                    image.map(index ->
                        describeImage(
                            state, Math.min(index, state.loaded().dataset().count() - 1)))));
  }

  private static String describeImage(DataModel.SplitState state, int image) {
    Dataset dataset = state.loaded().dataset();
    List<String> parts = new ArrayList<>(List.of(dataset.getImageName(image)));
    dataset.labels().ifPresent(labels -> parts.add("class " + labels.getClassName(image)));
    dataset.groups().ifPresent(groups -> parts.add("group " + groups.getClassName(image)));
    state
        .split()
        .ifPresent(split ->
            parts.add(
                split.isTraining(image) ? "training" : split.isTest(image) ? "test" : "unused"));
    if (dataset.getFirstDuplicateIndex(image) != image) {
      parts.add("identical to " + dataset.getImageName(dataset.getFirstDuplicateIndex(image)));
    }
    return String.join(" · ", parts);
  }

  private Card createSummaryCard() {
    return new Card(
        "Summary",
        "What was read, what was decided, and what was left out",
        new SummaryPane(model.splitStateProperty()));
  }
}
