package org.kernelscope.tree.learn;

import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.tree.ConvolutionalTree;

/** The size and memory limits of trees and grids. */
public final class TreeLimits {
  private static final int MAX_IMAGE_SIZE = 1024;
  private static final int MAX_SIGNAL_LENGTH = 4096;

  private TreeLimits() {}

  /** Throws an {@link InvalidInputException} if a tree is past the limits, or past the memory. */
  public static void checkLimits(
      ConvolutionalTree shape, Size2D grid, int startCount, int imageCount) {
    checkGridSize(grid);
    Size2D box = shape.supportRadius().box();
    if (isTooLarge(box)) {
      throw new InvalidInputException(
          "This tree’s atoms would span %s, and the limit is %d a side, or %d for signals. Use fewer levels or smaller dilations."
              .formatted(box, MAX_IMAGE_SIZE, MAX_SIGNAL_LENGTH));
    }
    double bufferSize = 3.0 * shape.supportRadius().plus(shape.maxKernelRadius()).box().area();
    double spectra = 2.5 * shape.supportRadius().window(grid).area();
    double perEdge = startCount * (bufferSize + spectra) + 2.0 * grid.area();
    double perLeaf = grid.area() * (3 + imageCount / 4.0);
    MemoryGuard.checkMemory(
        Double.BYTES * (shape.edgeCount() * perEdge + shape.leaves().size() * perLeaf),
        "A tree of " + NumberFormats.formatCount(shape.edgeCount(), "edge") + " on " + grid,
        "Use a smaller grid or tree.");
  }

  /** Throws an {@link InvalidInputException} if the grid exceeds the size limit. */
  public static void checkGridSize(Size2D grid) {
    if (isTooLarge(grid)) {
      throw new InvalidInputException(
          "A grid of %s is too large: the limit is %d a side, or %d for signals."
              .formatted(grid, MAX_IMAGE_SIZE, MAX_SIGNAL_LENGTH));
    }
  }

  private static boolean isTooLarge(Size2D extent) {
    return Math.max(extent.height(), extent.width())
        > (extent.height() == 1 ? MAX_SIGNAL_LENGTH : MAX_IMAGE_SIZE);
  }
}
