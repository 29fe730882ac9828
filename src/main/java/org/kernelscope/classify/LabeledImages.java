package org.kernelscope.classify;

import java.util.stream.IntStream;
import org.kernelscope.classify.ClassificationResult.Prediction;
import org.kernelscope.numeric.ImageStack;

/** Images with their class indices, which start at 0, and their indices in their dataset. */
public final class LabeledImages {
  private final ImageStack images;
  private final int[] labels;
  private final int[] datasetIndices;
  private final int classCount;

  public LabeledImages(ImageStack images, int[] labels, int classCount) {
    this(images, labels.clone(), IntStream.range(0, labels.length).toArray(), classCount);
  }

  private LabeledImages(ImageStack images, int[] labels, int[] datasetIndices, int classCount) {
    if (labels.length != images.count()) {
      throw new IllegalArgumentException(
          "labels.length is %d, but images.count() is %d".formatted(labels.length, images.count()));
    }
    this.images = images;
    this.labels = labels;
    this.datasetIndices = datasetIndices;
    this.classCount = classCount;
  }

  public ImageStack images() {
    return images;
  }

  public int[] labels() {
    return labels.clone();
  }

  public int count() {
    return labels.length;
  }

  /** The number of classes in the dataset, some of which may have no image here. */
  public int classCount() {
    return classCount;
  }

  public int getDatasetIndex(int index) {
    return datasetIndices[index];
  }

  public LabeledImages select(int... indices) {
    return new LabeledImages(
        images.select(indices),
        IntStream.of(indices).map(i -> labels[i]).toArray(),
        IntStream.of(indices).map(this::getDatasetIndex).toArray(),
        classCount);
  }

  /** Compares a classifier's {@code scores}, a row for each of these images, with their labels. */
  public ClassificationResult evaluate(ClassScores scores) {
    int[] predicted = scores.predict();
    return new ClassificationResult(
        classCount,
        IntStream.range(0, count())
            .mapToObj(i ->
                new Prediction(
                    datasetIndices[i], labels[i], predicted[i], scores.computeMargin(i, labels[i])))
            .toList());
  }
}
