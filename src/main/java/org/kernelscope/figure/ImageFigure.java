package org.kernelscope.figure;

import java.util.stream.IntStream;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Raster;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;

/**
 * One image of a stack: square cells, or a curve for a signal. Three channels are drawn as RGB, and
 * any other number side by side.
 */
public record ImageFigure(ImageStack stack, int image, ColorScale scale) implements Drawable {
  /** Cells of at least this many device pixels are rounded down to a uniform integer size. */
  private static final int MIN_INTEGER_CELL_PIXELS = 5;

  /** The same threshold for exports, where a difference of one pixel is less visible. */
  private static final int MIN_INTEGER_CELL_PIXELS_EXPORTED = 16;

  /** Returns whether {@code stack} is drawn through a colour map, and so has a colour bar. */
  public static boolean usesColorMap(ImageStack stack) {
    return !stack.isOneDimensional() && stack.channels() != 3;
  }

  /**
   * Returns the largest centred rectangle in {@code area} that an image of {@code stack} can fill.
   */
  public static Rect fitBounds(ImageStack stack, DrawingSurface surface, Rect area) {
    if (stack.isOneDimensional()) {
      return surface.snap(area);
    }
    int widthInCells = countColumns(stack) * (stack.width() + 1) - 1;
    int heightInCells =
        Math.ceilDiv(countPanels(stack), countColumns(stack)) * (stack.height() + 1) - 1;
    double cell =
        Math.min(area.width() / widthInCells, area.height() / heightInCells)
            / surface.getPixelSize();
    double cellSize =
        (cell >= (surface.isExport() ? MIN_INTEGER_CELL_PIXELS_EXPORTED : MIN_INTEGER_CELL_PIXELS)
                ? Math.floor(cell)
                : cell)
            * surface.getPixelSize();
    return surface.snap(area.withCenteredSize(widthInCells * cellSize, heightInCells * cellSize));
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    fill(surface, fitBounds(stack, surface, area));
  }

  /** Fills {@code box}, which comes from {@link #fitBounds}. */
  public void fill(DrawingSurface surface, Rect box) {
    if (box.width() < surface.getPixelSize() || box.height() < surface.getPixelSize()) {
      return;
    }
    if (stack.isOneDimensional()) {
      paintCurves(surface, box);
      return;
    }
    int columnCount = countColumns(stack);
    double cell = box.width() / (columnCount * (stack.width() + 1) - 1);
    int step = Math.max(1, (int) Math.round(surface.getPixelSize() / cell));
    for (int panel = 0; panel < countPanels(stack); panel++) {
      int row = panel / columnCount;
      double x = box.x() + panel % columnCount * (stack.width() + 1) * cell;
      double y = box.y() + row * (stack.height() + 1) * cell;
      Rect bounds = surface.snap(new Rect(x, y, stack.width() * cell, stack.height() * cell));
      surface.drawRaster(
          stack.channels() == 3
              ? Raster.of(stack, image, -1, scale, step)
              : Raster.of(stack, image, panel, scale.withStyleOf(surface), step),
          bounds);
      surface.drawFrame(bounds, ThemedColor.FRAME, surface.getHairlineWidth());
    }
  }

  private void paintCurves(DrawingSurface surface, Rect box) {
    surface.drawFrame(box, ThemedColor.FRAME, surface.getHairlineWidth());
    Rect inner = box.inset(2 * surface.getHairlineWidth());
    if (scale.low() < 0 && scale.high() > 0) {
      double zero = surface.snap(mapY(0, inner));
      surface.fill(
          new Rect(box.x(), zero, box.width(), surface.getHairlineWidth()), ThemedColor.FAINT);
    }
    int last = Math.max(1, stack.width() - 1);
    for (int c = 0; c < stack.channels(); c++) {
      int channel = c;
      int[] indices =
          CurveDecimation.selectExtrema(
              stack.width(),
              i -> stack.get(image, 0, i, channel),
              (int)
                  (box.width() / Math.max(surface.getPixelSize(), surface.getHairlineWidth() / 2)));
      surface.drawLine(
          IntStream.of(indices).mapToDouble(i -> inner.x() + inner.width() * i / last).toArray(),
          IntStream.of(indices)
              .mapToDouble(i -> mapY(stack.get(image, 0, i, channel), inner))
              .toArray(),
          ThemedColor.forSeries(channel),
          1.3 * surface.getHairlineWidth());
    }
  }

  private double mapY(double value, Rect box) {
    return box.bottom() - Math.clamp(scale.normalize(value), 0, 1) * box.height();
  }

  private static int countPanels(ImageStack stack) {
    return stack.channels() == 3 ? 1 : stack.channels();
  }

  private static int countColumns(ImageStack stack) {
    return (int) Math.ceil(Math.sqrt(countPanels(stack)));
  }
}
