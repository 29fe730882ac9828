package org.kernelscope.figure;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.figure.paint.ThemedColor;

/** Curves on two axes. Where there are several, their names make a legend. */
public record Plot(PlotAxis x, PlotAxis y, List<Series> series) implements Figure {
  private static final List<List<Double>> DASH_PATTERNS =
      List.of(
          List.of(),
          List.of(4.0, 2.0),
          List.of(1.0, 1.4),
          List.of(5.5, 1.5, 1.0, 1.5),
          List.of(9.0, 2.5),
          List.of(3.5, 1.3, 1.0, 1.3, 1.0, 1.3),
          List.of(1.0, 3.5),
          List.of(2.5, 4.0));

  /** A point, with the half-height of its error bar or 0. */
  public record DataPoint(double x, double y, double error) {
    public DataPoint(double x, double y) {
      this(x, y, 0);
    }
  }

  /** How a series is drawn. */
  public enum SeriesStyle {
    SOLID,
    DASHED,
    /** Solid, with a dot at each point. */
    MARKED
  }

  /** One curve. Points that an axis cannot show are left out. */
  public record Series(String name, ThemedColor color, SeriesStyle style, List<DataPoint> points) {
    public static Series of(
        String name, ThemedColor color, int count, IntFunction<DataPoint> point) {
      return new Series(
          name, color, SeriesStyle.SOLID, IntStream.range(0, count).mapToObj(point).toList());
    }

    public Series withName(String newName) {
      return new Series(newName, color, style, points);
    }

    public Series withStyle(SeriesStyle newStyle) {
      return new Series(name, color, newStyle, points);
    }
  }

  public Plot withAxes(PlotAxis newX, PlotAxis newY) {
    return new Plot(newX, newY, series);
  }

  /**
   * Returns the index of a curve's dashes and marker. The first curve that is not dashed gets 0.
   */
  public int getPatternIndex(int seriesIndex) {
    int solidIndex =
        (int) series.stream().takeWhile(curve -> curve.style() == SeriesStyle.DASHED).count();
    return seriesIndex == solidIndex ? 0 : seriesIndex < solidIndex ? seriesIndex + 1 : seriesIndex;
  }

  /**
   * Returns the lengths of a curve's dashes and gaps, in line widths, which identify it without
   * colour.
   */
  public List<Double> getDashPattern(int seriesIndex) {
    return DASH_PATTERNS.get(getPatternIndex(seriesIndex) % DASH_PATTERNS.size());
  }

  /** Returns the plottable points of {@code curve}, decimated to {@code bucketCount} buckets. */
  public List<DataPoint> decimate(Series curve, int bucketCount) {
    List<DataPoint> points = curve.points().stream().filter(this::canPlot).toList();
    return IntStream.of(
            CurveDecimation.selectExtrema(points.size(), i -> points.get(i).y(), bucketCount))
        .mapToObj(points::get)
        .toList();
  }

  /**
   * Computes the horizontal axis's range and ticks, with at most {@code maxIntervals} intervals.
   */
  public Ticks computeXTicks(int maxIntervals) {
    return x.computeTicks(streamPlottablePoints().mapToDouble(DataPoint::x), maxIntervals);
  }

  public Ticks computeYTicks(int maxIntervals) {
    return y.computeTicks(
        streamPlottablePoints()
            .filter(point -> x.limits().contains(point.x()))
            .flatMapToDouble(p -> DoubleStream.of(p.y() - p.error(), p.y() + p.error())),
        maxIntervals);
  }

  private Stream<DataPoint> streamPlottablePoints() {
    return series.stream().flatMap(curve -> curve.points().stream()).filter(this::canPlot);
  }

  private boolean canPlot(DataPoint point) {
    return x.canPlot(point.x()) && y.canPlot(point.y());
  }
}
