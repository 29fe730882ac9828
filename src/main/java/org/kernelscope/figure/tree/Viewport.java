package org.kernelscope.figure.tree;

import org.kernelscope.figure.paint.Rect;

/**
 * The zoom and pan of a figure.
 *
 * @param left the figure's left edge, in view widths
 * @param top the figure's top edge, in view heights
 */
public record Viewport(double zoom, double left, double top) {
  public static final Viewport FULL = new Viewport(1, 0, 0);
  private static final double MAX_ZOOM = 64;

  /** Clamps the pan so that the figure covers the view. */
  public Viewport {
    left = Math.clamp(left, 1 - zoom, 0);
    top = Math.clamp(top, 1 - zoom, 0);
  }

  /** Zooms about a point, given in fractions of the view's width and height. */
  public Viewport zoomAt(double factor, double x, double y) {
    double newZoom = Math.clamp(zoom * factor, 1, MAX_ZOOM);
    return new Viewport(newZoom, x - (x - left) * newZoom / zoom, y - (y - top) * newZoom / zoom);
  }

  public Viewport pan(double dx, double dy) {
    return new Viewport(zoom, left + dx, top + dy);
  }

  Rect getContentBounds(Rect view) {
    return new Rect(
        view.x() + left * view.width(),
        view.y() + top * view.height(),
        zoom * view.width(),
        zoom * view.height());
  }
}
