package org.kernelscope.ui.canvas;

import java.util.List;
import javafx.scene.chart.ValueAxis;
import javafx.scene.control.Label;
import org.kernelscope.figure.Ticks;

/** An OpenJFX axis, linear or logarithmic, that shows the {@link Ticks} it is given. */
final class TickAxis extends ValueAxis<Number> {
  private Ticks ticks = new Ticks(List.of(0.0, 1.0), false);

  TickAxis() {
    super(0, 1);
    setAnimated(false);
    setMinorTickVisible(false);
  }

  void setTicks(String label, Ticks newTicks) {
    setLabel(label);
    if (!newTicks.equals(ticks)) {
      ticks = newTicks;
      setLowerBound(newTicks.getMin());
      setUpperBound(newTicks.getMax());
      invalidateRange();
      requestAxisLayout();
    }
  }

  /** Lets the label extend beyond a short axis, where it would otherwise be truncated. */
  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    if (lookup(".axis-label") instanceof Label label) {
      double excess = Math.max(0, Math.ceil(label.prefWidth(-1)) - label.getWidth());
      label.resize(label.getWidth() + excess, label.getHeight());
      label.setTranslateX(getSide().isVertical() ? 0 : -excess / 2);
      label.setTranslateY(getSide().isVertical() ? excess / 2 : 0);
    }
  }

  @Override
  public double getDisplayPosition(Number value) {
    double fraction = ticks.normalize(value.doubleValue());
    return getSide().isVertical() ? (1 - fraction) * getHeight() : fraction * getWidth();
  }

  @Override
  public Number getValueForDisplay(double position) {
    return ticks.denormalize(
        getSide().isVertical() ? 1 - position / getHeight() : position / getWidth());
  }

  @Override
  protected List<Number> calculateTickValues(double length, Object range) {
    return List.copyOf(ticks.values());
  }

  @Override
  protected List<Number> calculateMinorTickMarks() {
    return List.of();
  }

  @Override
  protected String getTickMarkLabel(Number value) {
    return ticks.formatTick(value.doubleValue());
  }

  @Override
  protected Object getRange() {
    return ticks;
  }

  @Override
  protected void setRange(Object range, boolean animate) {
    // Only called with automatic ranging, which this axis never uses.
  }
}
