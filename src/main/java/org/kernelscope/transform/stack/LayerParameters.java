package org.kernelscope.transform.stack;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.Effect;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.transform.TransformParameters;

/**
 * The parameters of a stack. The first layer uses {@link TransformParameters} directly. Each later
 * layer has a copy of every parameter, under a key such as {@code layer2-beta}.
 */
public final class LayerParameters {
  public static final int MAX_LAYERS = 4;

  public static final Parameter<Integer> LAYERS =
      new Parameter<>(
              "layers",
              "",
              "Layers",
              "Each layer learns from the pooled features of the one before",
              new ParameterType.IntegerType(1, MAX_LAYERS),
              1)
          .withEffects(Effect.INVALIDATES_BASELINES);

  public static final Parameter<Boolean> CONTRAST =
      new Parameter<>(
              "contrast",
              "",
              "Normalise contrast",
              "Gives each position’s responses the same strength before the next layer",
              new ParameterType.BooleanType(),
              true)
          .withEffects(Effect.INVALIDATES_BASELINES);

  /** The parameters that each layer has, under the first layer's keys. */
  public static final List<Parameter<?>> PER_LAYER =
      Stream.concat(TransformParameters.ALL.stream(), Stream.of(CONTRAST)).toList();

  /** The later layers' defaults, by key, where they differ from the first layer's. */
  private static final Map<String, String> LATER_DEFAULTS =
      Map.of("mu", "0.3", "eta", "0", "locality", "0", "contrast", "false", "tolerance", "0.02");

  private static final Map<String, String> LATER_HELP =
      Map.of(
          "size", "3 × 3 for images and 3 for signals, unless set",
          "kernels", "64, or as many as the size holds, unless set");

  /** The parameters of layers 2 to {@link #MAX_LAYERS}. */
  public static final List<Parameter<?>> LATER_LAYERS =
      IntStream.rangeClosed(2, MAX_LAYERS)
          .boxed()
          .flatMap(layer -> listForLayer(layer).stream())
          .toList();

  /** Every parameter that a stack adds to {@link TransformParameters#ALL}. */
  public static final List<Parameter<?>> ALL =
      Stream.concat(Stream.of(LAYERS, CONTRAST, KernelMask.PARAMETER), LATER_LAYERS.stream())
          .toList();

  /** Each layer's {@link TransformParameters#FREEZE}, in order. */
  public static final List<Parameter<Boolean>> FREEZE_FLAGS =
      IntStream.rangeClosed(1, MAX_LAYERS)
          .mapToObj(layer -> forLayer(TransformParameters.FREEZE, layer))
          .toList();

  private LayerParameters() {}

  /** Returns {@code settings} with the first {@code count} layers frozen, and no others. */
  public static Settings withFrozenLayers(Settings settings, int count) {
    Settings result = settings;
    for (int index = 0; index < MAX_LAYERS; index++) {
      result = result.with(FREEZE_FLAGS.get(index), index < count);
    }
    return result;
  }

  /** Returns a layer's copy of one of {@link #PER_LAYER}, with that layer's default. */
  public static <T> Parameter<T> forLayer(Parameter<T> parameter, int layer) {
    if (layer == 1) {
      return parameter;
    }
    return new Parameter<>(
        parameter.forLayer(layer).key(),
        parameter.symbol(),
        parameter.name(),
        LATER_HELP.getOrDefault(parameter.key(), parameter.help()),
        parameter.type(),
        Optional.ofNullable(LATER_DEFAULTS.get(parameter.key()))
            .map(parameter::parse)
            .orElse(parameter.defaultValue()),
        parameter.effects());
  }

  /** Returns a layer's copies of {@link #PER_LAYER}, in the same order. */
  public static List<Parameter<?>> listForLayer(int layer) {
    return PER_LAYER.stream().<Parameter<?>>map(parameter -> forLayer(parameter, layer)).toList();
  }

  /**
   * Returns {@code settings} with a layer's values under the first layer's keys. An unset size or
   * count stays unset; {@link LayerInput#resolveSettings} resolves them for a solver.
   */
  public static Settings getLayerSettings(Settings settings, int layer) {
    Settings result = settings;
    for (Parameter<?> parameter : PER_LAYER) {
      result = copyValue(parameter, settings, layer, result, 1);
    }
    return result;
  }

  /** The inverse of {@link #getLayerSettings}: stores {@code layerSettings} as a layer's values. */
  public static Settings withLayerSettings(Settings settings, int layer, Settings layerSettings) {
    Settings result = settings;
    for (Parameter<?> parameter : PER_LAYER) {
      result = copyValue(parameter, layerSettings, 1, result, layer);
    }
    return result;
  }

  /** {@link TransformParameters#applyChange} for a parameter of any layer. */
  public static <T> Settings applyChange(Settings settings, Parameter<T> parameter, T value) {
    for (int layer = 2; layer <= MAX_LAYERS; layer++) {
      int index = listForLayer(layer).indexOf(parameter);
      if (index >= 0) {
        return withLayerSettings(
            settings,
            layer,
            TransformParameters.applyChange(
                getLayerSettings(settings, layer),
                PER_LAYER.get(index).cast(parameter.type()),
                value));
      }
    }
    return TransformParameters.applyChange(settings, parameter, value);
  }

  private static <T> Settings copyValue(
      Parameter<T> parameter, Settings source, int sourceLayer, Settings target, int targetLayer) {
    return target.with(
        forLayer(parameter, targetLayer), source.get(forLayer(parameter, sourceLayer)));
  }
}
