package org.kernelscope.transform.stack;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.numeric.BatchConvolution;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.VectorOps;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.KernelBank;

/**
 * A fitted layer of a stack. It subtracts each channel's mean, convolves with {@link
 * #toScaledConvolution}, and applies {@link #outputPooling} to give the next layer's input.
 *
 * @param inputSize the height and width of the input, and of the responses
 * @param channelMeans the training mean of each input channel; zeros in the first layer
 * @param convolution the bank as it was learned, with the scale of the centred training input
 * @param gains the factor that gives each kernel a unit mean-square response on the training input
 * @param normalizesContrast whether each pixel's responses are multiplied by 1.1 / (RMS + 0.1)
 */
public record StackLayer(
    Size2D inputSize,
    List<Double> channelMeans,
    ConvolutionLayer convolution,
    List<Double> gains,
    boolean normalizesContrast) {
  private static final double CONTRAST_EPSILON = 0.1;

  public StackLayer {
    channelMeans = List.copyOf(channelMeans);
    gains = List.copyOf(gains);
    BankShape shape = convolution.bank().shape();
    if (channelMeans.size() != shape.channels() || gains.size() != shape.count()) {
      throw new IllegalArgumentException(
          "%d channelMeans and %d gains do not match a bank of %s"
              .formatted(channelMeans.size(), gains.size(), shape));
    }
  }

  public BankShape shape() {
    return convolution.bank().shape();
  }

  /** Returns {@code convolution} with each kernel multiplied by its gain. */
  public ConvolutionLayer toScaledConvolution() {
    double[] taps = convolution.bank().toArray();
    int tapCount = shape().tapCount();
    Arrays.setAll(taps, i -> taps[i] * gains.get(i / tapCount));
    return convolution.withBank(new KernelBank(shape(), taps));
  }

  /** Returns the pooling of this layer's codes, with its contrast normalisation and its β. */
  public Pooling createPooling(PoolingAxis rows, PoolingAxis columns, Optional<Float> cellEpsilon) {
    // RMS = ‖z‖ / √M.
    double rootCount = Math.sqrt(shape().count());
    var contrast =
        new Pooling.PixelNormalization(
            (float) ((1 + CONTRAST_EPSILON) * rootCount), (float) (CONTRAST_EPSILON * rootCount));
    return new Pooling(
        shape().count(),
        normalizesContrast ? Optional.of(contrast) : Optional.empty(),
        (float) convolution.beta(),
        rows,
        columns,
        cellEpsilon);
  }

  /** The pooling that gives the next layer's input, at half the resolution. */
  public Pooling outputPooling() {
    return createPooling(
        PoolingAxis.halving(inputSize.height()),
        PoolingAxis.halving(inputSize.width()),
        Optional.empty());
  }

  /** Returns {@code inputs} minus {@link #channelMeans}, which is what the bank convolves. */
  public ImageStack center(ImageStack inputs) {
    return subtractMeans(inputs, channelMeans);
  }

  /** Computes the next layer's input, which is not yet centred, from this layer's. */
  public ImageStack computeOutput(ImageStack inputs, ExecutionContext context) {
    Pooling pooling = outputPooling();
    MemoryGuard.checkMemory(
        (double) Float.BYTES * inputs.count() * pooling.outputSize().area() * pooling.mapCount(),
        "Storing a layer’s output for " + inputs,
        "Use smaller images or fewer kernels.");
    BatchConvolution scaled = toScaledConvolution().toBatchConvolution(channelMeans);
    float[][] outputs =
        new float[inputs.count()]
            [Math.toIntExact(pooling.outputSize().area() * pooling.mapCount())];
    context.forEachRange(
        outputs.length,
        BatchConvolution.LANES,
        (from, to) ->
            scaled.forEachRegion(
                inputs.select(IntStream.range(from, to).toArray()),
                pooling.createAccumulator(Arrays.copyOfRange(outputs, from, to), 0, false)
                    ::addRegion));
    return ImageStack.wrap(pooling.outputSize(), pooling.mapCount(), outputs);
  }

  static ImageStack subtractMeans(ImageStack inputs, List<Double> channelMeans) {
    if (channelMeans.stream().allMatch(mean -> mean == 0)) {
      return inputs;
    }
    float[] meanImage = new float[Math.toIntExact(inputs.extent().area() * inputs.channels())];
    for (int channel = 0; channel < inputs.channels(); channel++) {
      meanImage[channel] = channelMeans.get(channel).floatValue();
    }
    for (int i = inputs.channels(); i < meanImage.length; i += inputs.channels()) {
      System.arraycopy(meanImage, 0, meanImage, i, inputs.channels());
    }
    float[][] centered = new float[inputs.count()][];
    for (int image = 0; image < centered.length; image++) {
      centered[image] = inputs.copyImage(image);
      VectorOps.add(-1, meanImage, centered[image]);
    }
    return ImageStack.wrap(inputs.extent(), inputs.channels(), centered);
  }
}
