package org.kernelscope.figure.inspection;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.evaluation.PairedDifference;
import org.kernelscope.experiment.inspection.ImportanceReport;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.Ticks;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.transform.stack.KernelId;

/**
 * The change in validation accuracy without each kernel, as bars with 95 % intervals. Disabled
 * kernels are grey.
 *
 * @param order the kernels' indices from left to right
 */
public record ImportanceFigure(ImportanceReport report, List<Integer> order) implements Drawable {
  /** Creates the figure below a caption with the change for {@code kernel} and the scores. */
  public static Drawable of(ImportanceReport report, int kernel, boolean isSorted) {
    List<Integer> order =
        isSorted && !report.ranking().isEmpty()
            ? report.ranking().stream().map(KernelId::index).toList()
            : IntStream.range(0, report.changes().size()).boxed().toList();
    var bars = new ImportanceFigure(report, order);
    return new CaptionedFigure(bars.describeChange(kernel) + ". " + describeScores(report), bars);
  }

  /** States the validation accuracy with every kernel and, if any is disabled, without those. */
  public static String describeScores(ImportanceReport report) {
    String whole =
        "Validation with all: %s (n\u00a0=\u00a0%s)."
            .formatted(
                formatScore(report.wholeScore()),
                NumberFormats.formatInteger(report.wholeScore().predictions().size()));
    if (report.mask().isEmpty()) {
      return whole;
    }
    return "%s With %d off: %s, %s"
        .formatted(
            whole,
            report.mask().disabled().size(),
            formatScore(report.maskedScore()),
            report
                .nestedScore()
                .map(score -> "optimistic; nested validation gives " + formatScore(score) + ".")
                .orElse(
                    report.isPrunedByRanking()
                        ? "optimistic, as the same folds ranked them."
                        : "optimistic if chosen by this score."));
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    var range =
        report.changes().stream()
            .flatMap(Optional::stream)
            .flatMapToDouble(change -> DoubleStream.of(change.low(), change.high(), 0))
            .summaryStatistics();
    if (range.getCount() == 0 || area.height() < 3 * em) {
      return;
    }
    Rect plot = surface.snap(area.inset(0.5 * em, 0.3 * em, 2.7 * em, 4 * em));
    Ticks ticks =
        Ticks.cover(
            range.getMin(),
            range.getMax(),
            PlotAxis.Spacing.LINEAR,
            (int) Math.min(8, plot.height() / (1.3 * em)));
    for (double tick : ticks.values()) {
      double y = surface.snap(toY(tick, ticks, plot));
      surface.fill(
          new Rect(plot.x(), y, plot.width(), surface.getHairlineWidth()),
          tick == 0 ? ThemedColor.FRAME : ThemedColor.FAINT);
      surface.drawText(
          Ticks.formatLabel(tick), plot.x() - em / 2, y, TextStyle.LABEL.withRightAlignment());
    }
    double width = plot.width() / order.size();
    for (int i = 0; i < order.size(); i++) {
      paintBar(
          surface,
          order.get(i),
          ticks,
          new Rect(plot.x() + i * width, plot.y(), width, plot.height()));
    }
    TextStyle centered = TextStyle.LABEL.withCenterAlignment();
    var axis =
        HeatMapFigure.Axis.of("kernel", order.size(), i -> Integer.toString(order.get(i) + 1));
    axis.paintBelow(surface, plot);
    surface.drawText(
        FigureStyleParameters.resolveAxisLabel(surface, FigureStyleParameters.Y_LABEL, "points"),
        area.x() + em / 2,
        plot.centerY(),
        centered.withVerticalOrientation());
  }

  @Override
  public Optional<TableFigure> toTable() {
    List<List<String>> rows = new ArrayList<>();
    for (int kernel : order) {
      List<String> row = new ArrayList<>();
      row.add(Integer.toString(kernel + 1));
      row.add(isDisabled(kernel) ? "no" : "yes");
      report
          .changes()
          .get(kernel)
          .ifPresent(change -> {
            DoubleStream.of(change.difference(), change.low(), change.high())
                .forEach(points -> row.add(String.format(Locale.ROOT, "%.2f", points)));
            rows.add(row);
          });
    }
    return Optional.of(
        new TableFigure(List.of("kernel", "enabled", "change without it", "low", "high"), rows));
  }

  private void paintBar(DrawingSurface surface, int kernel, Ticks ticks, Rect column) {
    surface.addHitRegion(new HitRegion(column, new KernelIndex(kernel), describeChange(kernel)));
    report
        .changes()
        .get(kernel)
        .ifPresent(change -> {
          double top = toY(Math.max(0, change.difference()), ticks, column);
          double bottom = toY(Math.min(0, change.difference()), ticks, column);
          double width = Math.min(0.7 * column.width(), 3 * surface.getEm());
          double height = Math.max(bottom - top, 2 * surface.getHairlineWidth());
          surface.fill(
              surface.snap(new Rect(column.centerX() - width / 2, top, width, height)),
              isDisabled(kernel) ? ThemedColor.CONTROL : ThemedColor.ACCENT);
          surface.drawLine(
              column.centerX(),
              toY(change.low(), ticks, column),
              column.centerX(),
              toY(change.high(), ticks, column),
              isDisabled(kernel) ? ThemedColor.CONTROL : ThemedColor.TEXT,
              Math.min(surface.getHairlineWidth(), width / 4));
        });
  }

  private boolean isDisabled(int kernel) {
    return report.mask().isDisabled(new KernelId(report.layer(), kernel));
  }

  private String describeChange(int kernel) {
    return report
        .changes()
        .get(kernel)
        .map(PairedDifference::formatInterval)
        .map(interval -> "Without kernel %d: %s points".formatted(kernel + 1, interval))
        .orElse(
            order.size() == 1
                ? "A layer’s only kernel cannot be removed"
                : "Kernel %d is not measured yet".formatted(kernel + 1));
  }

  private static String formatScore(ClassificationResult score) {
    return String.format(Locale.ROOT, "%.1f\u00a0%%", score.accuracy());
  }

  private static double toY(double value, Ticks ticks, Rect plot) {
    return plot.bottom() - ticks.normalize(value) * plot.height();
  }
}
