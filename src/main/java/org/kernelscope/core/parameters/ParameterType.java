package org.kernelscope.core.parameters;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;

/** The range, parsing and formatting of a parameter's values. */
public sealed interface ParameterType<T> {
  /** Parses trimmed text, without checking the range. Returns empty for a syntax error. */
  Optional<T> parse(String text);

  /** Returns text that {@link #parse} maps back to the same value. */
  String format(T value);

  /** Returns a noun phrase for the valid values, for error messages. */
  String describeValues();

  default boolean isValid(T value) {
    return true;
  }

  /** Whether the values are real numbers, which may be optional. */
  default boolean isReal() {
    return this instanceof DoubleType || this instanceof OptionalType<?>(DoubleType _);
  }

  /** Returns all values of a finite type, or an empty list. */
  default List<T> choices() {
    return List.of();
  }

  /**
   * Real numbers from {@code min} to {@code max}, either of which may be 0 or ∞. A logarithmic
   * slider covers {@code sliderMin} to {@code sliderMax}.
   */
  record DoubleType(double min, double max, double sliderMin, double sliderMax)
      implements ParameterType<Double> {
    private static final Pattern NUMBER =
        Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?");
    private static final Pattern INFINITY = Pattern.compile("\\+?(∞|inf|infinity)");

    /** Rejected: "1,000" is 1000 or 1.0, depending on the locale. */
    private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

    @Override
    public Optional<Double> parse(String text) {
      String number = text.toLowerCase(Locale.ROOT).replace(',', '.').replace('−', '-');
      if (INFINITY.matcher(number).matches()) {
        return Optional.of(Double.POSITIVE_INFINITY);
      }
      return NUMBER.matcher(number).matches() && !AMBIGUOUS.matcher(text).matches()
          ? Optional.of(Double.parseDouble(number) + 0.0)
          : Optional.empty();
    }

    @Override
    public String format(Double value) {
      return NumberFormats.formatExact(value);
    }

    @Override
    public String describeValues() {
      return "a number from "
          + format(min)
          + " to "
          + format(max)
          + ", with no thousands separator";
    }

    @Override
    public boolean isValid(Double value) {
      return value >= min && value <= max;
    }
  }

  /** Integers from {@code min} to {@code max}. */
  record IntegerType(int min, int max) implements ParameterType<Integer> {
    @Override
    public Optional<Integer> parse(String text) {
      try {
        return Optional.of(Integer.valueOf(text));
      } catch (NumberFormatException _) {
        return Optional.empty();
      }
    }

    @Override
    public String format(Integer value) {
      return value.toString();
    }

    @Override
    public String describeValues() {
      return "a whole number from " + min + " to " + max;
    }

    @Override
    public boolean isValid(Integer value) {
      return value >= min && value <= max;
    }
  }

  /** One of an enum's constants, written in lower case with hyphens. */
  record EnumType<E extends Enum<E>>(List<E> choices) implements ParameterType<E> {
    public static <E extends Enum<E>> EnumType<E> of(Class<E> type) {
      return new EnumType<>(List.of(type.getEnumConstants()));
    }

    @Override
    public Optional<E> parse(String text) {
      return choices.stream().filter(option -> format(option).equalsIgnoreCase(text)).findFirst();
    }

    @Override
    public String format(E value) {
      return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public String describeValues() {
      List<String> names = choices.stream().map(this::format).toList();
      return String.join(", ", names.subList(0, names.size() - 1)) + " or " + names.getLast();
    }
  }

  /** True or false. */
  record BooleanType() implements ParameterType<Boolean> {
    @Override
    public Optional<Boolean> parse(String text) {
      return Optional.of(Boolean.valueOf(text))
          .filter(value -> format(value).equalsIgnoreCase(text));
    }

    @Override
    public String format(Boolean value) {
      return value.toString();
    }

    @Override
    public String describeValues() {
      return "true or false";
    }
  }

  /** A height and width, as 5x3, or as 5 for a square. */
  record SizeType(int maxSideLength) implements ParameterType<Size2D> {
    private static final Pattern DIMENSIONS =
        Pattern.compile("(\\d{1,9})(?:\\s*[xX×*]\\s*(\\d{1,9}))?");

    @Override
    public Optional<Size2D> parse(String text) {
      var dimensions = DIMENSIONS.matcher(text);
      if (!dimensions.matches()) {
        return Optional.empty();
      }
      int height = Integer.parseInt(dimensions.group(1));
      String width = dimensions.group(2);
      return Optional.of(new Size2D(height, width == null ? height : Integer.parseInt(width)));
    }

    @Override
    public String format(Size2D value) {
      return value.height() + "x" + value.width();
    }

    @Override
    public String describeValues() {
      return "a side, or a height and width as in 5x3, from 1 to " + maxSideLength;
    }

    @Override
    public boolean isValid(Size2D value) {
      return Size2D.square(1).fitsIn(value) && value.fitsIn(Size2D.square(maxSideLength));
    }
  }

  /** Free text, such as a name or a path. */
  record StringType(String description) implements ParameterType<String> {
    @Override
    public Optional<String> parse(String text) {
      return Optional.of(text).filter(value -> !value.isEmpty());
    }

    @Override
    public String format(String value) {
      return value;
    }

    @Override
    public String describeValues() {
      return description;
    }
  }

  /** Values that {@code parser} reads from the text of their {@code toString}. */
  record ParsedType<V>(String description, Function<String, Optional<V>> parser)
      implements ParameterType<V> {
    @Override
    public Optional<V> parse(String text) {
      return parser.apply(text);
    }

    @Override
    public String format(V value) {
      return value.toString();
    }

    @Override
    public String describeValues() {
      return description;
    }
  }

  /** A value of another type, or "auto" to infer it from the data. */
  record OptionalType<V>(ParameterType<V> valueType) implements ParameterType<Optional<V>> {
    private static final String AUTO = "auto";

    @Override
    public Optional<Optional<V>> parse(String text) {
      if (text.isEmpty() || AUTO.equalsIgnoreCase(text)) {
        return Optional.of(Optional.empty());
      }
      Optional<V> value = valueType.parse(text);
      return value.isPresent() ? Optional.of(value) : Optional.empty();
    }

    @Override
    public String format(Optional<V> value) {
      return value.map(valueType::format).orElse(AUTO);
    }

    @Override
    public String describeValues() {
      return valueType.describeValues();
    }

    @Override
    public List<Optional<V>> choices() {
      return valueType.choices().isEmpty()
          ? List.of()
          : Stream.concat(
                  Stream.of(Optional.<V>empty()), valueType.choices().stream().map(Optional::of))
              .toList();
    }

    @Override
    public boolean isValid(Optional<V> value) {
      return value.map(valueType::isValid).orElse(true);
    }
  }
}
