package org.kernelscope.experiment.inspection;

import org.kernelscope.classify.ClassScores;
import org.kernelscope.classify.FeatureBlock;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.linear.LinearClassifier;
import org.kernelscope.classify.readout.Readout;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * A linear classifier's score for its predicted class, decomposed over an image's pixels. Feature i
 * contributes wᵢ (fᵢ − mᵢ), where m is a reference feature vector, and that is divided equally
 * among the pixels of its pooling cell. So {@code score} = {@code baseline} + the sum of {@code
 * map}.
 *
 * @param predicted the index of the class with the highest score
 * @param baseline that class's score for the reference features
 * @param map a single-channel image of the size of {@code image}
 */
public record ClassEvidence(
    ImageStack image, int predicted, double score, double baseline, ImageStack map) {

  /**
   * Classifies one image, and decomposes the score.
   *
   * @param reference the feature vector that has no evidence, usually the training mean
   */
  public static ClassEvidence of(
      KernelFeatures features,
      LinearClassifier classifier,
      float[] reference,
      ImageStack image,
      ExecutionContext context) {
    float[] row = features.transform(image, context).row(0);
    ClassScores scores =
        classifier.computeScores(FloatMatrix.ofRows(row.length, row, reference), context);
    int column = VectorOps.argmax(scores.values().row(0));
    float[] map = new float[(int) image.extent().area()];
    int feature = 0;
    for (FeatureBlock block : features.blocks()) {
      Readout readout = block.readout();
      int width = readout.mapSize().width();
      for (int cell = 0; cell < readout.mapSize().area(); cell++) {
        double contribution = 0;
        for (int end = feature + readout.mapCount(); feature < end; feature++) {
          contribution +=
              (double) classifier.weights().get(feature, column)
                  * (row[feature] - reference[feature]);
        }
        Region region = readout.getCellRegion(cell / width, cell % width);
        addToRegion(contribution, toPixels(region, block.layer(), image), image.width(), map);
      }
    }
    return new ClassEvidence(
        image,
        scores.classes().get(column),
        scores.values().get(0, column),
        scores.values().get(1, column),
        ImageStack.wrap(image.extent(), 1, map));
  }

  /** Converts a region of a layer's positions to pixels. A signal's one row is not scaled. */
  private static Region toPixels(Region positions, int layer, ImageStack image) {
    int spacing = InspectedLayer.getTapSpacing(layer);
    int top = positions.top() * spacing;
    int left = positions.left() * spacing;
    return new Region(
        top,
        left,
        new Size2D(
            Math.min(image.height() - top, positions.extent().height() * spacing),
            Math.min(image.width() - left, positions.extent().width() * spacing)));
  }

  private static void addToRegion(double total, Region region, int mapWidth, float[] map) {
    float value = (float) (total / region.extent().area());
    for (int row = 0; row < region.extent().height(); row++) {
      int start = (region.top() + row) * mapWidth + region.left();
      for (int i = start; i < start + region.extent().width(); i++) {
        map[i] += value;
      }
    }
  }
}
