package org.kernelscope.numeric;

import static org.kernelscope.numeric.ConvolutionMicrokernel.WIDTH;
import static org.kernelscope.numeric.ResponseMicrokernel.GROUP;

import java.util.List;
import java.util.function.BiConsumer;
import org.kernelscope.core.Size2D;

/**
 * Computes a bank's responses to a batch of images. Each image occupies one vector lane, so that
 * the consumer's loops are vectorised too. It is thread-safe.
 */
public final class BatchConvolution {
  /** The maximum number of images in a batch. */
  public static final int LANES = ImageBlock.LANES;

  /** The approximate number of responses per lane in one region, chosen to fit in the L1 cache. */
  private static final int RESPONSES_PER_REGION = 400;

  /** The approximate number of input values per lane that are interleaved at a time. */
  private static final int VALUES_PER_STRIP = 8192;

  private static final ThreadLocal<float[][]> THREAD_BUFFERS =
      ThreadLocal.withInitial(() -> new float[2][0]);

  private final Size2D kernelSize;
  private final int kernelCount;
  private final LaneInterleaver interleaver;

  /** For each group of kernels, its taps in (tap, kernel) order, followed by its biases. */
  private final float[][] weights;

  /**
   * Creates the convolution of (image − channel means) / standard deviation.
   *
   * @param statistics the statistics of the training images, after subtracting {@code channelMeans}
   * @param bank the concatenated kernels, each in (row, column, channel) order
   */
  public BatchConvolution(
      List<Double> channelMeans,
      ImageStatistics statistics,
      Size2D kernelSize,
      Padding padding,
      double[] bank) {
    this.kernelSize = kernelSize;
    interleaver = new LaneInterleaver(channelMeans, statistics, kernelSize, padding);
    int tapCount = (int) kernelSize.area() * channelMeans.size();
    kernelCount = bank.length / tapCount;
    weights = new float[Math.ceilDiv(kernelCount, GROUP)][(tapCount + 1) * GROUP];
    for (int k = 0; k < kernelCount; k++) {
      double bias = 0;
      for (int t = 0; t < tapCount; t++) {
        weights[k / GROUP][t * GROUP + k % GROUP] = (float) bank[k * tapCount + t];
        bias += bank[k * tapCount + t] * interleaver.getOffset(t % channelMeans.size());
      }
      weights[k / GROUP][tapCount * GROUP + k % GROUP] = (float) bias;
    }
  }

  /**
   * Passes the responses to {@code consumer} region by region, in row-major order. The values are
   * in (row, column, kernel, lane) order, and the next region overwrites them. The lanes beyond the
   * batch's images hold arbitrary values.
   */
  public void forEachRegion(ImageStack batch, BiConsumer<Region, float[]> consumer) {
    int area = VALUES_PER_STRIP / batch.channels();
    int height = Math.clamp(area / batch.width(), 1, batch.height());
    int width = Math.min(batch.width(), Math.max(area, 4 * kernelSize.width()));
    if (width == batch.width()) {
      // The rows above and below a strip are interleaved twice, which a taller strip amortises.
      height = Math.min(batch.height(), Math.max(height, 2 * kernelSize.height()));
    }
    for (int top = 0; top < batch.height(); top += height) {
      for (int left = 0; left < batch.width(); left += width) {
        convolveStrip(
            batch,
            new Region(
                top,
                left,
                new Size2D(
                    Math.min(height, batch.height() - top), Math.min(width, batch.width() - left))),
            consumer);
      }
    }
  }

  private void convolveStrip(ImageStack batch, Region strip, BiConsumer<Region, float[]> consumer) {
    var layout = new ImageBlock.BlockLayout(strip.extent(), kernelSize, batch.channels());
    int width = strip.extent().width();
    int regionWidth = Math.min(width, 2 * Math.ceilDiv(RESPONSES_PER_REGION, 2 * kernelCount));
    var microkernel =
        new ResponseMicrokernel(
            getBuffer(0, layout.length),
            layout.tapOffsets,
            getBuffer(1, regionWidth * kernelCount * LANES));
    interleaver.interleave(batch, strip, layout, microkernel.values());
    for (int y = 0; y < strip.extent().height(); y++) {
      for (int x = 0; x < width; x += regionWidth) {
        int pixelCount = Math.min(regionWidth, width - x);
        for (int group = 0; group < weights.length; group++) {
          computeGroup(
              microkernel,
              group,
              y * layout.rowStride + x * layout.columnStride,
              layout.columnStride,
              pixelCount,
              batch.count());
        }
        consumer.accept(
            new Region(strip.top() + y, strip.left() + x, new Size2D(1, pixelCount)),
            microkernel.responses());
      }
    }
  }

  private void computeGroup(
      ResponseMicrokernel microkernel,
      int group,
      int input,
      int inputStride,
      int pixelCount,
      int laneCount) {
    int outputStride = kernelCount * LANES;
    int output = group * GROUP * LANES;
    int groupSize = Math.min(GROUP, kernelCount - group * GROUP);
    for (int a = 0; a < pixelCount; a += 2) {
      int b = Math.min(a + 1, pixelCount - 1);
      for (int lane = 0; lane < laneCount; lane += WIDTH) {
        microkernel.computePair(
            weights[group],
            groupSize,
            input + a * inputStride + lane,
            input + b * inputStride + lane,
            output + a * outputStride + lane,
            output + b * outputStride + lane);
      }
    }
  }

  private static float[] getBuffer(int index, int minLength) {
    float[][] buffers = THREAD_BUFFERS.get();
    if (buffers[index].length < minLength) {
      buffers[index] = new float[minLength];
    }
    return buffers[index];
  }
}
