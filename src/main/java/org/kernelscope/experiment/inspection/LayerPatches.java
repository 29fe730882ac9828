package org.kernelscope.experiment.inspection;

import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.numeric.ImageStack;

/**
 * The input patches to which each kernel of a layer responds most strongly.
 *
 * @param patches an equal number for each kernel in turn, strongest first, each of another image
 * @param sample describes the images that were searched
 */
public record LayerPatches(int layer, int kernelCount, ImageStack patches, String sample) {
  private static final int MAX_PATCHES_PER_KERNEL = 9;

  /** Searches a sample of the run's training images. */
  public static LayerPatches find(TransformRun run, int layer, ExecutionContext context) {
    var survey =
        ResponseSurvey.of(
            new InspectedLayer(run.fitStack(layer, context)), run.training(), context);
    return new LayerPatches(
        layer,
        survey.getKernelCount(),
        survey.cropPatches(
            IntStream.range(0, survey.getKernelCount())
                .mapToObj(kernel -> survey.findStrongestPatches(kernel, MAX_PATCHES_PER_KERNEL))
                .flatMap(List::stream)
                .toList()),
        survey.getSample().describe());
  }

  public int getPatchesPerKernel() {
    return patches.count() / kernelCount;
  }

  /** As in "12 × 12 pixels" or "38 samples". */
  public String describeSize() {
    return Pipeline.formatField(patches.extent());
  }
}
