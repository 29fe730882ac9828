package org.kernelscope.core.parameters;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kernelscope.core.error.InvalidInputException;

/**
 * The one declaration of something that a user can set. Its control, its option, its validation and
 * its row in the manual all come from here.
 *
 * @param key the command-line option, without its dashes
 * @param symbol the letter used in the equations, or empty
 * @param name the label in the window
 * @param help one short line, with no full stop
 * @param defaultValue the value that applies until the user sets one
 * @param effects what a change of the value invalidates
 */
public record Parameter<T>(
    String key,
    String symbol,
    String name,
    String help,
    ParameterType<T> type,
    T defaultValue,
    Set<Effect> effects) {

  private static final Pattern LAYER_PREFIX = Pattern.compile("layer(\\d)-");

  /** The source of every random choice. */
  public static final Parameter<Integer> SEED =
      new Parameter<>(
              "seed",
              "",
              "Seed",
              "Picks the random start; the same seed gives the same result",
              new ParameterType.IntegerType(0, Integer.MAX_VALUE),
              1)
          .withEffects(Effect.RESTARTS_RUN, Effect.INVALIDATES_BASELINES);

  /** Creates a parameter with no effects. */
  public Parameter(
      String key, String symbol, String name, String help, ParameterType<T> type, T defaultValue) {
    this(key, symbol, name, help, type, defaultValue, Set.of());
  }

  /** Creates a parameter whose value is inferred from the data unless the user sets it. */
  public static <V> Parameter<Optional<V>> ofOptional(
      String key, String name, String help, ParameterType<V> valueType) {
    return new Parameter<>(
        key, "", name, help, new ParameterType.OptionalType<>(valueType), Optional.empty());
  }

  /** Creates a Boolean parameter that defaults to false. */
  public static Parameter<Boolean> ofFlag(String key, String name, String help) {
    return new Parameter<>(key, "", name, help, new ParameterType.BooleanType(), false);
  }

  /** Returns a copy that declares these effects. */
  public Parameter<T> withEffects(Effect... declared) {
    return new Parameter<>(key, symbol, name, help, type, defaultValue, Set.of(declared));
  }

  /**
   * Returns this parameter scoped to a layer, counted from 1. The first layer uses this parameter
   * itself; a later one has its own value, under a key such as {@code layer2-beta}.
   */
  public Parameter<T> forLayer(int layer) {
    return layer == 1
        ? this
        : new Parameter<>(
            "layer" + layer + "-" + key, symbol, name, help, type, defaultValue, effects);
  }

  /** Returns the layer that this parameter is scoped to, from 1. */
  public int getLayer() {
    Matcher prefix = LAYER_PREFIX.matcher(key);
    return prefix.lookingAt() ? Integer.parseInt(prefix.group(1)) : 1;
  }

  /** Parses user input, or throws an {@link InvalidInputException} that states the valid values. */
  public T parse(String text) {
    return validate(type.parse(text.strip()).orElseThrow(() -> createError(text)));
  }

  /** Returns the name with the symbol, such as "Diversity λ" or "Sparsity β of layer 2". */
  public String getDisplayName() {
    return (name + " " + symbol).strip() + (getLayer() == 1 ? "" : " of layer " + getLayer());
  }

  /** Returns the symbol, or else the key with spaces, such as "λ" or "layer 2 zero mean". */
  public String getShortName() {
    return (getLayer() == 1 ? "" : "layer " + getLayer() + " ")
        + (symbol.isEmpty()
            ? LAYER_PREFIX.matcher(key).replaceFirst("").replace('-', ' ')
            : symbol);
  }

  /** Narrows the value type, after a pattern has matched this parameter's type. */
  @SuppressWarnings("unchecked") // Equal parameter types have the same value type.
  public <V> Parameter<V> cast(ParameterType<V> expectedType) {
    if (!expectedType.equals(type)) {
      throw new IllegalArgumentException(key + " has a different parameter type");
    }
    return (Parameter<V>) this;
  }

  T validate(T value) {
    if (!type.isValid(value)) {
      throw createError(type.format(value));
    }
    return value;
  }

  private InvalidInputException createError(String text) {
    return new InvalidInputException(
        getDisplayName() + " cannot be “" + text + "”: use " + type.describeValues() + ".");
  }
}
