package org.kernelscope.figure;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;

/**
 * A table of text, for CSV and LaTeX, and drawable in the booktabs style.
 *
 * @param rows each as long as {@code header}
 * @param boldCells the cells to set in bold
 * @param sectionStarts the rows, other than the first, with a rule above them
 * @param notes short lines of text below the table
 * @param valueHeading the quantity and unit of the numeric columns, which spans them; may be empty
 */
public record TableFigure(
    List<String> header,
    List<List<String>> rows,
    Set<CellIndex> boldCells,
    Set<Integer> sectionStarts,
    List<String> notes,
    String valueHeading)
    implements Drawable {
  private static final Pattern NUMERIC = Pattern.compile("[-−–—+±.,%/\\[\\]\\des ]*");

  private static final Pattern INTEGER_PART = Pattern.compile("^[-−+]?[\\d,]*");

  /** A cell's zero-based position, excluding the header. */
  public record CellIndex(int row, int column) {}

  public TableFigure(List<String> header, List<List<String>> rows) {
    this(header, rows, Set.of(), Set.of(), List.of());
  }

  public TableFigure(
      List<String> header,
      List<List<String>> rows,
      Set<CellIndex> boldCells,
      Set<Integer> sectionStarts,
      List<String> notes) {
    this(header, rows, boldCells, sectionStarts, notes, "");
  }

  /**
   * Returns the length of the sign and the integer digits that start {@code cell}, after which
   * numbers are aligned.
   */
  public static int findDecimalPosition(String cell) {
    return INTEGER_PART.matcher(cell).results().findFirst().orElseThrow().end();
  }

  /** Replaces the headers by the entries of a semicolon-separated list. */
  public TableFigure withHeaders(Optional<String> list) {
    return new TableFigure(
        FigureStyleParameters.replaceTexts(header, list),
        rows,
        boldCells,
        sectionStarts,
        notes,
        valueHeading);
  }

  /** Returns the number of leading columns that name the rows. */
  public int countLabelColumns() {
    return (int) IntStream.range(0, header.size()).takeWhile(column -> !isNumeric(column)).count();
  }

  /** Whether a column holds only numbers, which are aligned at their decimal points. */
  public boolean isNumeric(int column) {
    return rows.stream().allMatch(row -> NUMERIC.matcher(row.get(column)).matches());
  }

  @Override
  public Optional<TableFigure> toTable() {
    return Optional.of(this);
  }

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    return OptionalDouble.of(TableLayout.of(this, surface, width).measureHeight());
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    TableLayout.of(this, surface, area.width()).paint(area);
  }
}
