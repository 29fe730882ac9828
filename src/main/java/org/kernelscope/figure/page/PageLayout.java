package org.kernelscope.figure.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextMarkup;
import org.kernelscope.figure.paint.TextStyle;

/** Lays out a title and a grid of lettered panels, and computes the page height. */
final class PageLayout {
  // In ems.
  private static final double MARGIN = 0.2;
  private static final double GAP = 1.6;
  private static final double COLOR_BAR_HEIGHT = 1.8;
  private static final double MIN_PANEL_WIDTH = 12;

  private final RecordingSurface page;
  private final double em;

  /** The vertical extent of a row's figures, below their headings. */
  private record Row(double top, double height) {}

  PageLayout(RecordingSurface page) {
    this.page = page;
    em = page.getEm();
  }

  Page layOut(List<Subfigure> subfigures) {
    double width = LengthUnits.parsePoints(page.getOption(FigureStyleParameters.WIDTH));
    Optional<Double> height =
        page.getOption(FigureStyleParameters.HEIGHT).map(LengthUnits::parsePoints);
    double margin = MARGIN * em;
    double top = margin + drawTitle(new Rect(margin, margin, width - 2 * margin, 1.4 * em));
    var colorBars = SharedColorBars.of(assignCells(subfigures, width - 2 * margin), page);
    List<GridPanel> panels = colorBars.panels();
    Map<Integer, PlotPainter> painters = new TreeMap<>();
    PlotStyler.stylePlots(panels, page)
        .forEach((index, plot) ->
            painters.put(
                index,
                new PlotPainter(plot, panels.get(index).surface(), panels.get(index).width())));
    List<PanelHeading> headings = PanelHeading.listAll(panels, page);

    int rowCount = panels.getLast().row() + 1;
    double[] headingHeights = new double[rowCount];
    double[] barHeights = new double[rowCount];
    for (int i = 0; i < panels.size(); i++) {
      int row = panels.get(i).row();
      headingHeights[row] = Math.max(headingHeights[row], headings.get(i).getHeight(em));
    }
    colorBars.bars().forEach(bar -> barHeights[bar.row()] = COLOR_BAR_HEIGHT * em);
    double fixedHeight =
        top
            + margin
            + (rowCount - 1) * em
            + DoubleStream.concat(Arrays.stream(headingHeights), Arrays.stream(barHeights)).sum();
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < rowCount; row++) {
      double rowHeight =
          height.isPresent()
              ? Math.max(em, (height.get() - fixedHeight) / rowCount)
              : measureRow(row, panels, painters);
      rows.add(new Row(top + headingHeights[row], rowHeight));
      top += headingHeights[row] + rowHeight + barHeights[row] + em;
    }

    for (int i = 0; i < panels.size(); i++) {
      GridPanel panel = panels.get(i);
      Row row = rows.get(panel.row());
      headings.get(i).paint(panel, row.top() - headingHeights[panel.row()]);
      if (panel.subfigure().figure() instanceof Drawable drawable) {
        if (height.isPresent() && panels.size() == 1) {
          drawable.paint(
              panel.surface(),
              new Rect(panel.x(), page.snap(row.top()), panel.width(), row.height()));
        } else {
          panel.paintTopAligned(drawable, row.top(), row.height(), height.isPresent());
        }
      }
    }
    paintPlots(panels, painters, rows);
    for (SharedColorBars.Bar bar : colorBars.bars()) {
      Row row = rows.get(bar.row());
      bar.scale()
          .paintBar(
              page,
              new Rect(
                  bar.left(),
                  row.top() + row.height() + 0.5 * em,
                  bar.right() - bar.left(),
                  1.2 * em));
    }
    return collectPage(width, height.orElse(Math.max(em, top - em + margin)), panels);
  }

  /** Fills the grid row by row. A panel that does not fit in the rest of a row starts the next. */
  private List<GridPanel> assignCells(List<Subfigure> subfigures, double width) {
    List<RecordingSurface> surfaces =
        subfigures.stream()
            .map(subfigure ->
                page.withStyle(
                    FigureStyleParameters.mergeStyles(page.getStyle(), subfigure.style()),
                    List.of()))
            .toList();
    List<Integer> spans =
        surfaces.stream()
            .map(
                surface -> surfaces.size() == 1 ? 1 : surface.getOption(FigureStyleParameters.SPAN))
            .toList();
    int columnCount = countColumns(spans, width);
    double step = (width + GAP * em) / columnCount;
    List<GridPanel> panels = new ArrayList<>();
    int row = 0;
    int column = 0;
    for (int i = 0; i < subfigures.size(); i++) {
      int span = Math.min(spans.get(i), columnCount);
      if (column + span > columnCount) {
        row++;
        column = 0;
      }
      panels.add(
          new GridPanel(
              subfigures.get(i),
              surfaces.get(i),
              row,
              MARGIN * em + column * step,
              Math.max(em, span * step - GAP * em)));
      column += span;
    }
    return panels;
  }

  private int countColumns(List<Integer> spans, double width) {
    if (spans.size() == 1) {
      return 1;
    }
    int cellCount = spans.stream().mapToInt(span -> span).sum();
    int maxColumns = Math.max(1, (int) ((width / em + GAP) / (MIN_PANEL_WIDTH + GAP)));
    int balancedColumns = Math.ceilDiv(cellCount, Math.ceilDiv(cellCount, maxColumns));
    return Math.min(
        cellCount,
        page.getOption(FigureStyleParameters.COLUMNS)
            .orElse(Math.max(balancedColumns, Collections.max(spans))));
  }

  private static double measureRow(
      int row, List<GridPanel> panels, Map<Integer, PlotPainter> painters) {
    return IntStream.range(0, panels.size())
        .filter(index -> panels.get(index).row() == row)
        .mapToDouble(index ->
            panels.get(index).subfigure().figure() instanceof Drawable drawable
                ? panels.get(index).measureHeight(drawable)
                : Objects.requireNonNull(painters.get(index)).computeHeight())
        .max()
        .orElseThrow();
  }

  /**
   * All plots get the same horizontal margins, and those of a row the same vertical ones, so that
   * their frames align.
   */
  private static void paintPlots(
      List<GridPanel> panels, Map<Integer, PlotPainter> painters, List<Row> rows) {
    Map<Integer, PlotPainter.Margins> rowMargins = new HashMap<>();
    painters.forEach((index, painter) -> {
      int row = panels.get(index).row();
      rowMargins.merge(
          row, painter.computeMargins(rows.get(row).height()), PlotPainter.Margins::max);
    });
    painters.forEach((index, painter) -> {
      GridPanel panel = panels.get(index);
      Row row = rows.get(panel.row());
      PlotPainter.Margins vertical = Objects.requireNonNull(rowMargins.get(panel.row()));
      PlotPainter.Margins horizontal =
          rowMargins.values().stream().reduce(vertical, PlotPainter.Margins::max);
      painter.paint(
          new Rect(panel.x(), row.top(), panel.width(), row.height()),
          new PlotPainter.Margins(
              vertical.top(), horizontal.right(), vertical.bottom(), horizontal.left()));
    });
  }

  private Page collectPage(double width, double height, List<GridPanel> panels) {
    List<RecordingSurface> surfaces =
        Stream.concat(Stream.of(page), panels.stream().map(GridPanel::surface)).toList();
    return new Page(
        width,
        height,
        surfaces.stream().flatMap(surface -> surface.getCommands().stream()).toList(),
        surfaces.stream()
            .flatMap(surface -> surface.getUsedOptions().stream())
            .collect(Collectors.toSet()),
        panels.stream()
            .collect(
                Collectors.groupingBy(
                    panel -> panel.subfigure().viewIndex(),
                    Collectors.flatMapping(
                        panel -> panel.surface().getUsedOptions().stream(), Collectors.toSet()))),
        surfaces.stream().flatMap(surface -> surface.getWarnings().stream()).distinct().toList());
  }

  /** Draws the title, wrapped at spaces, and returns its height. */
  private double drawTitle(Rect line) {
    TextStyle textStyle = TextStyle.BODY.withBold().withSize(1.1).withCenterAlignment();
    String remaining =
        page.getOption(FigureStyleParameters.TITLE).map(TextMarkup::parse).orElse("");
    double height = 0;
    while (!remaining.isEmpty()) {
      int end = remaining.length();
      if (page.measureText(remaining, textStyle) > line.width()) {
        int fittingLength =
            Math.max(1, page.truncateText(remaining, textStyle, line.width()).length() - 1);
        end =
            remaining.lastIndexOf(' ', fittingLength) > 0
                ? remaining.lastIndexOf(' ', fittingLength)
                : fittingLength;
      }
      page.drawText(
          remaining.substring(0, end), line.centerX(), line.centerY() + height, textStyle);
      remaining = remaining.substring(end).strip();
      height += line.height();
    }
    return height > 0 ? height + em / 2 : 0;
  }
}
