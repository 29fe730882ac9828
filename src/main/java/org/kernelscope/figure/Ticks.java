package org.kernelscope.figure;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;

/** The tick values of an axis, and its limits. */
public record Ticks(List<Double> values, boolean logarithmic, double low, double high) {
  /** A range narrower than this fraction of its magnitude is widened, so that labels stay short. */
  private static final double MIN_RELATIVE_RANGE = 1e-4;

  private static final int DIGITS = 8;
  private static final String SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

  /** Below these ratios of its limits, a logarithmic axis has evenly spaced or subdecade ticks. */
  private static final double MAX_RATIO_FOR_EVEN_TICKS = 5;

  private static final double MAX_RATIO_FOR_SUBDECADE_TICKS = 99;

  /** Creates ticks whose first and last values are the limits. */
  public Ticks(List<Double> values, boolean logarithmic) {
    this(values, logarithmic, values.getFirst(), values.getLast());
  }

  /**
   * Returns an axis from exactly {@code low} to {@code high}, with at least two round ticks if it
   * holds that many.
   */
  public static Ticks within(double low, double high, PlotAxis.Spacing spacing, int maxIntervals) {
    double tolerance = spacing == PlotAxis.Spacing.LOGARITHMIC ? 1e-9 * low : 1e-9 * (high - low);
    List<Double> values =
        IntStream.range(maxIntervals, maxIntervals + 10)
            .mapToObj(count ->
                cover(low, high, spacing, count).values.stream()
                    .filter(tick -> tick >= low - tolerance && tick <= high + tolerance)
                    .toList())
            .filter(ticks ->
                ticks.size() >= Math.clamp(maxIntervals, 2, 3)
                    || (ticks.size() == 2 && spacing == PlotAxis.Spacing.LOGARITHMIC))
            .findFirst()
            .orElse(List.of(low, high));
    return new Ticks(values, spacing == PlotAxis.Spacing.LOGARITHMIC, low, high);
  }

  /** Covers [low, high] with at most max(2, {@code maxIntervals}) intervals. */
  public static Ticks cover(double low, double high, PlotAxis.Spacing spacing, int maxIntervals) {
    if (spacing == PlotAxis.Spacing.LOGARITHMIC) {
      return new Ticks(coverLogarithmically(low, high, maxIntervals), true);
    }
    double minSpan = Math.max(Math.abs(low), Math.abs(high)) * MIN_RELATIVE_RANGE;
    double span =
        Math.max(high - low, spacing == PlotAxis.Spacing.INTEGER || minSpan == 0 ? 1 : minSpan);
    double decade = Math.pow(10, Math.floor(Math.log10(span / Math.max(2, maxIntervals))));
    if (spacing == PlotAxis.Spacing.INTEGER) {
      decade = Math.max(1, decade);
    }
    for (int i = 0; ; i++) {
      double step = decade * List.of(1, 2, 5).get(i % 3) * Math.pow(10, Math.floorDiv(i, 3));
      long first = (long) Math.floor(low / step + 1e-9);
      long last = Math.max(first + 1, (long) Math.ceil(high / step - 1e-9));
      if (last - first <= Math.max(2, maxIntervals)) {
        return new Ticks(
            LongStream.rangeClosed(first, last)
                .mapToObj(n -> NumberFormats.round(n * step, DIGITS))
                .toList(),
            false);
      }
    }
  }

  public static String formatLabel(double value) {
    return NumberFormats.formatRounded(value, DIGITS);
  }

  /** Formats a tick: 10⁻⁵ on a wide logarithmic axis, and with equal decimals on a linear one. */
  public String formatTick(double tick) {
    if (logarithmic
        && (low < 1e-2 || high > 1e3)
        && values.stream().allMatch(Ticks::isPowerOfTen)) {
      return Long.toString(Math.round(Math.log10(tick)))
          .chars()
          .mapToObj(
              sign -> sign == '-' ? "⁻" : String.valueOf(SUPERSCRIPT_DIGITS.charAt(sign - '0')))
          .collect(Collectors.joining("", "10", ""));
    }
    List<String> labels = values.stream().map(Ticks::formatLabel).toList();
    String label = formatLabel(tick);
    int missingDecimals =
        labels.stream().mapToInt(Ticks::countDecimals).max().orElse(0) - countDecimals(label);
    return missingDecimals <= 0
            || (logarithmic && high >= MAX_RATIO_FOR_EVEN_TICKS * low)
            || labels.stream().anyMatch(other -> other.contains("e"))
        ? label
        : label + (label.contains(".") ? "" : ".") + "0".repeat(missingDecimals);
  }

  /** Returns the multiples of each power of ten, on a logarithmic axis of a few decades. */
  public List<Double> listMinorTicks() {
    return logarithmic && high < 1e7 * low
        ? listMultiples(low, high, List.of(1, 2, 3, 4, 5, 6, 7, 8, 9)).stream()
            .filter(tick -> tick >= low && tick <= high)
            .toList()
        : List.of();
  }

  public double getMin() {
    return low;
  }

  public double getMax() {
    return high;
  }

  /** Returns the position of a value along the axis, from 0 to 1. */
  public double normalize(double value) {
    return logarithmic
        ? Math.log(value / getMin()) / Math.log(getMax() / getMin())
        : (value - getMin()) / (getMax() - getMin());
  }

  /** The inverse of {@link #normalize}. */
  public double denormalize(double fraction) {
    return logarithmic
        ? getMin() * Math.pow(getMax() / getMin(), fraction)
        : getMin() + fraction * (getMax() - getMin());
  }

  private static List<Double> coverLogarithmically(double low, double high, int maxIntervals) {
    if (high < MAX_RATIO_FOR_EVEN_TICKS * low) {
      Ticks even = cover(low, high, PlotAxis.Spacing.LINEAR, maxIntervals);
      if (even.low > 0) {
        return even.values;
      }
    }
    return Stream.of(List.of(1, 2, 5), List.of(1, 3))
        .filter(_ -> high < MAX_RATIO_FOR_SUBDECADE_TICKS * low)
        .map(factors -> listMultiples(low, high, factors))
        .filter(ticks -> ticks.size() > 1 && ticks.size() <= Math.max(2, maxIntervals) + 1)
        .findFirst()
        .orElseGet(() ->
            cover(Math.log10(low), Math.log10(high), PlotAxis.Spacing.INTEGER, maxIntervals)
                .values
                .stream()
                .map(power -> Math.pow(10, power))
                .toList());
  }

  /** Lists the products of {@code factors} and powers of ten that just cover [low, high]. */
  private static List<Double> listMultiples(double low, double high, List<Integer> factors) {
    List<Double> ticks = new ArrayList<>();
    for (int i = 0; ticks.isEmpty() || ticks.getLast() < high; i++) {
      double power = Math.pow(10, Math.floor(Math.log10(low)) + Math.floorDiv(i, factors.size()));
      double tick = NumberFormats.round(power * factors.get(i % factors.size()), DIGITS);
      if (tick <= low) {
        ticks.clear();
      }
      ticks.add(tick);
    }
    return List.copyOf(ticks);
  }

  private static boolean isPowerOfTen(double value) {
    return Math.abs(Math.log10(value) - Math.rint(Math.log10(value))) < 1e-9;
  }

  private static int countDecimals(String number) {
    return number.contains(".") ? number.length() - 1 - number.indexOf('.') : 0;
  }
}
