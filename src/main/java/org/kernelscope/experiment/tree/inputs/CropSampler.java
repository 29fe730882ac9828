package org.kernelscope.experiment.tree.inputs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.fourier.HalfSpectrum;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;

/** Samples the crops of a dataset from which a dictionary is learned. */
public final class CropSampler {
  private static final int DEFAULT_PIXEL_COUNT = 50_000;

  /** The standard deviation, in pixels, of the Gaussian blur that is subtracted. */
  private static final int BLUR_SIGMA = 4;

  /** Detail below this fraction of the images' range is rounding error. */
  private static final double MIN_DETAIL = 1e-9;

  /** High-pass filtered crops, and the range of values by which they were divided. */
  public record Crops(List<CenteredGrid> details, double scale) {}

  private CropSampler() {}

  /** Returns crops with about 50,000 pixels in total, or fewer if the images are too small. */
  public static int getDefaultCount(ImageStack images, Size2D size) {
    return Math.clamp(
        Math.min(DEFAULT_PIXEL_COUNT, images.pixelCount()) / size.area(), 1, DEFAULT_PIXEL_COUNT);
  }

  /**
   * Random high-pass filtered crops, from as many distinct images as possible, scaled to a range of
   * 1.
   */
  public static Crops sampleCrops(
      ImageStack images, Size2D size, int count, RandomGenerator random) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, images.count()).boxed().toList());
    Collections.shuffle(order, random);
    List<CenteredGrid> crops = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      var corner =
          new Offset(
              random.nextInt(images.height() - size.height() + 1),
              random.nextInt(images.width() - size.width() + 1));
      crops.add(cropGrayscale(images, order.get(i % order.size()), corner, size));
    }
    var values =
        crops.stream().flatMapToDouble(crop -> Arrays.stream(crop.toArray())).summaryStatistics();
    double range = values.getMax() - values.getMin();
    List<CenteredGrid> details =
        crops.stream().map(crop -> highPass(crop.times(1 / range))).toList();
    if (range == 0 || details.stream().allMatch(detail -> detail.maxAbs() < MIN_DETAIL)) {
      throw new InvalidInputException(
          "The images are flat where they were cropped, so there is nothing to learn.");
    }
    return new Crops(details, range);
  }

  /** Subtracts an image's periodic Gaussian blur, which small atoms cannot represent sparsely. */
  public static CenteredGrid highPass(CenteredGrid image) {
    CenteredGrid gaussian =
        CenteredGrid.of(
            new Offset(4 * BLUR_SIGMA, 4 * BLUR_SIGMA).box(),
            (r, c) -> Math.exp(-(r * r + c * c) / (2.0 * BLUR_SIGMA * BLUR_SIGMA)));
    HalfSpectrum blurred = HalfSpectrum.of(gaussian.wrapped(image.extent()));
    return image.plus(
        -1 / Arrays.stream(gaussian.toArray()).sum(),
        blurred.setProduct(blurred, HalfSpectrum.of(image)).toGrid());
  }

  /** The mean of the channels, over a part of one image. */
  static CenteredGrid cropGrayscale(ImageStack images, int image, Offset corner, Size2D size) {
    return CenteredGrid.of(
        size,
        (r, c) ->
            getGrayValue(
                images,
                image,
                corner.row() + r + size.height() / 2,
                corner.column() + c + size.width() / 2));
  }

  /** Returns the mean of a pixel's channels. */
  public static double getGrayValue(ImageStack images, int image, int row, int column) {
    double sum = 0;
    for (int channel = 0; channel < images.channels(); channel++) {
      sum += images.get(image, row, column, channel);
    }
    return sum / images.channels();
  }
}
