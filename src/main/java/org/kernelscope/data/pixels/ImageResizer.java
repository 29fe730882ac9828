package org.kernelscope.data.pixels;

import java.util.Arrays;
import org.kernelscope.core.Size2D;

/**
 * Resizes an image at a fixed aspect ratio: scales it to cover the target, then crops the centre.
 * Padding would add artificial edges that the kernels would learn.
 */
public final class ImageResizer {
  private ImageResizer() {}

  public static FloatImage resize(RowSource source, Size2D target) {
    Size2D from = source.extent();
    if (from.equals(target) && source instanceof FloatImage image) {
      return image;
    }
    int channels = source.channels();
    int length = target.width() * channels;
    var values = new float[target.height() * length];
    if (from.equals(target)) {
      for (int row = 0; row < target.height(); row++) {
        source.copyRow(row, values, row * length);
      }
      return new FloatImage(target, channels, values);
    }
    double horizontalScale = (double) from.width() / target.width();
    double step =
        from.height() == 1 && target.height() == 1
            ? horizontalScale
            : Math.min(horizontalScale, (double) from.height() / target.height());
    var line = new float[from.width() * channels];
    var weightedRow = new float[line.length];
    var columns = new Span[target.width()];
    Arrays.setAll(columns, column -> Span.of(column, target.width(), from.width(), step));
    for (int row = 0; row < target.height(); row++) {
      Arrays.fill(weightedRow, 0);
      Span rows = Span.of(row, target.height(), from.height(), step);
      for (int y = rows.first(); y < rows.end(); y++) {
        source.copyRow(y, line, 0);
        addScaled(line, rows.getWeight(y), weightedRow);
      }
      for (int column = 0; column < target.width(); column++) {

        for (int channel = 0; channel < channels; channel++) {
          values[row * length + column * channels + channel] =
              columns[column].computeMean(weightedRow, channel, channels);
        }
      }
    }
    return new FloatImage(target, channels, values);
  }

  private static void addScaled(float[] line, float weight, float[] sum) {
    for (int i = 0; i < line.length; i++) {
      sum[i] += weight * line[i];
    }
  }

  /**
   * The interval of source pixels that one output pixel averages. Its length is at least 1, which
   * makes upscaling a linear interpolation.
   */
  private record Span(double from, double to) {
    static Span of(int index, int count, int sourceCount, double step) {
      double center = sourceCount / 2.0 + (index + 0.5 - count / 2.0) * step;
      double half = Math.max(1, step) / 2;
      return new Span(Math.max(0, center - half), Math.min(sourceCount, center + half));
    }

    int first() {
      return (int) from;
    }

    int end() {
      return (int) Math.ceil(to);
    }

    float getWeight(int pixel) {
      return (float) ((Math.min(to, pixel + 1.0) - Math.max(from, pixel)) / (to - from));
    }

    float computeMean(float[] line, int channel, int channels) {
      int first = first();
      int last = end() - 1;
      double sum = 0;
      for (int x = first; x <= last; x++) {
        sum += line[x * channels + channel];
      }
      sum -=
          (from - first) * line[first * channels + channel]
              + (last + 1 - to) * line[last * channels + channel];
      return (float) (sum / (to - from));
    }
  }
}
