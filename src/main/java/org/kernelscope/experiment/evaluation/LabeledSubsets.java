package org.kernelscope.experiment.evaluation;

import java.util.stream.IntStream;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.Labels;
import org.kernelscope.data.split.TrainTestSplit;

/** Selects labelled images from a dataset. */
public final class LabeledSubsets {
  private LabeledSubsets() {}

  /**
   * Selects images as the training set of {@code split} preprocesses them. {@code dataset} must
   * have labels.
   */
  public static LabeledImages select(Dataset dataset, TrainTestSplit split, int[] indices) {
    Labels labels = dataset.labels().orElseThrow();
    int[] allLabels = labels.of(IntStream.range(0, dataset.count()).toArray());
    return new LabeledImages(
            dataset.fitImages(split.training()), allLabels, labels.classes().size())
        .select(indices);
  }
}
