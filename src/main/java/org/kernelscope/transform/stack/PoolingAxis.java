package org.kernelscope.transform.stack;

/**
 * The half-overlapping cells along one axis of a map. The axis is divided into blocks of {@code
 * stride} pixels, and a cell spans two adjacent blocks, or one that covers the whole axis. Pixels
 * after the last whole block are ignored.
 *
 * @param length the number of pixels on the axis
 * @param padding the number of copies, 0 or 1, of the first and of the last pixel that are added
 */
public record PoolingAxis(int length, int padding, int stride, int blocksPerCell) {
  /** Cells of {@code 2 · stride} pixels without padding. A shorter axis is one cell. */
  public static PoolingAxis of(int length, int stride) {
    return length <= 2 * stride
        ? new PoolingAxis(length, 0, length, 1)
        : new PoolingAxis(length, 0, stride, 2);
  }

  /** Cells of 4 pixels at stride 2 after one pixel of padding, which halve a length above 1. */
  static PoolingAxis halving(int length) {
    return length == 1 ? of(1, 1) : new PoolingAxis(length, 1, 2, 2);
  }

  /** The number of pixels in a cell. */
  public int cellSize() {
    return stride * blocksPerCell;
  }

  public int cellCount() {
    return blockCount() - blocksPerCell + 1;
  }

  /** The first pixel of a cell, which is −1 if it is padding. */
  public int getCellStart(int cell) {
    return cell * stride - padding;
  }

  int blockCount() {
    return (length + 2 * padding) / stride;
  }

  /** The block that holds {@code pixel}, or {@link #blockCount} if it is ignored. */
  int getBlock(int pixel) {
    return (pixel + padding) / stride;
  }

  /** The number of times that {@code pixel} occurs in its block, with its copy in the padding. */
  int countOccurrences(int pixel) {
    boolean copied = pixel == 0 || (pixel == length - 1 && getBlock(length) == getBlock(pixel));
    return copied ? 1 + padding : 1;
  }
}
