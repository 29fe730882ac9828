package org.kernelscope.figure.export;

import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.figure.page.DrawCommand;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.paint.Rect;

/**
 * Keeps raster cells sharp in vector files, whose viewers may interpolate images. Up to {@code
 * MAX_RECTANGLES} cells become rectangles; more become images upscaled so that only cell edges
 * blur.
 */
final class RasterUpscaler {
  private static final int MAX_RECTANGLES = 2400;
  private static final int TARGET_PAGE_WIDTH_PIXELS = 2000;
  private static final int MAX_SCALE_FACTOR = 16;

  /** In points: about a pixel of a screen that shows the whole page. */
  private static final double OVERLAP = 0.7;

  private RasterUpscaler() {}

  static boolean usesRectangles(Page page) {
    return page.commands().stream()
            .mapToLong(m ->
                m instanceof DrawCommand.DrawRaster c
                    ? (long) c.raster().getWidth() * c.raster().getHeight()
                    : 0)
            .sum()
        <= MAX_RECTANGLES;
  }

  static BufferedImage upscale(DrawCommand.DrawRaster command, Page page) {
    double relativeCellWidth = command.box().width() / command.raster().getWidth() / page.width();
    return command.toImage(
        Math.clamp(Math.round(relativeCellWidth * TARGET_PAGE_WIDTH_PIXELS), 1, MAX_SCALE_FACTOR));
  }

  /** Each rectangle overlaps its right and lower neighbours, so that viewers show no seams. */
  static List<DrawCommand.Fill> toRectangles(DrawCommand.DrawRaster command) {
    Rect box = command.box();
    int columnCount = command.raster().getWidth();
    int rowCount = command.raster().getHeight();
    double width = box.width() / columnCount;
    double height = box.height() / rowCount;
    int[] colors = command.raster().copyColors();
    return IntStream.range(0, colors.length)
        .mapToObj(i -> {
          int row = i / columnCount;
          int column = i % columnCount;
          var cell =
              new Rectangle2D.Double(
                  box.x() + column * width,
                  box.y() + row * height,
                  Math.min(width + OVERLAP, (columnCount - column) * width),
                  Math.min(height + OVERLAP, (rowCount - row) * height));
          return new DrawCommand.Fill(cell, colors[i] & 0xffffff);
        })
        .toList();
  }
}
