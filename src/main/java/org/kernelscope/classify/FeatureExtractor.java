package org.kernelscope.classify;

import java.util.List;
import org.kernelscope.classify.readout.BaselineKernels;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.solve.PreparedImages;
import org.kernelscope.transform.stack.LayerStack;

/** A map from images to feature vectors, fitted on training images without their labels. */
public sealed interface FeatureExtractor permits KernelFeatures, PixelFeatures, DenseFeatures {
  long featureCount();

  /** Returns a new matrix with a row for each image, which depends on that image alone. */
  FloatMatrix transform(ImageStack images, ExecutionContext context);

  /** Fits features of the given type. Those of the network are the pixels. */
  static FeatureExtractor fit(
      FeatureType type, ImageStack training, Settings settings, ExecutionContext context) {
    var statistics = ImageStatistics.of(training, context.workers(), context.cancellation());
    if (statistics.standardDeviation() == 0) {
      throw new InvalidInputException(
          "Every value in the training images is the same, so the classes cannot be distinguished.");
    }
    var pixels = new PixelFeatures(statistics, training.extent().area() * training.channels());
    return switch (type) {
      case LEARNED -> KernelFeatures.learn(training, List.of(), settings, context);
      case PCA, RANDOM, GABOR -> {
        LayerStack stack =
            LayerStack.fit(
                (input, layerSettings) -> {
                  var banks =
                      new BaselineKernels(
                          input.prepared().images(),
                          input.prepared().statistics(),
                          layerSettings,
                          context);
                  return switch (type) {
                    case PCA -> banks.createPcaBank();
                    case GABOR -> banks.createGaborBank();
                    default -> banks.createRandomBank();
                  };
                },
                new PreparedImages(training, context.workers(), context.cancellation()),
                settings,
                context);
        yield KernelFeatures.of(stack, training, settings, context);
      }
      case RAW, CNN -> pixels;
      case TL, DL -> DenseFeatures.fit(type, pixels, training, settings, context);
    };
  }

  /** Throws an {@link InvalidInputException} if {@code bytes} exceeds the heap. */
  default void requireMemory(double bytes, int imageCount) {
    MemoryGuard.checkMemory(
        bytes,
        "Classifying %s by %s"
            .formatted(
                NumberFormats.formatCount(imageCount, "image"),
                NumberFormats.formatCount(featureCount(), "feature")),
        "Use smaller images, fewer kernels, or the pooled read-out with larger cells.");
  }
}
