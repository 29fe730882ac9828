package org.kernelscope.api.export;

import java.nio.file.Path;
import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.experiment.inspection.InspectedLayer;
import org.kernelscope.experiment.inspection.LayerMaps;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.KernelMetadata;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.LayerStack;

/** Exports a run's kernels and feature maps for other programs and for later runs. */
public final class KernelExporter {

  private KernelExporter() {}

  /**
   * Writes a run's enabled kernels, with a file for each layer, and their {@link KernelMetadata}
   * beside them.
   *
   * @param file a .npy or .mat file
   * @param run the run
   * @param fingerprints every image that the kernels were trained on, in this run or an earlier one
   * @throws InvalidInputException if either file cannot be written
   */
  public static void writeKernels(Path file, TransformRun run, TrainingFingerprints fingerprints) {
    List<KernelBank> banks = run.stack().listEnabledBanks();
    Settings settings =
        run.settings().get(KernelMask.PARAMETER).isEmpty()
            ? run.settings()
            : InitialKernels.ofBanks(banks)
                .orElseThrow()
                .applyShapes(KernelMask.clear(run.settings()));
    new KernelMetadata(
            run.training().preparedImages().scale(),
            SettingsCodec.write(
                TransformParameters.resolveDefaults(settings, run.bank().shape().size())
                    .with(LayerParameters.LAYERS, run.stack().depth()),
                TransformRun.listParameters(run.settings())),
            fingerprints.toList())
        .writeWithKernels(file, banks);
  }

  /**
   * Writes the enabled kernels' feature maps, with shape (images, kernels, height, width).
   *
   * @param file a .npy or .mat file
   * @param run the run whose kernels are applied
   * @param layer the layer whose features are written, from 1
   * @param imageIndices the images of the run's dataset, from 0
   * @param executionContext the threads and the cancellation token
   * @throws InvalidInputException if the array exceeds 2 GB or the file cannot be written
   */
  public static void writeFeatureMaps(
      Path file,
      TransformRun run,
      int layer,
      int[] imageIndices,
      ExecutionContext executionContext) {
    ImageStack stack = run.training().getAllImages();
    var inspected =
        new InspectedLayer(
            LayerStack.fit(
                run.stack().listEnabledBanks().stream().limit(layer).toList(),
                run.training().preparedImages(),
                run.settings(),
                executionContext));
    Size2D mapSize = inspected.stack().getLayer(layer).inputSize();
    int kernelCount = inspected.stack().getLayer(layer).shape().count();
    float[] values = ArrayWriter.allocate(mapSize.area() * kernelCount * imageIndices.length);
    executionContext
        .workers()
        .forEach(
            imageIndices.length,
            executionContext.cancellation(),
            i ->
                ArrayWriter.copyMaps(
                    LayerMaps.compute(
                            run,
                            inspected,
                            imageIndices[i],
                            Region.covering(stack.extent()),
                            ExecutionContext.SEQUENTIAL)
                        .features(),
                    values,
                    i * kernelCount));
    ArrayWriter.write(
        file,
        "features",
        values,
        imageIndices.length,
        kernelCount,
        mapSize.height(),
        mapSize.width());
  }
}
