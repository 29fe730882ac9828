package org.kernelscope.model;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kernelscope.classify.linear.NearestNeighborClassifier;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;

/**
 * Finds the training images that are nearest in feature space.
 *
 * @param rows the training rows, of which row {@code i + k · imageCount} belongs to image {@code i}
 * @param imageCount the number of training images
 * @param rowsPerImage the number of rows that each image has after augmentation
 */
public record NeighborSearch(NearestNeighborClassifier rows, int imageCount, int rowsPerImage) {
  /**
   * Searches for each feature vector.
   *
   * @param features rows from {@link Model#transform}
   * @param count the maximum number of images to return for each row
   * @param context the threads and the cancellation token
   * @return for each row, distinct indices into the training set, nearest first
   */
  public int[][] findNearest(FloatMatrix features, int count, ExecutionContext context) {
    return Arrays.stream(rows.findNearest(features, count * rowsPerImage, context))
        .map(nearest -> IntStream.of(nearest).map(row -> row % imageCount).distinct())
        .map(images -> images.limit(count).toArray())
        .toArray(int[][]::new);
  }
}
