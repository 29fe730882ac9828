package org.kernelscope.ui.kernels;

import java.util.Optional;
import java.util.function.BiFunction;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.MouseEvent;
import org.kernelscope.experiment.teaching.PixelConvolution;
import org.kernelscope.experiment.teaching.PixelPosition;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.teaching.PixelConvolutionFigure;
import org.kernelscope.figure.teaching.PixelGridMapper;
import org.kernelscope.ui.canvas.DrawableView;

/** Highlights the input patch of the feature under the pointer, and formats its weighted sum. */
final class FeatureHoverHandler {
  private final ObservableValue<Optional<FeatureMaps>> features;
  private final ObjectProperty<Optional<HoverPosition>> hoverPosition =
      new SimpleObjectProperty<>(Optional.empty());

  private record HoverPosition(int kernelIndex, PixelPosition pixel) {
    PixelConvolution computeConvolution(FeatureMaps maps) {
      return PixelConvolution.of(maps, kernelIndex, pixel);
    }
  }

  FeatureHoverHandler(ObservableValue<Optional<FeatureMaps>> features) {
    this.features = features;
  }

  /** Tracks the pointer over a view of the feature maps. */
  void attachTo(DrawableView view) {
    view.addEventHandler(MouseEvent.MOUSE_EXITED, _ -> setHoverPosition(Optional.empty()));
    view.addEventHandler(
        MouseEvent.MOUSE_MOVED,
        event ->
            setHoverPosition(
                view.findHitRegion(event.getX(), event.getY())
                    .flatMap(region -> findPosition(region, event))));
  }

  ObservableValue<Drawable> bindHighlight(ObservableValue<Drawable> maps) {
    return Bindings.createObjectBinding(
        () ->
            maps.getValue() instanceof ImageGridFigure grid
                ? mapHoverPosition((position, featureMaps) ->
                        PixelConvolutionFigure.highlightPixel(
                            grid, position.kernelIndex(), position.computeConvolution(featureMaps)))
                    .orElse(grid)
                : maps.getValue(),
        maps,
        hoverPosition);
  }

  /** Returns the sum under the pointer, or else {@code fallbackText}. */
  ObservableValue<String> bindText(ObservableValue<String> fallbackText) {
    return Bindings.createStringBinding(
        () ->
            mapHoverPosition((position, featureMaps) ->
                    position.computeConvolution(featureMaps).formatThreshold())
                .orElse(fallbackText.getValue()),
        features,
        fallbackText,
        hoverPosition);
  }

  private <T> Optional<T> mapHoverPosition(BiFunction<HoverPosition, FeatureMaps, T> mapper) {
    Optional<HoverPosition> current = hoverPosition.get();
    return features
        .getValue()
        .flatMap(maps ->
            current
                .filter(position -> position.kernelIndex() < maps.features().count())
                .map(position -> mapper.apply(position, maps)));
  }

  private Optional<HoverPosition> findPosition(HitRegion region, MouseEvent event) {
    return region.target() instanceof KernelIndex(int kernelIndex)
        ? features
            .getValue()
            .map(maps ->
                new HoverPosition(
                    kernelIndex,
                    PixelGridMapper.of(maps.features(), region.box())
                        .findPixel(event.getX(), event.getY())))
        : Optional.empty();
  }

  private void setHoverPosition(Optional<HoverPosition> position) {
    if (!position.equals(hoverPosition.get())) {
      hoverPosition.set(position);
    }
  }
}
