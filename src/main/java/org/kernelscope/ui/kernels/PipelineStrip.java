package org.kernelscope.ui.kernels;

import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kernelscope.experiment.inspection.Pipeline;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.ui.controls.Widgets;

/** The stages from input to classifier, with their shapes. It selects, adds and removes layers. */
final class PipelineStrip extends HBox {
  private final LayerSelection layers;
  private final ObservableValue<Optional<Pipeline>> pipeline;
  private final FlowPane stages = Widgets.addStyles(new FlowPane(), "stages");

  PipelineStrip(KernelsModel model) {
    layers = model.getLayerSelection();
    pipeline = model.getLayerFigures().pipelineProperty();
    setId("pipeline");
    getStyleClass().add("pipeline");
    setMinHeight(USE_PREF_SIZE);

    addStage(
        new Label(),
        current -> Optional.of(current.stages().getFirst()),
        "Input",
        new SimpleBooleanProperty(true));
    for (int layer = 1; layer <= LayerParameters.MAX_LAYERS; layer++) {
      addLayerStage(layer);
    }
    for (int offset = 1; offset <= 2; offset++) {
      int skipped = offset;
      Function<Pipeline, Optional<Pipeline.Stage>> finder =
          current -> current.stages().stream().skip(current.depth() + (long) skipped).findFirst();
      addStage(
          new Label(), finder, "", pipeline.map(current -> current.flatMap(finder).isPresent()));
    }

    Button add =
        Widgets.createButton(
            "Add layer",
            "Append a layer that learns from the pooled features of the last",
            layers::addLayer,
            "quiet");
    add.setId("add-layer");
    add.disableProperty()
        .bind(layers.depthProperty().map(depth -> depth == LayerParameters.MAX_LAYERS));
    Button remove =
        Widgets.createButton("Remove", "Remove the last layer", layers::removeLayer, "quiet");
    remove.setId("remove-layer");
    remove.setAccessibleText("Remove layer");
    // A FlowPane otherwise prefers the height of its content wrapped at 400 pixels.
    stages.setPrefWrapLength(Short.MAX_VALUE);
    add.setGraphic(Widgets.createLabel("+", "muted"));
    setHgrow(stages, Priority.ALWAYS);
    getChildren()
        .addAll(
            stages,
            Widgets.bindVisible(layers.depthProperty().map(depth -> depth > 1), remove),
            add);
  }

  private void addLayerStage(int layer) {
    var button = new ToggleButton();
    button.setId("layer-" + layer);
    // A lone layer is not marked, since there is nothing to choose.
    ObservableValue<Boolean> isSelected =
        layers
            .depthProperty()
            .flatMap(depth ->
                layers.selectedLayerProperty().map(selected -> depth > 1 && selected == layer));
    isSelected.subscribe(button::setSelected);
    button.setOnAction(_ -> {
      layers.select(layer);
      button.setSelected(isSelected.getValue());
    });
    addStage(
        button,
        current ->
            layer <= current.depth() ? Optional.of(current.stages().get(layer)) : Optional.empty(),
        "Layer " + layer,
        layers.depthProperty().map(depth -> layer <= depth));
  }

  /** {@code fallbackTitle} is shown until the stage's shape is known. */
  private void addStage(
      Labeled control,
      Function<Pipeline, Optional<Pipeline.Stage>> finder,
      String fallbackTitle,
      ObservableValue<Boolean> isVisible) {
    Label title = Widgets.createLabel("", "stage-title");
    control.setGraphic(title);
    control.setMinWidth(USE_PREF_SIZE);
    Widgets.addTooltip(Widgets.addStyles(control, "stage"), "");
    pipeline.subscribe(current -> {
      Optional<Pipeline.Stage> stage = current.flatMap(finder);
      title.setText(stage.map(Pipeline.Stage::title).orElse(fallbackTitle));
      control.setText(stage.map(Pipeline.Stage::shape).orElse(""));
      control.setAccessibleText((title.getText() + " " + control.getText()).strip());
      control
          .getTooltip()
          .setText(
              title.getText()
                  + stage.map(known -> ": " + String.join(", ", known.details())).orElse(""));
    });
    HBox cell = Widgets.addStyles(new HBox(control), "stage-cell");
    if (!stages.getChildren().isEmpty()) {
      cell.getChildren().addFirst(Widgets.createLabel("›", "muted"));
    }
    stages.getChildren().add(Widgets.bindVisible(isVisible, cell));
  }
}
