package org.kernelscope.figure.teaching;

import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.teaching.FixedDecimalFormat;
import org.kernelscope.experiment.teaching.PixelPosition;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;

/**
 * Maps between screen coordinates and the pixels of a painted {@link ImageFigure}. If channels are
 * tiled, it maps the first.
 *
 * @param bounds the area that the pixels cover
 */
public record PixelGridMapper(Size2D extent, Rect bounds) {
  /** The minimum legible font size, in em. */
  private static final double MIN_FONT_SIZE = 0.72;

  private static final ThemedColor ON_LIGHT = ThemedColor.of(0x1f2328);
  private static final ThemedColor ON_DARK = ThemedColor.of(0xffffff);

  /** Returns the mapper for an image of {@code stack} that fills {@code tile}. */
  public static PixelGridMapper of(ImageStack stack, Rect tile) {
    if (stack.isOneDimensional()) {
      // A curve's first and last samples lie on the tile's edges.
      double half = tile.width() / Math.max(1, stack.width() - 1) / 2;
      return new PixelGridMapper(stack.extent(), tile.inset(0, -half, 0, -half));
    }
    double columnCount = stack.channels() == 3 ? 1 : Math.ceil(Math.sqrt(stack.channels()));
    double cellSize = tile.width() / (columnCount * (stack.width() + 1) - 1);
    return new PixelGridMapper(
        stack.extent(),
        new Rect(tile.x(), tile.y(), cellSize * stack.width(), cellSize * stack.height()));
  }

  /** Paints {@code tile} at the largest size that fits {@code available}, below {@code caption}. */
  static PixelGridMapper paintWithCaption(
      DrawingSurface surface, Rect available, ImageFigure tile, String caption) {
    double lineHeight = 1.7 * surface.getEm();
    Rect box = ImageFigure.fitBounds(tile.stack(), surface, available.inset(lineHeight, 0, 0, 0));
    tile.fill(surface, box);
    surface.drawText(
        surface.truncateText(caption, TextStyle.BODY, available.width() + surface.getEm()),
        box.centerX(),
        box.y() - 0.55 * lineHeight,
        TextStyle.BODY.withCenterAlignment());
    return of(tile.stack(), box);
  }

  /** Returns the pixel nearest to ({@code x}, {@code y}). */
  public PixelPosition findPixel(double x, double y) {
    return new PixelPosition(
            (int) ((y - bounds.y()) / bounds.height() * extent.height()),
            (int) ((x - bounds.x()) / bounds.width() * extent.width()))
        .clampTo(extent);
  }

  /**
   * Returns the bounds of a kernel of {@code size} centred on {@code pixel}, clipped to the image.
   */
  public Rect getPatchBounds(PixelPosition pixel, Size2D size) {
    int top = pixel.row() - size.height() / 2;
    int left = pixel.column() - size.width() / 2;
    return getCellBounds(top, left, top + size.height(), left + size.width());
  }

  /** Outlines the patch at {@code pixel} in two colours, to be visible on any background. */
  public void paintOutline(DrawingSurface surface, PixelPosition pixel, Size2D size) {
    Rect covered = surface.snap(getPatchBounds(pixel, size));
    surface.drawFrame(covered, ON_DARK, 3.4 * surface.getHairlineWidth());
    surface.drawFrame(
        covered, ThemedColor.of(ThemedColor.ACCENT.light()), 2.2 * surface.getHairlineWidth());
  }

  /** Covers all pixels after {@code pixel} in row-major order. */
  void hideAfter(DrawingSurface surface, PixelPosition pixel) {
    int below = pixel.row() + 1;
    surface.fill(
        getCellBounds(pixel.row(), pixel.column() + 1, below, extent.width()), ThemedColor.FAINT);
    surface.fill(getCellBounds(below, 0, extent.height(), extent.width()), ThemedColor.FAINT);
  }

  /** Writes each value of a single-channel tile into its cell, if the text is legible. */
  void paintValues(DrawingSurface surface, ImageFigure tile) {
    ImageStack stack = tile.stack();
    double maxAbsValue = Math.max(Math.abs(tile.scale().low()), Math.abs(tile.scale().high()));
    FixedDecimalFormat format = FixedDecimalFormat.forMagnitude(Math.max(maxAbsValue, 1), 3);
    double textWidth = 0.88 * bounds.width() / extent.width();
    double size =
        Math.min(
            1.25, textWidth / surface.measureText(format.format(-maxAbsValue), TextStyle.BODY));
    if (stack.isOneDimensional() || stack.channels() > 1 || size < MIN_FONT_SIZE) {
      return;
    }
    for (int i = 0; i < extent.area(); i++) {
      PixelPosition pixel = PixelPosition.ofIndex(i, extent);
      double value = stack.get(tile.image(), pixel.row(), pixel.column(), 0);
      Rect cell = getPatchBounds(pixel, Size2D.square(1));
      // The green channel approximates luminance.
      boolean light = (tile.scale().getColor(value) >> 8 & 0xff) > 125;
      TextStyle style =
          TextStyle.BODY.withColor(light ? ON_LIGHT : ON_DARK).withSize(size).withCenterAlignment();
      surface.drawText(format.format(value), cell.centerX(), cell.centerY(), style);
    }
  }

  /** Registers this grid as a hit region. */
  void addHitRegion(DrawingSurface surface) {
    surface.addHitRegion(new HitRegion(bounds, this, ""));
  }

  private Rect getCellBounds(int top, int left, int bottom, int right) {
    double width = bounds.width() / extent.width();
    double height = bounds.height() / extent.height();
    return bounds.inset(
        Math.max(0, top) * height,
        Math.max(0, extent.width() - right) * width,
        Math.max(0, extent.height() - bottom) * height,
        Math.max(0, left) * width);
  }
}
