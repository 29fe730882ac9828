package org.kernelscope.classify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.BatchConvolution;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.stack.Pooling;
import org.kernelscope.transform.stack.ResponseAccumulator;
import org.kernelscope.transform.stack.StackLayer;

/** {@link KernelFeatures} with its kernels packed once, for many batches. It is thread-safe. */
public final class FeaturePipeline {
  private final KernelFeatures features;
  private final int featureCount;

  /** One convolution serves all the blocks that use its kernels, and the layer's output. */
  private final List<Stage> stages = new ArrayList<>();

  /**
   * A convolution, and what consumes its responses.
   *
   * @param output gives the next layer's input
   */
  private record Stage(
      BatchConvolution convolution, List<Integer> blockIndices, Optional<Pooling> output) {}

  public FeaturePipeline(KernelFeatures features) {
    this.features = features;
    featureCount = Math.toIntExact(features.featureCount());
    for (int layer = 1; layer <= features.stack().depth(); layer++) {
      addStage(layer, false);
      addStage(layer, true);
    }
  }

  /** Returns a new matrix with a row for each image, which depends on that image alone. */
  public FloatMatrix transform(ImageStack images, ExecutionContext context) {
    float[][] rows = new float[images.count()][];
    context.forEachRange(
        rows.length,
        BatchConvolution.LANES,
        (from, to) ->
            System.arraycopy(
                transformBatch(images.select(IntStream.range(from, to).toArray())),
                0,
                rows,
                from,
                to - from));
    return FloatMatrix.ofRows(featureCount, rows);
  }

  private void addStage(int number, boolean usesGains) {
    StackLayer layer = features.stack().getLayer(number);
    List<FeatureBlock> blocks = features.blocks();
    List<Integer> blockIndices =
        IntStream.range(0, blocks.size())
            .filter(b -> blocks.get(b).layer() == number && blocks.get(b).usesGains() == usesGains)
            .boxed()
            .toList();
    Optional<Pooling> output =
        Optional.of(layer.outputPooling())
            .filter(_ -> usesGains && number < features.stack().depth());
    if (!blockIndices.isEmpty() || output.isPresent()) {
      ConvolutionLayer convolution = usesGains ? layer.toScaledConvolution() : layer.convolution();
      stages.add(
          new Stage(convolution.toBatchConvolution(layer.channelMeans()), blockIndices, output));
    }
  }

  private float[][] transformBatch(ImageStack batch) {
    float[][] rows = new float[batch.count()][featureCount];
    ImageStack input = batch;
    for (Stage stage : stages) {
      List<ResponseAccumulator> consumers = new ArrayList<>();
      for (int b : stage.blockIndices) {
        consumers.add(
            features.blocks().get(b).readout().createAccumulator(rows, features.getBlockOffset(b)));
      }
      ImageStack nextInput = input;
      if (stage.output.isPresent()) {
        Pooling output = stage.output.get();
        float[][] maps =
            new float[batch.count()]
                [Math.toIntExact(output.outputSize().area() * output.mapCount())];
        consumers.add(output.createAccumulator(maps, 0, false));
        nextInput = ImageStack.wrap(output.outputSize(), output.mapCount(), maps);
      }
      stage.convolution.forEachRegion(
          input,
          (region, responses) ->
              consumers.forEach(consumer -> consumer.addRegion(region, responses)));
      for (int i = 0; i < stage.blockIndices.size(); i++) {
        consumers.get(i).finish(features.blocks().get(stage.blockIndices.get(i)).weight());
      }
      input = nextInput;
    }
    return rows;
  }
}
