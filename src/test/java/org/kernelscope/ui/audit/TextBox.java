package org.kernelscope.ui.audit;

import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;

/** A piece of text, an icon or a slider, and the rectangle that it covers. */
record TextBox(String description, Bounds bounds) {
  /** In pixels, for rounding and antialiasing. */
  private static final double TOLERANCE = 1.5;

  boolean overlaps(TextBox other) {
    Bounds common = intersect(bounds, other.bounds);
    return common.getWidth() > TOLERANCE && common.getHeight() > TOLERANCE;
  }

  boolean exceedsWidthOf(Bounds container) {
    return bounds.getMinX() < container.getMinX() - TOLERANCE
        || bounds.getMaxX() > container.getMaxX() + TOLERANCE;
  }

  boolean exceedsHeightOf(Bounds container) {
    return bounds.getMinY() < container.getMinY() - TOLERANCE
        || bounds.getMaxY() > container.getMaxY() + TOLERANCE;
  }

  TextBox cropTo(Bounds container) {
    return new TextBox(description, intersect(bounds, container));
  }

  private static Bounds intersect(Bounds a, Bounds b) {
    double x = Math.max(a.getMinX(), b.getMinX());
    double y = Math.max(a.getMinY(), b.getMinY());
    return new BoundingBox(
        x, y, Math.min(a.getMaxX(), b.getMaxX()) - x, Math.min(a.getMaxY(), b.getMaxY()) - y);
  }
}
