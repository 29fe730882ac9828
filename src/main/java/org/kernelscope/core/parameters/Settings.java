package org.kernelscope.core.parameters;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;

/** An immutable map from every parameter to a valid value. */
public final class Settings {
  public static final Settings DEFAULTS = new Settings(Map.of());

  /** Only the values that differ from their defaults, so that equal settings have equal maps. */
  private final Map<Parameter<?>, Object> overrides;

  /** Sets one parameter and any that depend on it. */
  @FunctionalInterface
  public interface UpdateRule {
    <T> Settings apply(Settings settings, Parameter<T> parameter, T value);
  }

  private Settings(Map<Parameter<?>, Object> overrides) {
    this.overrides = overrides;
  }

  @SuppressWarnings("unchecked") // Only with() adds entries, and it pairs each key with its type.
  public <T> T get(Parameter<T> parameter) {
    return (T) overrides.getOrDefault(parameter, parameter.defaultValue());
  }

  /** Returns the parameter's value in the syntax of the command line. */
  public <T> String toText(Parameter<T> parameter) {
    return parameter.type().format(get(parameter));
  }

  /** Formats the parameter's value for display: ∞, 5 × 5, on. */
  public String formatValue(Parameter<?> parameter) {
    Object value = get(parameter);
    return switch (value instanceof Optional<?> optional && optional.isPresent()
        ? optional.get()
        : value) {
      case Double number -> NumberFormats.formatRounded(number, 6);
      case Size2D size -> size.toString();
      case Boolean flag -> flag ? "on" : "off";
      default -> toText(parameter);
    };
  }

  /** Throws an {@link InvalidInputException} if the value is out of range. */
  public <T> Settings with(Parameter<T> parameter, T value) {
    Map<Parameter<?>, Object> values = new HashMap<>(overrides);
    values.put(parameter, parameter.validate(value));
    values.remove(parameter, parameter.defaultValue());
    return new Settings(Map.copyOf(values));
  }

  /** Throws an {@link InvalidInputException} if the text is not a valid value. */
  public <T> Settings withText(Parameter<T> parameter, String text) {
    return with(parameter, parameter.parse(text));
  }

  /** Returns a copy with one parameter's value copied from {@code source}. */
  public <T> Settings withValueFrom(Parameter<T> parameter, Settings source) {
    return with(parameter, source.get(parameter));
  }

  /** Returns a copy with these parameters' values copied from {@code source}. */
  public Settings withValuesFrom(List<? extends Parameter<?>> parameters, Settings source) {
    Settings result = this;
    for (Parameter<?> parameter : parameters) {
      result = result.withValueFrom(parameter, source);
    }
    return result;
  }

  /** Returns true if any of these parameters has a different value in {@code other}. */
  public boolean differsIn(Settings other, List<? extends Parameter<?>> parameters) {
    return parameters.stream().anyMatch(p -> !get(p).equals(other.get(p)));
  }

  /**
   * Returns true if any parameter that declares {@code effect} has a different value in {@code
   * other}.
   */
  public boolean differsIn(Settings other, Effect effect) {
    return Stream.concat(overrides.keySet().stream(), other.overrides.keySet().stream())
        .anyMatch(p -> p.effects().contains(effect) && !get(p).equals(other.get(p)));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Settings settings && overrides.equals(settings.overrides);
  }

  @Override
  public int hashCode() {
    return overrides.hashCode();
  }

  @Override
  public String toString() {
    return overrides.keySet().stream()
        .map(p -> p.key() + "=" + toText(p))
        .sorted()
        .toList()
        .toString();
  }
}
