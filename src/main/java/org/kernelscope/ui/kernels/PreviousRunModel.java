package org.kernelscope.ui.kernels;

import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.StackSnapshot;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.parameters.SettingsModel;

/** Records the run as it was before the last change of settings. A slider drag is one change. */
public final class PreviousRunModel {
  private final ObjectProperty<Optional<StackSnapshot>> stack =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObservableValue<Optional<TransformSnapshot>> layer;

  /** The run that was displayed at {@link #clear}, which must not be recorded again. */
  private Optional<StackSnapshot> discarded = Optional.empty();

  private final ObservableRunner<TransformRun> run;

  PreviousRunModel(
      SettingsModel settings,
      ObservableRunner<TransformRun> run,
      ObservableValue<Integer> selectedLayer) {
    this.run = run;
    layer =
        selectedLayer.flatMap(
            index -> stack.map(previous -> previous.flatMap(layers -> layers.findLayer(index))));
    settings
        .draggingProperty()
        .subscribe((_, dragging) -> {
          if (dragging) {
            recordRun();
          }
        });
    settings
        .settingsProperty()
        .subscribe((before, after) -> {
          if (!settings.draggingProperty().getValue()
              && before.differsIn(after, TransformRun.PARAMETERS)) {
            recordRun();
          }
        });
  }

  /** Discards the recorded run. */
  public void clear() {
    discarded = run.getSnapshot().map(TransformRun::stack);
    stack.set(Optional.empty());
  }

  /** The selected layer of the recorded run. */
  ObservableValue<Optional<TransformSnapshot>> layerProperty() {
    return layer;
  }

  /** Returns the recorded layer at the time {@code enabled} became true, or else the next one. */
  ObservableValue<Optional<TransformSnapshot>> bindPinnedLayer(ObservableValue<Boolean> enabled) {
    ObjectProperty<Optional<TransformSnapshot>> pinned =
        new SimpleObjectProperty<>(Optional.empty());
    enabled.subscribe(isEnabled -> pinned.set(layer.getValue().filter(_ -> isEnabled)));
    layer.subscribe(previous -> {
      if (previous.isEmpty() || pinned.get().isEmpty()) {
        pinned.set(previous.filter(_ -> enabled.getValue()));
      }
    });
    return pinned;
  }

  private void recordRun() {
    Optional<StackSnapshot> current = run.getSnapshot().map(TransformRun::stack);
    if (!current.equals(discarded)) {
      stack.set(current);
    }
  }
}
