package org.kernelscope.figure.page;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import org.kernelscope.figure.paint.Raster;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.Typeface;

/** One drawing operation, in points from the page's top left corner. Colours are 0xRRGGBB. */
public sealed interface DrawCommand {
  Rectangle2D getBounds();

  /** Converts a {@link Rect} to a Java 2D shape. */
  static Rectangle2D toShape(Rect box) {
    return new Rectangle2D.Double(box.x(), box.y(), box.width(), box.height());
  }

  /** A filled shape. */
  record Fill(Shape shape, int rgb) implements DrawCommand {
    @Override
    public Rectangle2D getBounds() {
      return shape.getBounds2D();
    }
  }

  /**
   * A line with round joins and square-cut ends.
   *
   * @param dashes the lengths of dashes and gaps in turn, or none
   */
  record Line(Shape shape, int rgb, double width, List<Double> dashes) implements DrawCommand {
    @Override
    public Rectangle2D getBounds() {
      Rectangle2D path = shape.getBounds2D();
      return toShape(
          new Rect(path.getX(), path.getY(), path.getWidth(), path.getHeight()).inset(-width / 2));
    }
  }

  /** A raster stretched over a box. */
  record DrawRaster(Raster raster, Rect box) implements DrawCommand {
    @Override
    public Rectangle2D getBounds() {
      return toShape(box);
    }

    /** Converts the raster to an image with {@code factor} × {@code factor} pixels per cell. */
    public BufferedImage toImage(int factor) {
      int width = raster.getWidth() * factor;
      var image = new BufferedImage(width, raster.getHeight() * factor, BufferedImage.TYPE_INT_RGB);
      int[] colors = raster.copyColors();
      int[] scanline = new int[width];
      for (int row = 0; row < raster.getHeight(); row++) {
        for (int x = 0; x < width; x++) {
          scanline[x] = colors[row * raster.getWidth() + x / factor];
        }
        for (int y = row * factor; y < (row + 1) * factor; y++) {
          image.getRaster().setDataElements(0, y, width, 1, scanline);
        }
      }
      return image;
    }
  }

  /** A line of text, placed as its {@link TextStyle} says. Its size is in points. */
  record Text(
      String text, double x, double y, TextStyle textStyle, Typeface typeface, double size, int rgb)
      implements DrawCommand {
    /** Maps ems relative to the anchor point, with y down, to page coordinates. */
    public AffineTransform getAnchorTransform() {
      var transform = AffineTransform.getTranslateInstance(x, y);
      transform.quadrantRotate(textStyle.vertical() ? -1 : 0);
      transform.scale(size, size);
      transform.translate(0, TextStyle.HALF_DIGIT_HEIGHT);
      return transform;
    }

    /** Maps ems relative to the start of the baseline to page coordinates. */
    public AffineTransform getBaselineTransform() {
      AffineTransform transform = getAnchorTransform();
      transform.translate(-textStyle.anchor() * getFont().measureWidth(text), 0);
      return transform;
    }

    public EmbeddedFont getFont() {
      return EmbeddedFont.of(typeface, textStyle.bold());
    }

    @Override
    public Rectangle2D getBounds() {
      var line = new Rectangle2D.Double(0, -0.95, getFont().measureWidth(text), 1.2);
      return getBaselineTransform().createTransformedShape(line).getBounds2D();
    }
  }
}
