package org.kernelscope.figure.paint;

import java.util.List;
import org.kernelscope.core.parameters.Parameter;

/** The drawing operations that the screen and every export format provide. */
public interface DrawingSurface {
  /** Returns the font size of body text. */
  double getEm();

  /** The size of one device pixel, or of the finest detail worth painting. */
  double getPixelSize();

  /** The width of a frame or an axis. A curve is about twice this. */
  default double getHairlineWidth() {
    return getEm() / 11;
  }

  /** Returns whether this is an export, which omits hover and selection highlights. */
  default boolean isExport() {
    return false;
  }

  /**
   * Returns the value of one of the {@link FigureStyleParameters}. The screen uses the defaults.
   */
  default <T> T getOption(Parameter<T> parameter) {
    return parameter.defaultValue();
  }

  /** Returns whether the background is dark, which an export's never is. */
  default boolean isDark() {
    return false;
  }

  /**
   * Returns the scale to paint with: {@code scale}, widened to cover the page's other panels of the
   * same label.
   *
   * @param hasColorBar whether the figure paints the scale's bar, which adjacent panels then have
   *     in common
   */
  default ColorScale shareScale(ColorScale scale, boolean hasColorBar) {
    return scale;
  }

  /** Reports a defect of an export, such as text below the requested size. */
  default void addWarning(String message) {}

  void fill(Rect box, ThemedColor color);

  /** A filled polygon. */
  void fill(double[] x, double[] y, ThemedColor color);

  /** A line through the points. */
  void drawLine(double[] x, double[] y, ThemedColor color, double width);

  default void drawLine(
      double fromX, double fromY, double toX, double toY, ThemedColor color, double width) {
    drawLine(new double[] {fromX, toX}, new double[] {fromY, toY}, color, width);
  }

  /** A frame just outside the box. */
  default void drawFrame(Rect box, ThemedColor color, double width) {
    double thickness = Math.max(getPixelSize(), snap(width));
    Rect outer = box.inset(-thickness);
    fill(new Rect(outer.x(), outer.y(), outer.width(), thickness), color);
    fill(new Rect(outer.x(), box.bottom(), outer.width(), thickness), color);
    fill(new Rect(outer.x(), box.y(), thickness, box.height()), color);
    fill(new Rect(box.right(), box.y(), thickness, box.height()), color);
  }

  /** Stretches a raster over the box, with sharp cells. */
  void drawRaster(Raster raster, Rect box);

  void drawText(String text, double x, double y, TextStyle textStyle);

  double measureText(String text, TextStyle textStyle);

  /** Truncates {@code text} with an ellipsis if it is wider than {@code maxWidth}. */
  default String truncateText(String text, TextStyle textStyle, double maxWidth) {
    String truncated = text;
    int codePointCount = text.codePointCount(0, text.length());
    while (codePointCount > 0 && measureText(truncated, textStyle) > maxWidth) {
      codePointCount =
          Math.min(
              codePointCount - 1,
              (int) (codePointCount * maxWidth / measureText(truncated, textStyle)));
      truncated =
          codePointCount <= 0
              ? ""
              : text.substring(0, text.offsetByCodePoints(0, codePointCount)) + "…";
    }
    return truncated;
  }

  /** Breaks {@code text} at spaces into lines of at most {@code maxWidth}, or of one word. */
  default List<String> wrapText(String text, TextStyle textStyle, double maxWidth) {
    return TextWrapper.wrapWords(text, line -> measureText(line, textStyle) <= maxWidth);
  }

  /** Registers an interactive region. Only the screen uses it. */
  default void addHitRegion(HitRegion region) {}

  /** Rounds {@code position} to the nearest device pixel boundary. */
  default double snap(double position) {
    return Math.round(position / getPixelSize()) * getPixelSize();
  }

  /** The box with its corner and size on device pixels. */
  default Rect snap(Rect box) {
    return new Rect(snap(box.x()), snap(box.y()), snap(box.width()), snap(box.height()));
  }
}
