package org.kernelscope.numeric.matrix;

import static org.kernelscope.numeric.Processor.HAS_FMA;
import static org.kernelscope.numeric.matrix.VectorOps.FLOATS;

import jdk.incubator.vector.FloatVector;
import org.kernelscope.core.concurrent.ExecutionContext;

/**
 * A right factor that is packed once for many products. With few columns it is faster than {@link
 * FloatMatrix#times}, which copies the left factor. A row of the product depends on its own row of
 * the left factor alone. It is immutable.
 */
public final class PackedMatrix {
  private static final int PANEL_WIDTH = 2 * FLOATS.length();
  private static final int TILE_HEIGHT = 4;
  private static final int ROWS_PER_TASK = 16;

  private final int rowCount;
  private final int columnCount;

  /** Panels of {@link #PANEL_WIDTH} columns, each in row-major order and padded with zeros. */
  private final float[][] panels;

  public PackedMatrix(FloatMatrix matrix) {
    rowCount = matrix.rowCount();
    columnCount = matrix.columnCount();
    panels =
        new float[Math.ceilDiv(columnCount, PANEL_WIDTH)]
            [Math.multiplyExact(rowCount, PANEL_WIDTH)];
    for (int row = 0; row < rowCount; row++) {
      for (int column = 0; column < columnCount; column++) {
        panels[column / PANEL_WIDTH][row * PANEL_WIDTH + column % PANEL_WIDTH] =
            matrix.get(row, column);
      }
    }
  }

  /** Returns {@code left} times this matrix. The rows of {@code left} must be entire arrays. */
  public FloatMatrix multiplyLeft(FloatMatrix left, ExecutionContext context) {
    if (left.columnCount() != rowCount) {
      throw new IllegalArgumentException(
          "left has %d columns, and this has %d rows".formatted(left.columnCount(), rowCount));
    }
    FloatMatrix product = FloatMatrix.zeros(left.rowCount(), columnCount);
    context.forEachRange(
        left.rowCount(),
        ROWS_PER_TASK,
        (from, to) -> {
          float[] tile = new float[TILE_HEIGHT * PANEL_WIDTH];
          for (int panel = 0; panel < panels.length; panel++) {
            for (int top = from; top < to; top += TILE_HEIGHT) {
              multiplyTile(
                  left.row(top),
                  left.row(Math.min(top + 1, to - 1)),
                  left.row(Math.min(top + 2, to - 1)),
                  left.row(Math.min(top + 3, to - 1)),
                  panels[panel],
                  tile);
              for (int row = top; row < Math.min(to, top + TILE_HEIGHT); row++) {
                System.arraycopy(
                    tile,
                    (row - top) * PANEL_WIDTH,
                    product.row(row),
                    panel * PANEL_WIDTH,
                    Math.min(PANEL_WIDTH, columnCount - panel * PANEL_WIDTH));
              }
            }
          }
        });
    return product;
  }

  private static void multiplyTile(
      float[] a, float[] b, float[] c, float[] d, float[] panel, float[] tile) {
    FloatVector a0 = FloatVector.zero(FLOATS);
    FloatVector a1 = a0;
    FloatVector b0 = a0;
    FloatVector b1 = a0;
    FloatVector c0 = a0;
    FloatVector c1 = a0;
    FloatVector d0 = a0;
    FloatVector d1 = a0;
    for (int i = 0; i < a.length; i++) {
      FloatVector w0 = FloatVector.fromArray(FLOATS, panel, i * PANEL_WIDTH);
      FloatVector w1 = FloatVector.fromArray(FLOATS, panel, i * PANEL_WIDTH + PANEL_WIDTH / 2);
      FloatVector x = FloatVector.broadcast(FLOATS, a[i]);
      a0 = HAS_FMA ? x.fma(w0, a0) : x.mul(w0).add(a0);
      a1 = HAS_FMA ? x.fma(w1, a1) : x.mul(w1).add(a1);
      x = FloatVector.broadcast(FLOATS, b[i]);
      b0 = HAS_FMA ? x.fma(w0, b0) : x.mul(w0).add(b0);
      b1 = HAS_FMA ? x.fma(w1, b1) : x.mul(w1).add(b1);
      x = FloatVector.broadcast(FLOATS, c[i]);
      c0 = HAS_FMA ? x.fma(w0, c0) : x.mul(w0).add(c0);
      c1 = HAS_FMA ? x.fma(w1, c1) : x.mul(w1).add(c1);
      x = FloatVector.broadcast(FLOATS, d[i]);
      d0 = HAS_FMA ? x.fma(w0, d0) : x.mul(w0).add(d0);
      d1 = HAS_FMA ? x.fma(w1, d1) : x.mul(w1).add(d1);
    }
    a0.intoArray(tile, 0);
    a1.intoArray(tile, FLOATS.length());
    b0.intoArray(tile, 2 * FLOATS.length());
    b1.intoArray(tile, 3 * FLOATS.length());
    c0.intoArray(tile, 4 * FLOATS.length());
    c1.intoArray(tile, 5 * FLOATS.length());
    d0.intoArray(tile, 6 * FLOATS.length());
    d1.intoArray(tile, 7 * FLOATS.length());
  }
}
