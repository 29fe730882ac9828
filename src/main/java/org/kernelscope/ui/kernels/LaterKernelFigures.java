package org.kernelscope.ui.kernels;

import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.kernelscope.experiment.inspection.LayerPatches;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.kernels.ConnectionsFigure;
import org.kernelscope.figure.kernels.LayerPatchesFigure;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;

/** The Kernels card's content for a later layer, whose kernels have too many channels to read. */
final class LaterKernelFigures {
  private final KernelsModel model;
  private final ObjectProperty<Mode> mode = new SimpleObjectProperty<>(Mode.PATCHES);
  private final ObservableValue<Optional<ConnectionsFigure>> connections;
  private final ObservableValue<Optional<LayerPatches>> patches;

  private enum Mode {
    PATCHES,
    WEIGHTS
  }

  LaterKernelFigures(KernelsModel model) {
    this.model = model;
    patches = model.getLayerFigures().patchesProperty();
    connections =
        model
            .selectedLayerProperty()
            .flatMap(layer ->
                model
                    .getLayerSelection()
                    .stackProperty()
                    .map(stack ->
                        stack
                            .filter(state -> layer > 1 && layer <= state.depth())
                            .map(state -> ConnectionsFigure.of(state, layer))));
  }

  Node createModeButtons() {
    return Widgets.addStyles(SegmentedButtons.of(mode), "modes");
  }

  FigureKind getKind() {
    return mode.get() == Mode.PATCHES ? FigureKind.KERNELS : FigureKind.WEIGHTS;
  }

  ObservableValue<Drawable> figureProperty() {
    return mode.flatMap(selected ->
        selected == Mode.PATCHES
            ? patches.map(
                found -> found.<Drawable>map(LayerPatchesFigure::new).orElse(Drawable.BLANK))
            : connections.map(figure -> figure.map(Drawable.class::cast).orElse(Drawable.BLANK)));
  }

  /** Names the earlier kernels that the selected kernel draws on, or else explains the figure. */
  ObservableValue<String> footnoteProperty() {
    return Bindings.createStringBinding(
        this::formatFootnote,
        mode,
        connections,
        patches,
        model.selectedKernelProperty(),
        model.getRun().snapshotProperty().map(Optional::isEmpty));
  }

  private String formatFootnote() {
    int kernel = model.selectedKernelProperty().get().index();
    Optional<ConnectionsFigure> figure = connections.getValue();
    if (figure.isEmpty()) {
      return "This layer starts when those before it have finished";
    }
    if (kernel >= 0 && kernel < figure.get().percentages().width()) {
      return figure.get().describeKernel(kernel);
    }
    if (mode.get() == Mode.WEIGHTS) {
      return "The earlier kernels that each kernel draws on";
    }
    return patches
        .getValue()
        .map(found -> "Strongest input patches, of " + found.describeSize())
        .orElse(
            model.getRun().getSnapshot().isEmpty()
                ? "The patches need the run’s dataset"
                : "Searching for the strongest input patches");
  }
}
