package org.kernelscope.experiment.teaching;

import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.KernelSpectra;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Threshold;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.KernelBank;

/** One kernel, not necessarily from a run, with its spectrum and its feature map of one image. */
public record KernelPreview(ImageStack taps, ImageStack spectrum, ImageStack features) {
  /**
   * Applies kernel {@code kernelIndex} of {@code bank} with the image, padding and β of {@code
   * reference}.
   */
  public static KernelPreview of(KernelBank bank, int kernelIndex, FeatureMaps reference) {
    var singleKernel =
        new KernelBank(
            new BankShape(1, bank.shape().size(), bank.shape().channels()),
            bank.kernel(kernelIndex));
    ConvolutionLayer layer = reference.run().toLayer().withBank(singleKernel);
    ImageStack responses =
        layer.computeResponses(
            reference.run().training().getAllImages(), reference.image(), reference.region());
    ImageStack taps = singleKernel.toStack();
    return new KernelPreview(
        taps, KernelSpectra.of(taps), Threshold.apply(responses, (float) layer.beta()));
  }
}
