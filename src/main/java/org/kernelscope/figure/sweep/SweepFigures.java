package org.kernelscope.figure.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.experiment.sweep.SweepTable;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.figure.runs.BankThumbnail;

/** A sweep as a heat map, as curves, or as a contact sheet. */
public final class SweepFigures {
  /** An axis whose max / min exceeds this ratio is logarithmic. */
  private static final double LOG_AXIS_MIN_RATIO = 20;

  private SweepFigures() {}

  /** Returns curves for one axis, and a heat map for two. */
  public static Figure createDefaultFigure(SweepResult sweep, SweepMetric metric) {
    return sweep.grid().axes().size() == 1
        ? createCurves(sweep, metric)
        : createHeatMap(sweep, metric);
  }

  public static Drawable createHeatMap(SweepResult sweep, SweepMetric metric) {
    return new SweepHeatMap(sweep, metric);
  }

  /**
   * Returns one curve per value of the second axis, or a heat map if the first axis is not numeric.
   */
  public static Figure createCurves(SweepResult sweep, SweepMetric metric) {
    ParameterGrid grid = sweep.grid();
    SweepAxis xAxis = grid.axes().getFirst();
    if (xAxis.toNumbers().isEmpty()) {
      return createHeatMap(sweep, metric);
    }
    List<Double> xs = xAxis.toNumbers().get();
    SweepAxis seriesAxis = grid.axes().getLast();
    List<Plot.Series> curves = new ArrayList<>();
    for (int row = 0; row < grid.getRowCount(); row++) {
      int firstCellIndex = row * grid.getColumnCount();
      List<Plot.DataPoint> points =
          IntStream.range(0, grid.getColumnCount())
              .boxed()
              .flatMap(c ->
                  sweep
                      .findStatistics(firstCellIndex + c, metric)
                      .map(v -> new Plot.DataPoint(xs.get(c), v.mean(), v.standardDeviation()))
                      .stream())
              .sorted(Comparator.comparingDouble(Plot.DataPoint::x))
              .toList();
      boolean isSingleAxis = grid.axes().size() == 1;
      ThemedColor color =
          isSingleAxis
              ? ThemedColor.ACCENT
              : ThemedColor.of(
                  ColorMap.VIRIDIS.getColor(0.1 + 0.8 * row / Math.max(1, grid.getRowCount() - 1)));
      curves.add(
          new Plot.Series(
              isSingleAxis
                  ? metric.getDisplayName()
                  : seriesAxis.parameter().getShortName() + " " + seriesAxis.formatValue(row),
              color,
              Plot.SeriesStyle.MARKED,
              points));
    }
    if (metric == SweepMetric.VALIDATION) {
      new TreeMap<>(sweep.baselines())
          .forEach((baseline, accuracy) ->
              curves.add(
                  new Plot.Series(
                      baseline.getDisplayName(),
                      ThemedColor.forSeries(FeatureType.BASELINES.indexOf(baseline) + 1),
                      Plot.SeriesStyle.DASHED,
                      List.of(
                          new Plot.DataPoint(Collections.min(xs), accuracy),
                          new Plot.DataPoint(Collections.max(xs), accuracy)))));
    }
    String label = metric.getAxisLabel() + (grid.repeatCount() > 1 ? " (± SD over seeds)" : "");
    PlotAxis yAxis =
        switch (metric) {
          case VALIDATION, SPARSITY -> PlotAxis.percent(label);
          case SNR, VALIDATION_LOSS -> PlotAxis.linear(label);
        };
    return new Plot(createPlotAxis(xAxis, xs), yAxis, curves);
  }

  /** Returns each cell's learned kernels or atoms, each with its own colour scale. */
  public static Drawable createContactSheet(SweepResult sweep) {
    return (surface, area) ->
        new SweepGridLayout(sweep, 1.4)
            .paint(
                surface,
                area,
                (_, cell, bounds) ->
                    cell.learnedImages()
                        .ifPresent(bank ->
                            new BankThumbnail(bank, true)
                                .paint(
                                    surface,
                                    bounds.inset(
                                        Math.min(surface.getEm() / 3, bounds.width() / 14)))));
  }

  public static TableFigure createTable(SweepResult sweep) {
    var table = new SweepTable(sweep);
    return new TableFigure(table.getColumnNames(), table.formatRows());
  }

  private static PlotAxis createPlotAxis(SweepAxis xAxis, List<Double> xs) {
    var range = xs.stream().mapToDouble(x -> x).summaryStatistics();
    String title = xAxis.parameter().getDisplayName();
    if (range.getMin() > 0 && range.getMax() > LOG_AXIS_MIN_RATIO * range.getMin()) {
      return PlotAxis.logarithmic(title);
    }
    return xs.stream().allMatch(x -> x == Math.rint(x))
        ? PlotAxis.integer(title)
        : PlotAxis.linear(title);
  }
}
