package org.kernelscope.figure.page;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.figure.AxisLimits;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.Ticks;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/** Paints a {@link Plot} on a page: a legend above framed axes. */
final class PlotPainter {
  private static final TextStyle TEXT = TextStyle.BODY;

  // In ems.
  private static final double LINE_HEIGHT = 1.35;
  private static final double TICK_LENGTH = 0.35;
  private static final double LEGEND_SAMPLE_LENGTH = 2.2;

  /** Separates the frame from a curve at the limit of its range. */
  private static final double PLOT_PADDING = 0.55;

  private final Plot plot;
  private final RecordingSurface surface;
  private final double em;
  private final List<LineStyle> lineStyles;

  private final List<List<Integer>> legend;
  private final double panelWidth;

  /** The distances from a panel's edges to its frame. */
  record Margins(double top, double right, double bottom, double left) {
    Margins max(Margins other) {
      return new Margins(
          Math.max(top, other.top),
          Math.max(right, other.right),
          Math.max(bottom, other.bottom),
          Math.max(left, other.left));
    }
  }

  private record Axes(Rect frame, Rect inner, Ticks xTicks, Ticks yTicks) {
    Point2D normalize(Plot.DataPoint point) {
      return new Point2D.Double(xTicks.normalize(point.x()), yTicks.normalize(point.y()));
    }

    double mapX(double value) {
      return inner.x() + xTicks.normalize(value) * inner.width();
    }

    double mapY(double value) {
      return inner.bottom()
          - yTicks.normalize(Math.clamp(value, yTicks.getMin(), yTicks.getMax())) * inner.height();
    }
  }

  PlotPainter(Plot plot, RecordingSurface surface, double panelWidth) {
    this.plot = plot;
    this.surface = surface;
    this.panelWidth = panelWidth;
    em = surface.getEm();
    lineStyles =
        IntStream.range(0, plot.series().size())
            .mapToObj(index -> LineStyle.of(plot, index))
            .toList();
    legend = layOutLegend(panelWidth);
  }

  double computeHeight() {
    return Math.clamp(0.66 * panelWidth, 13 * em, 21 * em) + legend.size() * LINE_HEIGHT * em;
  }

  /** Returns the smallest margins that hold the legend, the ticks and the labels. */
  Margins computeMargins(double height) {
    int yLabelLineCount = wrapYLabel(height).size();
    double left =
        (0.7 + (yLabelLineCount == 0 ? 0 : 0.4 + 1.2 * yLabelLineCount)) * em
            + measureMaxLabelWidth(computeYTicks(height));
    double overhang =
        measureMaxLabelWidth(computeXTicks(panelWidth - left)) / 2 - PLOT_PADDING * em;
    return new Margins(
        (legend.isEmpty() ? 0.06 : legend.size() * LINE_HEIGHT + 0.3) * em,
        Math.max(0, overhang),
        (1.8 + LINE_HEIGHT * wrapXLabel().size()) * em,
        left);
  }

  void paint(Rect area, Margins margins) {
    Rect frame =
        surface.snap(area.inset(margins.top(), margins.right(), margins.bottom(), margins.left()));
    var axes =
        new Axes(
            frame,
            frame.inset(PLOT_PADDING * em),
            computeXTicks(panelWidth - margins.left()),
            computeYTicks(area.height()));
    paintAxes(axes);
    double y = frame.bottom() + 2.5 * em;
    for (String line : wrapXLabel()) {
      surface.drawText(
          surface.truncateText(line, TEXT, frame.width()),
          frame.centerX(),
          y,
          TEXT.withCenterAlignment());
      y += LINE_HEIGHT * em;
    }
    double x = frame.x() - computeMargins(area.height()).left() + 0.6 * em;
    for (String line : wrapYLabel(area.height())) {
      surface.drawText(
          surface.truncateText(line, TEXT, area.height()),
          x,
          frame.centerY(),
          TEXT.withCenterAlignment().withVerticalOrientation());
      x += 1.2 * em;
    }
    for (int i = 0; i < lineStyles.size(); i++) {
      paintCurve(plot.series().get(i), lineStyles.get(i), axes);
    }
    for (int row = 0; row < legend.size(); row++) {
      double top = area.y() + margins.top() - (0.3 + (legend.size() - row) * LINE_HEIGHT) * em;
      paintLegendRow(
          legend.get(row), new Rect(area.x(), top, area.width(), 1.2 * em), frame.centerX());
    }
  }

  private List<String> wrapXLabel() {
    return surface.wrapText(plot.x().label(), TEXT, panelWidth - 5 * em);
  }

  private List<String> wrapYLabel(double height) {
    return surface.wrapText(
        plot.y().label(), TEXT, height - (2.5 + legend.size() * LINE_HEIGHT) * em);
  }

  private Ticks computeXTicks(double width) {
    double minTickSpacing = Math.max(2.6 * em, measureMaxLabelWidth(plot.computeXTicks(8)) + em);
    return plot.computeXTicks((int) Math.min(8, width / minTickSpacing));
  }

  private Ticks computeYTicks(double height) {
    return plot.computeYTicks(
        (int) Math.min(7, (height / em - 3 - legend.size() * LINE_HEIGHT) / 1.9));
  }

  private void paintAxes(Axes axes) {
    Rect frame = axes.frame();
    double width = surface.getHairlineWidth();
    for (double tick : axes.yTicks().values()) {
      double y = axes.mapY(tick);
      surface.drawLine(frame.x(), y, frame.right(), y, ThemedColor.FAINT, width);
      surface.drawLine(frame.x() - TICK_LENGTH * em, y, frame.x(), y, ThemedColor.TEXT, width);
      surface.drawText(
          axes.yTicks().formatTick(tick), frame.x() - 0.65 * em, y, TEXT.withRightAlignment());
    }
    for (double tick : axes.xTicks().values()) {
      double x = axes.mapX(tick);
      surface.drawLine(
          x, frame.bottom(), x, frame.bottom() + TICK_LENGTH * em, ThemedColor.TEXT, width);
      surface.drawText(
          axes.xTicks().formatTick(tick), x, frame.bottom() + 1.1 * em, TEXT.withCenterAlignment());
    }
    axes.yTicks().listMinorTicks().stream()
        .map(axes::mapY)
        .forEach(y ->
            surface.drawLine(
                frame.x() - TICK_LENGTH * em / 2, y, frame.x(), y, ThemedColor.TEXT, width));
    axes.xTicks().listMinorTicks().stream()
        .map(axes::mapX)
        .forEach(x ->
            surface.drawLine(
                x,
                frame.bottom(),
                x,
                frame.bottom() + TICK_LENGTH * em / 2,
                ThemedColor.TEXT,
                width));
    surface.drawFrame(frame, ThemedColor.TEXT, width);
  }

  private void paintCurve(Plot.Series curve, LineStyle lineStyle, Axes axes) {
    // Limits can magnify any part of the curve, so it is decimated only if they are automatic.
    List<Plot.DataPoint> points =
        plot.decimate(
            curve,
            plot.x().limits().equals(AxisLimits.AUTOMATIC) && !axes.xTicks().logarithmic()
                ? (int) (2 * axes.frame().width())
                : curve.points().size());
    Rect inner = axes.inner();
    for (List<Point2D> part : CurveClipper.clip(points.stream().map(axes::normalize).toList())) {
      lineStyle.drawLine(
          surface,
          part.stream().mapToDouble(point -> inner.x() + point.getX() * inner.width()).toArray(),
          part.stream()
              .mapToDouble(point -> inner.bottom() - point.getY() * inner.height())
              .toArray());
    }
    for (Plot.DataPoint point :
        points.stream()
            .filter(candidate -> CurveClipper.isInside(axes.normalize(candidate)))
            .toList()) {
      double x = axes.mapX(point.x());
      if (point.error() > 0) {
        lineStyle.drawErrorBar(
            surface, x, axes.mapY(point.y() + point.error()), axes.mapY(point.y() - point.error()));
      }
      if (lineStyle.hasMarkers() || points.size() == 1) {
        lineStyle.drawMarker(surface, x, axes.mapY(point.y()));
      }
    }
  }

  private void paintLegendRow(List<Integer> curves, Rect strip, double center) {
    double usedWidth = curves.stream().mapToDouble(this::measureLegendEntry).sum() - em;
    double x = Math.max(strip.x(), Math.min(center - usedWidth / 2, strip.right() - usedWidth));
    double y = strip.centerY();
    for (int curve : curves) {
      LineStyle lineStyle = lineStyles.get(curve);
      lineStyle.drawLine(
          surface, new double[] {x, x + LEGEND_SAMPLE_LENGTH * em}, new double[] {y, y});
      if (lineStyle.hasMarkers()) {
        lineStyle.drawMarker(surface, x + LEGEND_SAMPLE_LENGTH * em / 2, y);
      }
      double start = x + (LEGEND_SAMPLE_LENGTH + 0.4) * em;
      String name = plot.series().get(curve).name();
      surface.drawText(
          surface.truncateText(name, TEXT, strip.right() - start + em / 8), start, y, TEXT);
      x += measureLegendEntry(curve);
    }
  }

  /** Returns the curve indices of each legend row, with rows of about equal length. */
  private List<List<Integer>> layOutLegend(double width) {
    if (lineStyles.size() < 2 || !surface.getOption(FigureStyleParameters.LEGEND)) {
      return List.of();
    }
    int rowCount = wrapLegend(width, lineStyles.size()).size();
    return wrapLegend(width, Math.ceilDiv(lineStyles.size(), rowCount));
  }

  private List<List<Integer>> wrapLegend(double width, int maxEntriesPerRow) {
    List<List<Integer>> rows = new ArrayList<>();
    double usedWidth = 0;
    for (int curve = 0; curve < lineStyles.size(); curve++) {
      if (rows.isEmpty()
          || usedWidth + measureLegendEntry(curve) - em > width
          || rows.getLast().size() == maxEntriesPerRow) {
        rows.add(new ArrayList<>());
        usedWidth = 0;
      }
      rows.getLast().add(curve);
      usedWidth += measureLegendEntry(curve);
    }
    return rows;
  }

  private double measureLegendEntry(int curve) {
    return (LEGEND_SAMPLE_LENGTH + 1.4) * em
        + surface.measureText(plot.series().get(curve).name(), TEXT);
  }

  private double measureMaxLabelWidth(Ticks ticks) {
    return ticks.values().stream()
        .mapToDouble(tick -> surface.measureText(ticks.formatTick(tick), TEXT))
        .max()
        .orElse(0);
  }
}
