package org.kernelscope.experiment.sweep;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;

/** One axis of a sweep: a parameter, and its values in option syntax. */
public record SweepAxis(Parameter<?> parameter, List<String> values) {
  public static final int MAX_VALUES = 200;

  private static final int DEFAULT_STEP_COUNT = 8;
  private static final int MIN_SIGNIFICANT_DIGITS = 3;
  private static final Pattern RANGE =
      Pattern.compile("(.+?)\\s*(?:\\.{2,3}|…)\\s*(.+?)(?:\\s*:\\s*(\\d{1,9}))?");

  /**
   * Matches a comma-separated list that must contain a decimal comma, such as "0,03" or "0,1,0,5".
   */
  private static final Pattern DECIMAL_COMMA_IN_LIST = Pattern.compile(".*,0\\d.*|.*,0,\\d.*");

  /** Parses NAME=VALUES, where NAME is the key or symbol of one of {@code candidates}. */
  public static SweepAxis parse(String text, List<Parameter<?>> candidates) {
    String[] nameAndValues = text.split("=", 2);
    String name = nameAndValues[0].strip().replaceFirst("^--", "");
    Optional<Parameter<?>> parameter =
        candidates.stream()
            .filter(
                p -> p.key().equalsIgnoreCase(name) || (!name.isEmpty() && p.symbol().equals(name)))
            .findFirst();
    if (nameAndValues.length < 2 || parameter.isEmpty()) {
      throw new InvalidInputException(
          "“%s” cannot be varied: write NAME=LOW..HIGH:STEPS or NAME=A,B,C, with a name among %s."
              .formatted(
                  text, String.join(", ", candidates.stream().map(Parameter::key).toList())));
    }
    return of(parameter.get(), nameAndValues[1]);
  }

  /**
   * Parses a list, or a range such as 0.03..3:8. A range of positive real numbers is spaced
   * logarithmically, and any other linearly.
   */
  public static SweepAxis of(Parameter<?> parameter, String text) {
    Matcher range = RANGE.matcher(text.strip());
    Stream<String> rawValues =
        range.matches() && !text.contains("/")
            ? expandRange(parameter, range)
            : splitList(text.strip());
    List<String> values =
        rawValues
            .limit(MAX_VALUES + 1)
            .map(value -> Settings.DEFAULTS.withText(parameter, value).toText(parameter))
            .distinct()
            .toList();
    if (values.isEmpty() || values.size() > MAX_VALUES) {
      throw new InvalidInputException(
          parameter.getDisplayName()
              + " needs from 1 to "
              + MAX_VALUES
              + " values, as in 0.03..3:8 or 1, 2, 5.");
    }
    return new SweepAxis(parameter, values);
  }

  /** Returns a default range or list for {@code parameter}. */
  public static String suggestValues(Parameter<?> parameter) {
    return suggestValues(parameter.type());
  }

  private static String suggestValues(ParameterType<?> type) {
    return switch (type) {
      case ParameterType.DoubleType doubleType ->
          NumberFormats.formatExact(doubleType.sliderMin())
              + ".."
              + NumberFormats.formatExact(doubleType.sliderMax())
              + ":"
              + DEFAULT_STEP_COUNT;
      case ParameterType.IntegerType integerType ->
          String.join(
              ", ",
              Stream.of(2, 4, 8, 16, 32)
                  .map(n -> Integer.toString(Math.clamp(n, integerType.min(), integerType.max())))
                  .distinct()
                  .toList());
      case ParameterType.SizeType _ -> "3, 5, 7, 9";
      case ParameterType.BooleanType _ -> "true, false";
      case ParameterType.EnumType<?> enumType -> joinOptions(enumType);
      case ParameterType.StringType _, ParameterType.ParsedType<?> _ -> "";
      case ParameterType.OptionalType<?> optionalType -> suggestValues(optionalType.valueType());
    };
  }

  /** Formats the value at {@code index} for display. */
  public String formatValue(int index) {
    return Settings.DEFAULTS.withText(parameter, values.get(index)).formatValue(parameter);
  }

  /**
   * Returns the values as numbers, if all are finite. A square size converts to its side length.
   */
  public Optional<List<Double>> toNumbers() {
    var numberParser = new ParameterType.DoubleType(0, 1, 0, 1);
    List<Double> numbers =
        values.stream()
            .map(value -> numberParser.parse(value.replaceFirst("^(\\d+)x\\1$", "$1")))
            .flatMap(Optional::stream)
            .filter(Double::isFinite)
            .toList();
    return Optional.of(numbers).filter(parsed -> parsed.size() == values.size());
  }

  private static <T> String joinOptions(ParameterType<T> type) {
    return String.join(", ", type.choices().stream().map(type::format).toList());
  }

  /** If semicolons or spaces separate the values, a comma inside a value is a decimal separator. */
  private static Stream<String> splitList(String text) {
    boolean hasOtherSeparator = text.matches(".*[;\\s].*");
    if (!hasOtherSeparator && DECIMAL_COMMA_IN_LIST.matcher(text).matches()) {
      throw new InvalidInputException(
          "In “"
              + text
              + "” a comma could be a decimal separator or a list separator. Use decimal points, or separate the values with semicolons.");
    }
    return Arrays.stream(
            text.split(text.contains(";") ? "\\s*;\\s*" : hasOtherSeparator ? ",?\\s+" : ",", -1))
        .filter(value -> !value.isEmpty());
  }

  private static Stream<String> expandRange(Parameter<?> parameter, Matcher range) {
    List<Double> bounds =
        new SweepAxis(
                parameter,
                Stream.of(range.group(1), range.group(2))
                    .map(bound -> Settings.DEFAULTS.withText(parameter, bound).toText(parameter))
                    .toList())
            .toNumbers()
            .orElseThrow(() ->
                new InvalidInputException(
                    "A range of "
                        + parameter.getDisplayName()
                        + " needs two finite numbers; list the values instead."));
    double low = bounds.getFirst();
    double high = bounds.getLast();
    boolean isReal = parameter.type().isReal();
    int stepCount =
        range.group(3) != null
            ? Integer.parseInt(range.group(3))
            : isReal ? DEFAULT_STEP_COUNT : (int) Math.abs(high - low) + 1;
    if (stepCount > MAX_VALUES) {
      return Stream.empty();
    }
    return IntStream.range(0, stepCount)
        .mapToDouble(i -> i / Math.max(1.0, stepCount - 1))
        .map(t ->
            isReal && low > 0 && high > 0 ? low * Math.pow(high / low, t) : low + t * (high - low))
        .mapToObj(value ->
            isReal
                ? NumberFormats.formatExact(
                    NumberFormats.round(value, countSignificantDigits(low, high, stepCount)))
                : Long.toString(Math.round(value)));
  }

  /** Returns enough significant digits to keep adjacent values of a narrow range distinct. */
  private static int countSignificantDigits(double low, double high, int stepCount) {
    double inverseRelativeStep =
        low == high ? 1 : Math.max(low, high) * stepCount / Math.abs(high - low);
    return Math.max(MIN_SIGNIFICANT_DIGITS, (int) Math.log10(inverseRelativeStep) + 2);
  }
}
