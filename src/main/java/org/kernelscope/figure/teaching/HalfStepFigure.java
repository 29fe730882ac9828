package org.kernelscope.figure.teaching;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.kernelscope.experiment.teaching.FixedDecimalFormat;
import org.kernelscope.experiment.teaching.HalfStep;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.Ticks;
import org.kernelscope.figure.kernels.CostPlots;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.transform.ObjectiveTerms;

/** A half step's change to each objective term, beside a step plot of the total. */
public record HalfStepFigure(HalfStep step) implements Drawable {
  private static final ThemedColor KERNEL_STEP_COLOR = ThemedColor.ACCENT;
  private static final ThemedColor FEATURE_STEP_COLOR = ThemedColor.forSeries(1);

  /** The step plot shows only the latest half steps, so that small late changes stay visible. */
  private static final int MAX_PLOTTED_STEPS = 24;

  /** Below this width, in em, the step plot goes under the table if the height allows. */
  private static final int MIN_SIDE_BY_SIDE_WIDTH = 40;

  private record Row(String name, ThemedColor color, double value, double change) {}

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    if (area.width() < MIN_SIDE_BY_SIDE_WIDTH * surface.getEm()
        && area.height() > 0.6 * area.width()) {
      paintTerms(surface, area.inset(0, 0, 0.55 * area.height(), 0));
      paintStepPlot(surface, area.inset(0.48 * area.height(), 0, 0, 0));
      return;
    }
    double tableWidth = Math.min(0.58 * area.width(), 36 * surface.getEm());
    paintTerms(surface, area.inset(0, area.width() - tableWidth, 0, 0));
    paintStepPlot(surface, area.inset(0, 0, 0, tableWidth + 1.5 * surface.getEm()));
  }

  private void paintTerms(DrawingSurface surface, Rect area) {
    List<Row> rows = new ArrayList<>();
    for (ObjectiveTerms.Term term : step.after().cost().listTermsInUse()) {
      rows.add(createRow(term.title(), CostPlots.getTermColor(term), cost -> cost.get(term)));
    }
    rows.add(createRow("sum", ThemedColor.TEXT, ObjectiveTerms::total));
    FixedDecimalFormat format =
        FixedDecimalFormat.forMagnitude(
            rows.stream().mapToDouble(r -> Math.abs(r.value())).max().orElseThrow(), 5);
    double maxChange = rows.stream().mapToDouble(r -> Math.abs(r.change())).max().orElseThrow();
    double pitch = Math.min(area.height() / (rows.size() + 1), 3.4 * surface.getEm());
    double size = Math.min(1.5, Math.min(pitch / 1.25, area.width() / 25) / surface.getEm());
    double em = size * surface.getEm();
    double top = area.centerY() - pitch * rows.size() / 2;
    double valueEnd = area.x() + 11 * em;
    double changeEnd = valueEnd + 5.2 * em;
    double halfWidth = (area.right() - changeEnd - em) / 2;
    double axis = area.right() - halfWidth;
    surface.drawText("value", valueEnd, top, TextStyle.LABEL.withRightAlignment());
    surface.drawText("change", changeEnd, top, TextStyle.LABEL.withRightAlignment());
    surface.drawText("fell", axis - em / 2, top, TextStyle.LABEL.withRightAlignment());
    surface.drawText("rose", axis + em / 2, top, TextStyle.LABEL);
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      double y = top + (i + 1) * pitch;
      TextStyle style = TextStyle.BODY.withColor(row.color()).withSize(size);
      if (i == rows.size() - 1) {
        style = style.withBold();
        surface.fill(
            surface.snap(
                new Rect(area.x(), y - pitch / 2, area.width(), surface.getHairlineWidth())),
            ThemedColor.FRAME);
      }
      surface.drawText(row.name(), area.x(), y, style);
      surface.drawText(format.format(row.value()), valueEnd, y, style.withRightAlignment());
      boolean unchanged = format.roundsToZero(row.change());
      surface.drawText(
          unchanged ? "–" : format.formatSigned(row.change()),
          changeEnd,
          y,
          style.withRightAlignment());
      double length =
          unchanged
              ? 0
              : Math.max(surface.getPixelSize(), halfWidth * Math.abs(row.change()) / maxChange);
      double left = row.change() < 0 ? axis - length : axis;
      surface.fill(
          surface.snap(new Rect(left, y - 0.28 * pitch, length, 0.56 * pitch)), row.color());
    }
    surface.fill(
        surface.snap(
            new Rect(axis, top + pitch / 2, surface.getHairlineWidth(), rows.size() * pitch)),
        ThemedColor.CONTROL);
  }

  private Row createRow(String name, ThemedColor color, ToDoubleFunction<ObjectiveTerms> term) {
    double value = term.applyAsDouble(step.after().cost());
    return new Row(name, color, value, value - term.applyAsDouble(step.before().cost()));
  }

  private void paintStepPlot(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    int firstIndex = Math.max(0, step.totals().size() - 1 - MAX_PLOTTED_STEPS) / 2 * 2;
    List<Double> totals = step.totals().subList(firstIndex, step.totals().size());
    int maxTickCount = (int) Math.min(5, area.height() / (3 * em));
    Ticks ticks =
        Ticks.cover(
            Collections.min(totals) - (totals.size() == 1 ? 1 : 0),
            Collections.max(totals),
            PlotAxis.Spacing.LINEAR,
            maxTickCount);
    double margin =
        ticks.values().stream()
            .mapToDouble(t -> surface.measureText(Ticks.formatLabel(t), TextStyle.LABEL))
            .max()
            .orElseThrow();
    Rect plot =
        surface.snap(area.inset(2 * em, em / 2, 1.7 * em, Math.max(margin, 2 * em) + em / 2));
    for (double tick : ticks.values()) {
      double y = surface.snap(plot.bottom() - ticks.normalize(tick) * plot.height());
      surface.fill(
          new Rect(plot.x(), y, plot.width(), surface.getHairlineWidth()), ThemedColor.FAINT);
      surface.drawText(
          Ticks.formatLabel(tick), plot.x() - em / 2, y, TextStyle.LABEL.withRightAlignment());
    }
    int slotCount = Math.max(8, totals.size());
    double stepWidth = plot.width() / slotCount;
    double previous = 0;
    for (int i = 0; i < totals.size(); i++) {
      double x = plot.x() + i * stepWidth;
      double y = plot.bottom() - ticks.normalize(totals.get(i)) * plot.height();
      ThemedColor color = i % 2 == 1 ? KERNEL_STEP_COLOR : FEATURE_STEP_COLOR;
      surface.drawLine(
          new double[] {x, x, x + stepWidth},
          new double[] {i == 0 ? y : previous, y, y},
          i == 0 ? ThemedColor.CONTROL : color,
          2.5 * surface.getHairlineWidth());
      previous = y;
    }
    double y = area.y() + 0.6 * em;
    surface.drawText("sum", area.x(), y, TextStyle.LABEL);
    surface.drawText(
        "T-step",
        plot.right() - 4.2 * em,
        y,
        TextStyle.BODY.withColor(KERNEL_STEP_COLOR).withBold().withRightAlignment());
    surface.drawText(
        "X-step",
        plot.right(),
        y,
        TextStyle.BODY.withColor(FEATURE_STEP_COLOR).withBold().withRightAlignment());
    String range =
        step.getIteration() <= 1
            ? "half steps"
            : "iterations " + (firstIndex / 2 + 1) + " to " + step.getIteration();
    surface.drawText(
        range, plot.centerX(), plot.bottom() + 1.1 * em, TextStyle.LABEL.withCenterAlignment());
  }
}
