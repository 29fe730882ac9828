package org.kernelscope.core;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Locale-independent number formatting. */
public final class NumberFormats {
  private NumberFormats() {}

  /** Returns the shortest text that parses to the same value: 0.3, 12, 1e-6, Infinity. */
  public static String formatExact(double value) {
    return Double.isFinite(value)
        ? formatDecimal(BigDecimal.valueOf(value))
        : Double.toString(value);
  }

  /** Rounds for display, with a Unicode minus sign. */
  public static String formatRounded(double value, int significantDigits) {
    return formatExact(round(value, significantDigits)).replace('-', '−').replace("Infinity", "∞");
  }

  public static double round(double value, int significantDigits) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(new MathContext(significantDigits)).doubleValue()
        : value;
  }

  /** Formats a fraction as "87 %" or "0.4 %". A fraction below 1 never rounds to 100 %. */
  public static String formatPercent(double fraction) {
    double percent = fraction < 1 ? Math.min(100 * fraction, 99.9) : 100;
    return formatRounded(percent, percent > 99 ? 3 : 2) + " %";
  }

  /** Formats with thousands separators: 60,000. */
  public static String formatInteger(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Formats a count with its noun, which takes an s in the plural: 1 image, 1,000 images. */
  public static String formatCount(long count, String noun) {
    return formatInteger(count) + " " + noun + (count == 1 ? "" : "s");
  }

  private static String formatDecimal(BigDecimal value) {
    BigDecimal digits = value.stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    return exponent >= -4 && exponent < 6
        ? digits.toPlainString()
        : digits.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
  }
}
