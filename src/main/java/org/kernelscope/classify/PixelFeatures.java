package org.kernelscope.classify;

import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.matrix.FloatMatrix;

/** The pixels, standardised by the training images' {@code statistics}. */
record PixelFeatures(ImageStatistics statistics, long featureCount) implements FeatureExtractor {
  @Override
  public FloatMatrix transform(ImageStack images, ExecutionContext context) {
    return FloatMatrix.of(images, statistics);
  }
}
