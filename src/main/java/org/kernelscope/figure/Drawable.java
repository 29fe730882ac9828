package org.kernelscope.figure;

import java.util.Optional;
import java.util.OptionalDouble;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;

/** A figure that paints itself on any {@link DrawingSurface}. */
@FunctionalInterface
public non-sealed interface Drawable extends Figure {
  Drawable BLANK = (_, _) -> {};

  /** Paints inside the given bounds. Text and margins are sized in em. */
  void paint(DrawingSurface surface, Rect area);

  /** Returns the displayed values, if they form a table. */
  default Optional<TableFigure> toTable() {
    return Optional.empty();
  }

  /** Returns the preferred height on a page for {@code width}, if there is one. */
  default OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    return OptionalDouble.empty();
  }
}
