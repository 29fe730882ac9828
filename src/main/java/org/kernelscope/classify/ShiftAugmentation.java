package org.kernelscope.classify;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * Augments a small training set with four rows per image, 0.7 · f(x) + 0.3 · f(shift(x)), one for
 * each shift by a pixel.
 */
public final class ShiftAugmentation {
  /** Above this image count the gain is small, and the extra rows would make scoring slow. */
  static final int MAX_IMAGES = 400;

  /** A weight of 1 lowers the accuracy on images that are aligned to a pixel. */
  private static final float SHIFT_WEIGHT = 0.3f;

  /** As (dy, dx). */
  private static final int[][] SHIFTS = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

  /** The row count per image, including the original. */
  public static final int ROWS_PER_IMAGE = 1 + SHIFTS.length;

  private ShiftAugmentation() {}

  /**
   * Returns whether {@code trainingSize} of these images are augmented, whatever their features.
   * The paper's read-out is not. Nor are signals, on which it lowered the accuracy as often as it
   * raised it.
   */
  public static boolean isApplicable(ImageStack images, int trainingSize, Settings settings) {
    return settings.get(ClassifyParameters.AUGMENT)
        && settings.get(ClassifyParameters.READOUT) == ClassifyParameters.ReadoutKind.POOLED
        && trainingSize <= MAX_IMAGES
        && !images.isOneDimensional();
  }

  /** Returns the original features, followed by a block of rows for each shift. */
  public static FloatMatrix augment(
      ImageStack images, Function<ImageStack, FloatMatrix> extractor) {
    FloatMatrix original = extractor.apply(images);
    List<float[]> rows =
        new ArrayList<>(IntStream.range(0, original.rowCount()).mapToObj(original::row).toList());
    for (int[] shift : SHIFTS) {
      FloatMatrix shifted = extractor.apply(shiftImages(images, shift[0], shift[1]));
      for (int r = 0; r < original.rowCount(); r++) {
        VectorOps.scale(SHIFT_WEIGHT, shifted.row(r));
        VectorOps.add(1 - SHIFT_WEIGHT, original.row(r), shifted.row(r));
        rows.add(shifted.row(r));
      }
    }
    return FloatMatrix.ofRows(original.columnCount(), rows.toArray(float[][]::new));
  }

  /** Pixels that the shift leaves without a source keep their values. */
  private static ImageStack shiftImages(ImageStack images, int dy, int dx) {
    int rowLength = images.width() * images.channels();
    int offset = dx * images.channels();
    float[][] shifted = new float[images.count()][];
    for (int i = 0; i < shifted.length; i++) {
      float[] image = images.copyImage(i);
      shifted[i] = image.clone();
      for (int y = Math.max(0, dy); y < images.height() + Math.min(0, dy); y++) {
        System.arraycopy(
            image,
            (y - dy) * rowLength + Math.max(0, -offset),
            shifted[i],
            y * rowLength + Math.max(0, offset),
            rowLength - Math.abs(offset));
      }
    }
    return ImageStack.wrap(images.extent(), images.channels(), shifted);
  }
}
