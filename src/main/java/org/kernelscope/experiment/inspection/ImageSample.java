package org.kernelscope.experiment.inspection;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.numeric.BatchConvolution;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.stack.StackLayer;

/**
 * The training images that a {@link ResponseSurvey} reads.
 *
 * @param indices their indices in the dataset, in ascending order
 * @param region the region of each image that is read
 */
public record ImageSample(TrainingData training, List<Integer> indices, Region region) {
  /** The multiplications of an interactive survey, which take about 0.1 s on one core. */
  private static final long MAX_OPERATIONS = 2_000_000_000L;

  /** The cost of accumulating one response, in multiplications. */
  private static final int OPERATIONS_PER_RESPONSE = 40;

  private static final int MAX_IMAGES = 2000;

  public ImageSample {
    indices = List.copyOf(indices);
  }

  /** Selects the whole of every training image. */
  public static ImageSample ofAll(TrainingData training) {
    int[] indices =
        training
            .split()
            .map(split -> split.training())
            .orElseGet(() -> IntStream.range(0, training.dataset().count()).toArray());
    return new ImageSample(
        training,
        IntStream.of(indices).sorted().boxed().toList(),
        Region.covering(training.dataset().images().extent()));
  }

  /**
   * Draws a fixed pseudo-random sample that is small enough for an interactive survey of {@code
   * layer}. Very large images are cropped to their centre.
   */
  public static ImageSample draw(TrainingData training, InspectedLayer layer) {
    ImageSample all = ofAll(training);
    double operationsPerPixel =
        layer.stack().layers().stream().mapToDouble(ImageSample::countOperations).sum()
            / all.region.extent().area();
    long maxPixelCount = (long) (MAX_OPERATIONS / operationsPerPixel);
    Region region = layer.selectRegion(maxPixelCount / BatchConvolution.LANES);
    long batchCount = maxPixelCount / region.extent().area() / BatchConvolution.LANES;
    List<Integer> order = new ArrayList<>(all.indices);
    Collections.shuffle(order, new Random(0));
    return new ImageSample(
        training,
        order.stream()
            .limit(Math.min(MAX_IMAGES, Math.max(1, batchCount) * BatchConvolution.LANES))
            .sorted()
            .toList(),
        region);
  }

  /** As in "2,000 of 60,000 training images". */
  public String describe() {
    Size2D imageSize = training.dataset().images().extent();
    boolean isSignal = imageSize.height() == 1;
    int trainingCount = training.preparedImages().images().count();
    String noun =
        (training.split().isPresent() ? "training " : "") + (isSignal ? "signal" : "image");
    String crop = isSignal ? region.extent().width() + " samples" : region.extent().toString();
    return (region.extent().equals(imageSize) ? "" : "the middle " + crop + " of ")
        + (indices.size() < trainingCount
            ? NumberFormats.formatInteger(indices.size()) + " of "
            : "")
        + NumberFormats.formatCount(trainingCount, noun);
  }

  private static double countOperations(StackLayer layer) {
    return (double) layer.inputSize().area()
        * layer.shape().count()
        * (layer.shape().tapCount() + OPERATIONS_PER_RESPONSE);
  }
}
