package org.kernelscope.transform;

import java.util.Collections;
import java.util.List;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.BatchConvolution;
import org.kernelscope.numeric.Convolution;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.Region;

/**
 * A bank with the scaling and padding of its input. Its features are max(0, S T − β).
 *
 * @param statistics of the training images; every input is divided by their standard deviation
 */
public record ConvolutionLayer(
    KernelBank bank, ImageStatistics statistics, Padding padding, double beta) {

  /** Takes the padding and β from {@code settings}. */
  public static ConvolutionLayer of(
      KernelBank bank, ImageStatistics statistics, Settings settings) {
    return new ConvolutionLayer(
        bank,
        statistics,
        settings.get(TransformParameters.PADDING),
        settings.get(TransformParameters.BETA));
  }

  public ConvolutionLayer withBank(KernelBank newBank) {
    return new ConvolutionLayer(newBank, statistics, padding, beta);
  }

  /** Computes S T on a region of one image, as a stack with one single-channel map per kernel. */
  public ImageStack computeResponses(ImageStack images, int imageIndex, Region region) {
    return Convolution.computeResponses(
        images.select(imageIndex),
        region,
        statistics,
        bank.shape().size(),
        padding,
        bank.toArray());
  }

  /** The responses S T in the lane-interleaved form that read-outs consume. */
  public BatchConvolution toBatchConvolution() {
    return toBatchConvolution(Collections.nCopies(bank.shape().channels(), 0.0));
  }

  /**
   * As {@link #toBatchConvolution()}, for inputs from which {@code channelMeans} are subtracted.
   */
  public BatchConvolution toBatchConvolution(List<Double> channelMeans) {
    return new BatchConvolution(
        channelMeans, statistics, bank.shape().size(), padding, bank.toArray());
  }
}
