package org.kernelscope.numeric;

import static org.kernelscope.numeric.ImageBlock.LANES;

import java.util.Arrays;
import java.util.List;
import org.kernelscope.core.Size2D;

/**
 * Standardises and pads a region of a batch, with each image in one vector lane. The mean is
 * removed from every value, which keeps the convolution accurate under a large offset.
 */
final class LaneInterleaver {
  /** The number of lanes that one pass over a row fills. */
  private static final int UNROLL = 4;

  private final List<Double> channelMeans;
  private final ImageStatistics statistics;
  private final Size2D kernelSize;
  private final Padding padding;

  LaneInterleaver(
      List<Double> channelMeans, ImageStatistics statistics, Size2D kernelSize, Padding padding) {
    this.channelMeans = channelMeans;
    this.statistics = statistics;
    this.kernelSize = kernelSize;
    this.padding = padding;
  }

  /** Returns what an interleaved value lacks of (value − channel mean) / standard deviation. */
  double getOffset(int channel) {
    return (getOrigin(channel) - channelMeans.get(channel)) / statistics.standardDeviation();
  }

  /** Fills {@code values} in the order of {@code layout}. Spare lanes repeat the last image. */
  void interleave(ImageStack batch, Region region, ImageBlock.BlockLayout layout, float[] values) {
    int channels = batch.channels();
    int[] sources = new int[layout.padded.width() * channels];
    float[] origins = new float[sources.length];
    float[] zeros = new float[sources.length];
    for (int x = 0; x < layout.padded.width(); x++) {
      int column =
          padding.getSourceIndex(region.left() + x - kernelSize.width() / 2, batch.width());
      for (int channel = 0; channel < channels; channel++) {
        sources[x * channels + channel] = column * channels + channel;
        origins[x * channels + channel] = getOrigin(channel);
        zeros[x * channels + channel] = (float) -getOffset(channel);
      }
    }
    int laneCount =
        Math.ceilDiv(batch.count(), ConvolutionMicrokernel.WIDTH) * ConvolutionMicrokernel.WIDTH;
    for (int y = 0; y < layout.padded.height(); y++) {
      int row = padding.getSourceIndex(region.top() + y - kernelSize.height() / 2, batch.height());
      int start = y * layout.rowStride;
      for (int lane = 0; lane < laneCount && row != Padding.OUTSIDE; lane += UNROLL) {
        copyRow(
            batch, lane, row * batch.width() * channels, sources, origins, values, start + lane);
      }
      for (int i = 0; i < sources.length && padding == Padding.ZERO; i++) {
        if (row == Padding.OUTSIDE || sources[i] < 0) {
          Arrays.fill(values, start + i * LANES, start + (i + 1) * LANES, zeros[i]);
        }
      }
    }
  }

  private void copyRow(
      ImageStack batch,
      int lane,
      int rowStart,
      int[] sources,
      float[] origins,
      float[] values,
      int target) {
    int last = batch.count() - 1;
    float[] a = batch.values(Math.min(lane, last));
    float[] b = batch.values(Math.min(lane + 1, last));
    float[] c = batch.values(Math.min(lane + 2, last));
    float[] d = batch.values(Math.min(lane + 3, last));
    float inverseScale = (float) (1 / statistics.standardDeviation());
    for (int i = 0; i < sources.length; i++) {
      int source = rowStart + Math.max(0, sources[i]);
      float origin = origins[i];
      values[target + i * LANES] = (a[source] - origin) * inverseScale;
      values[target + i * LANES + 1] = (b[source] - origin) * inverseScale;
      values[target + i * LANES + 2] = (c[source] - origin) * inverseScale;
      values[target + i * LANES + 3] = (d[source] - origin) * inverseScale;
    }
  }

  private float getOrigin(int channel) {
    return (float) (channelMeans.get(channel) + statistics.mean());
  }
}
