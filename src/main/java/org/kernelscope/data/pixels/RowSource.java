package org.kernelscope.data.pixels;

import org.kernelscope.core.Size2D;

/** An image that is read row by row, so that a large one is never held as floats. */
public interface RowSource {
  Size2D extent();

  int channels();

  /** Writes a row's values, in (column, channel) order, from {@code offset} on. */
  void copyRow(int row, float[] destination, int offset);
}
