package org.kernelscope.figure.page;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.Rect;

/**
 * A subfigure's cell in the page's grid, with the surface that it is painted on.
 *
 * @param x the left edge, in points
 */
record GridPanel(Subfigure subfigure, RecordingSurface surface, int row, double x, double width) {
  /** The height-to-width ratios tried for a drawable with no preferred height. */
  private static final double[] ASPECT_RATIOS = {0.62, 0.7, 0.8, 0.9, 1, 1.12, 1.25, 1.5};

  /** A drawable painted at {@code height} leaves {@code topPadding} empty above its content. */
  private record Trial(
      double height, double topPadding, double contentHeight, long textCount, double rasterArea) {
    boolean matches(Trial reference) {
      return textCount >= reference.textCount && rasterArea >= 0.95 * reference.rasterArea;
    }
  }

  GridPanel withSurface(RecordingSurface newSurface) {
    return new GridPanel(subfigure, newSurface, row, x, width);
  }

  /** Returns the colour scales that the figure uses, and for each whether it has a colour bar. */
  Map<ColorScale, Boolean> findScales() {
    RecordingSurface trialSurface = surface.createEmptyCopy();
    if (subfigure.figure() instanceof Drawable drawable) {
      drawable.paint(trialSurface, new Rect(0, 0, width, width));
    }
    return trialSurface.getRequestedScales();
  }

  /** Returns the height of the content of {@code drawable} at this panel's width. */
  double measureHeight(Drawable drawable) {
    return choosePreferredTrial(drawable).contentHeight();
  }

  /**
   * Paints {@code drawable} from {@code top} down, enlarged if {@code rowHeight} leaves room for
   * that.
   *
   * @param isHeightFixed whether {@code rowHeight} may be less than the content's preferred height
   */
  void paintTopAligned(Drawable drawable, double top, double rowHeight, boolean isHeightFixed) {
    Trial trial = isHeightFixed ? runTrial(drawable, rowHeight) : choosePreferredTrial(drawable);
    if (rowHeight > trial.height()) {
      Trial enlarged = runTrial(drawable, rowHeight);
      trial = enlarged.rasterArea() >= trial.rasterArea() ? enlarged : trial;
    }
    drawable.paint(
        surface, new Rect(x, surface.snap(top - trial.topPadding()), width, trial.height()));
  }

  /**
   * Without a preferred height, chooses the smallest at which no text is omitted and no image
   * shrinks.
   */
  private Trial choosePreferredTrial(Drawable drawable) {
    OptionalDouble preferredHeight = drawable.computePreferredHeight(surface, width);
    if (preferredHeight.isPresent()) {
      return runTrial(drawable, preferredHeight.getAsDouble());
    }
    Trial reference = runTrial(drawable, ASPECT_RATIOS[ASPECT_RATIOS.length - 1] * width);
    return DoubleStream.of(ASPECT_RATIOS)
        .mapToObj(ratio -> runTrial(drawable, ratio * width))
        .filter(trial -> trial.matches(reference))
        .findFirst()
        .orElse(reference);
  }

  private Trial runTrial(Drawable drawable, double height) {
    RecordingSurface trialSurface = surface.createEmptyCopy();
    drawable.paint(trialSurface, new Rect(0, 0, width, height));
    Rectangle2D contentBounds = trialSurface.computeContentBounds();
    List<DrawCommand> commands = trialSurface.getCommands();
    return new Trial(
        height,
        contentBounds.getY(),
        contentBounds.getHeight(),
        commands.stream().filter(DrawCommand.Text.class::isInstance).count(),
        commands.stream()
            .filter(DrawCommand.DrawRaster.class::isInstance)
            .map(DrawCommand::getBounds)
            .mapToDouble(box -> box.getWidth() * box.getHeight())
            .sum());
  }
}
