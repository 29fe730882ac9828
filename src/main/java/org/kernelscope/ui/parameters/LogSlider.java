package org.kernelscope.ui.parameters;

import java.util.function.DoubleFunction;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.control.skin.SliderSkin;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.ui.controls.Widgets;

/** A logarithmic slider, with an extra end stop for 0 or ∞ if the parameter allows that value. */
final class LogSlider extends Slider {
  /** The width of an end stop, in decades. */
  private static final double END_STOP_WIDTH = 0.2;

  private static final double KEY_STEP = 0.1;
  private static final int SIGNIFICANT_DIGITS = 2;

  private final ParameterType.DoubleType range;
  private boolean updating;

  /**
   * @param value the number that the slider displays
   * @param toParameterValue converts a number to a value of {@code parameter}
   */
  <T> LogSlider(
      SettingsModel model,
      Parameter<T> parameter,
      ParameterType.DoubleType range,
      ObservableValue<Double> value,
      DoubleFunction<T> toParameterValue) {
    this.range = range;
    setId(parameter.key() + "-slider");
    setAccessibleText(parameter.getDisplayName());
    setMin(Math.log10(range.sliderMin()) - (range.min() == 0 ? END_STOP_WIDTH : 0));
    setMax(Math.log10(range.sliderMax()) + (Double.isInfinite(range.max()) ? END_STOP_WIDTH : 0));
    setBlockIncrement(KEY_STEP);
    value.subscribe(this::updatePosition);
    valueProperty()
        .subscribe((_, position) -> {
          if (!updating) {
            model.drag(parameter, toParameterValue.apply(toValue(position.doubleValue())));
          }
        });
    addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> model.endDrag());
    addEventFilter(MouseEvent.MOUSE_RELEASED, _ -> model.endDrag());
    addEventFilter(KeyEvent.KEY_RELEASED, _ -> model.endDrag());
    Widgets.ignoreDragsWithoutPress(this);
    var skin = new SliderSkin(this);
    setSkin(skin);
    bindTrackFill(skin.getChildren().getFirst());
  }

  private void bindTrackFill(Node track) {
    valueProperty()
        .subscribe(position -> {
          long percent =
              Math.round(100 * (position.doubleValue() - getMin()) / (getMax() - getMin()));
          track.setStyle(
              "-fx-background-color: transparent, linear-gradient(to right, -ink %s%%, -color-border-subtle %s%%)"
                  .formatted(percent, percent));
        });
  }

  private void updatePosition(double value) {
    if (toValue(getValue()) != value) {
      updating = true;
      double end = value == 0 ? getMin() : getMax();
      boolean atEndStop = value == 0 || Double.isInfinite(value);
      setValue(
          atEndStop ? end : Math.log10(Math.clamp(value, range.sliderMin(), range.sliderMax())));
      updating = false;
    }
  }

  private double toValue(double position) {
    double value = Math.pow(10, position);
    double margin = Math.pow(10, 0.75 * END_STOP_WIDTH);
    if (value > range.sliderMax() * margin) {
      return range.max();
    }
    return value < range.sliderMin() / margin
        ? range.min()
        : NumberFormats.round(
            Math.clamp(value, range.sliderMin(), range.sliderMax()), SIGNIFICANT_DIGITS);
  }
}
