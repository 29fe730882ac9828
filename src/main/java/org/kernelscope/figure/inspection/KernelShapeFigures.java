package org.kernelscope.figure.inspection;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.inspection.SpectralPeak;
import org.kernelscope.experiment.transform.KernelSpectra;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.inspection.HeatMapFigure.Axis;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;

/**
 * The taps and the spectrum of one kernel. Each method takes the kernel as a stack of one image,
 * and the distance between its taps in pixels or samples of the data.
 */
public final class KernelShapeFigures {
  /** A signal with more channels is drawn with a row for each, and not as curves. */
  static final int MAX_CURVE_COUNT = 3;

  private KernelShapeFigures() {}

  public static Figure createTapsFigure(ImageStack kernel, int tapSpacing) {
    ColorScale scale = ColorScale.signed(kernel, "tap");
    if (kernel.isOneDimensional()) {
      return kernel.channels() <= MAX_CURVE_COUNT
          ? createTapsPlot(kernel, tapSpacing)
          : new HeatMapFigure(
              toChannelRows(kernel),
              scale,
              createOffsetAxis("offset, samples", kernel.width(), tapSpacing),
              Axis.numbered("channel", kernel.channels()),
              false,
              Drawable.BLANK);
    }
    if (kernel.channels() == 1 || kernel.channels() == 3) {
      return new HeatMapFigure(
          kernel,
          scale,
          createOffsetAxis("x, pixels", kernel.width(), tapSpacing),
          createOffsetAxis("y, pixels", kernel.height(), tapSpacing),
          true,
          Drawable.BLANK);
    }
    String label = "%d channels of %s".formatted(kernel.channels(), kernel.extent());
    return new PanelsFigure(List.of(new PanelsFigure.Panel(label, kernel, scale)));
  }

  public static Figure createSpectrumFigure(ImageStack kernel, int tapSpacing) {
    ImageStack spectrum = KernelSpectra.of(kernel);
    SpectralPeak peak = SpectralPeak.of(kernel);
    String frequency = String.format(Locale.ROOT, "%.3f", peak.frequency() / tapSpacing);
    int lastCell = spectrum.width() - 1;
    if (kernel.isOneDimensional()) {
      return new Plot(
          PlotAxis.linear("cycles per sample; peak at " + frequency),
          PlotAxis.linear("gain"),
          List.of(
              Plot.Series.of(
                  "gain",
                  ThemedColor.ACCENT,
                  spectrum.width(),
                  i ->
                      new Plot.DataPoint(
                          0.5 * i / lastCell / tapSpacing, spectrum.get(0, 0, i, 0)))));
    }
    List<String> labels =
        IntStream.rangeClosed(0, lastCell)
            .mapToObj(
                i -> NumberFormats.formatRounded((i - lastCell / 2.0) / lastCell / tapSpacing, 4))
            .toList();
    return new CaptionedFigure(
        "Peak %s cycles per pixel, %s".formatted(frequency, describeOrientation(peak)),
        new HeatMapFigure(
            spectrum,
            new ColorScale(ColorMap.VIRIDIS, 0, spectrum.computeRange().max(), "gain"),
            new Axis("cycles per pixel", labels, lastCell / 4),
            new Axis("vertical", labels.reversed(), lastCell / 4),
            true,
            (surface, grid) ->
                paintMarker(surface, grid.inset(grid.width() / spectrum.width() / 2), peak)));
  }

  /** Rearranges a signal as one image with a row for each channel. */
  static ImageStack toChannelRows(ImageStack signal) {
    float[] values = new float[signal.channels() * signal.width()];
    for (int i = 0; i < values.length; i++) {
      values[i] = signal.get(0, 0, i % signal.width(), i / signal.width());
    }
    return ImageStack.wrap(new Size2D(signal.channels(), signal.width()), 1, values);
  }

  private static String describeOrientation(SpectralPeak peak) {
    return peak.findOrientation().stream()
        .mapToObj(degrees -> "orientation " + Math.round(degrees) % 180 + "°")
        .findFirst()
        .orElse("not oriented");
  }

  private static void paintMarker(DrawingSurface surface, Rect grid, SpectralPeak peak) {
    double x = grid.centerX() + peak.horizontal() * grid.width();
    double y = grid.centerY() - peak.vertical() * grid.height();
    double radius = 0.3 * surface.getEm();
    double width = 1.5 * surface.getHairlineWidth();
    ThemedColor color = ThemedColor.of(ThemedColor.TEXT.light());
    surface.drawLine(x - radius, y, x + radius, y, color, width);
    surface.drawLine(x, y - radius, x, y + radius, color, width);
  }

  private static Plot createTapsPlot(ImageStack kernel, int tapSpacing) {
    List<Plot.Series> curves = new ArrayList<>();
    for (int c = 0; c < kernel.channels(); c++) {
      int channel = c;
      curves.add(
          Plot.Series.of(
              "channel " + (channel + 1),
              ThemedColor.forSeries(channel),
              kernel.width(),
              i ->
                  new Plot.DataPoint(
                      getOffset(i, kernel.width(), tapSpacing), kernel.get(0, 0, i, channel))));
    }
    return new Plot(PlotAxis.integer("offset, samples"), PlotAxis.linear("tap"), curves);
  }

  private static Axis createOffsetAxis(String title, int tapCount, int tapSpacing) {
    return Axis.of(
        title, tapCount, i -> NumberFormats.formatRounded(getOffset(i, tapCount, tapSpacing), 6));
  }

  private static int getOffset(int tap, int tapCount, int tapSpacing) {
    return (tap - tapCount / 2) * tapSpacing;
  }
}
