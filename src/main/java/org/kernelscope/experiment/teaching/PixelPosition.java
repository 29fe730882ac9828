package org.kernelscope.experiment.teaching;

import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.ImageStack;

/** A 0-based position in an image, feature map or kernel. */
public record PixelPosition(int row, int column) {
  /** Returns the position at the row-major {@code index}, modulo the area of {@code extent}. */
  public static PixelPosition ofIndex(long index, Size2D extent) {
    long wrappedIndex = Math.floorMod(index, extent.area());
    return new PixelPosition(
        (int) (wrappedIndex / extent.width()), (int) (wrappedIndex % extent.width()));
  }

  /** Returns the position of the maximum of map {@code mapIndex}. */
  public static PixelPosition findMaximum(ImageStack maps, int mapIndex) {
    float[] values = maps.copyImage(mapIndex);
    int maxIndex = 0;
    for (int i = 1; i < values.length; i++) {
      maxIndex = values[i] > values[maxIndex] ? i : maxIndex;
    }
    return ofIndex(maxIndex, maps.extent());
  }

  /** Returns the row-major index. */
  public int toIndex(Size2D extent) {
    return row * extent.width() + column;
  }

  /** Returns the nearest position within {@code extent}. */
  public PixelPosition clampTo(Size2D extent) {
    return new PixelPosition(
        Math.clamp(row, 0, extent.height() - 1), Math.clamp(column, 0, extent.width() - 1));
  }
}
