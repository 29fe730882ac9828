package org.kernelscope.experiment.transform;

import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.numeric.Threshold;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSnapshot;

/**
 * The responses and features of one image, as stacks with one map per kernel.
 *
 * @param layer the number of the layer, from 1; each later one has half the resolution
 * @param input the region of the image that the maps cover
 * @param responses S T
 * @param features max(0, S T − β)
 * @param zeroFraction the fraction of the features that are zero
 */
public record FeatureMaps(
    TransformRun run,
    int layer,
    int image,
    Region region,
    ImageStack input,
    ImageStack responses,
    ImageStack features,
    double zeroFraction) {
  /**
   * A 512 × 512 image with 12 kernels. Larger images are cropped to their centre, to bound latency.
   */
  public static final int MAX_VALUES = 12 << 18;

  private static final int MAX_SIGNAL_LENGTH = 1 << 14;

  /** For any image of the dataset, whether or not the run learns from it. */
  public static FeatureMaps of(TransformRun run, int image) {
    ImageStack images = run.training().getAllImages();
    int maxPixels = MAX_VALUES / run.bank().shape().count();
    int height = Math.min(images.height(), (int) Math.sqrt(maxPixels));
    return of(
        run,
        image,
        Region.centeredIn(
            images.extent(), new Size2D(height, Math.min(MAX_SIGNAL_LENGTH, maxPixels / height))));
  }

  public static FeatureMaps of(TransformRun run, int image, Region region) {
    return of(
        run,
        1,
        image,
        region,
        run.toLayer().computeResponses(run.training().getAllImages(), image, region));
  }

  /** Thresholds a layer's {@code responses} to {@code region} of an image. */
  public static FeatureMaps of(
      TransformRun run, int layer, int image, Region region, ImageStack responses) {
    double beta = run.stack().getLayer(layer).settings().get(TransformParameters.BETA);
    ImageStack features = Threshold.apply(responses, (float) beta);
    long activeCount = 0;
    for (int k = 0; k < features.count(); k++) {
      for (float feature : features.copyImage(k)) {
        activeCount += feature > 0 ? 1 : 0;
      }
    }
    return new FeatureMaps(
        run,
        layer,
        image,
        region,
        run.training().getAllImages().select(image).crop(region),
        responses,
        features,
        1 - (double) activeCount / features.pixelCount());
  }

  /** The state of the layer whose maps these are. */
  public TransformSnapshot snapshot() {
    return run.stack().getLayer(layer);
  }
}
