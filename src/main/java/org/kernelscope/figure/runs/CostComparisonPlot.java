package org.kernelscope.figure.runs;

import java.util.ArrayList;
import java.util.List;
import org.kernelscope.experiment.convergence.CostComparison;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.paint.ThemedColor;

/** Plots a {@link CostComparison}. */
public final class CostComparisonPlot {
  /** The vertical axis of runs that have no common objective. */
  public static final PlotAxis NORMALIZED_GAP = PlotAxis.logarithmic("normalised optimality gap");

  /** Runs whose durations differ by more than this ratio get a logarithmic time axis. */
  private static final double MAX_LINEAR_TIME_RATIO = 10;

  /** The quantity on the horizontal axis. */
  public enum Abscissa {
    ITERATION,
    TIME
  }

  private CostComparisonPlot() {}

  /**
   * Plots the costs if they have a common objective, and otherwise each run's normalised optimality
   * gap, (cost − min) / (initial cost − min).
   *
   * @param showsGap whether to subtract the lowest common cost, and use a logarithmic axis
   */
  public static Plot of(CostComparison comparison, Abscissa abscissa, boolean showsGap) {
    boolean common = comparison.commonObjective();
    double commonOffset = showsGap ? findMinCost(comparison.curves()) : 0;
    List<Plot.Series> series = new ArrayList<>();
    for (CostComparison.Curve curve : comparison.curves()) {
      List<CostComparison.Point> points = curve.points();
      double offset = common ? commonOffset : findMinCost(List.of(curve));
      double divisor = common || points.isEmpty() ? 1 : points.getFirst().cost() - offset;
      series.add(
          Plot.Series.of(
              curve.name(),
              ThemedColor.forSeries(series.size()),
              points.size(),
              i ->
                  new Plot.DataPoint(
                      abscissa == Abscissa.TIME
                          ? points.get(i).seconds()
                          : points.get(i).iteration(),
                      (points.get(i).cost() - offset) / divisor)));
    }
    PlotAxis commonAxis =
        showsGap
            ? PlotAxis.logarithmic("cost − lowest cost")
            : PlotAxis.linear(comparison.costLabel());
    return new Plot(
        abscissa == Abscissa.TIME ? createTimeAxis(comparison) : PlotAxis.integer("iteration"),
        common ? commonAxis : NORMALIZED_GAP,
        series);
  }

  private static PlotAxis createTimeAxis(CostComparison comparison) {
    var durations =
        comparison.curves().stream()
            .filter(curve -> curve.points().size() > 1)
            .mapToDouble(curve -> curve.points().getLast().seconds())
            .summaryStatistics();
    return PlotAxis.linear("time, s")
        .withLogScale(durations.getMax() > MAX_LINEAR_TIME_RATIO * durations.getMin());
  }

  private static double findMinCost(List<CostComparison.Curve> curves) {
    return curves.stream()
        .flatMap(curve -> curve.points().stream())
        .mapToDouble(CostComparison.Point::cost)
        .min()
        .orElse(0);
  }
}
