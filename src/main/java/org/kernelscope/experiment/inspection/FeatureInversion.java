package org.kernelscope.experiment.inspection;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.optimize.Lbfgs;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.KernelBank;

/**
 * Finds an input that has the same thresholded features as a given one. A non-zero feature fixes
 * its response, and a zero feature bounds it by β. L-BFGS minimises the squared distance of the
 * responses from these constraints, starting from a constant input.
 */
final class FeatureInversion implements Lbfgs.DifferentiableFunction {
  private static final int ITERATION_COUNT = 100;

  private final ExecutionContext context;
  private final FloatMatrix kernelRows;

  /** For each position and tap, the index of its input value, or {@link Padding#OUTSIDE}. */
  private final int[] sourceIndices;

  private final float[] patches;
  private final float[] lowerBounds;
  private final float[] upperBounds;
  private final double mean;
  private final int valueCount;

  /**
   * Computes the features of one input.
   *
   * @param input a single image, standardised as the kernels receive it
   * @param isTwoSided whether the features are max(0, ±z − β), and not max(0, z − β) alone
   */
  FeatureInversion(
      ImageStack input, ConvolutionLayer layer, boolean isTwoSided, ExecutionContext context) {
    this.context = context;
    KernelBank bank = layer.bank();
    double beta = layer.beta();
    ImageStack kernels = bank.toStack();
    float[][] rows = new float[kernels.count()][];
    Arrays.setAll(rows, kernels::copyImage);
    kernelRows = FloatMatrix.ofRows(bank.shape().tapCount(), rows);
    sourceIndices = listSourceIndices(input, bank.shape().size(), layer.padding());
    patches = new float[sourceIndices.length];
    float[] image = input.copyImage(0);
    valueCount = image.length;
    double[] values = new double[valueCount];
    Arrays.setAll(values, i -> image[i]);
    mean = Arrays.stream(values).average().orElseThrow();
    lowerBounds = computeResponses(values);
    upperBounds = lowerBounds.clone();
    float deadZoneStart = isTwoSided ? (float) -beta : Float.NEGATIVE_INFINITY;
    for (int i = 0; i < lowerBounds.length; i++) {
      if (lowerBounds[i] >= deadZoneStart && lowerBounds[i] <= beta) {
        lowerBounds[i] = deadZoneStart;
        upperBounds[i] = (float) beta;
      }
    }
  }

  /** Returns the fraction of the responses that the threshold leaves non-zero. */
  double computeActiveFraction() {
    int activeCount = 0;
    for (int i = 0; i < lowerBounds.length; i++) {
      activeCount += lowerBounds[i] == upperBounds[i] ? 1 : 0;
    }
    return (double) activeCount / lowerBounds.length;
  }

  /** Returns the estimate. It starts at the input's mean, which zero-mean kernels do not encode. */
  double[] solve() {
    double[] start = new double[valueCount];
    Arrays.fill(start, mean);
    var optimizer = new Lbfgs(this, start);
    for (int i = 0; i < ITERATION_COUNT && optimizer.value() > 0; i++) {
      optimizer.step();
    }
    return optimizer.point();
  }

  @Override
  public double evaluate(double[] point, double[] gradient) {
    float[] residuals = computeResponses(point);
    double cost = 0;
    for (int i = 0; i < residuals.length; i++) {
      residuals[i] -= Math.min(upperBounds[i], Math.max(lowerBounds[i], residuals[i]));
      cost += 0.5 * residuals[i] * residuals[i];
    }
    Arrays.fill(patches, 0);
    FloatMatrix.wrap(patches, kernelRows.columnCount())
        .addProduct(1, FloatMatrix.wrap(residuals, kernelRows.rowCount()), kernelRows, context);
    for (int i = 0; i < patches.length; i++) {
      if (sourceIndices[i] != Padding.OUTSIDE) {
        gradient[sourceIndices[i]] += patches[i];
      }
    }
    return cost;
  }

  @Override
  public UnaryOperator<double[]> createPreconditioner(double[] point) {
    return double[]::clone;
  }

  /** Returns the responses in (position, kernel) order. */
  private float[] computeResponses(double[] values) {
    for (int i = 0; i < patches.length; i++) {
      patches[i] = sourceIndices[i] == Padding.OUTSIDE ? 0 : (float) values[sourceIndices[i]];
    }
    int tapCount = kernelRows.columnCount();
    float[] responses = new float[patches.length / tapCount * kernelRows.rowCount()];
    FloatMatrix.wrap(responses, kernelRows.rowCount())
        .addProduct(1, FloatMatrix.wrap(patches, tapCount), kernelRows.transpose(), context);
    return responses;
  }

  private static int[] listSourceIndices(ImageStack input, Size2D size, Padding padding) {
    int channelCount = input.channels();
    int[] indices = new int[(int) (input.extent().area() * size.area()) * channelCount];
    int index = 0;
    for (int position = 0; position < input.extent().area(); position++) {
      // A convolution applies its first tap to the last pixel of the patch.
      int bottom = position / input.width() + (size.height() - 1) / 2;
      int right = position % input.width() + (size.width() - 1) / 2;
      for (int tap = 0; tap < size.area(); tap++) {
        int row = padding.getSourceIndex(bottom - tap / size.width(), input.height());
        int column = padding.getSourceIndex(right - tap % size.width(), input.width());
        boolean isOutside = row == Padding.OUTSIDE || column == Padding.OUTSIDE;
        for (int channel = 0; channel < channelCount; channel++) {
          indices[index++] =
              isOutside ? Padding.OUTSIDE : (row * input.width() + column) * channelCount + channel;
        }
      }
    }
    return indices;
  }
}
