package org.kernelscope.figure.page;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;

/** Clips a polyline to the unit square, by the method of Liang and Barsky. */
final class CurveClipper {
  private static final double TOLERANCE = 1e-9;

  private CurveClipper() {}

  static boolean isInside(Point2D point) {
    return Math.abs(point.getX() - 0.5) <= 0.5 + TOLERANCE
        && Math.abs(point.getY() - 0.5) <= 0.5 + TOLERANCE;
  }

  /** Returns the connected parts of the polyline that are inside. */
  static List<List<Point2D>> clip(List<Point2D> points) {
    List<List<Point2D>> parts = new ArrayList<>();
    for (int i = 1; i < points.size(); i++) {
      Point2D from = points.get(i - 1);
      Point2D to = points.get(i);
      double[] interval = {0, 1};
      narrowInterval(interval, from.getX(), to.getX());
      narrowInterval(interval, from.getY(), to.getY());
      if (interval[0] < interval[1]) {
        if (parts.isEmpty() || !isInside(from)) {
          parts.add(new ArrayList<>(List.of(interpolate(from, to, interval[0]))));
        }
        parts.getLast().add(interpolate(from, to, interval[1]));
      }
    }
    return parts;
  }

  /** Restricts {@code interval} to the t at which from + t (to − from) is between 0 and 1. */
  private static void narrowInterval(double[] interval, double from, double to) {
    // If from equals to, the quotients are infinite with the signs that keep or empty the interval.
    double atLow = (-TOLERANCE - from) / (to - from);
    double atHigh = (1 + TOLERANCE - from) / (to - from);
    interval[0] = Math.max(interval[0], Math.min(atLow, atHigh));
    interval[1] = Math.min(interval[1], Math.max(atLow, atHigh));
  }

  private static Point2D interpolate(Point2D from, Point2D to, double t) {
    return new Point2D.Double(
        from.getX() + t * (to.getX() - from.getX()), from.getY() + t * (to.getY() - from.getY()));
  }
}
