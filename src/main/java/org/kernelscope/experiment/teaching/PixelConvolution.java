package org.kernelscope.experiment.teaching;

import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.Threshold;
import org.kernelscope.transform.TransformParameters;

/**
 * The computation of one feature value: patch × flipped kernel → sum → threshold.
 *
 * @param pixel the position in the feature map
 * @param patch the padded input around {@code pixel}, divided by the training scale
 */
public record PixelConvolution(
    PixelPosition pixel,
    ImageStack patch,
    ImageStack flipped,
    ImageStack products,
    double sum,
    double beta) {

  /** Computes the feature at {@code requested}, clamped to the feature map. */
  public static PixelConvolution of(FeatureMaps maps, int kernelIndex, PixelPosition requested) {
    TransformRun run = maps.run();
    PixelPosition pixel = requested.clampTo(maps.region().extent());
    ImageStack images = run.training().getAllImages();
    Padding padding = run.settings().get(TransformParameters.PADDING);
    Size2D size = run.bank().shape().size();
    int top = maps.region().top() + pixel.row() - size.height() / 2;
    int left = maps.region().left() + pixel.column() - size.width() / 2;
    int channelCount = images.channels();
    double[] taps = run.bank().kernel(kernelIndex);
    float[] patch = new float[taps.length];
    float[] flipped = new float[taps.length];
    float[] products = new float[taps.length];
    double sum = 0;
    for (int i = 0; i < taps.length; i++) {
      int channel = i % channelCount;
      PixelPosition tap = PixelPosition.ofIndex(i / channelCount, size);
      int row = padding.getSourceIndex(top + tap.row(), images.height());
      int column = padding.getSourceIndex(left + tap.column(), images.width());
      double value =
          row == Padding.OUTSIDE || column == Padding.OUTSIDE
              ? 0
              : images.get(maps.image(), row, column, channel)
                  / run.training().preparedImages().scale();
      double weight = taps[taps.length - (tap.toIndex(size) + 1) * channelCount + channel];
      patch[i] = (float) value;
      flipped[i] = (float) weight;
      products[i] = (float) (value * weight);
      sum += value * weight;
    }
    return new PixelConvolution(
        pixel,
        ImageStack.wrap(size, channelCount, patch),
        ImageStack.wrap(size, channelCount, flipped),
        ImageStack.wrap(size, channelCount, products),
        sum,
        run.settings().get(TransformParameters.BETA));
  }

  public double computeFeature() {
    return Threshold.apply((float) sum, (float) beta);
  }

  /** Formats the thresholding of the sum, with its values. */
  public String formatThreshold() {
    FixedDecimalFormat format = FixedDecimalFormat.forMagnitude(Math.max(1, Math.abs(sum) / 10), 3);
    return "sum %s  →  max(0, %s − %s)  →  feature %s"
        .formatted(
            format.format(sum),
            format.format(sum),
            NumberFormats.formatRounded(beta, 3),
            format.format(computeFeature()));
  }
}
