package org.kernelscope.numeric.stencil;

import java.util.ArrayList;
import java.util.List;
import org.kernelscope.core.Size2D;

/** A displacement from the origin, in rows and columns. */
public record Offset(int row, int column) {
  public static final Offset ORIGIN = new Offset(0, 0);

  /** A centred block of offsets, {@code dilation} apart, row by row. */
  public static List<Offset> lattice(Size2D taps, int dilation) {
    List<Offset> offsets = new ArrayList<>();
    for (int a = 0; a < taps.height(); a++) {
      for (int b = 0; b < taps.width(); b++) {
        offsets.add(
            new Offset((a - taps.height() / 2) * dilation, (b - taps.width() / 2) * dilation));
      }
    }
    return List.copyOf(offsets);
  }

  /** The maximum absolute offset along each axis. */
  public static Offset radiusOf(List<Offset> offsets) {
    int rows = 0;
    int columns = 0;
    for (Offset offset : offsets) {
      rows = Math.max(rows, Math.abs(offset.row));
      columns = Math.max(columns, Math.abs(offset.column));
    }
    return new Offset(rows, columns);
  }

  public Offset plus(Offset other) {
    return new Offset(row + other.row, column + other.column);
  }

  public Offset negated() {
    return new Offset(-row, -column);
  }

  /** The centred box with this radius. */
  public Size2D box() {
    return new Size2D(2 * row + 1, 2 * column + 1);
  }

  /** The centred box with this radius, limited to {@code grid}. */
  public Size2D window(Size2D grid) {
    return new Size2D(Math.min(2 * row + 1, grid.height()), Math.min(2 * column + 1, grid.width()));
  }

  /** The displacement in a row-major array with the given stride. */
  public int toIndex(int stride) {
    return row * stride + column;
  }
}
