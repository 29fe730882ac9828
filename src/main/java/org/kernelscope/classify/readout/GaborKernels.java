package org.kernelscope.classify.readout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;

/**
 * A designed bank, which depends on its shape alone. Each kernel is a Gaussian envelope times a
 * sine or a cosine, at evenly spaced orientations and geometrically spaced wavelengths. With
 * several channels, it is multiplied by a cosine basis vector over them; for colour, these are the
 * luminance and two opponent axes.
 */
final class GaborKernels {
  /** In pixels or samples. */
  private static final double MIN_WAVELENGTH = 2.5;

  /** The envelope's standard deviation in wavelengths, for a bandwidth of about an octave. */
  private static final double SIGMA_PER_WAVELENGTH = 0.56;

  /** Limits the envelope's standard deviation, so that the kernel's border truncates little. */
  private static final double MAX_SIGMA_PER_SIDE = 0.25;

  /** The approximate ratio of an image bank's orientation count to its wavelength count. */
  private static final double ORIENTATIONS_PER_WAVELENGTH = 4;

  /** An image bank has this many kernels on the channels' mean for each one on another axis. */
  private static final int LUMINANCE_WEIGHT = 4;

  private GaborKernels() {}

  /** With {@code zeroMean}, each cosine loses the multiple of its envelope that is its sum. */
  static KernelBank createBank(BankShape shape, boolean zeroMean) {
    int channelCount = shape.channels();
    int meanWeight = shape.size().height() == 1 ? 1 : LUMINANCE_WEIGHT;
    int[] counts = new int[channelCount];
    for (int k = 0; k < shape.count(); k++) {
      counts[Math.max(0, k % (meanWeight + channelCount - 1) - meanWeight + 1)]++;
    }
    double[] taps = new double[shape.count() * shape.tapCount()];
    int index = 0;
    for (int axis = 0; axis < channelCount; axis++) {
      // The other axes sum to zero over the channels, so their first kernel is the envelope alone.
      for (double[] filter : listFilters(shape.size(), counts[axis], axis > 0, zeroMean)) {
        for (double tap : filter) {
          for (int channel = 0; channel < channelCount; channel++) {
            taps[index++] = tap * StrictMath.cos(Math.PI * axis * (channel + 0.5) / channelCount);
          }
        }
      }
    }
    return new KernelBank(shape, taps);
  }

  /** Lists {@code count} spatial filters: any low-pass one, the sines, then the cosines. */
  private static List<double[]> listFilters(
      Size2D size, int count, boolean includesLowPass, boolean zeroMean) {
    List<double[]> filters = new ArrayList<>();
    if (includesLowPass) {
      filters.add(createEnvelope(size, Double.POSITIVE_INFINITY));
    }
    boolean oriented = size.height() > 1 && size.width() > 1;
    int pairCount = Math.max(oriented ? 2 : 1, Math.ceilDiv(count - filters.size(), 2));
    int wavelengthCount =
        oriented ? (int) Math.round(Math.sqrt(pairCount / ORIENTATIONS_PER_WAVELENGTH)) : pairCount;
    double maxWavelength = Math.max(MIN_WAVELENGTH, Math.max(size.height(), size.width()));
    for (double phase : new double[] {Math.PI / 2, 0}) {
      for (int w = 0; w < wavelengthCount; w++) {
        double wavelength =
            maxWavelength
                * StrictMath.pow(MIN_WAVELENGTH / maxWavelength, (double) w / wavelengthCount);
        int orientationCount = Math.ceilDiv(pairCount - w, wavelengthCount);
        for (int o = 0; o < orientationCount; o++) {
          double angle = size.width() == 1 ? Math.PI / 2 : Math.PI * o / orientationCount;
          double[] filter = createFilter(size, wavelength, angle, phase);
          if (zeroMean) {
            subtractMean(filter, createEnvelope(size, wavelength));
          }
          filters.add(filter);
        }
      }
    }
    return filters.subList(0, count);
  }

  private static double[] createFilter(Size2D size, double wavelength, double angle, double phase) {
    double[] taps = createEnvelope(size, wavelength);
    for (int i = 0; i < taps.length; i++) {
      double position =
          getX(size, i) * StrictMath.cos(angle) + getY(size, i) * StrictMath.sin(angle);
      taps[i] *= StrictMath.cos(2 * Math.PI * position / wavelength - phase);
    }
    return taps;
  }

  private static double[] createEnvelope(Size2D size, double wavelength) {
    double sigma =
        Math.min(
            SIGMA_PER_WAVELENGTH * wavelength,
            MAX_SIGMA_PER_SIDE * Math.max(size.height(), size.width()));
    double[] taps = new double[(int) size.area()];
    Arrays.setAll(
        taps,
        i -> {
          double distance = StrictMath.hypot(getX(size, i), getY(size, i)) / sigma;
          return StrictMath.exp(-distance * distance / 2);
        });
    return taps;
  }

  private static void subtractMean(double[] filter, double[] envelope) {
    double factor = Arrays.stream(filter).sum() / Arrays.stream(envelope).sum();
    Arrays.setAll(filter, i -> filter[i] - factor * envelope[i]);
  }

  private static double getX(Size2D size, int tap) {
    return tap % size.width() - (size.width() - 1) / 2.0;
  }

  private static double getY(Size2D size, int tap) {
    int row = tap / size.width();
    return row - (size.height() - 1) / 2.0;
  }
}
