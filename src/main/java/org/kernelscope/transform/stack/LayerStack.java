package org.kernelscope.transform.stack;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.solve.PreparedImages;

/** One or more fitted layers, each of which takes the output of the one before. */
public record LayerStack(List<StackLayer> layers) {
  /** Supplies the bank of each layer in turn, once the layers before it are fitted. */
  @FunctionalInterface
  public interface BankSource {
    /** {@code layerSettings} are from {@link LayerInput#resolveSettings}. */
    KernelBank createBank(LayerInput input, Settings layerSettings);
  }

  public LayerStack {
    layers = List.copyOf(layers);
    if (layers.isEmpty()) {
      throw new IllegalArgumentException("layers is empty");
    }
  }

  /**
   * Fits {@link LayerParameters#LAYERS} layers, one after another.
   *
   * @throws InvalidInputException if {@code settings} are invalid for the images
   */
  public static LayerStack fit(
      BankSource source, PreparedImages training, Settings settings, ExecutionContext context) {
    LayerInput input = LayerInput.of(training);
    while (true) {
      Settings layerSettings = input.resolveSettings(settings);
      StackLayer layer = input.fit(source.createBank(input, layerSettings), layerSettings, context);
      if (input.layer() == settings.get(LayerParameters.LAYERS)) {
        return input.toStack(layer);
      }
      input = input.computeNext(layer, context);
    }
  }

  /** Fits a layer for each of {@code banks}, which are used as they are. */
  public static LayerStack fit(
      List<KernelBank> banks,
      PreparedImages training,
      Settings settings,
      ExecutionContext context) {
    return fit(
        (input, _) -> banks.get(input.layer() - 1),
        training,
        settings.with(LayerParameters.LAYERS, banks.size()),
        context);
  }

  /** Learns every layer. Those without one of {@code initialBanks} start from the seed. */
  public static LayerStack learn(
      List<KernelBank> initialBanks,
      PreparedImages training,
      Settings settings,
      ExecutionContext context) {
    return fit(
        (input, layerSettings) ->
            learnBank(
                initialBanks.stream().skip(input.layer() - 1L).findFirst(),
                input,
                layerSettings,
                context),
        training,
        settings,
        context);
  }

  /** Learns one layer's bank, from {@code initialBank} or else from the seed. */
  private static KernelBank learnBank(
      Optional<KernelBank> initialBank,
      LayerInput input,
      Settings layerSettings,
      ExecutionContext context) {
    return input
        .createLearner(initialBank, layerSettings, context.workers())
        .runToCompletion(context.cancellation())
        .bank();
  }

  public int depth() {
    return layers.size();
  }

  /** Returns a layer by its number, from 1. */
  public StackLayer getLayer(int layer) {
    return layers.get(layer - 1);
  }

  /** Returns the first {@code newDepth} layers. */
  public LayerStack truncate(int newDepth) {
    return new LayerStack(layers.subList(0, newDepth));
  }

  /** Returns each layer's bank, as it was learned. */
  public List<KernelBank> listBanks() {
    return layers.stream().map(layer -> layer.convolution().bank()).toList();
  }

  /**
   * Computes the input, not yet centred, of a layer from 1 to {@code depth() + 1}. {@link
   * StackLayer#center} gives what the layer's bank convolves.
   */
  public ImageStack computeInput(int layer, ImageStack images, ExecutionContext context) {
    ImageStack input = images;
    for (StackLayer earlier : layers.subList(0, layer - 1)) {
      input = earlier.computeOutput(input, context);
    }
    return input;
  }

  /**
   * Returns the region of the image on which a layer's response at ({@code row}, {@code column})
   * depends. Near the border it extends beyond the image. Its size is the same at every position.
   */
  public Region getReceptiveField(int layer, int row, int column) {
    return getReceptiveField(layer, new Region(row, column, Size2D.square(1)));
  }

  /** Returns the region of the image on which a region of a layer's responses depends. */
  public Region getReceptiveField(int layer, Region responses) {
    Size2D kernel = getLayer(layer).shape().size();
    var input =
        new Region(
            responses.top() - kernel.height() / 2,
            responses.left() - kernel.width() / 2,
            new Size2D(
                responses.extent().height() + kernel.height() - 1,
                responses.extent().width() + kernel.width() - 1));
    return layer == 1
        ? input
        : getReceptiveField(layer - 1, getLayer(layer - 1).outputPooling().getInputRegion(input));
  }
}
