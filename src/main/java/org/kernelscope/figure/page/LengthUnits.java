package org.kernelscope.figure.page;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.ParameterType;

/** Lengths on paper, in points of 1/72 inch. */
public final class LengthUnits {
  public static final double INCH = 72;
  public static final double MILLIMETER = INCH / 25.4;

  private static final Pattern LENGTH_PATTERN =
      Pattern.compile("(.*?)\\s*(mm|cm|in|inch|inches|\"|pt|bp)");
  private static final ParameterType.DoubleType NUMBER = new ParameterType.DoubleType(0, 1, 0, 1);
  private static final double MIN_LENGTH = 10 * MILLIMETER;
  private static final double MAX_LENGTH = 2000 * MILLIMETER;

  private LengthUnits() {}

  /** Reads 85mm, 8,5 cm, 3.5in or 252pt, or throws an {@link InvalidInputException}. */
  public static double parsePoints(String text) {
    var matcher = LENGTH_PATTERN.matcher(text.strip().toLowerCase(Locale.ROOT));
    Optional<Double> points =
        matcher.matches()
            ? NUMBER
                .parse(matcher.group(1))
                .map(number -> number * getPointsPerUnit(matcher.group(2)))
            : Optional.empty();
    return points
        .filter(length -> length >= MIN_LENGTH && length <= MAX_LENGTH)
        .orElseThrow(() ->
            new InvalidInputException(
                "“%s” is not a length from 10mm to 2000mm with its unit: mm, cm, in or pt."
                    .formatted(text)));
  }

  private static double getPointsPerUnit(String name) {
    return switch (name) {
      case "mm" -> MILLIMETER;
      case "cm" -> 10 * MILLIMETER;
      case "pt", "bp" -> 1;
      default -> INCH;
    };
  }
}
