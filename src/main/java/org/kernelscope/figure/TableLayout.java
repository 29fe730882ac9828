package org.kernelscope.figure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/**
 * Fits a {@link TableFigure} to a width at the full font size. It wraps the headers, then the text
 * cells, and then continues the columns in further blocks. Only a table that still does not fit is
 * scaled down, with a warning.
 */
final class TableLayout {
  // In ems.
  private static final double LINE_HEIGHT = 1.2;
  private static final double ROW_PADDING = 0.25;
  private static final double RULE_PADDING = 0.2;
  private static final double BLOCK_GAP = 0.8;
  private static final double MIN_COLUMN_GAP = 0.9;
  private static final double MAX_COLUMN_GAP = 3;

  /** The widths at which text is wrapped, in the order in which they are tried. */
  private static final double[] WRAP_WIDTHS = {Double.POSITIVE_INFINITY, 14, 9, 0};

  private final TableFigure table;
  private final DrawingSurface surface;
  private final double availableWidth;
  private final List<Column> columns;
  private final List<List<Column>> blocks;

  /**
   * A measured column.
   *
   * @param cells the lines of each row's cell
   * @param decimalOffset the distance from the left edge to the decimal points of a numeric column
   */
  private record Column(
      int index,
      boolean numeric,
      List<String> header,
      List<List<String>> cells,
      double width,
      double decimalOffset) {}

  private TableLayout(
      TableFigure table, DrawingSurface surface, double availableWidth, double wrapWidth) {
    this.table = table;
    this.surface = surface;
    this.availableWidth = availableWidth;
    columns =
        IntStream.range(0, table.header().size())
            .mapToObj(index -> measureColumn(index, wrapWidth))
            .toList();
    blocks = splitBlocks();
  }

  /** Returns the layout with the least wrapping among those with the fewest blocks. */
  static TableLayout of(TableFigure table, DrawingSurface surface, double width) {
    TableFigure renamed = table.withHeaders(surface.getOption(FigureStyleParameters.HEADERS));
    return DoubleStream.of(WRAP_WIDTHS)
        .mapToObj(
            wrapWidth -> new TableLayout(renamed, surface, width, wrapWidth * surface.getEm()))
        .min(
            Comparator.comparingDouble((TableLayout layout) -> -layout.computeWidthScale())
                .thenComparingInt(layout -> layout.blocks.size()))
        .orElseThrow();
  }

  double measureHeight() {
    return computeWidthScale()
        * surface.getEm()
        * (blocks.stream().mapToDouble(block -> measureBlockHeight(block) + BLOCK_GAP).sum()
            - BLOCK_GAP
            + RULE_PADDING
            + LINE_HEIGHT * wrapNotes().size());
  }

  void paint(Rect area) {
    double scale = computeWidthScale() * Math.min(1, area.height() / measureHeight());
    if (scale < 0.999) {
      surface.addWarning(
          "The table does not fit at %s pt, and is set at %s pt. Increase the figure’s size."
              .formatted(
                  NumberFormats.formatRounded(surface.getEm(), 3),
                  NumberFormats.formatRounded(scale * surface.getEm(), 2)));
    }
    double em = scale * surface.getEm();
    double width = Math.min(availableWidth, measureTableWidth());
    double left = area.centerX() - width / 2;
    double top = area.y();
    for (List<Column> block : blocks) {
      paintBlock(block, new Rect(left, top, width, measureBlockHeight(block) * em), scale);
      top += (measureBlockHeight(block) + BLOCK_GAP) * em;
    }
    paintLines(
        wrapNotes(), left, top + (RULE_PADDING - BLOCK_GAP) * em, TextStyle.LABEL.withSize(scale));
  }

  private Column measureColumn(int index, double wrapWidth) {
    boolean numeric = table.isNumeric(index);
    List<List<String>> cells = new ArrayList<>();
    double integerWidth = 0;
    double remainderWidth = 0;
    for (int row = 0; row < table.rows().size(); row++) {
      String text = table.rows().get(row).get(index);
      TextStyle textStyle = getCellStyle(row, index);
      cells.add(numeric ? List.of(text) : surface.wrapText(text, textStyle, wrapWidth));
      int position = numeric ? TableFigure.findDecimalPosition(text) : 0;
      integerWidth =
          Math.max(integerWidth, surface.measureText(text.substring(0, position), textStyle));
      remainderWidth =
          Math.max(
              remainderWidth,
              measureLines(
                  numeric ? List.of(text.substring(position)) : cells.getLast(), textStyle));
    }
    double cellWidth = integerWidth + remainderWidth;
    List<String> header =
        surface.wrapText(
            table.header().get(index),
            TextStyle.BODY,
            Math.max(cellWidth, Double.isInfinite(wrapWidth) ? wrapWidth : 0));
    double width = Math.max(cellWidth, measureLines(header, TextStyle.BODY));
    return new Column(index, numeric, header, cells, width, (width - cellWidth) / 2 + integerWidth);
  }

  /** Each block repeats the columns that name the rows. */
  private List<List<Column>> splitBlocks() {
    int labelCount = table.countLabelColumns() == columns.size() ? 1 : table.countLabelColumns();
    List<List<Column>> result = new ArrayList<>();
    result.add(new ArrayList<>(columns.subList(0, labelCount)));
    for (Column column : columns.subList(labelCount, columns.size())) {
      if (result.getLast().size() > labelCount
          && measureWidth(result.getLast(), MIN_COLUMN_GAP)
                  + measureWidth(List.of(column), MIN_COLUMN_GAP)
              > availableWidth) {
        result.add(new ArrayList<>(columns.subList(0, labelCount)));
      }
      result.getLast().add(column);
    }
    return result;
  }

  private double computeWidthScale() {
    return Math.min(
        1,
        availableWidth
            / blocks.stream()
                .mapToDouble(block -> measureWidth(block, MIN_COLUMN_GAP))
                .max()
                .orElseThrow());
  }

  private double measureTableWidth() {
    return blocks.stream()
        .mapToDouble(block -> measureWidth(block, MAX_COLUMN_GAP))
        .max()
        .orElseThrow();
  }

  private double measureWidth(List<Column> block, double gap) {
    return block.stream().mapToDouble(column -> column.width() + gap * surface.getEm()).sum();
  }

  private double measureLines(List<String> lines, TextStyle textStyle) {
    return lines.stream().mapToDouble(line -> surface.measureText(line, textStyle)).max().orElse(0);
  }

  private List<String> wrapNotes() {
    return surface.wrapText(
        String.join(" ", table.notes()),
        TextStyle.LABEL,
        Math.min(availableWidth, measureTableWidth()) / computeWidthScale());
  }

  /** Returns the height in ems, as do the next two methods. */
  private double measureBlockHeight(List<Column> block) {
    return measureHeaderHeight(block)
        + 2 * RULE_PADDING * (1 + table.sectionStarts().size())
        + IntStream.range(0, table.rows().size())
            .mapToDouble(row -> measureRowHeight(block, row))
            .sum();
  }

  private double measureHeaderHeight(List<Column> block) {
    return 2 * RULE_PADDING
        + ROW_PADDING
        + (table.valueHeading().isEmpty() ? 0 : LINE_HEIGHT + 2 * RULE_PADDING)
        + LINE_HEIGHT * block.stream().mapToInt(column -> column.header().size()).max().orElse(1);
  }

  private static double measureRowHeight(List<Column> block, int row) {
    return ROW_PADDING
        + LINE_HEIGHT
            * block.stream()
                .mapToInt(column -> column.cells().get(row).size())
                .reduce(1, Math::max);
  }

  private void paintBlock(List<Column> block, Rect area, double scale) {
    double em = scale * surface.getEm();
    TextStyle textStyle = TextStyle.BODY.withSize(scale);
    double gap =
        Math.min(
            MAX_COLUMN_GAP * em, (area.width() - scale * measureWidth(block, 0)) / block.size());
    Rect bounds =
        new Rect(
            area.x(), area.y(), scale * measureWidth(block, 0) + gap * block.size(), area.height());
    double headerBottom = area.y() + measureHeaderHeight(block) * em;
    double x = area.x() + gap / 2;
    for (Column column : block) {
      if (column.equals(block.stream().filter(Column::numeric).findFirst().orElse(null))
          && !table.valueHeading().isEmpty()) {
        var span = new Rect(x, area.y(), bounds.right() - gap / 2 - x, 0);
        paintLines(
            List.of(table.valueHeading()),
            span.centerX(),
            area.y() + 1.5 * RULE_PADDING * em,
            textStyle.withCenterAlignment());
        drawRule(span, area.y() + (LINE_HEIGHT + 2.5 * RULE_PADDING) * em, 0.6);
      }
      paintLines(
          column.header(),
          column.numeric() ? x + scale * column.width() / 2 : x,
          headerBottom
              - (RULE_PADDING + ROW_PADDING / 2 + LINE_HEIGHT * column.header().size()) * em,
          column.numeric() ? textStyle.withCenterAlignment() : textStyle);
      x += scale * column.width() + gap;
    }
    double y = headerBottom - RULE_PADDING * em;
    for (int row = 0; row < table.rows().size(); row++) {
      if (row == 0 || table.sectionStarts().contains(row)) {
        drawRule(bounds, y + RULE_PADDING * em, 0.9);
        y += 2 * RULE_PADDING * em;
      }
      x = area.x() + gap / 2;
      for (Column column : block) {
        paintCell(column, row, x, y + ROW_PADDING / 2 * em, scale);
        x += scale * column.width() + gap;
      }
      y += measureRowHeight(block, row) * em;
    }
    drawRule(bounds, bounds.y(), 1.6);
    drawRule(bounds, bounds.bottom(), 1.6);
  }

  private void paintCell(Column column, int row, double left, double top, double scale) {
    TextStyle textStyle = getCellStyle(row, column.index()).withSize(scale);
    String text = table.rows().get(row).get(column.index());
    double indent =
        column.numeric()
            ? scale * column.decimalOffset()
                - surface.measureText(
                    text.substring(0, TableFigure.findDecimalPosition(text)), textStyle)
            : 0;
    paintLines(column.cells().get(row), left + indent, top, textStyle);
  }

  private void paintLines(List<String> lines, double x, double top, TextStyle textStyle) {
    for (int i = 0; i < lines.size(); i++) {
      surface.drawText(
          lines.get(i),
          x,
          top + (i + 0.5) * LINE_HEIGHT * textStyle.size() * surface.getEm(),
          textStyle);
    }
  }

  private TextStyle getCellStyle(int row, int column) {
    return table.boldCells().contains(new TableFigure.CellIndex(row, column))
        ? TextStyle.BODY.withBold()
        : TextStyle.BODY;
  }

  private void drawRule(Rect span, double y, double hairlines) {
    surface.drawLine(
        span.x(), y, span.right(), y, ThemedColor.TEXT, hairlines * surface.getHairlineWidth());
  }
}
