package org.kernelscope.experiment.inspection;

import java.util.Collections;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.LayerInput;
import org.kernelscope.transform.stack.LayerStack;
import org.kernelscope.transform.stack.StackLayer;

/** Computes the feature maps of any layer of a run. */
public final class LayerMaps {
  private LayerMaps() {}

  /** For any image of the dataset. A large image is cropped to its centre, to bound latency. */
  public static FeatureMaps compute(
      TransformRun run, int layer, int image, ExecutionContext context) {
    if (layer == 1) {
      return FeatureMaps.of(run, image);
    }
    // The maps do not use the layer's own gains, whose fit would take a pass over its sample.
    LayerInput input = run.getInput(layer, context);
    TransformSnapshot state = run.stack().getLayer(layer);
    var unscaled =
        new StackLayer(
            input.prepared().images().extent(),
            input.channelMeans(),
            ConvolutionLayer.of(state.bank(), input.prepared().statistics(), state.settings()),
            Collections.nCopies(state.bank().shape().count(), 1.0),
            false);
    var inspected = new InspectedLayer(input.toStack(unscaled));
    Region region = inspected.selectRegion(FeatureMaps.MAX_VALUES / run.bank().shape().count());
    return compute(run, inspected, image, region, context);
  }

  /** Computes the maps of {@code inspected}, a layer of {@code run}, on a region of an image. */
  public static FeatureMaps compute(
      TransformRun run,
      InspectedLayer inspected,
      int image,
      Region region,
      ExecutionContext context) {
    ImageStack input =
        inspected
            .withImageSize(region.extent())
            .computeInput(run.training().getAllImages().select(image).crop(region), context);
    ConvolutionLayer convolution = inspected.stack().getLayer(inspected.number()).convolution();
    return FeatureMaps.of(
        run,
        inspected.number(),
        image,
        region,
        convolution.computeResponses(input, 0, Region.covering(input.extent())));
  }

  /**
   * Returns what the read-out of {@code scoring} gives the classifier from the layer of {@code
   * maps}.
   */
  public static ImageStack computeScoredMaps(FeatureMaps maps, Settings scoring) {
    ExecutionContext context = ExecutionContext.SEQUENTIAL;
    ImageStack input = maps.input();
    LayerStack stack =
        new InspectedLayer(maps.run().fitStack(maps.layer(), context))
            .withImageSize(input.extent())
            .stack();
    KernelFeatures features = KernelFeatures.of(stack, input, scoring, context);
    return features.computeMaps(maps.layer(), input);
  }
}
