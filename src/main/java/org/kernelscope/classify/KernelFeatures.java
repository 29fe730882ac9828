package org.kernelscope.classify;

import java.util.ArrayList;
import java.util.List;
import org.kernelscope.classify.ClassifyParameters.ReadoutKind;
import org.kernelscope.classify.readout.EnergyReadout;
import org.kernelscope.classify.readout.PooledReadout;
import org.kernelscope.classify.readout.Readout;
import org.kernelscope.classify.readout.ThresholdReadout;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.solve.PreparedImages;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerInput;
import org.kernelscope.transform.stack.LayerStack;
import org.kernelscope.transform.stack.StackLayer;

/**
 * A stack of layers, and the read-outs of their responses.
 *
 * @param blocks the parts of a feature vector, in order, by increasing layer
 */
public record KernelFeatures(LayerStack stack, List<FeatureBlock> blocks)
    implements FeatureExtractor {
  /** The blocks' total variances are estimated from this many training images, to a few percent. */
  private static final int WEIGHT_SAMPLE_SIZE = 64;

  /** Keeps the rounding error of a constant block from being amplified. */
  private static final double MIN_BLOCK_VARIANCE = 1e-6;

  public KernelFeatures {
    blocks = List.copyOf(blocks);
  }

  /**
   * Learns a stack on {@code training}. Its first layers start from any {@code initialBanks}. The
   * kernels of its {@link KernelMask} are then removed.
   */
  public static KernelFeatures learn(
      ImageStack training,
      List<KernelBank> initialBanks,
      Settings settings,
      ExecutionContext context) {
    var prepared = new PreparedImages(training, context.workers(), context.cancellation());
    KernelMask mask = KernelMask.of(settings);
    LayerStack stack = LayerStack.learn(initialBanks, prepared, settings, context);
    return of(
        mask.isEmpty()
            ? stack
            : LayerStack.fit(mask.applyTo(stack.listBanks()), prepared, settings, context),
        training,
        settings,
        context);
  }

  /** Uses {@code bank} as the only layer, with the scaling fitted to {@code training}. */
  public static KernelFeatures of(
      KernelBank bank, ImageStack training, Settings settings, ExecutionContext context) {
    return of(List.of(bank), training, settings, context);
  }

  /** Uses one of {@code banks} for each layer, with the scaling fitted to {@code training}. */
  public static KernelFeatures of(
      List<KernelBank> banks, ImageStack training, Settings settings, ExecutionContext context) {
    var prepared = new PreparedImages(training, context.workers(), context.cancellation());
    return of(LayerStack.fit(banks, prepared, settings, context), training, settings, context);
  }

  /** Appends the read-outs of {@code settings} to a stack that was fitted on {@code training}. */
  public static KernelFeatures of(
      LayerStack stack, ImageStack training, Settings settings, ExecutionContext context) {
    Size2D imageSize = training.extent();
    int cellSize =
        settings
            .get(ClassifyParameters.CELL)
            .orElse(PooledReadout.computeDefaultCellSize(imageSize));
    StackLayer first = stack.getLayer(1);
    int kernelCount = first.shape().count();
    boolean pooled = settings.get(ClassifyParameters.READOUT) == ReadoutKind.POOLED;
    Readout firstReadout =
        pooled
            ? PooledReadout.ofFirstLayer(imageSize, kernelCount, cellSize)
            : new ThresholdReadout(imageSize, kernelCount, (float) first.convolution().beta());
    List<FeatureBlock> blocks = new ArrayList<>();
    blocks.add(
        new FeatureBlock(
            1, pooled && settings.get(ClassifyParameters.UNIT_RESPONSE), firstReadout, 1));
    double energy = settings.get(ClassifyParameters.ENERGY);
    for (int number = 1; number <= stack.depth(); number++) {
      StackLayer layer = stack.getLayer(number);
      if (number > 1) {
        blocks.add(new FeatureBlock(number, true, PooledReadout.ofLaterLayer(layer, cellSize), 1));
      }
      if (pooled && energy > 0) {
        var readout = new EnergyReadout(layer.inputSize(), layer.shape().count());
        blocks.add(new FeatureBlock(number, true, readout, (float) Math.sqrt(energy)));
      }
    }
    var unweighted = new KernelFeatures(stack, blocks);
    return blocks.size() == 1 ? unweighted : unweighted.equalizeBlocks(training, context);
  }

  /** Returns the extractor of the first {@code depth} layers, whose features are a prefix. */
  public KernelFeatures truncate(int depth) {
    return new KernelFeatures(
        stack.truncate(depth), blocks.stream().filter(block -> block.layer() <= depth).toList());
  }

  /** Returns the index of the first feature of the block at {@code blockIndex}. */
  public int getBlockOffset(int blockIndex) {
    return Math.toIntExact(countFeatures(blocks.subList(0, blockIndex)));
  }

  /**
   * Returns the unweighted features of a layer's first block for the first of {@code images}, as
   * single-channel maps.
   */
  public ImageStack computeMaps(int layer, ImageStack images) {
    int blockIndex = blocks.stream().map(FeatureBlock::layer).toList().indexOf(layer);
    float[] features = transform(images.select(0), ExecutionContext.SEQUENTIAL).row(0);
    Readout readout = blocks.get(blockIndex).readout();
    int offset = getBlockOffset(blockIndex);
    float[][] maps = new float[readout.mapCount()][(int) readout.mapSize().area()];
    for (int i = 0; i < readout.featureCount(); i++) {
      maps[i % maps.length][i / maps.length] =
          features[offset + i] / blocks.get(blockIndex).weight();
    }
    return ImageStack.wrap(readout.mapSize(), 1, maps);
  }

  @Override
  public long featureCount() {
    return countFeatures(blocks);
  }

  @Override
  public FloatMatrix transform(ImageStack images, ExecutionContext context) {
    return new FeaturePipeline(this).transform(images, context);
  }

  /** Divides each block's weight by its total deviation. The classifiers centre the features. */
  private KernelFeatures equalizeBlocks(ImageStack training, ExecutionContext context) {
    ImageStack sample = LayerInput.sampleImages(training, WEIGHT_SAMPLE_SIZE);
    requireMemory(2.0 * Float.BYTES * featureCount() * sample.count(), sample.count());
    FloatMatrix rows = transform(sample, context);
    rows.addToRows(-1, rows.meanRow());
    List<FeatureBlock> weighted = new ArrayList<>();
    for (int b = 0; b < blocks.size(); b++) {
      int length = (int) blocks.get(b).readout().featureCount();
      double variance =
          rows.block(0, getBlockOffset(b), rows.rowCount(), length).copy().meanSquaredRowNorm();
      float weight = blocks.get(b).weight();
      double unweightedVariance = Math.max(MIN_BLOCK_VARIANCE, variance / weight / weight);
      weighted.add(blocks.get(b).withWeight((float) (weight / Math.sqrt(unweightedVariance))));
    }
    return new KernelFeatures(stack, weighted);
  }

  private static long countFeatures(List<FeatureBlock> selected) {
    return selected.stream().mapToLong(block -> block.readout().featureCount()).sum();
  }
}
