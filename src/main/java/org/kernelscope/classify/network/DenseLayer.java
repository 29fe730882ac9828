package org.kernelscope.classify.network;

import java.util.List;
import java.util.Random;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/** A fully connected layer, with or without a ReLU after it. */
final class DenseLayer implements Layer {
  private final boolean hasRelu;
  private final AdamParameter weights;
  private final AdamParameter biases;

  /** Views of the weights and their gradient, with a row for each input. */
  private final FloatMatrix matrix;

  private final FloatMatrix matrixGradient;
  private FloatMatrix input = FloatMatrix.zeros(0, 0);
  private FloatMatrix output = input;

  DenseLayer(int inputCount, int outputCount, boolean hasRelu, Random random) {
    this.hasRelu = hasRelu;
    weights = AdamParameter.createUniform(inputCount * outputCount, inputCount, random);
    biases = AdamParameter.createUniform(outputCount, inputCount, random);
    matrix = FloatMatrix.wrap(weights.values, outputCount);
    matrixGradient = FloatMatrix.wrap(weights.gradient, outputCount);
  }

  @Override
  public FloatMatrix forward(FloatMatrix batch, boolean training, ExecutionContext context) {
    input = batch;
    output = batch.times(matrix, context);
    output.addToRows(1, biases.values);
    applyReluMask(output);
    return output;
  }

  @Override
  public FloatMatrix backward(FloatMatrix gradient, ExecutionContext context) {
    applyReluMask(gradient);
    VectorOps.add(gradient.rowCount(), gradient.meanRow(), biases.gradient);
    matrixGradient.addProduct(1, input.transpose(), gradient, context);
    // Computed as (W Gᵀ)ᵀ, so that the small batch is transposed instead of the weights.
    return matrix.times(gradient.transpose(), context).transpose().copy();
  }

  @Override
  public List<AdamParameter> parameters() {
    return List.of(weights, biases);
  }

  private void applyReluMask(FloatMatrix values) {
    for (int r = 0; hasRelu && r < values.rowCount(); r++) {
      for (int c = 0; c < values.columnCount(); c++) {
        if (output.get(r, c) <= 0) {
          values.row(r)[c] = 0;
        }
      }
    }
  }
}
