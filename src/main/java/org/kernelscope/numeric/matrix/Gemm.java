package org.kernelscope.numeric.matrix;

import static org.kernelscope.numeric.matrix.GemmMicrokernel.COLUMNS;
import static org.kernelscope.numeric.matrix.GemmMicrokernel.DEPTH;
import static org.kernelscope.numeric.matrix.GemmMicrokernel.ROWS;

import org.kernelscope.core.concurrent.ExecutionContext;

/**
 * result += factor · left · right, parallel over tiles of the result. The summation order of each
 * entry is independent of the tiling.
 *
 * @param lowerOnly whether entries above the diagonal may be skipped
 */
record Gemm(
    float factor, FloatMatrix left, FloatMatrix right, FloatMatrix result, boolean lowerOnly) {
  /** Below this many multiplications, waking another thread costs more than it saves. */
  private static final double MIN_PARALLEL_MULTIPLICATIONS = 4e6;

  /** A narrower tile would spend much of its time packing the left factor. */
  private static final int MIN_TILE_COLUMNS = 96;

  Gemm {
    if (left.columnCount() != right.rowCount()
        || left.rowCount() != result.rowCount()
        || right.columnCount() != result.columnCount()
        || result.transposed) {
      throw new IllegalArgumentException(
          "Dimension mismatch between left, right and result, or result is transposed");
    }
  }

  void run(ExecutionContext context) {
    int rowCount = result.rowCount();
    int columnCount = result.columnCount();
    if (rowCount == 0 || columnCount == 0) {
      return;
    }
    boolean parallel =
        context.workers().getThreadCount() > 1
            && (double) rowCount * columnCount * left.columnCount() > MIN_PARALLEL_MULTIPLICATIONS;
    int minTileCount = parallel ? (lowerOnly ? 3 : 2) * context.workers().getThreadCount() : 1;
    // Packing the right factor costs more than the left, so rows are divided only if need be.
    int tileColumnCount =
        Math.max(
            Math.ceilDiv(columnCount, GemmMicrokernel.MAX_PANEL_COLUMNS),
            Math.min(minTileCount, columnCount / MIN_TILE_COLUMNS));
    int tileRowCount = Math.ceilDiv(minTileCount, tileColumnCount);
    int height = Math.ceilDiv(rowCount, tileRowCount * ROWS) * ROWS;
    int width = Math.ceilDiv(columnCount, tileColumnCount * COLUMNS) * COLUMNS;
    int tilesPerRow = Math.ceilDiv(columnCount, width);
    ExecutionContext.RangeTask tiles =
        (from, to) -> {
          for (int i = from; i < to; i++) {
            int top = i / tilesPerRow * height;
            int firstColumn = i % tilesPerRow * width;
            multiplyTile(
                top,
                Math.min(height, rowCount - top),
                firstColumn,
                Math.min(width, columnCount - firstColumn),
                context);
          }
        };
    int tileCount = Math.ceilDiv(rowCount, height) * tilesPerRow;
    context.forEachRange(tileCount, parallel ? 1 : tileCount, tiles);
  }

  private void multiplyTile(
      int top, int rowCount, int firstColumn, int columnCount, ExecutionContext context) {
    int firstRow = lowerOnly ? Math.max(top, firstColumn) : top;
    int endRow = top + rowCount;
    GemmMicrokernel microkernel = GemmMicrokernel.forCurrentThread();
    for (int term = 0; term < left.columnCount() && firstRow < endRow; term += DEPTH) {
      int depth = Math.min(DEPTH, left.columnCount() - term);
      microkernel.packRight(right, firstColumn, columnCount, term, depth);
      for (int row = firstRow; row < endRow; row += GemmMicrokernel.MAX_PANEL_ROWS) {
        context.cancellation().throwIfCancelled();
        int height = Math.min(GemmMicrokernel.MAX_PANEL_ROWS, endRow - row);
        microkernel.packLeft(left, row, height, term, depth);
        for (int c = 0; c < columnCount; c += COLUMNS) {
          int width = Math.min(COLUMNS, columnCount - c);
          int skippedRows = lowerOnly ? Math.max(0, firstColumn + c - row) / ROWS * ROWS : 0;
          for (int r = skippedRows; r < height; r += ROWS) {
            microkernel.multiply(r, c, width, depth);
            microkernel.addTo(
                result, row + r, Math.min(ROWS, height - r), firstColumn + c, width, factor);
          }
        }
      }
    }
  }
}
