package org.kernelscope.classify.network;

import java.util.List;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;

/**
 * A layer of the network. A batch has a row for each image, in (row, column, channel) order. A
 * layer may overwrite its input.
 */
interface Layer {
  FloatMatrix forward(FloatMatrix batch, boolean training, ExecutionContext context);

  /**
   * Takes the gradient of the loss with respect to the last output, accumulates the gradients of
   * the layer's parameters, and returns the gradient with respect to the input.
   */
  FloatMatrix backward(FloatMatrix gradient, ExecutionContext context);

  List<AdamParameter> parameters();
}
