package org.kernelscope.figure;

import java.util.List;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/** A small bar chart of values from zero up, numbered from 1, under a title. */
public record BarChartFigure(String title, String xLabel, ThemedColor color, List<Bar> bars)
    implements Drawable {
  /** One bar, with the target and description of its {@link HitRegion}. */
  public record Bar(double value, Object target, String description) {}

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    double titleSize = Math.min(1, area.width() / surface.measureText(title, TextStyle.BODY));
    surface.drawText(title, area.x(), area.y() + 0.6 * em, TextStyle.BODY.withSize(titleSize));
    double maxValue = bars.stream().mapToDouble(Bar::value).max().orElse(0);
    Ticks ticks =
        Ticks.cover(
            0, maxValue, PlotAxis.Spacing.LINEAR, (int) Math.min(5, area.height() / (3 * em)));
    double margin =
        ticks.values().stream()
            .mapToDouble(t -> surface.measureText(Ticks.formatLabel(t), TextStyle.LABEL))
            .max()
            .orElse(0);
    Rect plot =
        surface.snap(area.inset(2.1 * em, 0, 1.5 * em, Math.max(margin, 1.5 * em) + em / 2));
    for (double tick : ticks.values()) {
      double y = surface.snap(plot.bottom() - ticks.normalize(tick) * plot.height());
      surface.fill(
          new Rect(plot.x(), y, plot.width(), surface.getHairlineWidth()),
          tick == 0 ? ThemedColor.FRAME : ThemedColor.FAINT);
      if (tick == 0
          || tick == ticks.getMax()
          || plot.height() > 1.1 * em * (ticks.values().size() - 1)) {
        surface.drawText(
            Ticks.formatLabel(tick), plot.x() - em / 2, y, TextStyle.LABEL.withRightAlignment());
      }
    }
    double barSpacing = plot.width() / bars.size();
    double gap =
        barSpacing > 4 * surface.getPixelSize() ? Math.max(barSpacing / 4, barSpacing - 3 * em) : 0;
    for (int i = 0; i < bars.size(); i++) {
      Bar bar = bars.get(i);
      double left = surface.snap(plot.x() + i * barSpacing + gap / 2);
      double width =
          Math.max(surface.getPixelSize(), gap > 0 ? surface.snap(barSpacing - gap) : barSpacing);
      double height = surface.snap(ticks.normalize(bar.value()) * plot.height());
      surface.fill(new Rect(left, plot.bottom() - height, width, height), color);
      double hitHeight = Math.max(height, em / 2);
      surface.addHitRegion(
          new HitRegion(
              new Rect(left, plot.bottom() - hitHeight, width, hitHeight),
              bar.target(),
              bar.description()));
    }
    double y = plot.bottom() + 0.9 * em;
    surface.drawText("1", plot.x() + barSpacing / 2, y, TextStyle.LABEL.withCenterAlignment());
    if (bars.size() > 1) {
      String last = Integer.toString(bars.size());
      double x =
          plot.right() - Math.max(barSpacing, surface.measureText(last, TextStyle.LABEL)) / 2;
      surface.drawText(last, x, y, TextStyle.LABEL.withCenterAlignment());
      surface.drawText(
          surface.getOption(FigureStyleParameters.AXIS_LABELS) ? xLabel : "",
          plot.centerX(),
          y,
          TextStyle.LABEL.withCenterAlignment());
    }
  }
}
