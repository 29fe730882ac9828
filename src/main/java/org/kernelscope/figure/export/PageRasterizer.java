package org.kernelscope.figure.export;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.page.DrawCommand;
import org.kernelscope.figure.page.EmbeddedFont;
import org.kernelscope.figure.page.LengthUnits;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.page.Subfigure;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;

/** Paints pages as images, with no display. */
public final class PageRasterizer {
  /** An A1 poster at 300 dpi has 70 million. */
  private static final long MAX_PIXELS = 100_000_000;

  private static final int MAX_ANIMATION_WIDTH = 1600;

  private PageRasterizer() {}

  /** Throws an {@link InvalidInputException} if the image would be too large. */
  public static BufferedImage of(Page page, double dpi) {
    return of(page, page.height(), dpi);
  }

  /** Returns a lazy stream of equally sized frames. */
  static Stream<BufferedImage> rasterizeFrames(
      List<Subfigure> frames, Settings style, CancellationToken cancellation) {
    double dpi =
        Math.min(
            style.get(FigureStyleParameters.DPI),
            MAX_ANIMATION_WIDTH
                * LengthUnits.INCH
                / LengthUnits.parsePoints(style.get(FigureStyleParameters.WIDTH)));
    List<Page> pages = frames.stream().map(frame -> Page.of(List.of(frame), style, dpi)).toList();
    double height = pages.stream().mapToDouble(Page::height).max().orElseThrow();
    return pages.stream()
        .map(page -> {
          cancellation.throwIfCancelled();
          return of(page, height, dpi);
        });
  }

  private static BufferedImage of(Page page, double pageHeight, double dpi) {
    double scale = dpi / LengthUnits.INCH;
    int width = (int) Math.max(1, Math.round(page.width() * scale));
    int height = (int) Math.max(1, Math.round(pageHeight * scale));
    if ((long) width * height > MAX_PIXELS) {
      throw new InvalidInputException(
          "An image of %s × %s pixels exceeds the limit of 100 million. Lower the dpi or the width."
              .formatted(NumberFormats.formatInteger(width), NumberFormats.formatInteger(height)));
    }
    MemoryGuard.checkMemory(
        (double) Integer.BYTES * width * height, "That image", "Lower the dpi or the width.");
    var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, width, height);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.scale(scale, scale);
    page.commands().forEach(command -> paint(command, graphics));
    graphics.dispose();
    return image;
  }

  static float[] toDashArray(DrawCommand.Line line) {
    float[] lengths = new float[line.dashes().size()];
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = line.dashes().get(i).floatValue();
    }
    return lengths;
  }

  private static void paint(DrawCommand command, Graphics2D graphics) {
    switch (command) {
      case DrawCommand.Fill fill -> {
        graphics.setColor(new Color(fill.rgb()));
        graphics.fill(fill.shape());
      }
      case DrawCommand.Line line -> {
        graphics.setColor(new Color(line.rgb()));
        float[] dashes = line.dashes().isEmpty() ? null : toDashArray(line);
        graphics.setStroke(
            new BasicStroke(
                (float) line.width(), BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
        graphics.draw(line.shape());
      }
      case DrawCommand.DrawRaster raster -> {
        Rect box = raster.box();
        BufferedImage image = raster.toImage(1);
        var transform = AffineTransform.getTranslateInstance(box.x(), box.y());
        transform.scale(box.width() / image.getWidth(), box.height() / image.getHeight());
        graphics.drawImage(image, transform, null);
      }
      case DrawCommand.Text text -> {
        graphics.setColor(new Color(text.rgb()));
        for (EmbeddedFont.TextRun run : text.getFont().splitRuns(text.text())) {
          graphics.fill(
              text.getBaselineTransform()
                  .createTransformedShape(text.getFont().createOutline(run)));
        }
      }
    }
  }
}
