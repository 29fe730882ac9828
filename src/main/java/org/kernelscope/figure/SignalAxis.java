package org.kernelscope.figure;

import java.util.List;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/** The horizontal axis below a grid of signals, from zero to {@code max}. */
public record SignalAxis(String label, double max, PlotAxis.Spacing spacing) {
  public static final SignalAxis FREQUENCY =
      new SignalAxis("frequency, cycles per sample", 0.5, PlotAxis.Spacing.LINEAR);

  /** In ems. */
  static final double HEIGHT = 2.7;

  static SignalAxis ofSamples(int sampleCount) {
    return new SignalAxis("sample", Math.max(1, sampleCount - 1), PlotAxis.Spacing.INTEGER);
  }

  /**
   * Paints a scale under each of {@code columns}, from {@code top} down, and the label under them
   * all.
   */
  void paint(DrawingSurface surface, List<Rect> columns, double top) {
    double em = surface.getEm();
    double lineWidth = surface.getHairlineWidth();
    for (Rect column : columns) {
      surface.drawLine(column.x(), top, column.right(), top, ThemedColor.CONTROL, lineWidth);
      double labelsEnd = Double.NEGATIVE_INFINITY;
      for (double tick :
          Ticks.within(0, max, spacing, (int) Math.min(5, column.width() / (2.4 * em))).values()) {
        double x = column.x() + column.width() * tick / max;
        surface.drawLine(x, top, x, top + 0.25 * em, ThemedColor.CONTROL, lineWidth);
        String text = Ticks.formatLabel(tick);
        double width = surface.measureText(text, TextStyle.LABEL);
        double left =
            Math.max(column.x(), Math.min(x - width / 2, column.right() - width - 0.2 * em));
        if (left >= labelsEnd && left + width <= column.right()) {
          surface.drawText(text, left, top + 0.9 * em, TextStyle.LABEL);
          labelsEnd = left + width + 0.4 * em;
        }
      }
    }
    surface.drawText(
        FigureStyleParameters.resolveAxisLabel(surface, FigureStyleParameters.X_LABEL, label),
        (columns.getFirst().x() + columns.getLast().right()) / 2,
        top + 2.1 * em,
        TextStyle.LABEL.withCenterAlignment());
  }
}
