package org.kernelscope.figure.paint;

import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.numeric.ImageStack;

/** Maps the labelled range [low, high] to colours. Curves use it as their vertical range. */
public record ColorScale(ColorMap map, double low, double high, String label) {
  private static final int BAR_STEPS = 128;

  /** An empty range is widened, so that it shows as the low colour. */
  public ColorScale {
    high = high > low ? high : low + Math.max(1, Math.abs(low));
  }

  /** Centred on zero, and wide enough for every value. */
  public static ColorScale signed(ImageStack values, String label) {
    var range = values.computeRange();
    double maxAbsValue = Math.max(-range.min(), range.max());
    return signed(maxAbsValue, label);
  }

  /** Centred on zero. */
  public static ColorScale signed(double maxAbsValue, String label) {
    double limit = maxAbsValue > 0 ? maxAbsValue : 1;
    return new ColorScale(ColorMap.DIVERGING, -limit, limit, label);
  }

  /** From zero to the largest value. */
  public static ColorScale magnitude(ImageStack values, String label) {
    return new ColorScale(ColorMap.INFERNO, 0, values.computeRange().max(), label);
  }

  /** From black at the least value to white at the largest. */
  public static ColorScale gray(ImageStack values) {
    var range = values.computeRange();
    return new ColorScale(ColorMap.GREY, range.min(), range.max(), "");
  }

  /** Applies the surface's colour-map option. Grey scales, used for photographs, are unchanged. */
  public ColorScale withStyleOf(DrawingSurface surface) {
    return map == ColorMap.GREY
        ? this
        : new ColorScale(
            surface.getOption(FigureStyleParameters.COLOR_MAP).orElse(map), low, high, label);
  }

  /** Returns a scale of the same kind whose maximum is {@code peak}. */
  public ColorScale withPeak(double peak, String newLabel) {
    double limit = peak > 0 ? peak : 1;
    return new ColorScale(map, low < 0 ? -limit : 0, limit, newLabel);
  }

  /** Returns this scale, widened to cover the range of {@code other}. */
  public ColorScale union(ColorScale other) {
    return new ColorScale(map, Math.min(low, other.low), Math.max(high, other.high), label);
  }

  public double normalize(double value) {
    return (value - low) / (high - low);
  }

  public int getColor(double value) {
    return map.getColor(normalize(value));
  }

  /** Describes the range as text, for figures without a colour map. */
  public String describe() {
    return label + " from " + formatLimit(low) + " to " + formatLimit(high);
  }

  /** Paints the label and a bar between its end values, in a strip one line high. */
  public void paintBar(DrawingSurface surface, Rect strip) {
    if (!surface.getOption(FigureStyleParameters.COLOR_BAR)) {
      return;
    }
    ColorMap colorMap = withStyleOf(surface).map();
    double gap = surface.getEm() / 2;
    // A minimum label width keeps the bar stationary while the values change.
    double labelWidth =
        Math.max(surface.measureText(formatLimit(high), TextStyle.LABEL), 3 * surface.getEm());
    String start = label + "   " + formatLimit(low);
    double leftWidth =
        surface.measureText(label + "   ", TextStyle.LABEL)
            + (low == 0 ? surface.getEm() : labelWidth);
    if (leftWidth + labelWidth + 5 * surface.getEm() > strip.width()) {
      start = formatLimit(low);
      leftWidth = Math.max(labelWidth, surface.measureText(start, TextStyle.LABEL));
    }
    Rect bar = strip.inset(0, labelWidth + gap, 0, leftWidth + gap);
    bar =
        surface.snap(
            bar.withCenteredSize(
                Math.min(bar.width(), 26 * surface.getEm()), 0.7 * surface.getEm()));
    int[] colors =
        IntStream.range(0, BAR_STEPS).map(i -> colorMap.getColor(i / (BAR_STEPS - 1.0))).toArray();
    surface.drawRaster(new Raster(BAR_STEPS, 1, colors), bar);
    surface.drawFrame(bar, ThemedColor.FRAME, surface.getHairlineWidth());
    surface.drawText(start, bar.x() - gap, bar.centerY(), TextStyle.LABEL.withRightAlignment());
    surface.drawText(formatLimit(high), bar.right() + gap, bar.centerY(), TextStyle.LABEL);
  }

  private String formatLimit(double value) {
    return (value > 0 && low < 0 ? "+" : "")
        + NumberFormats.formatRounded(value, value >= 100 ? 3 : 2);
  }
}
