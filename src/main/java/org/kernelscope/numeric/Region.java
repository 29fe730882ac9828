package org.kernelscope.numeric;

import org.kernelscope.core.Size2D;

/** A rectangle of an image's pixels. */
public record Region(int top, int left, Size2D extent) {
  public static Region covering(Size2D image) {
    return new Region(0, 0, image);
  }

  /** The central region of an image, no larger than {@code limit}. */
  public static Region centeredIn(Size2D image, Size2D limit) {
    int height = Math.min(image.height(), limit.height());
    int width = Math.min(image.width(), limit.width());
    return new Region(
        (image.height() - height) / 2, (image.width() - width) / 2, new Size2D(height, width));
  }
}
