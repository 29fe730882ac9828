package org.kernelscope.numeric;

import static org.kernelscope.numeric.ConvolutionMicrokernel.GROUP;
import static org.kernelscope.numeric.ImageBlock.LANES;

import java.util.Arrays;
import java.util.function.Consumer;
import org.kernelscope.core.Size2D;

/** The product S T of a {@link PatchMatrix} and a kernel bank, evaluated tile by tile. */
public final class Convolution {
  private final PatchMatrix patches;
  private final int kernelCount;

  /** The weights of each kernel group, in (tap, kernel) order. The last group is zero-padded. */
  private final float[][] weights;

  /** Each kernel's response to the offset that was subtracted from the packed values. */
  private final double[] biases;

  /**
   * @param bank the concatenated kernels, each in (row, column, channel) order
   */
  public Convolution(PatchMatrix patches, double[] bank) {
    this.patches = patches;
    int tapCount = patches.tapCount();
    kernelCount = bank.length / tapCount;
    weights = new float[Math.ceilDiv(kernelCount, GROUP)][tapCount * GROUP];
    biases = new double[weights.length * GROUP];
    for (int k = 0; k < kernelCount; k++) {
      for (int t = 0; t < tapCount; t++) {
        weights[k / GROUP][t * GROUP + k % GROUP] = (float) bank[k * tapCount + t];
        biases[k] += bank[k * tapCount + t] * patches.offset();
      }
    }
  }

  /** The responses of one image's region, as a stack with one map for each kernel. */
  public static ImageStack computeResponses(
      ImageStack image,
      Region region,
      ImageStatistics statistics,
      Size2D kernelSize,
      Padding padding,
      double[] bank) {
    var patches = new PatchMatrix(image.select(0), region, statistics, kernelSize, padding);
    var convolution = new Convolution(patches, bank);
    float[][] maps = new float[convolution.kernelCount][(int) region.extent().area()];
    for (int b = 0; b < patches.blocks().size(); b++) {
      ImageBlock block = patches.blocks().get(b);
      float[] values = patches.getValues(b);
      for (int group = 0; group < convolution.groupCount(); group++) {
        float[][] groupMaps =
            Arrays.copyOfRange(maps, group * GROUP, Math.min(maps.length, (group + 1) * GROUP));
        convolution.forEachTile(
            block, values, group, tile -> scatter(tile, block, region, groupMaps));
      }
    }
    return ImageStack.wrap(region.extent(), 1, maps);
  }

  private static void scatter(
      ConvolutionMicrokernel tile, ImageBlock block, Region region, float[][] maps) {
    int cellWidth = block.layout().cell.width();
    int width = region.extent().width();
    int laneCount = Math.min(ConvolutionMicrokernel.WIDTH, block.cells().size() - tile.firstLane());
    for (int lane = 0; lane < laneCount; lane++) {
      ImageBlock.Cell cell = block.cells().get(tile.firstLane() + lane);
      int cellOffset = (cell.top() - region.top()) * width + cell.left() - region.left();
      for (int i = 0; i < tile.pixelCount(); i++) {
        int pixel = tile.firstPixel() + i;
        int index = cellOffset + pixel / cellWidth * width + pixel % cellWidth;
        for (int k = 0; k < maps.length; k++) {
          maps[k][index] = tile.get(i, k, lane);
        }
      }
    }
  }

  PatchMatrix patches() {
    return patches;
  }

  int kernelCount() {
    return kernelCount;
  }

  int groupCount() {
    return weights.length;
  }

  /** Computes the responses of one kernel group for each tile of a block. */
  void forEachTile(
      ImageBlock block, float[] values, int group, Consumer<ConvolutionMicrokernel> consumer) {
    int laneCount = Math.min(LANES, block.cells().size());
    // An empty lane gets no bias, so it responds with zero and adds nothing to any sum.
    float[] laneBiases = new float[GROUP * LANES];
    for (int k = 0; k < GROUP; k++) {
      Arrays.fill(laneBiases, k * LANES, k * LANES + laneCount, (float) biases[group * GROUP + k]);
    }
    ConvolutionMicrokernel tile = ConvolutionMicrokernel.forCurrentThread();
    tile.loadBlock(values);
    for (int firstPixel = 0;
        firstPixel < block.layout().pixelOffsets.length;
        firstPixel += ConvolutionMicrokernel.MAX_PIXELS) {
      for (int lane = 0; lane < laneCount; lane += ConvolutionMicrokernel.WIDTH) {
        tile.moveTo(block.layout(), firstPixel, lane);
        tile.computeResponses(block.layout().tapOffsets, weights[group], laneBiases);
        consumer.accept(tile);
      }
    }
  }
}
