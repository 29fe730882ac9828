package org.kernelscope.transform.stack;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.BatchConvolution;
import org.kernelscope.numeric.Convolution;
import org.kernelscope.numeric.ForwardPass;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.PatchMatrix;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.solve.PreparedImages;
import org.kernelscope.transform.solve.TransformLearner;

/**
 * What one layer is fitted on. The first layer's input is the training images. A later layer's is
 * the earlier layers' output, centred, for a fixed pseudo-random sample of the training images.
 *
 * @param training all the training images
 * @param earlierLayers the fitted layers before this one
 * @param channelMeans the means that were subtracted from {@code prepared}
 * @param prepared the data for the layer's solver
 */
public record LayerInput(
    ImageStack training,
    List<StackLayer> earlierLayers,
    List<Double> channelMeans,
    PreparedImages prepared) {
  /** A later layer is fitted on about this many of its own pixels. */
  private static final int SAMPLE_PIXEL_COUNT = 12_000;

  /** The responses' mean squares are estimated from about this many pixels. */
  private static final int GAIN_PIXEL_COUNT = 1 << 18;

  /** A mean square below this fraction of the largest is rounding error, and its gain is zero. */
  private static final double MIN_RELATIVE_MEAN_SQUARE = 1e-12;

  private static final int LATER_KERNEL_COUNT = 64;
  private static final int LATER_KERNEL_SIZE = 3;

  /** Returns the first layer's input. */
  public static LayerInput of(PreparedImages training) {
    return new LayerInput(
        training.images(),
        List.of(),
        Collections.nCopies(training.images().channels(), 0.0),
        training);
  }

  /** The number of the layer, from 1. */
  public int layer() {
    return earlierLayers.size() + 1;
  }

  /**
   * Returns the settings of this layer's solver: its values from {@code stackSettings} under the
   * first layer's keys, with a later layer's size and count resolved.
   *
   * @throws InvalidInputException if the input is too small for the layer's kernels
   */
  public Settings resolveSettings(Settings stackSettings) {
    if (layer() == 1) {
      return stackSettings;
    }
    Settings settings = LayerParameters.getLayerSettings(stackSettings, layer());
    Size2D size = settings.get(TransformParameters.SIZE).orElse(Size2D.square(LATER_KERNEL_SIZE));
    if (training.isOneDimensional() && size.height() == size.width()) {
      size = new Size2D(1, size.width());
    }
    checkKernelSize(size);
    int maxRank = new BankShape(1, size, prepared.images().channels()).maxRank(settings);
    int count =
        settings.get(TransformParameters.KERNELS).orElse(Math.min(LATER_KERNEL_COUNT, maxRank));
    settings =
        settings
            .with(TransformParameters.SIZE, Optional.of(size))
            .with(TransformParameters.KERNELS, Optional.of(count));
    try {
      return BankShape.of(settings, prepared.images()).applyTo(settings);
    } catch (InvalidInputException e) {
      throw new InvalidInputException("Layer " + layer() + ": " + e.getMessage(), e);
    }
  }

  /**
   * Creates this layer's solver, which starts from {@code initialBank} or else from the seed.
   *
   * @param layerSettings from {@link #resolveSettings}
   * @throws InvalidInputException if the bank does not match this input
   */
  public TransformLearner createLearner(
      Optional<KernelBank> initialBank, Settings layerSettings, WorkerPool workers) {
    initialBank.ifPresent(this::checkChannels);
    return initialBank
        .map(bank -> new TransformLearner(prepared, layerSettings, workers, bank))
        .orElseGet(() -> new TransformLearner(prepared, layerSettings, workers));
  }

  /**
   * Fits this layer's scaling to a bank from any source.
   *
   * @param layerSettings from {@link #resolveSettings}; they supply the padding, β and contrast
   * @throws InvalidInputException if the bank does not match this input
   */
  public StackLayer fit(KernelBank bank, Settings layerSettings, ExecutionContext context) {
    ImageStack images = prepared.images();
    checkChannels(bank);
    ConvolutionLayer convolution = ConvolutionLayer.of(bank, prepared.statistics(), layerSettings);
    return new StackLayer(
        images.extent(),
        channelMeans,
        convolution,
        computeGains(convolution, context),
        layerSettings.get(LayerParameters.CONTRAST));
  }

  /** Returns the stack that ends with {@code fitted}, which was fitted on this input. */
  public LayerStack toStack(StackLayer fitted) {
    List<StackLayer> layers = new ArrayList<>(earlierLayers);
    layers.add(fitted);
    return new LayerStack(layers);
  }

  /**
   * Computes the input of the layer after {@code fitted}, which was fitted on this input.
   *
   * @throws InvalidInputException if the output of {@code fitted} is constant
   */
  public LayerInput computeNext(StackLayer fitted, ExecutionContext context) {
    LayerStack stack = toStack(fitted);
    int batchCount =
        (int)
            Math.ceilDiv(
                SAMPLE_PIXEL_COUNT,
                fitted.outputPooling().outputSize().area() * BatchConvolution.LANES);
    ImageStack outputs =
        stack.computeInput(
            layer() + 1, sampleImages(training, batchCount * BatchConvolution.LANES), context);
    List<Double> means = computeChannelMeans(outputs);
    try {
      return new LayerInput(
          training,
          stack.layers(),
          means,
          new PreparedImages(
              StackLayer.subtractMeans(outputs, means), context.workers(), context.cancellation()));
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          "The output of layer %d is constant, so layer %d has nothing to learn from. Lower the β of layer %d."
              .formatted(layer(), layer() + 1, layer()),
          e);
    }
  }

  /** Returns at most {@code maxCount} of {@code images}: the same ones on every call, in order. */
  public static ImageStack sampleImages(ImageStack images, int maxCount) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, images.count()).boxed().toList());
    Collections.shuffle(order, new Random(0));
    return images.select(order.stream().limit(maxCount).mapToInt(i -> i).sorted().toArray());
  }

  private void checkChannels(KernelBank bank) {
    ImageStack images = prepared.images();
    if (bank.shape().channels() != images.channels()) {
      throw new InvalidInputException(
          "The kernels%s have %s, but the %s has %d."
              .formatted(
                  layer() == 1 ? "" : " of layer " + layer(),
                  NumberFormats.formatCount(bank.shape().channels(), "channel"),
                  layer() == 1 ? "data" : "output of layer " + (layer() - 1),
                  images.channels()));
    }
  }

  private void checkKernelSize(Size2D size) {
    Size2D extent = prepared.images().extent();
    if (size.fitsIn(extent)) {
      return;
    }
    String problem =
        training.isOneDimensional()
            ? "Signals of %d samples are too short for layer %d: its input has %d, and its kernels have %s"
                .formatted(
                    training.width(),
                    layer(),
                    extent.width(),
                    size.height() == 1 ? size.width() : size)
            : "Images of %s are too small for layer %d: its input is %s, and its kernels are %s"
                .formatted(training.extent(), layer(), extent, size);
    throw new InvalidInputException(
        problem + ". Each layer halves the size, so use fewer layers or smaller kernels.");
  }

  private List<Double> computeGains(ConvolutionLayer convolution, ExecutionContext context) {
    BankShape shape = convolution.bank().shape();
    PatchMatrix patches =
        new PatchMatrix(
                prepared.images(),
                Region.covering(prepared.images().extent()),
                prepared.statistics(),
                shape.size(),
                convolution.padding())
            .sample(GAIN_PIXEL_COUNT);
    // No response reaches this threshold, so X = 0 and the product of Z − X with Z is Z².
    ForwardPass pass =
        ForwardPass.computeStatistics(
            new Convolution(patches, convolution.bank().toArray()),
            Float.MAX_VALUE,
            context.workers(),
            context.cancellation());
    double[] meanSquares =
        IntStream.range(0, shape.count()).mapToDouble(pass::residualProduct).toArray();
    double minimum = MIN_RELATIVE_MEAN_SQUARE * Arrays.stream(meanSquares).max().orElseThrow();
    return Arrays.stream(meanSquares)
        .mapToObj(meanSquare -> meanSquare > minimum ? 1 / Math.sqrt(meanSquare) : 0)
        .toList();
  }

  private static List<Double> computeChannelMeans(ImageStack images) {
    double[] sums = new double[images.channels()];
    for (int image = 0; image < images.count(); image++) {
      float[] values = images.copyImage(image);
      for (int pixel = 0; pixel < values.length; pixel += sums.length) {
        for (int channel = 0; channel < sums.length; channel++) {
          sums[channel] += values[pixel + channel];
        }
      }
    }
    return Arrays.stream(sums).mapToObj(sum -> sum / images.pixelCount()).toList();
  }
}
