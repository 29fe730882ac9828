package org.kernelscope.data.image;

import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.pixels.RowSource;

/**
 * A raster's samples, each divided by its band's maximum. {@code BufferedImage.getRGB} would apply
 * a gamma to grey and clip deep images. Only one thread may read the rows.
 */
final class RasterRows implements RowSource {
  private static final float[] BYTE_LEVELS = new float[256];

  static {
    IntStream.range(0, 256).forEach(level -> BYTE_LEVELS[level] = level / 255f);
  }

  private final Raster raster;
  private final float[] maxima;
  private final int[] samples;
  private final byte[] bytes;

  RasterRows(Raster raster, float... maxima) {
    this.raster = raster;
    this.maxima = maxima;
    samples = new int[raster.getWidth() * maxima.length];
    bytes = new byte[samples.length];
  }

  @Override
  public Size2D extent() {
    return new Size2D(raster.getHeight(), raster.getWidth());
  }

  @Override
  public int channels() {
    return maxima.length;
  }

  @Override
  public void copyRow(int row, float[] destination, int offset) {
    if (raster.getTransferType() == DataBuffer.TYPE_BYTE && maxima[0] == 255) {
      raster.getDataElements(0, row, raster.getWidth(), 1, bytes);
      for (int i = 0; i < bytes.length; i++) {
        destination[offset + i] = BYTE_LEVELS[bytes[i] & 0xff];
      }
      return;
    }
    raster.getPixels(0, row, raster.getWidth(), 1, samples);
    for (int band = 0; band < maxima.length; band++) {
      for (int i = band; i < samples.length; i += maxima.length) {
        destination[offset + i] = samples[i] / maxima[band];
      }
    }
  }
}
