package org.kernelscope.transform.stack;

import java.util.Optional;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.Region;

/**
 * Maps the responses z of M kernels to 2M pooled maps, in (row, column, map) order:
 *
 * <ol>
 *   <li>If there is a {@code normalization}, it rescales each pixel's M responses.
 *   <li>The codes are max(0, z − β) for every kernel, followed by max(0, −z − β).
 *   <li>The codes are averaged over each cell.
 *   <li>If there is a {@code cellEpsilon}, each cell is divided by its sum plus that value.
 *   <li>The result is the square root.
 * </ol>
 */
public record Pooling(
    int kernelCount,
    Optional<PixelNormalization> normalization,
    float beta,
    PoolingAxis rows,
    PoolingAxis columns,
    Optional<Float> cellEpsilon) {

  /** Multiplies a pixel's responses z by {@code gain} / (‖z‖ + {@code epsilon}). */
  public record PixelNormalization(float gain, float epsilon) {
    /**
     * A smaller ‖z‖ counts as zero. It is the rounding error of a flat region, which the later
     * steps would amplify to features that differ between implementations.
     */
    public static final float MIN_NORM = 1e-4f;
  }

  /** The number of cells along each axis. */
  public Size2D outputSize() {
    return new Size2D(rows.cellCount(), columns.cellCount());
  }

  public int mapCount() {
    return 2 * kernelCount;
  }

  /** Returns the region of the responses that a region of {@code cells} covers. */
  public Region getInputRegion(Region cells) {
    return new Region(
        rows.getCellStart(cells.top()),
        columns.getCellStart(cells.left()),
        new Size2D(
            (cells.extent().height() - 1) * rows.stride() + rows.cellSize(),
            (cells.extent().width() - 1) * columns.stride() + columns.cellSize()));
  }

  /**
   * Creates the consumer of one batch, which fills each of {@code vectors} from {@code offset} on.
   *
   * @param normalizes whether each image's output is scaled to unit length, unless it is zero
   */
  public ResponseAccumulator createAccumulator(float[][] vectors, int offset, boolean normalizes) {
    return new PoolingAccumulator(this, vectors, offset, normalizes);
  }
}
