package org.kernelscope.experiment.teaching;

import java.util.Locale;

/** Formats related numbers with the same number of decimals. */
public record FixedDecimalFormat(int decimalCount) {
  private static final int MAX_DECIMALS = 9;

  /** Returns the format that shows {@code maxValue} with {@code digitCount} significant digits. */
  public static FixedDecimalFormat forMagnitude(double maxValue, int digitCount) {
    int integerDigits = maxValue > 0 ? (int) Math.floor(Math.log10(maxValue)) + 1 : 1;
    return new FixedDecimalFormat(Math.clamp((long) digitCount - integerDigits, 0, MAX_DECIMALS));
  }

  /** Formats with the minus sign U+2212, which is omitted if {@code value} rounds to zero. */
  public String format(double value) {
    return (value < 0 && !roundsToZero(value) ? "−" : "")
        + String.format(Locale.ROOT, "%." + decimalCount + "f", Math.abs(value));
  }

  /** Like {@link #format}, with a plus sign for positive values. */
  public String formatSigned(double value) {
    return (value > 0 && !roundsToZero(value) ? "+" : "") + format(value);
  }

  public boolean roundsToZero(double value) {
    return Math.abs(value) < 0.5 * Math.pow(10, -decimalCount);
  }
}
