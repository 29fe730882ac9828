package org.kernelscope.experiment.inspection;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.LayerStack;

/** Small random datasets and stacks. */
final class InspectionFixtures {
  static final ExecutionContext CONTEXT = ExecutionContext.SEQUENTIAL;

  private InspectionFixtures() {}

  /** Returns Gaussian noise in two classes, with the default split. */
  static TrainingData createNoise(int imageCount, Size2D size, int channelCount) {
    var random = new Random(5);
    float[][] images = new float[imageCount][(int) size.area() * channelCount];
    for (float[] image : images) {
      for (int i = 0; i < image.length; i++) {
        image[i] = (float) random.nextGaussian();
      }
    }
    return toTrainingData(ImageStack.wrap(size, channelCount, images));
  }

  /** Labels the even images "a" and the odd ones "b". */
  static TrainingData toTrainingData(ImageStack images) {
    List<String> labels =
        IntStream.range(0, images.count()).mapToObj(i -> i % 2 == 0 ? "a" : "b").toList();
    Dataset dataset = Dataset.of("test", images, labels);
    return TrainingData.of(
        dataset,
        Optional.of(SplitResolver.resolveDefaultSplit(dataset, Settings.DEFAULTS).orElseThrow()),
        CONTEXT.workers(),
        CONTEXT.cancellation());
  }

  /** Returns 4 random kernels and, if {@code depth} is 2, 5 more for the second layer. */
  static List<KernelBank> createBanks(TrainingData training, int depth) {
    ImageStack images = training.dataset().images();
    var size = new Size2D(images.isOneDimensional() ? 1 : 3, 3);
    return List.of(
            KernelBank.random(new BankShape(4, size, images.channels()), 1),
            KernelBank.random(new BankShape(5, size, 8), 2))
        .subList(0, depth);
  }

  static LayerStack fitStack(TrainingData training, int depth, Settings settings) {
    return LayerStack.fit(
        createBanks(training, depth), training.preparedImages(), settings, CONTEXT);
  }
}
