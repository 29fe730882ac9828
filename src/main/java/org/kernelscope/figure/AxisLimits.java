package org.kernelscope.figure;

import java.util.Optional;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.ParameterType;

/** The fixed ends of an axis. An end that is absent follows the data. */
public record AxisLimits(Optional<Double> low, Optional<Double> high) {
  public static final AxisLimits AUTOMATIC = new AxisLimits(Optional.empty(), Optional.empty());

  private static final ParameterType.DoubleType NUMBER =
      new ParameterType.DoubleType(-1e100, 1e100, 0, 1);

  /**
   * Parses LOW..HIGH, in which either number may be omitted.
   *
   * @throws InvalidInputException if the syntax is wrong or the range is empty
   */
  public static AxisLimits parse(String text) {
    String[] ends = text.split("\\.\\.", -1);
    if (ends.length != 2) {
      throw createError(text);
    }
    var limits = new AxisLimits(parseEnd(ends[0], text), parseEnd(ends[1], text));
    if (limits.low.orElse(Double.NEGATIVE_INFINITY)
        >= limits.high.orElse(Double.POSITIVE_INFINITY)) {
      throw createError(text);
    }
    return limits;
  }

  boolean contains(double value) {
    return value >= low.orElse(value) && value <= high.orElse(value);
  }

  private static Optional<Double> parseEnd(String end, String text) {
    return end.isBlank()
        ? Optional.empty()
        : Optional.of(
            NUMBER
                .parse(end.strip())
                .filter(value -> NUMBER.isValid(value) && !text.contains("..."))
                .orElseThrow(() -> createError(text)));
  }

  private static InvalidInputException createError(String text) {
    return new InvalidInputException(
        "“%s” is not a range of an axis. Write the lower limit first, as in 0..50, 1.. or ..50."
            .formatted(text));
  }
}
