package org.kernelscope.experiment.inspection;

import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.numeric.matrix.VectorOps;
import org.kernelscope.transform.ConvolutionLayer;

/**
 * A layer's input for one image, and its estimate from that layer's thresholded features and the
 * input's mean. A later layer's input is the centred output of the layer before.
 *
 * @param layer the layer's number, from 1
 * @param isCropped whether only the middle of the image was reconstructed
 * @param activeFraction the fraction of the responses that the threshold leaves non-zero
 */
public record Reconstruction(
    int layer,
    double beta,
    ImageStack input,
    ImageStack estimate,
    boolean isCropped,
    double activeFraction) {
  /** Bounds the positions times the taps and kernels, and so the time, by cropping the image. */
  private static final long MAX_VALUE_COUNT = 400_000;

  /** Reconstructs the first image of {@code images}. */
  public static Reconstruction of(
      InspectedLayer layer, ImageStack images, ExecutionContext context) {
    ConvolutionLayer convolution = layer.toConvolution();
    int valuesPerPosition =
        convolution.bank().shape().tapCount() + convolution.bank().shape().count();
    double pixelsPerPosition =
        (double) images.extent().area() / layer.stack().getLayer(layer.number()).inputSize().area();
    Region region =
        layer.selectRegion((long) (MAX_VALUE_COUNT * pixelsPerPosition / valuesPerPosition));
    ImageStack input =
        layer.withImageSize(region.extent()).computeInput(images.select(0).crop(region), context);
    double scale = convolution.statistics().standardDeviation();
    float[] values = input.copyImage(0);
    VectorOps.scale((float) (1 / scale), values);
    var inversion =
        new FeatureInversion(
            ImageStack.wrap(input.extent(), input.channels(), values),
            convolution,
            layer.isTwoSided(),
            context);
    double[] solution = inversion.solve();
    float[] estimate = new float[solution.length];
    for (int i = 0; i < estimate.length; i++) {
      estimate[i] = (float) (solution[i] * scale);
    }
    return new Reconstruction(
        layer.number(),
        convolution.beta(),
        input,
        ImageStack.wrap(input.extent(), input.channels(), estimate),
        !region.extent().equals(images.extent()),
        inversion.computeActiveFraction());
  }

  /** Returns the estimate minus the input. */
  public ImageStack computeError() {
    float[] error = estimate.copyImage(0);
    VectorOps.add(-1, input.copyImage(0), error);
    return ImageStack.wrap(input.extent(), input.channels(), error);
  }

  /** Returns the PSNR in dB, with the input's range as the peak. It is ∞ for a constant input. */
  public double computePsnr() {
    float[] error = computeError().copyImage(0);
    ImageStack.Range range = input.computeRange();
    double peak = range.max() - range.min();
    return peak == 0
        ? Double.POSITIVE_INFINITY
        : 10 * Math.log10(peak * peak * error.length / VectorOps.dot(error, error));
  }
}
