package org.kernelscope.numeric.stencil;

import org.kernelscope.core.Size2D;

/**
 * The layout of a periodic image in a float buffer. A halo around the image repeats the opposite
 * side, so that a {@link Stencil} never has to wrap an index.
 */
public final class PeriodicLayout {
  final int height;
  final int width;
  final int stride;

  /** The index of the image's first pixel. */
  final int originIndex;

  private final Offset halo;

  public PeriodicLayout(Size2D extent, Offset halo) {
    this.halo = halo;
    height = extent.height();
    width = extent.width();
    // Rows hold whole vectors, so that a stencil's last one never reaches into the next row.
    stride = Math.ceilDiv(width + 2 * halo.column(), Stencil.LANES) * Stencil.LANES;
    originIndex = halo.toIndex(stride);
  }

  /** A zeroed buffer, with padding at its end for a stencil's last block. */
  public float[] allocateBuffer() {
    int overrun = Math.min(height, Stencil.ROWS * halo.row()) * stride + 4 * Stencil.LANES;
    return new float[(height + 2 * halo.row()) * stride + overrun];
  }

  /** Copies an image into a buffer and fills the halo. */
  public void write(float[] image, float[] buffer) {
    for (int row = 0; row < height; row++) {
      System.arraycopy(image, row * width, buffer, originIndex + row * stride, width);
    }
    updateHalo(buffer);
  }

  public void read(float[] buffer, float[] image) {
    for (int row = 0; row < height; row++) {
      System.arraycopy(buffer, originIndex + row * stride, image, row * width, width);
    }
  }

  /** Updates the halo. It is filled outwards, so it may be wider than the image. */
  public void updateHalo(float[] buffer) {
    for (int filled = 0; filled < halo.column(); filled += width) {
      int count = Math.min(width, halo.column() - filled);
      for (int row = 0; row < height; row++) {
        int left = originIndex + row * stride - filled - count;
        int right = originIndex + row * stride + width + filled;
        System.arraycopy(buffer, left + width, buffer, left, count);
        System.arraycopy(buffer, right - width, buffer, right, count);
      }
    }
    for (int ring = 0; ring < halo.row(); ring++) {
      int above = (halo.row() - 1 - ring) * stride;
      int below = (halo.row() + height + ring) * stride;
      System.arraycopy(buffer, above + height * stride, buffer, above, stride);
      System.arraycopy(buffer, below - height * stride, buffer, below, stride);
    }
  }
}
