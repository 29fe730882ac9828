package org.kernelscope.numeric.stencil;

import java.util.Arrays;
import org.kernelscope.core.Size2D;

/**
 * A periodic image with a margin, so that a {@link Patch} can be added or read at any pixel without
 * wrapping an index. Not thread-safe.
 */
public final class PaddedImage {
  private final Size2D grid;
  private final Offset margin;
  private final int stride;
  private final double[] values;

  /** The margin must be at least the radius of every patch. */
  public PaddedImage(Size2D grid, Offset margin) {
    this.grid = grid;
    this.margin = margin;
    stride = grid.width() + 2 * margin.column();
    values =
        new double[(grid.height() + 2 * margin.row()) * stride + DoubleArrayOps.roundUpToLanes(1)];
  }

  /** Converts row-major pixel indices of the grid to indices of this image. */
  public int[] toPaddedIndices(int[] pixels) {
    int[] indices = new int[pixels.length];
    for (int i = 0; i < indices.length; i++) {
      indices[i] =
          margin.toIndex(stride) + pixels[i] / grid.width() * stride + pixels[i] % grid.width();
    }
    return indices;
  }

  /** Adds a weighted copy of the patch, with its origin at each of the padded indices. */
  public void scatter(Patch patch, int[] indices, double[] weights) {
    DoubleArrayOps.scatterBlock(
        patch.values,
        patch.stride,
        indices,
        weights,
        values,
        patch.corner.toIndex(stride),
        stride,
        patch.extent);
  }

  /** The adjoint of {@link #scatter}: adds to the patch's gradient. */
  public void gather(Patch patch, int[] indices, double[] weights) {
    DoubleArrayOps.gatherBlock(
        values,
        patch.corner.toIndex(stride),
        stride,
        indices,
        weights,
        patch.gradient,
        patch.stride,
        patch.extent);
  }

  public void clear() {
    Arrays.fill(values, 0);
  }

  /** Adds every value, including the margin's, to its pixel of the row-major {@code image}. */
  public void addTo(double[] image) {
    forEachSegment((paddedIndex, gridIndex, length) ->
        DoubleArrayOps.add(1, values, paddedIndex, image, gridIndex, length));
  }

  /** Sets every value, including the margin's, from the row-major {@code image}. */
  public void copyFrom(double[] image) {
    forEachSegment((paddedIndex, gridIndex, length) ->
        System.arraycopy(image, gridIndex, values, paddedIndex, length));
  }

  /** Receives a range of the padded image and the corresponding range of the periodic image. */
  @FunctionalInterface
  private interface SegmentVisitor {
    void visit(int paddedIndex, int gridIndex, int length);
  }

  private void forEachSegment(SegmentVisitor visitor) {
    for (int r = 0; r < grid.height() + 2 * margin.row(); r++) {
      int row = Math.floorMod(r - margin.row(), grid.height());
      int paddedColumn = 0;
      while (paddedColumn < stride) {
        int column = Math.floorMod(paddedColumn - margin.column(), grid.width());
        int length = Math.min(stride - paddedColumn, grid.width() - column);
        visitor.visit(r * stride + paddedColumn, row * grid.width() + column, length);
        paddedColumn += length;
      }
    }
  }
}
