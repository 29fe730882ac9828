package org.kernelscope.data.image;

import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.pixels.RowSource;
import org.kernelscope.data.preprocess.ImagePreprocessor;
import org.kernelscope.data.source.LoadContext;

/**
 * Converts rows of stored samples to channels: looks up a palette, converts CMYK, lays transparency
 * over white and, if requested, takes the luma. Only one thread may read the rows.
 */
final class ColorRows implements RowSource {
  private final RowSource source;
  private final Format format;
  private final int channels;
  private final float[] samples;
  private final float[] pixel;

  /**
   * What the bands of an image mean.
   *
   * @param palette ARGB colours that the first band indexes, or none
   * @param alphaBand the index of the opacity band, or −1
   */
  record Format(List<Integer> palette, boolean isCmyk, int alphaBand, boolean isPremultiplied) {
    int countColors(int bandCount) {
      if (!palette.isEmpty()) {
        return palette.stream().allMatch(argb -> (argb & 0xffffff) == (argb & 0xff) * 0x10101)
            ? 1
            : 3;
      }
      return isCmyk ? 3 : bandCount - (alphaBand < 0 ? 0 : 1);
    }
  }

  private ColorRows(RowSource source, Format format, int colorCount, int channels) {
    this.source = source;
    this.format = format;
    this.channels = channels;
    samples = new float[source.extent().width() * source.channels()];
    pixel = new float[colorCount];
  }

  /** Returns {@code source} itself if it needs no conversion. */
  static RowSource of(RowSource source, Format format, LoadContext context) {
    int colorCount = format.countColors(source.channels());
    int channels = colorCount == 3 && !context.get(DataParameters.COLOR) ? 1 : colorCount;
    if (channels < colorCount) {
      context.addNote(ImagePreprocessor.GRAYSCALE_NOTE);
    }
    return channels == source.channels() && format.palette.isEmpty()
        ? source
        : new ColorRows(source, format, colorCount, channels);
  }

  @Override
  public Size2D extent() {
    return source.extent();
  }

  @Override
  public int channels() {
    return channels;
  }

  @Override
  public void copyRow(int row, float[] destination, int offset) {
    source.copyRow(row, samples, 0);
    int bandCount = source.channels();
    boolean isPlainRgb = bandCount == pixel.length && format.palette.isEmpty();
    for (int column = 0; column < samples.length / bandCount; column++) {
      int start = column * bandCount;
      if (isPlainRgb) {
        destination[offset + column] =
            FloatImage.computeLuma(samples[start], samples[start + 1], samples[start + 2]);
        continue;
      }
      readPixel(start);
      if (channels < pixel.length) {
        destination[offset + column] = FloatImage.computeLuma(pixel[0], pixel[1], pixel[2]);
      } else {
        System.arraycopy(pixel, 0, destination, offset + column * channels, channels);
      }
    }
  }

  private void readPixel(int start) {
    float alpha = format.alphaBand < 0 ? 1 : samples[start + format.alphaBand];
    boolean isIndexed = !format.palette.isEmpty();
    int argb = isIndexed ? format.palette.get((int) samples[start]) : -1;
    alpha *= isIndexed ? (argb >>> 24) / 255f : 1;
    for (int color = 0; color < pixel.length; color++) {
      float value =
          isIndexed
              ? ((argb >> (16 - 8 * color)) & 0xff) / 255f
              : samples[
                  start + color + (format.alphaBand >= 0 && color >= format.alphaBand ? 1 : 0)];
      value = format.isCmyk ? (1 - value) * (1 - samples[start + 3]) : value;
      pixel[color] = alpha < 1 ? value * (format.isPremultiplied ? 1 : alpha) + 1 - alpha : value;
    }
  }
}
