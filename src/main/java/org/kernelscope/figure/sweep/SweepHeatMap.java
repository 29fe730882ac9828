package org.kernelscope.figure.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.sweep.GridPointResult;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/**
 * One metric of a sweep as coloured cells, with the best framed and those within its noise marked.
 */
record SweepHeatMap(SweepResult sweep, SweepMetric metric) implements Drawable {
  /** The colours span at least this many standard errors, so that noise changes them little. */
  private static final double MIN_RANGE_IN_ERRORS = 8;

  private static final double MIN_TEXT_SIZE = 0.6;

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    ColorScale scale = surface.shareScale(createColorScale(), true).withStyleOf(surface);
    Optional<Integer> best = sweep.findBestCell();
    Set<Integer> cellsWithinNoise = sweep.findCellsWithinNoise();
    List<String> legend =
        wrapLines(
            surface,
            surface.getOption(FigureStyleParameters.LEGEND)
                ? createLegend(cellsWithinNoise)
                : List.of(),
            area.width());
    Rect gridBounds =
        new SweepGridLayout(sweep, 1.2)
            .paint(
                surface,
                area.inset(0, 0, (1.8 + 1.3 * legend.size()) * em, 0),
                (index, cell, bounds) ->
                    cell.findStatistics(metric)
                        .ifPresent(value ->
                            paintCell(
                                surface,
                                bounds,
                                scale.getColor(value.mean()),
                                value,
                                best.equals(Optional.of(index)),
                                cellsWithinNoise.contains(index))));
    scale.paintBar(
        surface,
        new Rect(gridBounds.x(), gridBounds.bottom() + 0.5 * em, gridBounds.width(), 1.2 * em));
    for (int line = 0; line < legend.size(); line++) {
      surface.drawText(
          surface.truncateText(legend.get(line), TextStyle.LABEL, area.width()),
          area.centerX(),
          gridBounds.bottom() + (2.5 + 1.3 * line) * em,
          TextStyle.LABEL.withCenterAlignment());
    }
  }

  /** Covers the means, and is widened on the worse side to its minimum range. */
  ColorScale createColorScale() {
    List<GridPointResult> cells =
        sweep.cells().values().stream()
            .filter(cell -> cell.findStatistics(metric).isPresent())
            .toList();
    if (cells.isEmpty()) {
      return new ColorScale(ColorMap.VIRIDIS, 0, 100, metric.getAxisLabel());
    }
    var means =
        cells.stream()
            .mapToDouble(cell -> cell.findStatistics(metric).orElseThrow().mean())
            .summaryStatistics();
    double error =
        cells.stream()
            .mapToDouble(cell -> cell.computeStandardError(metric))
            .average()
            .orElseThrow();
    double range = Math.max(metric.getMinColorRange(), MIN_RANGE_IN_ERRORS * error);
    double low = Math.floor(Math.min(means.getMin(), means.getMax() - range));
    double high = Math.ceil(means.getMax());
    String label = metric.getAxisLabel();
    return switch (metric) {
      case VALIDATION, SPARSITY ->
          new ColorScale(
              ColorMap.VIRIDIS, Math.max(0, low), Math.min(100, high - Math.min(0, low)), label);
      case SNR -> new ColorScale(ColorMap.VIRIDIS, low, high, label);
      case VALIDATION_LOSS ->
          new ColorScale(
              ColorMap.VIRIDIS,
              Math.floor(100 * means.getMin()) / 100,
              Math.ceil(100 * Math.max(means.getMax(), means.getMin() + range)) / 100,
              label);
    };
  }

  private List<String> createLegend(Set<Integer> cellsWithinNoise) {
    List<String> lines = new ArrayList<>();
    if (!cellsWithinNoise.isEmpty()) {
      lines.add(
          "Frame: best "
              + sweep.getRankingMetric().getName()
              + (cellsWithinNoise.size() > 1
                  ? " · Corner mark: within one standard error of it"
                  : "")
              + (sweep.grid().repeatCount() > 1 ? " · ±: SD over seeds" : ""));
    }
    if (metric == SweepMetric.VALIDATION && !sweep.baselines().isEmpty()) {
      lines.add(sweep.formatBaselines());
    }
    return lines;
  }

  /** Breaks each paragraph at its separators, where it is wider than {@code maxWidth}. */
  private static List<String> wrapLines(
      DrawingSurface surface, List<String> paragraphs, double maxWidth) {
    List<String> lines = new ArrayList<>();
    for (String paragraph : paragraphs) {
      int firstLine = lines.size();
      for (String phrase : paragraph.split(" · ", -1)) {
        if (lines.size() > firstLine
            && surface.measureText(lines.getLast() + " · " + phrase, TextStyle.LABEL) <= maxWidth) {
          lines.add(lines.removeLast() + " · " + phrase);
        } else {
          lines.add(phrase);
        }
      }
    }
    return lines;
  }

  private void paintCell(
      DrawingSurface surface,
      Rect bounds,
      int color,
      GridPointResult.MeanAndStd value,
      boolean isBest,
      boolean isWithinNoise) {
    double em = surface.getEm();
    surface.fill(bounds, ThemedColor.of(color));
    ThemedColor textColor = ThemedColor.of((color >> 8 & 0xff) > 0xa0 ? 0x000000 : 0xffffff);
    TextStyle textStyle = TextStyle.BODY.withColor(textColor).withCenterAlignment();
    if (isBest) {
      textStyle = textStyle.withBold();
      surface.drawFrame(bounds.inset(em / 4), textColor, surface.getHairlineWidth());
    } else if (isWithinNoise) {
      double size = Math.min(0.6 * em, Math.min(bounds.width(), bounds.height()) / 2);
      Rect inner = bounds.inset(size / 3);
      surface.fill(
          new double[] {inner.x(), inner.x() + size, inner.x()},
          new double[] {inner.y(), inner.y(), inner.y() + size},
          textColor);
    }
    String mean = metric.format(value.mean());
    // Sized for the widest value, so that either all cells show theirs or none does.
    double size =
        Math.min(1, (bounds.width() - 0.7 * em) / surface.measureText("000.0", TextStyle.BODY));
    if (size >= MIN_TEXT_SIZE && bounds.height() > 1.2 * size * em) {
      boolean showsStd = value.repeatCount() > 1 && bounds.height() > 2.8 * em;
      surface.drawText(
          mean,
          bounds.centerX(),
          bounds.centerY() - (showsStd ? 0.5 * em : 0),
          textStyle.withSize(size));
      if (showsStd) {
        surface.drawText(
            "± " + metric.format(value.standardDeviation()),
            bounds.centerX(),
            bounds.centerY() + 0.6 * em,
            textStyle.withSize(0.85 * size));
      }
    }
  }
}
