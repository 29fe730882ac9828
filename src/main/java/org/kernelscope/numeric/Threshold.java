package org.kernelscope.numeric;

/** The non-negative soft threshold. {@link ConvolutionMicrokernel} has its vector form. */
public final class Threshold {
  private Threshold() {}

  /** Returns max(0, response − β). */
  public static float apply(float response, float beta) {
    return Math.max(0, response - beta);
  }

  /** Thresholds every value of a stack. */
  public static ImageStack apply(ImageStack responses, float beta) {
    float[][] features = new float[responses.count()][];
    for (int image = 0; image < features.length; image++) {
      float[] values = responses.copyImage(image);
      for (int i = 0; i < values.length; i++) {
        values[i] = apply(values[i], beta);
      }
      features[image] = values;
    }
    return ImageStack.wrap(responses.extent(), responses.channels(), features);
  }
}
