package org.kernelscope.ui.canvas;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Group;
import javafx.scene.chart.LineChart;
import javafx.scene.control.Tooltip;
import javafx.scene.shape.ArcTo;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import javafx.util.Duration;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;

/** An OpenJFX line chart that displays a {@link Plot}, with point markers and error bars. */
final class PlotChart extends LineChart<Number, Number> {
  private static final double MARKER_RADIUS = 2;
  private static final double CAP_HALF_WIDTH = 3;
  private static final double CHARACTER_WIDTH_EM = 0.5;
  private static final double X_AXIS_HEIGHT_EM = 2.5;

  /** The length of one unit of a dash pattern, in pixels. */
  private static final double DASH_UNIT = 2;

  /** The markers and error bars of each series, which are not dashed. */
  private final Group marksGroup = new Group();

  private final Tooltip tooltip = new Tooltip();
  private final TickAxis xAxis;
  private final TickAxis yAxis;
  private Plot plot = new Plot(PlotAxis.linear(""), PlotAxis.linear(""), List.of());

  PlotChart(TickAxis xAxis, TickAxis yAxis) {
    super(xAxis, yAxis);
    this.xAxis = xAxis;
    this.yAxis = yAxis;
    setAnimated(false);
    setCreateSymbols(false);
    setLegendVisible(false);
    setAxisSortingPolicy(SortingPolicy.NONE);
    setVerticalGridLinesVisible(false);
    setHorizontalZeroLineVisible(false);
    setVerticalZeroLineVisible(false);
    setMinSize(0, 0);
    marksGroup.setManaged(false);
    getPlotChildren().add(marksGroup);
    tooltip.setShowDelay(Duration.millis(350));
    tooltip.setShowDuration(Duration.INDEFINITE);
    Tooltip.install(this, tooltip);
    setOnMouseMoved(event ->
        tooltip.setText(
            describeValues(
                xAxis
                    .getValueForDisplay(
                        xAxis.sceneToLocal(event.getSceneX(), event.getSceneY()).getX())
                    .doubleValue())));
    widthProperty().subscribe(() -> setPlot(plot));
    heightProperty().subscribe(() -> setPlot(plot));
  }

  void setPlot(Plot newPlot) {
    plot = newPlot;
    double em = xAxis.getTickLabelFont().getSize();
    xAxis.setTicks(
        plot.x().label(), plot.computeXTicks((int) Math.min(10, getWidth() / (4.5 * em))));
    yAxis.setTicks(
        wrapLabel(plot.y().label(), getHeight() / em),
        plot.computeYTicks((int) Math.min(8, getHeight() / (3 * em))));
    int seriesCount = plot.series().size();
    getData().remove(Math.min(seriesCount, getData().size()), getData().size());
    marksGroup
        .getChildren()
        .remove(
            Math.min(seriesCount, marksGroup.getChildren().size()),
            marksGroup.getChildren().size());
    for (int i = 0; i < seriesCount; i++) {
      if (i == getData().size()) {
        getData().add(new Series<>());
        marksGroup.getChildren().add(new Path());
      }
      Plot.Series curve = plot.series().get(i);
      Series<Number, Number> series = getData().get(i);
      series.setName(curve.name());
      series.getNode().setStyle(formatStyle(plot, i));
      marksGroup
          .getChildren()
          .get(i)
          .setStyle("-fx-stroke-width: 0.13em; -fx-stroke: " + CssColors.toCss(curve.color()));
      series
          .getData()
          .setAll(
              plot.decimate(curve, (int) getWidth() / 2).stream()
                  .map(point -> new Data<Number, Number>(point.x(), point.y()))
                  .toList());
    }
  }

  /** Breaks {@code label} at its middle space if it is longer than {@code lengthEm}. */
  private static String wrapLabel(String label, double lengthEm) {
    int space = label.indexOf(' ', label.length() / 2 - 1);
    int index = space < 0 ? label.lastIndexOf(' ') : space;
    return index < 0 || CHARACTER_WIDTH_EM * label.length() < lengthEm - X_AXIS_HEIGHT_EM
        ? label
        : label.substring(0, index) + '\n' + label.substring(index + 1);
  }

  /** Returns the CSS of a curve, which has the dashes of the exported figure. */
  static String formatStyle(Plot plot, int seriesIndex) {
    List<Double> pattern = plot.getDashPattern(seriesIndex);
    String dashes =
        pattern.stream()
            .map(length -> Double.toString(DASH_UNIT * length))
            .collect(
                Collectors.joining(" ", "-fx-stroke-line-cap: butt; -fx-stroke-dash-array: ", ";"));
    return "-fx-stroke: "
        + CssColors.toCss(plot.series().get(seriesIndex).color())
        + ";"
        + (pattern.isEmpty() ? "" : dashes);
  }

  /** Lists the point of each curve that is nearest to {@code x}. */
  private String describeValues(double x) {
    return plot.series().stream()
        .flatMap(curve ->
            curve.points().stream()
                .min(Comparator.comparingDouble(point -> Math.abs(point.x() - x)))
                .map(point ->
                    "%s: %s at %s"
                        .formatted(
                            plot.series().size() > 1 ? curve.name() : plot.y().label(),
                            NumberFormats.formatRounded(point.y(), 5),
                            NumberFormats.formatRounded(point.x(), 4)))
                .stream())
        .collect(Collectors.joining("\n"));
  }

  @Override
  protected void layoutPlotChildren() {
    super.layoutPlotChildren();
    for (int i = 0; i < getData().size(); i++) {
      Plot.Series curve = plot.series().get(i);
      List<Plot.DataPoint> points = plot.decimate(curve, (int) getWidth() / 2);
      List<PathElement> marks = new ArrayList<>();
      for (Plot.DataPoint point : points) {
        double x = xAxis.getDisplayPosition(point.x());
        if (curve.style() == Plot.SeriesStyle.MARKED || points.size() == 1) {
          addMarker(marks, x, yAxis.getDisplayPosition(point.y()));
        }
        if (point.error() > 0) {
          addErrorBar(marks, x, point);
        }
      }
      if (marksGroup.getChildren().get(i) instanceof Path path) {
        path.getElements().setAll(marks);
      }
    }
  }

  private static void addMarker(List<PathElement> marks, double x, double y) {
    marks.add(new MoveTo(x - MARKER_RADIUS, y));
    marks.add(new ArcTo(MARKER_RADIUS, MARKER_RADIUS, 0, x + MARKER_RADIUS, y, false, true));
    marks.add(new ArcTo(MARKER_RADIUS, MARKER_RADIUS, 0, x - MARKER_RADIUS, y, false, true));
    marks.add(new LineTo(x + MARKER_RADIUS, y));
  }

  private void addErrorBar(List<PathElement> marks, double x, Plot.DataPoint point) {
    double top =
        yAxis.getDisplayPosition(Math.min(yAxis.getUpperBound(), point.y() + point.error()));
    double bottom =
        yAxis.getDisplayPosition(Math.max(yAxis.getLowerBound(), point.y() - point.error()));
    marks.addAll(
        List.of(
            new MoveTo(x - CAP_HALF_WIDTH, top),
            new LineTo(x + CAP_HALF_WIDTH, top),
            new MoveTo(x, top),
            new LineTo(x, bottom),
            new MoveTo(x - CAP_HALF_WIDTH, bottom),
            new LineTo(x + CAP_HALF_WIDTH, bottom)));
  }
}
