package org.kernelscope.figure.teaching;

import org.kernelscope.figure.paint.Rect;

/** Divides a rectangle into three equal panes. */
final class ThreePaneLayout {
  private ThreePaneLayout() {}

  static Rect getColumn(Rect bounds, int index, double gap) {
    double width = (bounds.width() - 2 * gap) / 3;
    return new Rect(bounds.x() + index * (width + gap), bounds.y(), width, bounds.height());
  }

  static Rect getRow(Rect bounds, int index, double gap) {
    double height = (bounds.height() - 2 * gap) / 3;
    return new Rect(bounds.x(), bounds.y() + index * (height + gap), bounds.width(), height);
  }
}
