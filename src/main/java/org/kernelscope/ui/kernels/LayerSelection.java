package org.kernelscope.ui.kernels;

import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;
import org.kernelscope.ui.parameters.SettingsModel;

/** The depth of the stack, and the layer that the cards and the parameter panel show. */
public final class LayerSelection {
  private final SettingsModel settings;
  private final ObjectProperty<Integer> selectedLayer = new SimpleObjectProperty<>(1);
  private final ObjectProperty<Optional<StackSnapshot>> stack =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObservableValue<Optional<TransformSnapshot>> snapshot =
      Bindings.createObjectBinding(
          () -> stack.get().flatMap(state -> state.findLayer(selectedLayer.get())),
          stack,
          selectedLayer);

  LayerSelection(SettingsModel settings) {
    this.settings = settings;
    settings.settingsProperty().subscribe(_ -> select(selectedLayer.get()));
  }

  /** Selects a layer by its number, or else the nearest one that the stack has. */
  public void select(int layer) {
    selectedLayer.set(Math.clamp(layer, 1, getDepth()));
  }

  /** Appends a layer and selects it, unless the stack is full. */
  public void addLayer() {
    setDepth(Math.min(LayerParameters.MAX_LAYERS, getDepth() + 1));
    select(getDepth());
  }

  /** Removes the last layer, unless it is the only one. */
  public void removeLayer() {
    setDepth(Math.max(1, getDepth() - 1));
  }

  public ObservableValue<Integer> selectedLayerProperty() {
    return selectedLayer;
  }

  /** The number of layers in the settings, not all of which may have started. */
  public ObservableValue<Integer> depthProperty() {
    return settings.valueProperty(LayerParameters.LAYERS);
  }

  /** The layers of the live run, or of a saved run whose dataset is unavailable. */
  public ObservableValue<Optional<StackSnapshot>> stackProperty() {
    return stack;
  }

  /** The selected layer's state, which is empty until the layers before it are finished. */
  ObservableValue<Optional<TransformSnapshot>> snapshotProperty() {
    return snapshot;
  }

  void display(StackSnapshot state) {
    stack.set(Optional.of(state));
  }

  /** The depth has no row in the panel, so an error that it causes belongs to no parameter. */
  private void setDepth(int depth) {
    settings.replace(settings.get().with(LayerParameters.LAYERS, depth));
  }

  private int getDepth() {
    return settings.get().get(LayerParameters.LAYERS);
  }
}
