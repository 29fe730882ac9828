package org.kernelscope.ui.canvas;

import java.util.Comparator;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.kernelscope.figure.paint.HitRegion;

/** Arrow-key navigation between a figure's hit regions. */
final class ArrowKeyNavigation {
  /** The weight of the perpendicular offset, relative to the distance in the key's direction. */
  private static final double PERPENDICULAR_WEIGHT = 3;

  private ArrowKeyNavigation() {}

  /**
   * Returns the nearest region with another target in the direction of {@code arrow}, or {@code
   * from} if there is none.
   */
  static HitRegion findNeighbor(HitRegion from, KeyCode arrow, List<HitRegion> regions) {
    Point2D direction =
        switch (arrow) {
          case LEFT, KP_LEFT -> new Point2D(-1, 0);
          case RIGHT, KP_RIGHT -> new Point2D(1, 0);
          case UP, KP_UP -> new Point2D(0, -1);
          default -> new Point2D(0, 1);
        };
    return regions.stream()
        .filter(to -> !to.target().equals(from.target()))
        .filter(to -> computeOffset(from, to).dotProduct(direction) > 1)
        .min(
            Comparator.comparingDouble(to ->
                computeOffset(from, to).dotProduct(direction)
                    + PERPENDICULAR_WEIGHT
                        * computeOffset(from, to).crossProduct(direction).magnitude()))
        .orElse(from);
  }

  /** Uses bottom-left corners, which are aligned for bars of different heights. */
  private static Point2D computeOffset(HitRegion from, HitRegion to) {
    return new Point2D(to.box().x() - from.box().x(), to.box().bottom() - from.box().bottom());
  }
}
