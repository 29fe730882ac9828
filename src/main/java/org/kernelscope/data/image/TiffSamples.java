package org.kernelscope.data.image;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.awt.image.Raster;
import java.util.Arrays;
import org.kernelscope.core.Size2D;
import org.kernelscope.data.pixels.RowSource;

/**
 * One TIFF page's stored samples. Integers are mapped from their type's range to 0..1, except that
 * 32-bit ones are divided by 65,535 as 16-bit ones are. Floats and palette indices keep their
 * values, and the no-data value becomes NaN.
 *
 * @param minimum the least value of the integer type, or 0 for floats
 * @param modulus the number of values of the integer type, or 0 for floats
 */
record TiffSamples(
    Raster raster, double minimum, double modulus, float divisor, float noData, boolean isInverted)
    implements RowSource {
  static TiffSamples of(TiffPage page, Raster raster, boolean isIndexed, float noData) {
    int bits = page.getInt(TIFF.TAG_BITS_PER_SAMPLE, 1);
    int format = page.getInt(TIFF.TAG_SAMPLE_FORMAT, 1);
    double modulus = format == 3 ? 0 : Math.scalb(1.0, bits);
    float divisor = format == 3 || isIndexed ? 1 : (1 << Math.min(bits, Short.SIZE)) - 1;
    return new TiffSamples(
        raster,
        format == 2 ? -modulus / 2 : 0,
        modulus,
        divisor,
        noData,
        page.getInt(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, 1) == 0);
  }

  /** Returns faster equivalent rows if the samples are plain unsigned integers. */
  RowSource simplify() {
    var maxima = new float[channels()];
    Arrays.fill(maxima, divisor);
    boolean isPlain = minimum == 0 && modulus == divisor + 1 && Float.isNaN(noData) && !isInverted;
    return isPlain ? new RasterRows(raster, maxima) : this;
  }

  @Override
  public Size2D extent() {
    return new Size2D(raster.getHeight(), raster.getWidth());
  }

  @Override
  public int channels() {
    return raster.getNumBands();
  }

  @Override
  public void copyRow(int row, float[] destination, int start) {
    double[] elements = raster.getPixels(0, row, raster.getWidth(), 1, (double[]) null);
    float offset = modulus > 1 << Short.SIZE ? 0 : (float) minimum;
    for (int i = 0; i < elements.length; i++) {
      // A raster's bytes are unsigned and its ints are signed, whatever the file says.
      double wrap =
          elements[i] < minimum ? modulus : elements[i] >= minimum + modulus ? -modulus : 0;
      float sample = (float) (elements[i] + wrap);
      destination[start + i] =
          sample == noData
              ? Float.NaN
              : (isInverted ? divisor - sample + offset : sample - offset) / divisor;
    }
  }
}
