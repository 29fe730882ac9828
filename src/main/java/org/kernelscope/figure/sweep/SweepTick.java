package org.kernelscope.figure.sweep;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.Ticks;

/**
 * A labelled position on an axis of a sweep's grid.
 *
 * @param position in cells, from the start of the axis
 */
record SweepTick(String label, double position) {
  private static final int MAX_ROUND_DIGITS = 2;

  /**
   * Labels the centre of each cell, unless the values are a range of numbers that are not round.
   * Then round numbers are labelled instead, at their interpolated positions.
   */
  static List<SweepTick> listAll(SweepAxis axis) {
    List<Double> values = axis.toNumbers().orElse(List.of());
    boolean isRound =
        values.stream()
            .allMatch(value ->
                value == Math.rint(value) || value == NumberFormats.round(value, MAX_ROUND_DIGITS));
    return Stream.of(PlotAxis.Spacing.LINEAR, PlotAxis.Spacing.LOGARITHMIC)
        .filter(_ -> !isRound && values.size() > 2)
        .flatMap(spacing -> findRoundTicks(values, spacing).stream())
        .findFirst()
        .orElseGet(() ->
            IntStream.range(0, axis.values().size())
                .mapToObj(i -> new SweepTick(axis.formatValue(i), i + 0.5))
                .toList());
  }

  /** Returns empty unless {@code values} are evenly spaced on a scale of {@code spacing}. */
  private static Optional<List<SweepTick>> findRoundTicks(
      List<Double> values, PlotAxis.Spacing spacing) {
    int intervalCount = values.size() - 1;
    boolean logarithmic = spacing == PlotAxis.Spacing.LOGARITHMIC;
    var range = new Ticks(values, logarithmic);
    if (!IntStream.rangeClosed(0, intervalCount)
        .allMatch(i -> Math.abs(intervalCount * range.normalize(values.get(i)) - i) < 0.1)) {
      return Optional.empty();
    }
    double start = range.denormalize(-0.3 / intervalCount);
    double end = range.denormalize(1 + 0.3 / intervalCount);
    Ticks ticks =
        Ticks.within(
            Math.min(start, end), Math.max(start, end), spacing, Math.max(4, values.size()));
    List<Double> halfDecades =
        ticks.listMinorTicks().stream()
            .filter(tick -> Ticks.formatLabel(tick).matches("[0.]*[13]0*(e.*)?"))
            .toList();
    return Optional.of(
        (halfDecades.size() > 3 && halfDecades.size() <= values.size() + 2
                ? halfDecades
                : ticks.values())
            .stream()
                .map(tick ->
                    new SweepTick(
                        Ticks.formatLabel(tick), 0.5 + intervalCount * range.normalize(tick)))
                .sorted(Comparator.comparingDouble(SweepTick::position))
                .toList());
  }

  /**
   * Keeps every n-th tick, for the smallest n at which they are at least {@code minDistance} cells
   * apart.
   */
  static List<SweepTick> thinOut(List<SweepTick> ticks, double minDistance) {
    double spacing =
        IntStream.range(1, ticks.size())
            .mapToDouble(i -> ticks.get(i).position - ticks.get(i - 1).position)
            .min()
            .orElse(minDistance);
    double stride = Math.ceil(minDistance / spacing);
    return IntStream.range(0, ticks.size())
        .filter(i -> i == 0 || i % stride == 0)
        .mapToObj(ticks::get)
        .toList();
  }
}
