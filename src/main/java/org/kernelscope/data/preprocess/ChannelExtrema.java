package org.kernelscope.data.preprocess;

import static org.kernelscope.numeric.matrix.VectorOps.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.kernelscope.data.pixels.FloatImage;

/** The least and the greatest value of each channel of an image, without no-data codes. */
final class ChannelExtrema {
  private final float[] minima;
  private final float[] maxima;
  private boolean hasNoDataCode;

  ChannelExtrema(FloatImage image) {
    minima = new float[image.channels()];
    maxima = new float[image.channels()];
    float[] values = image.values();
    int step = image.channels() * FLOATS.length();
    int vectorLength = values.length / step * step;
    // Element i of each lane array holds channel i mod channels.
    float[] laneMinima = new float[Math.min(step, vectorLength)];
    float[] laneMaxima = new float[laneMinima.length];
    for (int start = 0; start < laneMinima.length; start += FLOATS.length()) {
      reduceVectors(values, start, step, vectorLength, laneMinima, laneMaxima);
    }
    reset();
    include(laneMinima, 0);
    include(laneMaxima, 0);
    include(values, vectorLength);
    if (hasNoDataCode) {
      // The codes hid their lanes' true extrema.
      reset();
      include(values, 0);
    }
  }

  float getMinimum(int channel) {
    return minima[channel];
  }

  float getMaximum(int channel) {
    return maxima[channel];
  }

  /** Returns true if a no-data code lies beyond the other values. */
  boolean hasNoDataCode() {
    return hasNoDataCode;
  }

  /** Returns the largest difference of two values in one channel. */
  double computeSpread() {
    double spread = 0;
    for (int channel = 0; channel < minima.length; channel++) {
      spread = Math.max(spread, (double) maxima[channel] - minima[channel]);
    }
    return spread;
  }

  private void reset() {
    Arrays.fill(minima, Float.MAX_VALUE);
    Arrays.fill(maxima, -Float.MAX_VALUE);
  }

  private void include(float[] values, int start) {
    for (int channel = 0; channel < minima.length; channel++) {
      for (int i = start + channel; i < values.length; i += minima.length) {
        if (OutlierFilter.isNoDataCode(values[i])) {
          hasNoDataCode = true;
        } else {
          minima[channel] = Math.min(minima[channel], values[i]);
          maxima[channel] = Math.max(maxima[channel], values[i]);
        }
      }
    }
  }

  private static void reduceVectors(
      float[] values, int start, int step, int end, float[] laneMinima, float[] laneMaxima) {
    FloatVector min = FloatVector.fromArray(FLOATS, values, start);
    FloatVector max = min;
    for (int i = start + step; i < end; i += step) {
      FloatVector vector = FloatVector.fromArray(FLOATS, values, i);
      min = min.blend(vector, vector.lt(min));
      max = max.blend(vector, max.lt(vector));
    }
    min.intoArray(laneMinima, start);
    max.intoArray(laneMaxima, start);
  }
}
