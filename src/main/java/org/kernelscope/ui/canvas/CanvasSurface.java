package org.kernelscope.ui.canvas;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Raster;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/** A drawing surface for one repaint of a JavaFX canvas. */
final class CanvasSurface implements DrawingSurface {
  private final GraphicsContext graphics;
  private final double em;
  private final double pixelSize;
  private final boolean dark;
  private final List<HitRegion> hitRegions = new ArrayList<>();
  private final Map<TextStyle, Font> fonts = new HashMap<>();
  private final Text measuringText = new Text();

  CanvasSurface(Canvas canvas, double em, double pixelSize, boolean dark) {
    this.em = em;
    this.pixelSize = pixelSize;
    this.dark = dark;
    graphics = canvas.getGraphicsContext2D();
    graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
    graphics.setImageSmoothing(false);
    graphics.setLineJoin(StrokeLineJoin.ROUND);
    graphics.setLineCap(StrokeLineCap.ROUND);
    graphics.setTextBaseline(VPos.BASELINE);
  }

  List<HitRegion> getHitRegions() {
    return hitRegions;
  }

  @Override
  public double getEm() {
    return em;
  }

  @Override
  public boolean isDark() {
    return dark;
  }

  @Override
  public double getPixelSize() {
    return pixelSize;
  }

  @Override
  public void fill(Rect bounds, ThemedColor color) {
    graphics.setFill(toFxColor(color));
    graphics.fillRect(bounds.x(), bounds.y(), bounds.width(), bounds.height());
  }

  @Override
  public void fill(double[] x, double[] y, ThemedColor color) {
    graphics.setFill(toFxColor(color));
    graphics.fillPolygon(x, y, x.length);
  }

  @Override
  public void drawLine(double[] x, double[] y, ThemedColor color, double width) {
    graphics.setStroke(toFxColor(color));
    graphics.setLineWidth(width);
    graphics.strokePolyline(x, y, x.length);
  }

  @Override
  public void drawRaster(Raster raster, Rect bounds) {
    int width = raster.getWidth();
    int height = raster.getHeight();
    var image = new WritableImage(width, height);
    image
        .getPixelWriter()
        .setPixels(
            0,
            0,
            width,
            height,
            PixelFormat.getIntArgbPreInstance(),
            raster.copyColors(),
            0,
            width);
    graphics.drawImage(image, bounds.x(), bounds.y(), bounds.width(), bounds.height());
  }

  @Override
  public void drawText(String text, double x, double y, TextStyle style) {
    graphics.save();
    graphics.setFont(getFont(style));
    graphics.setFill(toFxColor(style.color()));
    graphics.setTextAlign(
        style.anchor() == 0
            ? TextAlignment.LEFT
            : style.anchor() == 1 ? TextAlignment.RIGHT : TextAlignment.CENTER);
    graphics.translate(snap(x), snap(y));
    graphics.rotate(style.vertical() ? -90 : 0);
    graphics.fillText(text, 0, snap(TextStyle.HALF_DIGIT_HEIGHT * em * style.size()));
    graphics.restore();
  }

  @Override
  public double measureText(String text, TextStyle style) {
    measuringText.setFont(getFont(style));
    measuringText.setText(text);
    return measuringText.getLayoutBounds().getWidth();
  }

  @Override
  public void addHitRegion(HitRegion region) {
    hitRegions.add(region);
  }

  private Font getFont(TextStyle style) {
    return fonts.computeIfAbsent(
        style, _ -> new Font(style.bold() ? "Inter SemiBold" : "Inter Regular", em * style.size()));
  }

  private Color toFxColor(ThemedColor color) {
    int rgb = color.resolve(dark);
    return Color.rgb(rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff);
  }
}
