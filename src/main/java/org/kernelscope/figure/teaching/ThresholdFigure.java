package org.kernelscope.figure.teaching;

import java.util.Collections;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.teaching.Histogram;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.Ticks;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/** A histogram of responses on a logarithmic count axis, with a line at β. */
public record ThresholdFigure(Histogram histogram, double beta, Style style) implements Drawable {
  /** How the threshold is drawn. */
  public enum Style {
    /** With handles, and a label for each side. */
    DRAGGABLE,
    ONE_SIDED,
    /** With a second line at −β, below which responses give features too. */
    TWO_SIDED
  }

  /** Maps between x coordinates and response values in [−limit, limit]. */
  public record ValueAxisMapper(Rect bounds, double limit) {
    public double toValue(double x) {
      return Math.clamp(2 * (x - bounds.centerX()) / bounds.width(), -1, 1) * limit;
    }

    public double toX(double value) {
      return bounds.centerX() + Math.clamp(value / limit, -1, 1) * bounds.width() / 2;
    }
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    Rect plot = surface.snap(area.inset(2 * em, em, 2.9 * em, 5.2 * em));
    var axis = new ValueAxisMapper(plot, histogram.limit());
    // The axis starts at 0.1, so that a bin with count 1 is visible.
    double decades = 1 + Math.log10(Math.max(10, Collections.max(histogram.counts())));
    int stride = (int) Math.ceil(1.3 * em * decades / Math.max(1, plot.height()));
    for (int power = 0; power + 1 <= decades; power += stride) {
      double y = surface.snap(plot.bottom() - (power + 1) / decades * plot.height());
      surface.fill(
          new Rect(plot.x(), y, plot.width(), surface.getHairlineWidth()), ThemedColor.FAINT);
      surface.drawText(
          Ticks.formatLabel(Math.pow(10, power)),
          plot.x() - em / 2,
          y,
          TextStyle.LABEL.withRightAlignment());
    }
    surface.drawText(
        "count",
        area.x() + em / 2,
        plot.centerY(),
        TextStyle.LABEL.withCenterAlignment().withVerticalOrientation());
    double thresholdX = surface.snap(axis.toX(beta));
    double binWidth = plot.width() / histogram.counts().size();
    for (int i = 0; i < histogram.counts().size(); i++) {
      double height =
          Math.max(0, 1 + Math.log10(histogram.counts().get(i))) / decades * plot.height();
      double left = surface.snap(plot.x() + i * binWidth);
      double right =
          surface.snap(plot.x() + (i + 1) * binWidth) - (binWidth > 4 ? surface.getPixelSize() : 0);
      double cut = Math.clamp(thresholdX, left, Math.max(left, right));
      surface.fill(new Rect(left, plot.bottom() - height, cut - left, height), ThemedColor.CONTROL);
      if (style == Style.TWO_SIDED) {
        double end = Math.min(cut, surface.snap(axis.toX(-beta)));
        surface.fill(
            new Rect(left, plot.bottom() - height, end - left, height), ThemedColor.ACCENT);
      }
      surface.fill(new Rect(cut, plot.bottom() - height, right - cut, height), ThemedColor.ACCENT);
    }
    paintAxis(surface, axis);
    paintLine(surface, plot, thresholdX);
    surface.addHitRegion(new HitRegion(plot.inset(-2 * em, 0, 0, 0), axis, ""));
  }

  private static void paintAxis(DrawingSurface surface, ValueAxisMapper axis) {
    double em = surface.getEm();
    Rect plot = axis.bounds();
    surface.fill(
        new Rect(plot.x(), plot.bottom(), plot.width(), surface.getHairlineWidth()),
        ThemedColor.FRAME);
    // With fewer than three ticks per side, zero may be the only tick in range.
    int maxTickCount = (int) Math.clamp(plot.width() / (8 * em), 3, 6);
    Ticks.cover(0, axis.limit(), PlotAxis.Spacing.LINEAR, maxTickCount).values().stream()
        .filter(tick -> tick <= axis.limit())
        .flatMap(tick -> tick == 0 ? Stream.of(tick) : Stream.of(-tick, tick))
        .forEach(tick ->
            surface.drawText(
                Ticks.formatLabel(tick),
                axis.toX(tick),
                plot.bottom() + 0.9 * em,
                TextStyle.LABEL.withCenterAlignment()));
    surface.drawText(
        "response",
        plot.centerX(),
        plot.bottom() + 2.2 * em,
        TextStyle.LABEL.withCenterAlignment());
  }

  private void paintLine(DrawingSurface surface, Rect plot, double x) {
    double em = surface.getEm();
    double top = plot.y() - 0.4 * em;
    surface.drawLine(
        x, top, x, plot.bottom(), ThemedColor.SPARSITY, 2.5 * surface.getHairlineWidth());
    for (int direction = -1; style == Style.DRAGGABLE && direction <= 1; direction += 2) {
      double base = x + direction * 0.35 * em;
      surface.fill(
          new double[] {base, base + direction * 0.6 * em, base},
          new double[] {top, top + 0.45 * em, top + 0.9 * em},
          ThemedColor.SPARSITY);
    }
    TextStyle labelStyle =
        TextStyle.BODY
            .withColor(ThemedColor.SPARSITY)
            .withSize(1.15)
            .withBold()
            .withCenterAlignment();
    String label = "β = " + NumberFormats.formatRounded(beta, 3);
    double halfWidth = surface.measureText(label, labelStyle) / 2;
    double middle = Math.min(x, plot.right() + em - halfWidth);
    double y = top - 0.9 * em;
    surface.drawText(label, middle, y, labelStyle);
    if (style == Style.TWO_SIDED) {
      double mirroredX = 2 * plot.centerX() - x;
      surface.drawLine(
          mirroredX,
          top,
          mirroredX,
          plot.bottom(),
          ThemedColor.SPARSITY,
          2.5 * surface.getHairlineWidth());
    }
    if (style != Style.DRAGGABLE) {
      return;
    }
    surface.drawText(
        "become zero", middle - halfWidth - em, y, TextStyle.LABEL.withRightAlignment());
    if (middle + halfWidth + em + surface.measureText("survive", TextStyle.LABEL) < plot.right()) {
      surface.drawText(
          "survive", middle + halfWidth + em, y, TextStyle.LABEL.withColor(ThemedColor.ACCENT));
    }
  }
}
