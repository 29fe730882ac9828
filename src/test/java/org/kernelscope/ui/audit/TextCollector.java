package org.kernelscope.ui.audit;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.BoundingBox;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Raster;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/** A surface that records where a figure draws text, measured in the window's font. */
final class TextCollector implements DrawingSurface {
  final List<TextBox> boxes = new ArrayList<>();
  final List<String> truncatedTexts = new ArrayList<>();
  private final double em;

  TextCollector(double em) {
    this.em = em;
  }

  @Override
  public void drawText(String text, double x, double y, TextStyle style) {
    double length = measureText(text, style);
    double height = 0.8 * em * style.size();
    if (!text.isBlank()) {
      boxes.add(
          new TextBox(
              text,
              style.vertical()
                  ? new BoundingBox(
                      x - height / 2, y - (1 - style.anchor()) * length, height, length)
                  : new BoundingBox(x - style.anchor() * length, y - height / 2, length, height)));
    }
  }

  @Override
  public String truncateText(String text, TextStyle style, double maxWidth) {
    String result = DrawingSurface.super.truncateText(text, style, maxWidth);
    if (!result.equals(text)) {
      truncatedTexts.add(text);
    }
    return result;
  }

  @Override
  public double measureText(String text, TextStyle style) {
    var node = new Text(text);
    node.setFont(new Font(style.bold() ? "Inter SemiBold" : "Inter Regular", em * style.size()));
    return node.getLayoutBounds().getWidth();
  }

  @Override
  public double getEm() {
    return em;
  }

  @Override
  public double getPixelSize() {
    return 1;
  }

  @Override
  public void fill(Rect box, ThemedColor color) {}

  @Override
  public void fill(double[] x, double[] y, ThemedColor color) {}

  @Override
  public void drawLine(double[] x, double[] y, ThemedColor color, double width) {}

  @Override
  public void drawRaster(Raster raster, Rect box) {}
}
