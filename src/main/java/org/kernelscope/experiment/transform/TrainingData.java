package org.kernelscope.experiment.transform;

import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.solve.PreparedImages;

/**
 * The training images of a dataset.
 *
 * @param split the split whose training set they are; empty if they are all the images
 */
public record TrainingData(
    Dataset dataset, Optional<TrainTestSplit> split, PreparedImages preparedImages) {
  public static TrainingData of(
      Dataset dataset,
      Optional<TrainTestSplit> split,
      WorkerPool workers,
      CancellationToken cancellation) {
    ImageStack images =
        split
            .map(partition -> dataset.selectTrainingImages(partition.training()))
            .orElse(dataset.images());
    return new TrainingData(dataset, split, new PreparedImages(images, workers, cancellation));
  }

  /** Returns every image of the dataset, preprocessed as the training images are. */
  public ImageStack getAllImages() {
    return split.map(partition -> dataset.fitImages(partition.training())).orElse(dataset.images());
  }

  /** Hashes every training image. */
  public TrainingFingerprints computeFingerprints() {
    return TrainingFingerprints.of(
        dataset,
        split
            .map(TrainTestSplit::training)
            .orElseGet(() -> IntStream.range(0, dataset.count()).toArray()));
  }
}
