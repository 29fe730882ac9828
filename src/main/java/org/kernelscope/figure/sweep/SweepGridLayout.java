package org.kernelscope.figure.sweep;

import java.util.List;
import java.util.stream.Collectors;
import org.kernelscope.experiment.sweep.GridPointResult;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/**
 * Lays out a sweep's cells between labelled axes. The target of a hit region is its cell index.
 *
 * @param maxAspectRatio the maximum height / width of a cell
 */
record SweepGridLayout(SweepResult sweep, double maxAspectRatio) {
  /** Paints inside one finished cell. */
  @FunctionalInterface
  interface CellRenderer {
    void paint(int cellIndex, GridPointResult cell, Rect bounds);
  }

  /** Paints the grid, and returns the bounds of the cells and the x axis. */
  Rect paint(DrawingSurface surface, Rect area, CellRenderer renderer) {
    ParameterGrid parameterGrid = sweep.grid();
    double em = surface.getEm();
    boolean hasTwoAxes = parameterGrid.axes().size() == 2;
    SweepAxis yAxis = parameterGrid.axes().getLast();
    List<SweepTick> yTicks = SweepTick.listAll(yAxis);
    double maxLabelWidth = measureMaxLabelWidth(surface, yTicks);
    Rect available =
        area.inset(
            0, 0, 3.1 * em, hasTwoAxes ? Math.min(maxLabelWidth, area.width() / 4) + 2.2 * em : 0);
    double width = available.width() / parameterGrid.getColumnCount();
    double height =
        Math.min(available.height() / parameterGrid.getRowCount(), width * maxAspectRatio);
    Rect gridBounds =
        available.withCenteredSize(available.width(), height * parameterGrid.getRowCount());
    double gap =
        Math.min(width, height) > em ? surface.snap(Math.max(surface.getPixelSize(), em / 6)) : 0;
    for (int cellIndex = 0; cellIndex < parameterGrid.getCellCount(); cellIndex++) {
      double left =
          surface.snap(gridBounds.x() + parameterGrid.getValueIndex(cellIndex, 0) * width);
      double bottom =
          surface.snap(gridBounds.bottom() - parameterGrid.getValueIndex(cellIndex, 1) * height);
      double right =
          surface.snap(gridBounds.x() + (parameterGrid.getValueIndex(cellIndex, 0) + 1) * width);
      double top =
          surface.snap(
              gridBounds.bottom() - (parameterGrid.getValueIndex(cellIndex, 1) + 1) * height);
      paintCell(
          surface,
          cellIndex,
          new Rect(left, top + gap, right - left - gap, bottom - top - gap),
          renderer);
    }
    paintXAxis(surface, parameterGrid.axes().getFirst(), gridBounds);
    if (hasTwoAxes) {
      for (SweepTick tick : SweepTick.thinOut(yTicks, 1.2 * em / height)) {
        double y = gridBounds.bottom() - tick.position() * height;
        surface.drawLine(
            gridBounds.x() - 0.3 * em,
            y,
            gridBounds.x(),
            y,
            ThemedColor.MUTED,
            surface.getHairlineWidth());
        surface.drawText(
            surface.truncateText(tick.label(), TextStyle.LABEL, area.width() / 4),
            gridBounds.x() - em / 2,
            y,
            TextStyle.LABEL.withRightAlignment());
      }
      surface.drawText(
          FigureStyleParameters.resolveAxisLabel(
              surface, FigureStyleParameters.Y_LABEL, yAxis.parameter().getDisplayName()),
          area.x() + 0.6 * em,
          gridBounds.centerY(),
          TextStyle.BODY.withCenterAlignment().withVerticalOrientation());
    }
    return gridBounds.inset(0, 0, -3.1 * em, 0);
  }

  private void paintCell(
      DrawingSurface surface, int cellIndex, Rect bounds, CellRenderer renderer) {
    GridPointResult cell = sweep.cells().get(cellIndex);
    String tooltip = "not run yet";
    if (cell == null || !cell.errorMessage().isEmpty()) {
      surface.fill(bounds, ThemedColor.FAINT);
    }
    if (cell != null && cell.errorMessage().isEmpty()) {
      renderer.paint(cellIndex, cell, bounds);
      tooltip =
          sweep.getAvailableMetrics().stream()
              .map(metric ->
                  metric.getAxisLabel()
                      + ": "
                      + cell.findStatistics(metric).map(Object::toString).orElse("none"))
              .collect(Collectors.joining("\n"));
    } else if (cell != null) {
      surface.drawText(
          "×", bounds.centerX(), bounds.centerY(), TextStyle.LABEL.withCenterAlignment());
      tooltip = cell.errorMessage();
    }
    surface.addHitRegion(
        new HitRegion(bounds, cellIndex, sweep.grid().describeCell(cellIndex) + "\n" + tooltip));
  }

  private static void paintXAxis(DrawingSurface surface, SweepAxis xAxis, Rect gridBounds) {
    double em = surface.getEm();
    double width = gridBounds.width() / xAxis.values().size();
    List<SweepTick> ticks = SweepTick.listAll(xAxis);
    for (SweepTick tick :
        SweepTick.thinOut(ticks, (measureMaxLabelWidth(surface, ticks) + em / 3) / width)) {
      double x = gridBounds.x() + tick.position() * width;
      surface.drawLine(
          x,
          gridBounds.bottom(),
          x,
          gridBounds.bottom() + 0.3 * em,
          ThemedColor.MUTED,
          surface.getHairlineWidth());
      surface.drawText(
          tick.label(), x, gridBounds.bottom() + em, TextStyle.LABEL.withCenterAlignment());
    }
    surface.drawText(
        FigureStyleParameters.resolveAxisLabel(
            surface, FigureStyleParameters.X_LABEL, xAxis.parameter().getDisplayName()),
        gridBounds.centerX(),
        gridBounds.bottom() + 2.4 * em,
        TextStyle.BODY.withCenterAlignment());
  }

  private static double measureMaxLabelWidth(DrawingSurface surface, List<SweepTick> ticks) {
    return ticks.stream()
        .mapToDouble(tick -> surface.measureText(tick.label(), TextStyle.LABEL))
        .max()
        .orElse(0);
  }
}
