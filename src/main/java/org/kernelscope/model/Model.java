package org.kernelscope.model;

import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.Classifier;
import org.kernelscope.classify.FeatureExtractor;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.FloatMatrix;

/**
 * A fitted pipeline from images to classes, as {@link ModelTrainer} returns it. It is thread-safe,
 * and an image's prediction does not depend on the other images in its batch.
 *
 * @param imageSize the size of the training images
 * @param channelCount the number of channels of the training images
 * @param extractor maps images to features
 * @param classifier maps features to class scores
 */
public record Model(
    Size2D imageSize, int channelCount, FeatureExtractor extractor, Classifier classifier) {
  /**
   * Classifies images.
   *
   * @param images images with the size, channels and value range of the training images
   * @param context the threads and the cancellation token
   * @return the class index of each image
   * @throws InvalidInputException if the size or the channel count differs from the training
   *     images', or the features do not fit in memory
   */
  public int[] predict(ImageStack images, ExecutionContext context) {
    return classifier.computeScores(transform(images, context), context).predict();
  }

  /**
   * Extracts the features that {@link #classifier} maps to {@link ClassScores}.
   *
   * @param images images with the size, channels and value range of the training images
   * @param context the threads and the cancellation token
   * @return a row of features for each image
   * @throws InvalidInputException if the size or the channel count differs from the training
   *     images', or the features do not fit in memory
   */
  public FloatMatrix transform(ImageStack images, ExecutionContext context) {
    if (!images.extent().equals(imageSize) || images.channels() != channelCount) {
      throw new InvalidInputException(
          "The model takes images of %s with a channel count of %d, but these are %s with %d."
              .formatted(imageSize, channelCount, images.extent(), images.channels()));
    }
    extractor.requireMemory(
        (double) Float.BYTES * extractor.featureCount() * images.count(), images.count());
    return extractor.transform(images, context);
  }
}
