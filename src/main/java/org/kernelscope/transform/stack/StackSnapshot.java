package org.kernelscope.transform.stack;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformSnapshot;

/**
 * The state of a run of one or more layers, which are learned in turn.
 *
 * @param layers the layers that have started; only the last can be unfinished. The first has the
 *     settings of the whole stack, and a later one has its own under the first layer's keys.
 * @param pendingBanks the initial banks of the next layers; any further layer starts from the seed
 */
public record StackSnapshot(List<TransformSnapshot> layers, List<KernelBank> pendingBanks) {
  public StackSnapshot {
    layers = List.copyOf(layers);
    pendingBanks = List.copyOf(pendingBanks);
  }

  public static StackSnapshot of(TransformSnapshot firstLayer) {
    return new StackSnapshot(List.of(firstLayer), List.of());
  }

  public Settings settings() {
    return layers.getFirst().settings();
  }

  /** The number of layers that have started. */
  public int depth() {
    return layers.size();
  }

  /** Returns a layer by its number, from 1, if it has started. */
  public Optional<TransformSnapshot> findLayer(int layer) {
    return layer <= depth() ? Optional.of(layers.get(layer - 1)) : Optional.empty();
  }

  /**
   * Returns a layer by its number, from 1.
   *
   * @throws InvalidInputException if that layer has not started
   */
  public TransformSnapshot getLayer(int layer) {
    return findLayer(layer)
        .orElseThrow(() ->
            new InvalidInputException(
                "There is no layer %d: the run has %s."
                    .formatted(layer, NumberFormats.formatCount(depth(), "layer"))));
  }

  /**
   * Returns the banks without their disabled kernels: those that are scored and exported.
   *
   * @throws InvalidInputException if the {@link KernelMask} does not fit the banks
   */
  public List<KernelBank> listEnabledBanks() {
    return KernelMask.of(settings()).applyTo(listBanks());
  }

  public List<KernelBank> listBanks() {
    return layers.stream().map(TransformSnapshot::bank).toList();
  }

  /**
   * Returns the initial banks that reproduce the run, up to the last layer that did not start from
   * the seed. The list is empty if the settings alone reproduce it.
   */
  public List<KernelBank> listWarmStarts() {
    int seed = settings().get(Parameter.SEED);
    return Stream.concat(layers.stream().map(TransformSnapshot::initialBank), pendingBanks.stream())
        .toList()
        .reversed()
        .stream()
        .dropWhile(bank -> bank.equals(KernelBank.random(bank.shape(), seed)))
        .toList()
        .reversed();
  }

  /** Counts through all layers. The start of a later layer is one iteration of the stack. */
  public int iterationCount() {
    return countIterationsBefore(depth()) + layers.getLast().iterationCount();
  }

  /** Returns the iteration of the stack at which {@code layer} started. */
  public int countIterationsBefore(int layer) {
    return layers.stream().limit(layer - 1).mapToInt(earlier -> earlier.history().size()).sum();
  }

  /** The cost of the layer that was learned last, at its last iteration. */
  public double getLastCost() {
    return layers.getLast().cost().orElseThrow().total();
  }

  /** As in "Iteration 12", or "Layer 2 of 3 · iteration 12". */
  public String formatStatus() {
    int layerCount = settings().get(LayerParameters.LAYERS);
    TransformSnapshot last = layers.getLast();
    if (layerCount == 1) {
      return last.formatStatus();
    }
    if (depth() < layerCount || last.stopReason() == StopReason.NOT_YET) {
      return "Layer %d of %d · iteration %s"
          .formatted(depth(), layerCount, NumberFormats.formatInteger(last.iterationCount()));
    }
    return IntStream.rangeClosed(1, layerCount)
        .filter(layer ->
            getLayer(layer).stopReason() == StopReason.ITERATION_LIMIT
                && !getLayer(layer).isFrozen())
        .mapToObj(layer -> "Layer " + layer + " stopped at its iteration limit")
        .findFirst()
        .orElse(
            layerCount
                + (layers.stream().allMatch(TransformSnapshot::isFrozen)
                    ? " layers, frozen"
                    : " layers converged"));
  }
}
