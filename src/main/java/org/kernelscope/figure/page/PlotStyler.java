package org.kernelscope.figure.page;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.figure.AxisLimits;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.Ticks;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;

/** Applies the style's labels, scales, limits and shared axes to the plots of a page. */
final class PlotStyler {
  private static final int SHARED_INTERVAL_COUNT = 7;

  private PlotStyler() {}

  /** Returns the styled plot of each panel that has one, by the panel's index. */
  static Map<Integer, Plot> stylePlots(List<GridPanel> panels, RecordingSurface page) {
    Map<Integer, Plot> plots = new TreeMap<>();
    for (int i = 0; i < panels.size(); i++) {
      if (panels.get(i).subfigure().figure() instanceof Plot plot) {
        plots.put(i, applyScales(plot, panels.get(i).surface()));
      }
    }
    var sharing =
        plots.size() > 1
            ? page.getOption(FigureStyleParameters.SHARE_AXES)
            : FigureStyleParameters.SharedAxes.NONE;
    boolean sharesX =
        sharing == FigureStyleParameters.SharedAxes.X
            || sharing == FigureStyleParameters.SharedAxes.BOTH;
    boolean sharesY =
        sharing == FigureStyleParameters.SharedAxes.Y
            || sharing == FigureStyleParameters.SharedAxes.BOTH;
    Map<Integer, Plot> styled = new TreeMap<>();
    plots.forEach((index, plot) -> {
      GridPanel panel = panels.get(index);
      Plot labelled = applyTexts(plot, panel.surface());
      PlotAxis x = labelled.x();
      PlotAxis y = labelled.y();
      if (sharesX) {
        x =
            x.withLimits(
                toLimits(mergePlots(plot, plots, Plot::x).computeXTicks(SHARED_INTERVAL_COUNT)));
        boolean isRepeatedBelow =
            plots.entrySet().stream()
                .anyMatch(other ->
                    other.getValue().x().equals(plot.x())
                        && panels.get(other.getKey()).row() == panel.row() + 1
                        && panels.get(other.getKey()).x() == panel.x());
        x = isRepeatedBelow ? x.withLabel("") : x;
      }
      if (sharesY) {
        y =
            y.withLimits(
                toLimits(mergePlots(plot, plots, Plot::y).computeYTicks(SHARED_INTERVAL_COUNT)));
        Plot previous = plots.get(index - 1);
        y =
            previous != null
                    && previous.y().equals(plot.y())
                    && panels.get(index - 1).row() == panel.row()
                ? y.withLabel("")
                : y;
      }
      styled.put(index, labelled.withAxes(x, y));
    });
    return styled;
  }

  /** Returns {@code plot} with the curves of all the plots that have the same {@code axis}. */
  private static Plot mergePlots(
      Plot plot, Map<Integer, Plot> plots, Function<Plot, PlotAxis> axis) {
    return new Plot(
        plot.x(),
        plot.y(),
        plots.values().stream()
            .filter(other -> axis.apply(other).equals(axis.apply(plot)))
            .flatMap(other -> other.series().stream())
            .toList());
  }

  private static AxisLimits toLimits(Ticks ticks) {
    return new AxisLimits(Optional.of(ticks.getMin()), Optional.of(ticks.getMax()));
  }

  private static Plot applyScales(Plot plot, DrawingSurface surface) {
    List<Plot.DataPoint> points =
        plot.series().stream().flatMap(curve -> curve.points().stream()).toList();
    return plot.withAxes(
        applyScale(
            plot.x(),
            surface.getOption(FigureStyleParameters.X_SCALE),
            surface.getOption(FigureStyleParameters.X_LIMITS),
            points.stream().map(Plot.DataPoint::x).toList(),
            surface),
        applyScale(
            plot.y(),
            surface.getOption(FigureStyleParameters.Y_SCALE),
            surface.getOption(FigureStyleParameters.Y_LIMITS),
            points.stream().map(Plot.DataPoint::y).toList(),
            surface));
  }

  private static PlotAxis applyScale(
      PlotAxis axis,
      Optional<FigureStyleParameters.AxisScale> scale,
      Optional<String> limitsText,
      List<Double> values,
      DrawingSurface surface) {
    AxisLimits limits = limitsText.map(AxisLimits::parse).orElse(axis.limits());
    PlotAxis scaled =
        scale
            .map(choice -> axis.withLogScale(choice == FigureStyleParameters.AxisScale.LOG))
            .orElse(axis)
            .withLimits(limits);
    if (!Stream.of(limits.low(), limits.high())
        .flatMap(Optional::stream)
        .allMatch(scaled::canPlot)) {
      throw new InvalidInputException(
          "The axis “%s” is logarithmic, so its limits must be positive, unlike %s."
              .formatted(axis.label(), limitsText.orElse("")));
    }
    long omittedCount =
        values.stream().filter(value -> axis.canPlot(value) && !scaled.canPlot(value)).count();
    if (omittedCount > 0 && limits.low().isEmpty()) {
      surface.addWarning(
          "The logarithmic axis “%s” omits %s at or below zero."
              .formatted(axis.label(), NumberFormats.formatCount(omittedCount, "point")));
    }
    return scaled;
  }

  private static Plot applyTexts(Plot plot, DrawingSurface surface) {
    List<String> names =
        FigureStyleParameters.replaceTexts(
            plot.series().stream().map(Plot.Series::name).toList(),
            plot.series().size() > 1
                ? surface.getOption(FigureStyleParameters.LEGEND_TEXT)
                : Optional.empty());
    return new Plot(
        plot.x()
            .withLabel(
                FigureStyleParameters.resolveAxisLabel(
                    surface, FigureStyleParameters.X_LABEL, plot.x().label())),
        plot.y()
            .withLabel(
                FigureStyleParameters.resolveAxisLabel(
                    surface, FigureStyleParameters.Y_LABEL, plot.y().label())),
        IntStream.range(0, names.size())
            .mapToObj(i -> plot.series().get(i).withName(names.get(i)))
            .toList());
  }
}
