package org.kernelscope.data.array;

import org.kernelscope.core.Size2D;
import org.kernelscope.data.format.ElementAccessor;
import org.kernelscope.data.format.NdArray.StridedAxis;
import org.kernelscope.data.pixels.FloatImage;

/** The array axes that index images, rows, columns and channels. */
record AxisLayout(StridedAxis count, StridedAxis rows, StridedAxis columns, StridedAxis channels) {
  static AxisLayout ofSignals(StridedAxis count, StridedAxis time, StridedAxis channels) {
    return new AxisLayout(count, StridedAxis.SINGLETON, time, channels);
  }

  public Size2D extent() {
    return new Size2D(rows.size(), columns.size());
  }

  public FloatImage extractImage(ElementAccessor values, int image) {
    int channelCount = channels.size();
    int width = columns.size();
    long step = columns.stride();
    var pixels = new float[rows.size() * width * channelCount];
    if (hasStride(channels, 1)
        && hasStride(columns, channelCount)
        && hasStride(rows, (long) width * channelCount)) {
      values.copyTo(image * count.stride(), pixels);
      return new FloatImage(extent(), channelCount, pixels);
    }
    for (int channel = 0; channel < channelCount; channel++) {
      for (int row = 0; row < rows.size(); row++) {
        long start = image * count.stride() + row * rows.stride() + channel * channels.stride();
        copyRow(values, start, step, pixels, row * width * channelCount + channel);
      }
    }
    return new FloatImage(extent(), channelCount, pixels);
  }

  /** Returns true if each image occupies one contiguous range of the array. */
  boolean isContiguous() {
    return count.stride() == extent().area() * channels.size();
  }

  private static boolean hasStride(StridedAxis axis, long stride) {
    return axis.size() == 1 || axis.stride() == stride;
  }

  private void copyRow(ElementAccessor values, long start, long step, float[] pixels, int offset) {
    for (int column = 0; column < columns.size(); column++) {
      pixels[offset + column * channels.size()] = (float) values.get(start + column * step);
    }
  }
}
