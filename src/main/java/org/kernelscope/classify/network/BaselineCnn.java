package org.kernelscope.classify.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.Classifier;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * The paper's supervised network (§4.1): twice convolution, ReLU, pooling and batch normalisation,
 * with 64 and then 128 filters; dropout; 256 hidden units; and a softmax over the classes. It is
 * trained by Adam on the cross-entropy.
 */
public final class BaselineCnn implements Classifier {
  private static final int FILTER_COUNT = 64;
  private static final int HIDDEN_UNIT_COUNT = 256;
  private static final int BATCH_SIZE = 32;

  /**
   * The lower bound on a logit minus the largest logit, which keeps probabilities from being
   * subnormal.
   */
  private static final float MIN_LOGIT = -25;

  private final List<Layer> layers;
  private final int classCount;

  BaselineCnn(
      Size2D imageSize,
      int channelCount,
      int classCount,
      int filterCount,
      double dropout,
      Random random) {
    this.classCount = classCount;
    Size2D pooledSize = ConvReluPoolLayer.computePooledSize(imageSize);
    long flattenedLength =
        2L * filterCount * ConvReluPoolLayer.computePooledSize(pooledSize).area();
    MemoryGuard.checkMemory(
        (double) Float.BYTES * flattenedLength * (4 * HIDDEN_UNIT_COUNT + 32 * BATCH_SIZE),
        "The network for images of " + imageSize,
        "Resize the images.");
    if (flattenedLength * HIDDEN_UNIT_COUNT > Integer.MAX_VALUE) {
      throw new InvalidInputException(
          "Images of " + imageSize + " are too large for the network. Resize them.");
    }

    layers =
        List.of(
            new ConvReluPoolLayer(imageSize, channelCount, filterCount, true, random),
            new BatchNormLayer(filterCount),
            new ConvReluPoolLayer(pooledSize, filterCount, 2 * filterCount, false, random),
            new BatchNormLayer(2 * filterCount),
            new DropoutLayer(dropout, random.nextLong()),
            new DenseLayer((int) flattenedLength, HIDDEN_UNIT_COUNT, true, random),
            new DenseLayer(HIDDEN_UNIT_COUNT, classCount, false, random));
  }

  /**
   * Trains a network on standardised {@code pixels}. Row {@code i + k · labels.length} is version k
   * of image i, and each epoch uses a random version of each image.
   */
  public static BaselineCnn fit(
      FloatMatrix pixels,
      Size2D imageSize,
      int[] labels,
      Settings settings,
      ExecutionContext context,
      ProgressListener progress) {
    var random = new Random(settings.get(Parameter.SEED));
    int versionCount = pixels.rowCount() / labels.length;
    int epochCount = settings.get(ClassifyParameters.EPOCHS);
    var network =
        new BaselineCnn(
            imageSize,
            (int) (pixels.columnCount() / imageSize.area()),
            Arrays.stream(labels).max().orElseThrow() + 1,
            FILTER_COUNT,
            settings.get(ClassifyParameters.DROPOUT),
            random);
    List<Integer> order = new ArrayList<>(IntStream.range(0, labels.length).boxed().toList());
    // Batches have nearly equal sizes: a last batch of one or two images would give noisy gradients
    // and statistics.
    int batchCount = Math.ceilDiv(labels.length, BATCH_SIZE);
    for (int step = 0; step < epochCount * batchCount; step++) {
      progress.report("Training the network", (double) step / epochCount / batchCount);
      if (step % batchCount == 0) {
        Collections.shuffle(order, random);
      }
      int[] batch =
          IntStream.iterate(step % batchCount, i -> i < labels.length, i -> i + batchCount)
              .map(order::get)
              .toArray();
      int[] rows =
          versionCount == 1
              ? batch
              : Arrays.stream(batch)
                  .map(i -> i + random.nextInt(versionCount) * labels.length)
                  .toArray();
      network.accumulateGradients(
          pixels.select(rows), Arrays.stream(batch).map(i -> labels[i]).toArray(), context);
      for (AdamParameter parameter : network.parameters()) {
        parameter.applyUpdate(step + 1, settings.get(ClassifyParameters.LEARNING_RATE), context);
      }
    }
    return network;
  }

  /** Synchronised, because the layers keep their last batch. */
  @Override
  public synchronized ClassScores computeScores(FloatMatrix pixels, ExecutionContext context) {
    float[][] rows = new float[pixels.rowCount()][];
    for (int from = 0; from < rows.length; from += BATCH_SIZE) {
      int[] batch = IntStream.range(from, Math.min(rows.length, from + BATCH_SIZE)).toArray();
      FloatMatrix logits = computeLogits(pixels.select(batch), false, context);
      for (int i = 0; i < batch.length; i++) {
        rows[from + i] = logits.row(i);
      }
    }
    return new ClassScores(
        IntStream.range(0, classCount).boxed().toList(), FloatMatrix.ofRows(classCount, rows));
  }

  /** Accumulates the gradient of the batch's mean cross-entropy, and returns that mean. */
  double accumulateGradients(FloatMatrix batch, int[] labels, ExecutionContext context) {
    FloatMatrix gradient = computeLogits(batch, true, context);
    double loss = 0;
    for (int i = 0; i < labels.length; i++) {
      float[] row = gradient.row(i);
      float maxLogit = row[VectorOps.argmax(row)];
      double sum = 0;
      for (int c = 0; c < row.length; c++) {
        row[c] = (float) StrictMath.exp(Math.max(MIN_LOGIT, row[c] - maxLogit));
        sum += row[c];
      }
      loss -= Math.log(row[labels[i]] / sum) / labels.length;
      VectorOps.scale((float) (1 / sum / labels.length), row);
      row[labels[i]] -= 1f / labels.length;
    }
    for (Layer layer : layers.reversed()) {
      gradient = layer.backward(gradient, context);
    }
    return loss;
  }

  List<AdamParameter> parameters() {
    return layers.stream().flatMap(layer -> layer.parameters().stream()).toList();
  }

  private FloatMatrix computeLogits(
      FloatMatrix pixels, boolean training, ExecutionContext context) {
    FloatMatrix batch = pixels.copy();
    for (Layer layer : layers) {
      batch = layer.forward(batch, training, context);
    }
    return batch;
  }
}
