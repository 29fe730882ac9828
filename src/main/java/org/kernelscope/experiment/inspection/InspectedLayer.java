package org.kernelscope.experiment.inspection;

import java.util.ArrayList;
import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.stack.LayerStack;
import org.kernelscope.transform.stack.StackLayer;

/**
 * The last layer of {@code stack}, with the responses z that are compared with its β. The first
 * layer's features are those of its objective, max(0, z − β). A later layer's are the codes that it
 * passes on, max(0, ±z − β), of kernels scaled to unit mean-square response.
 */
public record InspectedLayer(LayerStack stack) {
  /** Selects the layer {@code number}, counted from 1. */
  public static InspectedLayer of(LayerStack stack, int number) {
    return new InspectedLayer(stack.truncate(number));
  }

  /** Returns the distance between adjacent taps of layer {@code number}, in pixels of the data. */
  public static int getTapSpacing(int number) {
    return 1 << (number - 1);
  }

  public int number() {
    return stack.depth();
  }

  public boolean isTwoSided() {
    return number() > 1;
  }

  public ConvolutionLayer toConvolution() {
    StackLayer layer = stack.getLayer(number());
    return isTwoSided() ? layer.toScaledConvolution() : layer.convolution();
  }

  /** Returns what this layer's bank convolves for {@code images}. */
  public ImageStack computeInput(ImageStack images, ExecutionContext context) {
    return stack.getLayer(number()).center(stack.computeInput(number(), images, context));
  }

  /** Returns the central region of an image that has at most about {@code maxArea} pixels. */
  public Region selectRegion(long maxArea) {
    Size2D imageSize = stack.getLayer(1).inputSize();
    long area = Math.max(maxArea, 4 * stack.getReceptiveField(number(), 0, 0).extent().area());
    int height = Math.min(imageSize.height(), (int) Math.sqrt((double) area));
    return imageSize.area() <= area
        ? Region.covering(imageSize)
        : Region.centeredIn(imageSize, new Size2D(height, (int) (area / height)));
  }

  /** Returns the same layers for images of another size. */
  public InspectedLayer withImageSize(Size2D imageSize) {
    List<StackLayer> layers = new ArrayList<>();
    for (StackLayer layer : stack.layers()) {
      layers.add(
          new StackLayer(
              layers.isEmpty() ? imageSize : layers.getLast().outputPooling().outputSize(),
              layer.channelMeans(),
              layer.convolution(),
              layer.gains(),
              layer.normalizesContrast()));
    }
    return new InspectedLayer(new LayerStack(layers));
  }
}
