package org.kernelscope.figure;

import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The label, scale and limits of one axis of a {@link Plot}. */
public record PlotAxis(String label, Spacing spacing, AxisLimits limits) {
  /** The scale of an axis. */
  public enum Spacing {
    LINEAR,
    /** Linear, with ticks at integers only. */
    INTEGER,
    LOGARITHMIC,
    /** Linear, and within 0 to 100. */
    PERCENT
  }

  public PlotAxis(String label, Spacing spacing) {
    this(label, spacing, AxisLimits.AUTOMATIC);
  }

  public static PlotAxis linear(String label) {
    return new PlotAxis(label, Spacing.LINEAR);
  }

  public static PlotAxis percent(String label) {
    return new PlotAxis(label, Spacing.PERCENT);
  }

  public static PlotAxis integer(String label) {
    return new PlotAxis(label, Spacing.INTEGER);
  }

  public static PlotAxis logarithmic(String label) {
    return new PlotAxis(label, Spacing.LOGARITHMIC);
  }

  public PlotAxis withLabel(String newLabel) {
    return new PlotAxis(newLabel, spacing, limits);
  }

  public PlotAxis withLimits(AxisLimits newLimits) {
    return new PlotAxis(label, spacing, newLimits);
  }

  /** Returns this axis with a logarithmic or a linear scale. */
  public PlotAxis withLogScale(boolean logarithmic) {
    return logarithmic == (spacing == Spacing.LOGARITHMIC)
        ? this
        : new PlotAxis(label, logarithmic ? Spacing.LOGARITHMIC : Spacing.LINEAR, limits);
  }

  /** Returns whether {@code value} is finite and, on a logarithmic axis, positive. */
  public boolean canPlot(double value) {
    return Double.isFinite(value) && (spacing != Spacing.LOGARITHMIC || value > 0);
  }

  Ticks computeTicks(DoubleStream values, int maxIntervals) {
    DoubleStream ends =
        Stream.of(limits.low(), limits.high()).flatMap(Optional::stream).mapToDouble(end -> end);
    Ticks covering =
        coverValues(DoubleStream.concat(values.filter(limits::contains), ends), maxIntervals);
    if (limits.equals(AxisLimits.AUTOMATIC)) {
      return covering;
    }
    double low = limits.low().filter(this::canPlot).orElse(covering.getMin());
    double high = limits.high().filter(this::canPlot).orElse(covering.getMax());
    return low < high ? Ticks.within(low, high, spacing, maxIntervals) : covering;
  }

  private Ticks coverValues(DoubleStream values, int maxIntervals) {
    var range = values.filter(this::canPlot).summaryStatistics();
    if (spacing == Spacing.PERCENT) {
      // The span is at least one point, and every round step up to 100 divides 100.
      double high = range.getCount() == 0 ? 100 : Math.clamp(range.getMax(), 1, 100);
      return Ticks.cover(Math.clamp(range.getMin(), 0, high - 1), high, spacing, maxIntervals);
    }
    return range.getCount() == 0
        ? Ticks.cover(1, 1, spacing, maxIntervals)
        : Ticks.cover(range.getMin(), range.getMax(), spacing, maxIntervals);
  }
}
