package org.kernelscope.transform.stack;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Effect;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

/**
 * The kernels that are removed from a stack once it is learned. Learning does not depend on it.
 *
 * @param disabled distinct, and sorted by layer and index
 */
public record KernelMask(List<KernelId> disabled) {
  public static final KernelMask NONE = new KernelMask(List.of());

  public static final Parameter<KernelMask> PARAMETER =
      new Parameter<>(
          "disable-kernels",
          "",
          "Disabled kernels",
          "Removed after learning, counted from 1: 3,7 in the first layer, 2:15 in the second",
          new ParameterType.ParsedType<>("none, or a list such as 3,7,2:15", KernelMask::parse),
          NONE);

  private static final String NONE_TEXT = "none";
  private static final Pattern ENTRY = Pattern.compile("(?:([1-9]):)?([1-9]\\d{0,5})");

  public KernelMask {
    disabled =
        disabled.stream()
            .distinct()
            .sorted(Comparator.comparingInt(KernelId::layer).thenComparingInt(KernelId::index))
            .toList();
  }

  /**
   * Reads the mask of {@code settings}.
   *
   * @throws InvalidInputException if it names a layer that the stack does not have
   */
  public static KernelMask of(Settings settings) {
    KernelMask mask = settings.get(PARAMETER);
    int depth = settings.get(LayerParameters.LAYERS);
    if (!mask.isEmpty() && mask.disabled.getLast().layer() > depth) {
      throw createRangeError(mask.disabled.getLast(), "stack", depth, "layer");
    }
    return mask;
  }

  /**
   * {@link LayerParameters#applyChange}, which also enables every kernel of the layers that the
   * change restarts or removes, since their numbers then denote other kernels.
   */
  public static <T> Settings applyChange(Settings settings, Parameter<T> parameter, T value) {
    Settings changed = LayerParameters.applyChange(settings, parameter, value);
    int lastUnaffectedLayer;
    if (changed.equals(settings)) {
      return changed;
    } else if (parameter.effects().contains(Effect.RESTARTS_RUN)) {
      lastUnaffectedLayer = parameter.getLayer() - 1;
    } else if (LayerParameters.listForLayer(parameter.getLayer()).contains(parameter)) {
      lastUnaffectedLayer = parameter.getLayer();
    } else {
      lastUnaffectedLayer = changed.get(LayerParameters.LAYERS);
    }
    return changed.with(
        PARAMETER, changed.get(PARAMETER).without(kernel -> kernel.layer() > lastUnaffectedLayer));
  }

  /** Returns {@code settings} with every kernel enabled. */
  public static Settings clear(Settings settings) {
    return settings.with(PARAMETER, NONE);
  }

  public boolean isEmpty() {
    return disabled.isEmpty();
  }

  public boolean isDisabled(KernelId kernel) {
    return disabled.contains(kernel);
  }

  /** Returns this mask with {@code kernels} disabled too. */
  public KernelMask with(Collection<KernelId> kernels) {
    return new KernelMask(Stream.concat(disabled.stream(), kernels.stream()).toList());
  }

  /** Returns this mask with the kernels that match {@code condition} enabled again. */
  public KernelMask without(Predicate<KernelId> condition) {
    return new KernelMask(disabled.stream().filter(condition.negate()).toList());
  }

  /** Returns the ascending indices of the enabled kernels, of {@code kernelCount} in a layer. */
  public int[] listEnabled(int layer, int kernelCount) {
    return IntStream.range(0, kernelCount)
        .filter(index -> !isDisabled(new KernelId(layer, index)))
        .toArray();
  }

  /**
   * Removes each disabled kernel, and the two channels of the next layer's kernels that read it.
   *
   * @param banks the banks of the first layers, in order
   * @throws InvalidInputException if a bank lacks a disabled kernel, or would have none left
   */
  public List<KernelBank> applyTo(List<KernelBank> banks) {
    List<KernelBank> pruned = new ArrayList<>();
    int[] channels = IntStream.range(0, banks.getFirst().shape().channels()).toArray();
    for (KernelBank bank : banks) {
      int layer = pruned.size() + 1;
      int count = bank.shape().count();
      for (KernelId kernel : disabled) {
        if (kernel.layer() == layer && kernel.index() >= count) {
          throw createRangeError(kernel, "bank", count, "kernel");
        }
      }
      int[] kernels = listEnabled(layer, count);
      if (kernels.length == 0) {
        throw new InvalidInputException(
            "Every kernel of layer " + layer + " is disabled. Leave at least one enabled.");
      }
      pruned.add(isEmpty() ? bank : selectTaps(bank, kernels, channels));
      channels =
          IntStream.concat(IntStream.of(kernels), IntStream.of(kernels).map(k -> k + count))
              .toArray();
    }
    return List.copyOf(pruned);
  }

  /** Returns the value of {@link #PARAMETER} as text. */
  @Override
  public String toString() {
    return isEmpty()
        ? NONE_TEXT
        : disabled.stream()
            .map(kernel -> (kernel.layer() == 1 ? "" : kernel.layer() + ":") + (kernel.index() + 1))
            .collect(Collectors.joining(","));
  }

  private static Optional<KernelMask> parse(String text) {
    if (text.isEmpty() || NONE_TEXT.equalsIgnoreCase(text)) {
      return Optional.of(NONE);
    }
    List<KernelId> kernels = new ArrayList<>();
    for (String entry : text.split("[,\\s]+", -1)) {
      Matcher matcher = ENTRY.matcher(entry);
      if (!matcher.matches()) {
        return Optional.empty();
      }
      int layer = matcher.group(1) == null ? 1 : Integer.parseInt(matcher.group(1));
      kernels.add(new KernelId(layer, Integer.parseInt(matcher.group(2)) - 1));
    }
    return Optional.of(new KernelMask(kernels));
  }

  private static KernelBank selectTaps(KernelBank bank, int[] kernels, int[] channels) {
    BankShape source = bank.shape();
    var shape = new BankShape(kernels.length, source.size(), channels.length);
    double[] taps = bank.toArray();
    return new KernelBank(
        shape,
        IntStream.range(0, shape.count() * shape.tapCount())
            .mapToDouble(i ->
                taps[
                    kernels[i / shape.tapCount()] * source.tapCount()
                        + i % shape.tapCount() / channels.length * source.channels()
                        + channels[i % channels.length]])
            .toArray());
  }

  private static InvalidInputException createRangeError(
      KernelId kernel, String owner, int count, String noun) {
    return new InvalidInputException(
        "There is no %s to disable: the %s has %s."
            .formatted(kernel.describe(), owner, NumberFormats.formatCount(count, noun)));
  }
}
