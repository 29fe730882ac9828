package org.kernelscope.figure.page;

import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.paint.ThemedColor;

/** The style of one curve. Dashes and markers distinguish curves without colour. */
record LineStyle(
    ThemedColor color, List<Double> dashes, int markerVertexCount, boolean hasMarkers) {

  /** Vertex counts of a dot, a triangle, a diamond and a pentagon. */
  private static final List<Integer> MARKER_VERTEX_COUNTS = List.of(16, 3, 4, 5);

  static LineStyle of(Plot plot, int seriesIndex) {
    Plot.Series curve = plot.series().get(seriesIndex);
    return new LineStyle(
        curve.color(),
        plot.getDashPattern(seriesIndex),
        MARKER_VERTEX_COUNTS.get(plot.getPatternIndex(seriesIndex) % MARKER_VERTEX_COUNTS.size()),
        curve.style() == Plot.SeriesStyle.MARKED);
  }

  void drawLine(RecordingSurface surface, double[] x, double[] y) {
    surface.drawDashedLine(x, y, color, 2.2 * surface.getHairlineWidth(), dashes);
  }

  void drawMarker(RecordingSurface surface, double x, double y) {
    double radius = surface.getEm() * (0.2 + 0.4 / markerVertexCount);
    double[] angles =
        IntStream.range(0, markerVertexCount)
            .mapToDouble(i -> Math.TAU * i / markerVertexCount)
            .toArray();
    surface.fill(
        IntStream.range(0, markerVertexCount)
            .mapToDouble(i -> x + radius * Math.sin(angles[i]))
            .toArray(),
        IntStream.range(0, markerVertexCount)
            .mapToDouble(i -> y - radius * Math.cos(angles[i]))
            .toArray(),
        color);
  }

  void drawErrorBar(RecordingSurface surface, double x, double top, double bottom) {
    double capHalfWidth = surface.getEm() / 4;
    double width = 1.3 * surface.getHairlineWidth();
    surface.drawLine(x, top, x, bottom, color, width);
    surface.drawLine(x - capHalfWidth, top, x + capHalfWidth, top, color, width);
    surface.drawLine(x - capHalfWidth, bottom, x + capHalfWidth, bottom, color, width);
  }
}
