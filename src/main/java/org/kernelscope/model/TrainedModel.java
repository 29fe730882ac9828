package org.kernelscope.model;

import static org.kernelscope.core.NumberFormats.formatCount;

import java.util.List;
import org.kernelscope.classify.Classifier;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.linear.NearestNeighborClassifier;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.numeric.BatchConvolution;

/**
 * A complete pipeline from a user's data to class names, as a model file holds it. It is
 * thread-safe.
 *
 * @param preprocessing gives new data the form of the training images
 * @param features maps preprocessed images to feature vectors
 * @param classifier maps feature vectors to scores
 * @param classNames the class of each column of the scores
 * @param provenance how the model was made
 */
public record TrainedModel(
    Preprocessing preprocessing,
    KernelFeatures features,
    Classifier classifier,
    List<String> classNames,
    Provenance provenance) {
  /** The nearest neighbour reads every training row for each batch, so it needs large ones. */
  private static final int NEIGHBOR_BATCH_SIZE = 128;

  /** {@return the number of images that one thread should classify at a time} */
  public int getBatchSize() {
    return classifier instanceof NearestNeighborClassifier
        ? NEIGHBOR_BATCH_SIZE
        : BatchConvolution.LANES;
  }

  /** {@return the number of layers, the feature count and the classes, in one phrase} */
  public String describe() {
    return "%s on %s, %s, %s"
        .formatted(
            formatCount(features.stack().depth(), "layer"),
            preprocessing.describeInput(),
            formatCount(features.featureCount(), "feature"),
            NumberFormats.formatInteger(classNames.size()) + " classes");
  }
}
