package org.kernelscope.classify.network;

import static org.kernelscope.numeric.matrix.VectorOps.FLOATS;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.SparseMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * Same-size 3 × 3 convolution, ReLU and 2 × 2 max pooling; for signals, 1 × 3 and 1 × 2. In a
 * zero-padded image, the inputs to one filter row at a pixel are contiguous, so the convolution is
 * one matrix product per filter row, without im2col. Pooling and ReLU leave at most a quarter of
 * the responses with a gradient, so the backward products are sparse.
 */
final class ConvReluPoolLayer implements Layer {
  private static final int KERNEL_SIZE = 3;
  private static final int IMAGES_PER_TASK = 4;

  private final Size2D imageSize;
  private final int channelCount;
  private final int filterCount;
  private final int filterHeight;
  private final int paddedRowLength;
  private final boolean isInputLayer;

  /** In (filter, row, column, channel) order. */
  private final AdamParameter taps;

  private final AdamParameter biases;

  /** For each filter row, the offset of each pixel's window in a padded image. */
  private final int[][] windowOffsets;

  private float[][] padded = {};

  /** For each output, the pixel of the maximum response, or −1 if none was positive. */
  private int[][] argmaxIndices = {};

  /** The input layer computes no gradient with respect to its input. */
  ConvReluPoolLayer(
      Size2D imageSize, int channelCount, int filterCount, boolean isInputLayer, Random random) {
    this.imageSize = imageSize;
    this.channelCount = channelCount;
    this.filterCount = filterCount;
    this.isInputLayer = isInputLayer;
    filterHeight = imageSize.height() == 1 ? 1 : KERNEL_SIZE;
    paddedRowLength = (imageSize.width() + KERNEL_SIZE - 1) * channelCount;
    int fanIn = filterHeight * KERNEL_SIZE * channelCount;
    taps = AdamParameter.createUniform(fanIn * filterCount, fanIn, random);
    biases = AdamParameter.createUniform(filterCount, fanIn, random);
    windowOffsets = new int[filterHeight][(int) imageSize.area()];
    for (int row = 0; row < filterHeight; row++) {
      int offset = row * paddedRowLength;
      Arrays.setAll(
          windowOffsets[row],
          p ->
              offset
                  + p / imageSize.width() * paddedRowLength
                  + p % imageSize.width() * channelCount);
    }
  }

  /** A last odd row or column is pooled on its own. */
  static Size2D computePooledSize(Size2D imageSize) {
    return new Size2D(Math.ceilDiv(imageSize.height(), 2), Math.ceilDiv(imageSize.width(), 2));
  }

  @Override
  public FloatMatrix forward(FloatMatrix batch, boolean training, ExecutionContext context) {
    int length = (int) computePooledSize(imageSize).area() * filterCount;
    float[][] outputs = new float[batch.rowCount()][];
    padded = new float[batch.rowCount()][];
    argmaxIndices = new int[batch.rowCount()][];
    List<FloatMatrix> filterRows =
        IntStream.range(0, filterHeight)
            .mapToObj(row -> viewFilterRow(taps.values, row).transpose().copy())
            .toList();
    context.forEachRange(
        batch.rowCount(),
        IMAGES_PER_TASK,
        (from, to) -> {
          float[] responses = new float[(int) imageSize.area() * filterCount];
          for (int i = from; i < to; i++) {
            padded[i] = new float[(imageSize.height() + filterHeight - 1) * paddedRowLength];
            for (int y = 0; y < imageSize.height(); y++) {
              System.arraycopy(
                  batch.row(i), y * rowLength(), padded[i], computeRowOffset(y), rowLength());
            }
            convolve(padded[i], filterRows, responses);
            outputs[i] = new float[length];
            argmaxIndices[i] = new int[length];
            pool(responses, outputs[i], argmaxIndices[i]);
          }
        });
    return FloatMatrix.ofRows(length, outputs);
  }

  @Override
  public FloatMatrix backward(FloatMatrix gradient, ExecutionContext context) {
    FloatMatrix inputGradient =
        FloatMatrix.zeros(gradient.rowCount(), isInputLayer ? 0 : imageSize.height() * rowLength());
    context
        .workers()
        .mapAndMerge(
            Math.ceilDiv(gradient.rowCount(), IMAGES_PER_TASK),
            context.cancellation(),
            task -> {
              var sums =
                  new PartialGradients(new float[taps.values.length], new float[filterCount]);
              var responses =
                  new ResponseGradient(
                      new SparseMatrix(filterCount, gradient.columnCount() / filterCount),
                      new SparseMatrix(isInputLayer ? 0 : (int) imageSize.area(), filterCount));
              int end = Math.min(gradient.rowCount(), (task + 1) * IMAGES_PER_TASK);
              for (int i = task * IMAGES_PER_TASK; i < end; i++) {
                unpool(gradient.row(i), argmaxIndices[i], responses, sums.biases);
                backpropagate(padded[i], responses, sums.taps, inputGradient.row(i));
              }
              return sums;
            },
            sums -> {
              VectorOps.add(1, sums.taps, taps.gradient);
              VectorOps.add(1, sums.biases, biases.gradient);
            });
    return inputGradient;
  }

  @Override
  public List<AdamParameter> parameters() {
    return List.of(taps, biases);
  }

  /** The biases are added in {@link #pool}. */
  private void convolve(float[] image, List<FloatMatrix> filterRows, float[] responses) {
    Arrays.fill(responses, 0);
    FloatMatrix result = FloatMatrix.wrap(responses, filterCount);
    for (int row = 0; row < filterHeight; row++) {
      result.addProduct(
          1, viewPatches(image, row), filterRows.get(row), ExecutionContext.SEQUENTIAL);
    }
  }

  private void pool(float[] responses, float[] output, int[] indices) {
    int width = computePooledSize(imageSize).width();
    for (int p = 0; p < output.length / filterCount; p++) {
      int top = p / width * 2;
      int left = p % width * 2;
      int topLeft = top * imageSize.width() + left;
      int rightStep = left + 1 < imageSize.width() ? 1 : 0;
      int lowerStep = top + 1 < imageSize.height() ? imageSize.width() : 0;
      int offset = p * filterCount;
      Arrays.fill(indices, offset, offset + filterCount, -1);
      updateMaxima(responses, topLeft, output, indices, offset);
      updateMaxima(responses, topLeft + rightStep, output, indices, offset);
      updateMaxima(responses, topLeft + lowerStep, output, indices, offset);
      updateMaxima(responses, topLeft + lowerStep + rightStep, output, indices, offset);
    }
  }

  /** Raises each of a cell's maxima, which start at zero, to the response at {@code pixel}. */
  private void updateMaxima(
      float[] responses, int pixel, float[] maxima, int[] indices, int offset) {
    int f = 0;
    for (; f < FLOATS.loopBound(filterCount); f += FLOATS.length()) {
      FloatVector response =
          FloatVector.fromArray(FLOATS, responses, pixel * filterCount + f)
              .add(FloatVector.fromArray(FLOATS, biases.values, f));
      var maximum = FloatVector.fromArray(FLOATS, maxima, offset + f);
      VectorMask<Float> isLarger = maximum.lt(response);
      maximum.blend(response, isLarger).intoArray(maxima, offset + f);
      IntVector.fromArray(IntVector.SPECIES_PREFERRED, indices, offset + f)
          .blend(pixel, isLarger.cast(IntVector.SPECIES_PREFERRED))
          .intoArray(indices, offset + f);
    }
    for (; f < filterCount; f++) {
      float response = responses[pixel * filterCount + f] + biases.values[f];
      if (response > maxima[offset + f]) {
        maxima[offset + f] = response;
        indices[offset + f] = pixel;
      }
    }
  }

  private void unpool(
      float[] gradient, int[] indices, ResponseGradient responses, float[] biasSums) {
    responses.byFilter().clear();
    responses.byPixel().clear();
    for (int offset = 0; offset < indices.length; offset += filterCount) {
      for (int f = 0; f < filterCount; f++) {
        int pixel = indices[offset + f];
        if (pixel >= 0) {
          responses.byFilter().add(f, pixel, gradient[offset + f]);
          if (!isInputLayer) {
            responses.byPixel().add(pixel, f, gradient[offset + f]);
          }
          biasSums[f] += gradient[offset + f];
        }
      }
    }
  }

  private void backpropagate(
      float[] image, ResponseGradient responses, float[] tapSums, float[] input) {
    for (int row = 0; row < filterHeight; row++) {
      responses.byFilter().addProductTo(viewFilterRow(tapSums, row), viewPatches(image, row));
    }
    if (!isInputLayer) {
      float[] paddedGradient = new float[image.length];
      for (int row = 0; row < filterHeight; row++) {
        responses
            .byPixel()
            .addProductTo(viewPatches(paddedGradient, row), viewFilterRow(taps.values, row));
      }
      for (int y = 0; y < imageSize.height(); y++) {
        System.arraycopy(paddedGradient, computeRowOffset(y), input, y * rowLength(), rowLength());
      }
    }
  }

  private FloatMatrix viewPatches(float[] image, int row) {
    return FloatMatrix.windows(image, windowOffsets[row], KERNEL_SIZE * channelCount);
  }

  private FloatMatrix viewFilterRow(float[] values, int row) {
    int length = KERNEL_SIZE * channelCount;
    return FloatMatrix.wrap(values, filterHeight * length)
        .block(0, row * length, filterCount, length);
  }

  /** The length of an image's row without its padding. */
  private int rowLength() {
    return imageSize.width() * channelCount;
  }

  private int computeRowOffset(int y) {
    return (y + filterHeight / 2) * paddedRowLength + channelCount;
  }

  /** The gradient with respect to one image's responses, and its transpose. */
  private record ResponseGradient(SparseMatrix byFilter, SparseMatrix byPixel) {}

  /** The parameter gradients of one task's images. */
  private static final class PartialGradients {
    final float[] taps;
    final float[] biases;

    PartialGradients(float[] taps, float[] biases) {
      this.taps = taps;
      this.biases = biases;
    }
  }
}
