package org.kernelscope.classify.network;

import java.util.Arrays;
import java.util.List;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * Batch normalisation (Ioffe and Szegedy, 2015). Inference uses running statistics, so that a
 * prediction does not depend on the rest of the batch.
 */
final class BatchNormLayer implements Layer {
  private static final float MOMENTUM = 0.1f;
  private static final float EPSILON = 1e-5f;

  private final int channelCount;
  private final AdamParameter scales;
  private final AdamParameter offsets;
  private final float[] runningMeans;
  private final float[] runningVariances;
  private final float[] inverseDeviations;
  private int batchCount;
  private FloatMatrix centered = FloatMatrix.zeros(0, 0);

  BatchNormLayer(int channelCount) {
    this.channelCount = channelCount;
    scales = new AdamParameter(channelCount);
    Arrays.fill(scales.values, 1);
    offsets = new AdamParameter(channelCount);
    runningMeans = new float[channelCount];
    runningVariances = new float[channelCount];
    inverseDeviations = new float[channelCount];
  }

  @Override
  public FloatMatrix forward(FloatMatrix batch, boolean training, ExecutionContext context) {
    float[] means = training ? averageByChannel(batch.meanRow()) : runningMeans;
    batch.addToRows(-1, tileChannels(means, batch));
    centered = batch;
    float[] variances = training ? averageProducts(batch, batch) : runningVariances;
    if (training) {
      // The first batches are weighted equally, so that the initial statistics have no effect on a
      // short training.
      batchCount++;
      float weight = Math.max(MOMENTUM, 1f / batchCount);
      for (int c = 0; c < channelCount; c++) {
        runningMeans[c] += weight * (means[c] - runningMeans[c]);
        runningVariances[c] += weight * (variances[c] - runningVariances[c]);
      }
    }
    for (int c = 0; c < channelCount; c++) {
      inverseDeviations[c] = (float) (1 / Math.sqrt(variances[c] + EPSILON));
    }
    FloatMatrix output = FloatMatrix.zeros(batch.rowCount(), batch.columnCount());
    addScaled(batch, computeGains(), offsets.values, output, context);
    return output;
  }

  @Override
  public FloatMatrix backward(FloatMatrix gradient, ExecutionContext context) {
    float sampleCount = (float) gradient.rowCount() * gradient.columnCount() / channelCount;
    float[] means = averageByChannel(gradient.meanRow());
    float[] inputCorrelations = averageProducts(gradient, centered);
    float[] gains = computeGains();
    for (int c = 0; c < channelCount; c++) {
      offsets.gradient[c] += sampleCount * means[c];
      scales.gradient[c] += sampleCount * inputCorrelations[c] * inverseDeviations[c];
      // The gradient terms through the batch mean and the batch variance.
      means[c] *= -gains[c];
      inputCorrelations[c] *= -gains[c] * inverseDeviations[c] * inverseDeviations[c];
    }
    FloatMatrix input = FloatMatrix.zeros(gradient.rowCount(), gradient.columnCount());
    addScaled(gradient, gains, means, input, context);
    addScaled(centered, inputCorrelations, new float[channelCount], input, context);
    return input;
  }

  @Override
  public List<AdamParameter> parameters() {
    return List.of(scales, offsets);
  }

  private float[] computeGains() {
    float[] gains = new float[channelCount];
    addProducts(scales.values, inverseDeviations, gains);
    return gains;
  }

  /** Adds to {@code target} each value times its channel's factor, plus its channel's offset. */
  private void addScaled(
      FloatMatrix source,
      float[] factors,
      float[] addends,
      FloatMatrix target,
      ExecutionContext context) {
    float[] tiledFactors = tileChannels(factors, source);
    float[] tiledAddends = tileChannels(addends, source);
    context.forEach(
        source.rowCount(),
        r -> {
          addProducts(source.row(r), tiledFactors, target.row(r));
          VectorOps.add(1, tiledAddends, target.row(r));
        });
  }

  private float[] averageProducts(FloatMatrix a, FloatMatrix b) {
    float[] sums = new float[a.columnCount()];
    for (int r = 0; r < a.rowCount(); r++) {
      addProducts(a.row(r), b.row(r), sums);
    }
    VectorOps.scale(1f / a.rowCount(), sums);
    return averageByChannel(sums);
  }

  private static void addProducts(float[] a, float[] b, float[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += a[i] * b[i];
    }
  }

  private float[] averageByChannel(float[] image) {
    return FloatMatrix.wrap(image, channelCount).copy().meanRow();
  }

  private float[] tileChannels(float[] perChannel, FloatMatrix batch) {
    float[] image = new float[batch.columnCount()];
    for (int offset = 0; offset < image.length; offset += channelCount) {
      System.arraycopy(perChannel, 0, image, offset, channelCount);
    }
    return image;
  }
}
