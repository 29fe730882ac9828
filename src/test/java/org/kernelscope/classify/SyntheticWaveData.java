package org.kernelscope.classify;

import java.util.Random;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.ImageStack;

/** Noisy waves whose class is their wavelength, as images or as signals. */
public final class SyntheticWaveData {
  public static final int CLASS_COUNT = 3;

  private SyntheticWaveData() {}

  public static LabeledImages of(
      int count, Size2D imageSize, int channelCount, double noise, long seed) {
    var random = new Random(seed);
    int[] labels = IntStream.range(0, count).map(i -> i % CLASS_COUNT).toArray();
    float[][] images = new float[count][(int) imageSize.area() * channelCount];
    for (int i = 0; i < count; i++) {
      double phase = random.nextDouble();
      for (int index = 0; index < images[i].length; index++) {
        int column = index / channelCount % imageSize.width();
        images[i][index] =
            (float)
                (2
                    + Math.sin(0.6 * (labels[i] + 1) * column + phase)
                    + noise * random.nextGaussian());
      }
    }
    return new LabeledImages(ImageStack.wrap(imageSize, channelCount, images), labels, CLASS_COUNT);
  }
}
