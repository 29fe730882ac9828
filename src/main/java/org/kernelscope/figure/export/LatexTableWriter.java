package org.kernelscope.figure.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.paint.TextWrapper;

/** A table for LaTeX's booktabs package, to be {@code \input} inside a float. */
public final class LatexTableWriter {
  /** The estimated width of the space between two columns, in characters. */
  private static final int COLUMN_GAP = 2;

  /** A table of more characters per line than this has its headers and notes wrapped. */
  private static final int MAX_UNWRAPPED_WIDTH = 50;

  private final TableFigure table;

  /**
   * Whether each column's cells end in text of unequal length, so that their decimal points need
   * padding.
   */
  private final List<Boolean> paddedColumns;

  private LatexTableWriter(TableFigure table) {
    this.table = table;
    paddedColumns =
        streamColumns()
            .mapToObj(column ->
                table.isNumeric(column)
                    && streamCells(column)
                            .filter(cell -> !cell.isEmpty())
                            .map(cell -> cell.length() - TableFigure.findDecimalPosition(cell))
                            .distinct()
                            .count()
                        > 1)
            .toList();
  }

  public static void write(TableFigure table, FigureMetadata metadata, OutputStream out)
      throws IOException {
    List<String> body = new LatexTableWriter(table).formatTabular();
    List<String> lines = new ArrayList<>(List.of("% Needs \\usepackage{booktabs}."));
    metadata.toLines().forEach(entry -> lines.add("% " + entry));
    lines.add("\\begingroup");
    lines.addAll(LatexText.defineCharacters(String.join("", body)));
    lines.addAll(body);
    lines.addAll(List.of("\\endgroup", ""));
    out.write(String.join("\n", lines).getBytes(StandardCharsets.UTF_8));
  }

  private List<String> formatTabular() {
    int columnCount = table.header().size();
    List<String> lines = new ArrayList<>();
    lines.add(
        streamColumns()
            .mapToObj(this::getAlignment)
            .collect(Collectors.joining("", "\\begin{tabular}{", "}")));
    lines.add("\\toprule");
    int labelCount = table.countLabelColumns();
    if (!table.valueHeading().isEmpty() && labelCount < columnCount) {
      lines.add(
          "%s\\multicolumn{%d}{c}{%s} \\\\"
              .formatted(
                  "& ".repeat(labelCount),
                  columnCount - labelCount,
                  LatexText.escape(table.valueHeading())));
      lines.add("\\cmidrule(lr){%d-%d}".formatted(labelCount + 1, columnCount));
    }
    boolean wrapsHeaders =
        streamColumns()
                .map(column ->
                    COLUMN_GAP
                        + Math.max(
                            countCellCharacters(column), table.header().get(column).length()))
                .sum()
            > MAX_UNWRAPPED_WIDTH;
    lines.add(formatRow(column -> formatHeader(column, wrapsHeaders)));
    for (int i = 0; i < table.rows().size(); i++) {
      int row = i;
      if (row == 0 || table.sectionStarts().contains(row)) {
        lines.add("\\midrule");
      }
      lines.add(formatRow(column -> formatCell(row, column)));
    }
    lines.add("\\bottomrule");
    int noteWidth =
        Math.max(
            MAX_UNWRAPPED_WIDTH,
            streamColumns().map(column -> COLUMN_GAP + countCellCharacters(column)).sum());
    for (String line : wrapWords(String.join(" ", table.notes()), noteWidth)) {
      lines.add("\\multicolumn{%d}{l}{\\footnotesize %s} \\\\".formatted(columnCount, line));
    }
    lines.add("\\end{tabular}%");
    return lines;
  }

  private String formatRow(IntFunction<String> cellFormatter) {
    return streamColumns().mapToObj(cellFormatter).collect(Collectors.joining(" & ", "", " \\\\"));
  }

  private String formatHeader(int column, boolean wraps) {
    String header = table.header().get(column);
    List<String> lines = wrapWords(header, wraps ? countCellCharacters(column) : header.length());
    String text = String.join("\\\\", lines);
    return lines.size() > 1
        ? "\\begin{tabular}[b]{@{}%s@{}}%s\\end{tabular}".formatted(getAlignment(column), text)
        : text;
  }

  private String getAlignment(int column) {
    return table.isNumeric(column) && !paddedColumns.get(column) ? "r" : "l";
  }

  private String formatCell(int row, int column) {
    String text = table.rows().get(row).get(column);
    String padding =
        paddedColumns.get(column) && !text.isEmpty() ? computePadding(text, column) : "";
    String escaped =
        (padding.isEmpty() ? "" : "\\phantom{" + padding + "}") + LatexText.escape(text);
    return table.boldCells().contains(new TableFigure.CellIndex(row, column))
        ? "\\textbf{" + escaped + "}"
        : escaped;
  }

  /**
   * Returns the sign and the digits that {@code text} lacks before its decimal point, compared with
   * its column.
   */
  private String computePadding(String text, int column) {
    String sign =
        !hasSign(text) && streamCells(column).anyMatch(LatexTableWriter::hasSign) ? "+" : "";
    return sign
        + "0"
            .repeat(
                streamCells(column)
                        .mapToInt(LatexTableWriter::countIntegerDigits)
                        .max()
                        .orElseThrow()
                    - countIntegerDigits(text));
  }

  private static boolean hasSign(String number) {
    return number.matches("[-−+].*");
  }

  private static int countIntegerDigits(String number) {
    return TableFigure.findDecimalPosition(number) - (hasSign(number) ? 1 : 0);
  }

  private int countCellCharacters(int column) {
    return streamCells(column).mapToInt(String::length).max().orElse(0);
  }

  private Stream<String> streamCells(int column) {
    return table.rows().stream().map(row -> row.get(column));
  }

  private IntStream streamColumns() {
    return IntStream.range(0, table.header().size());
  }

  /**
   * Breaks {@code text} into escaped lines of at most {@code maxLength} characters, or of one word.
   */
  private static List<String> wrapWords(String text, int maxLength) {
    return TextWrapper.wrapWords(text, line -> line.length() <= maxLength).stream()
        .map(LatexText::escape)
        .toList();
  }
}
