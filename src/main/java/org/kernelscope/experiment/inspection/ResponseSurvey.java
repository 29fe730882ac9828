package org.kernelscope.experiment.inspection;

import static org.kernelscope.numeric.BatchConvolution.LANES;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.data.Dataset;
import org.kernelscope.experiment.teaching.Histogram;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.ConvolutionLayer;

/** The responses of every kernel of a layer to a sample of training images, from one pass. */
public final class ResponseSurvey {
  /** The histograms count at most about this many responses of each kernel. */
  private static final int HISTOGRAM_VALUE_COUNT = 1 << 15;

  private final InspectedLayer layer;
  private final ImageSample sample;
  private final ImageStack images;
  private final Size2D mapSize;
  private final BatchStatistics[] batches;

  /** The histograms count every response whose index is a multiple of this. */
  private final int histogramStride;

  /** In (kernel, response) order. */
  private final float[][] histogramValues;

  /**
   * The position in one image at which a kernel responds most.
   *
   * @param image the index in the dataset
   * @param region the receptive field in the image's pixels, which may extend beyond the image
   */
  public record Patch(int image, Region region, double response) {}

  private ResponseSurvey(InspectedLayer layer, ImageSample sample) {
    this.layer = layer;
    this.sample = sample;
    images = sample.training().getAllImages();
    mapSize = layer.stack().getLayer(layer.number()).inputSize();
    batches = new BatchStatistics[Math.ceilDiv(sample.indices().size(), LANES)];
    long responseCount = mapSize.area() * sample.indices().size();
    // A stride with a common factor would visit only some positions of the map.
    histogramStride =
        IntStream.iterate((int) Math.ceilDiv(responseCount, HISTOGRAM_VALUE_COUNT), s -> s + 1)
            .filter(stride -> ArithmeticUtils.gcd(stride, mapSize.area()) == 1)
            .findFirst()
            .orElseThrow();
    histogramValues =
        new float[layer.toConvolution().bank().shape().count()]
            [(int) Math.ceilDiv(responseCount, histogramStride)];
  }

  /** Surveys {@code layer} on a {@linkplain ImageSample#draw sample} of {@code training}. */
  public static ResponseSurvey of(
      InspectedLayer layer, TrainingData training, ExecutionContext context) {
    return of(layer, ImageSample.draw(training, layer), context);
  }

  public static ResponseSurvey of(
      InspectedLayer layer, ImageSample sample, ExecutionContext context) {
    var survey = new ResponseSurvey(layer.withImageSize(sample.region().extent()), sample);
    context.forEach(survey.batches.length, survey::surveyBatch);
    return survey;
  }

  public ImageSample getSample() {
    return sample;
  }

  public InspectedLayer getLayer() {
    return layer;
  }

  public int getKernelCount() {
    return histogramValues.length;
  }

  /**
   * Returns at most {@code maxCount} patches, the strongest first. Each is from another image, and
   * identical images count as one.
   */
  public List<Patch> findStrongestPatches(int kernel, int maxCount) {
    Dataset dataset = sample.training().dataset();
    Set<Integer> usedImages = new HashSet<>();
    return IntStream.range(0, sample.indices().size())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -batches[i / LANES].getMaximum(kernel, i % LANES)))
        .filter(i -> usedImages.add(dataset.getFirstDuplicateIndex(sample.indices().get(i))))
        .limit(maxCount)
        .map(i -> createPatch(kernel, i))
        .toList();
  }

  /** Returns the pixels of {@code patches}, padded as the first layer pads them. */
  public ImageStack cropPatches(List<Patch> patches) {
    return ImageStack.wrap(
        patches.getFirst().region().extent(),
        images.channels(),
        patches.stream().map(this::cropPatch).toArray(float[][]::new));
  }

  /** Counts an evenly spaced subset of a kernel's responses, on a range that includes β. */
  public Histogram computeHistogram(int kernel) {
    float[] values = histogramValues[kernel];
    ImageStack stack = ImageStack.wrap(new Size2D(1, values.length), 1, values);
    ImageStack.Range range = stack.computeRange();
    double limit =
        Math.max(Math.max(-range.min(), range.max()), 1.1 * layer.toConvolution().beta());
    return Histogram.of(stack, limit > 0 ? limit : 1);
  }

  /** Returns a kernel's mean feature over all positions and images. */
  public double computeMeanActivation(int kernel) {
    return IntStream.range(0, sample.indices().size())
        .mapToDouble(i -> getMeanFeature(kernel, i))
        .average()
        .orElseThrow();
  }

  /** Returns a kernel's mean feature by class index, for the classes in the sample, if any. */
  public Map<Integer, Double> computeClassActivations(int kernel) {
    return sample
        .training()
        .dataset()
        .labels()
        .<Map<Integer, Double>>map(labels ->
            IntStream.range(0, sample.indices().size())
                .boxed()
                .collect(
                    Collectors.groupingBy(
                        i -> labels.of(sample.indices().get(i)),
                        TreeMap::new,
                        Collectors.averagingDouble(i -> getMeanFeature(kernel, i)))))
        .orElse(Map.of());
  }

  private double getMeanFeature(int kernel, int sampleIndex) {
    return batches[sampleIndex / LANES].getFeatureSum(kernel, sampleIndex % LANES) / mapSize.area();
  }

  private void surveyBatch(int batch) {
    int[] indices =
        IntStream.range(batch * LANES, Math.min(sample.indices().size(), (batch + 1) * LANES))
            .map(sample.indices()::get)
            .toArray();
    ConvolutionLayer convolution = layer.toConvolution();
    var statistics =
        new BatchStatistics(
            getKernelCount(), mapSize.width(), convolution.beta(), layer.isTwoSided());
    convolution
        .toBatchConvolution()
        .forEachRegion(
            layer.computeInput(
                images.select(indices).crop(sample.region()), ExecutionContext.SEQUENTIAL),
            (region, responses) -> {
              statistics.addRegion(region, responses);
              for (int lane = 0; lane < indices.length; lane++) {
                copyHistogramValues(batch * LANES + lane, region, responses);
              }
            });
    batches[batch] = statistics;
  }

  private void copyHistogramValues(int sampleIndex, Region region, float[] responses) {
    int width = region.extent().width();
    for (int row = 0; row < region.extent().height(); row++) {
      long rowStart =
          sampleIndex * mapSize.area()
              + (long) (region.top() + row) * mapSize.width()
              + region.left();
      for (int x = Math.floorMod(-rowStart, histogramStride); x < width; x += histogramStride) {
        for (int k = 0; k < histogramValues.length; k++) {
          histogramValues[k][(int) ((rowStart + x) / histogramStride)] =
              responses[
                  ((row * width + x) * histogramValues.length + k) * LANES + sampleIndex % LANES];
        }
      }
    }
  }

  private Patch createPatch(int kernel, int sampleIndex) {
    BatchStatistics batch = batches[sampleIndex / LANES];
    int position = batch.getMaxPosition(kernel, sampleIndex % LANES);
    Region field =
        layer
            .stack()
            .getReceptiveField(
                layer.number(), position / mapSize.width(), position % mapSize.width());
    return new Patch(
        sample.indices().get(sampleIndex),
        new Region(
            field.top() + sample.region().top(),
            field.left() + sample.region().left(),
            field.extent()),
        batch.getMaximum(kernel, sampleIndex % LANES));
  }

  private float[] cropPatch(Patch patch) {
    Padding padding = layer.stack().getLayer(1).convolution().padding();
    Region region = patch.region();
    int width = region.extent().width();
    float[] values = new float[(int) region.extent().area() * images.channels()];
    for (int i = 0; i < values.length; i++) {
      int pixel = i / images.channels();
      int row = padding.getSourceIndex(region.top() + pixel / width, images.height());
      int column = padding.getSourceIndex(region.left() + pixel % width, images.width());
      if (row != Padding.OUTSIDE && column != Padding.OUTSIDE) {
        values[i] = images.get(patch.image(), row, column, i % images.channels());
      }
    }
    return values;
  }
}
