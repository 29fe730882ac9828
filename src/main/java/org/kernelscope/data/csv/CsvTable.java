package org.kernelscope.data.csv;

import static org.kernelscope.core.NumberFormats.formatCount;
import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.SizeLimits;
import org.kernelscope.data.source.SpooledRows;

/**
 * The rows of a delimited text file, without its titles, comments and totals. Cells are floats,
 * with NaN for a gap. Text is kept only for columns that may describe a row, to limit memory.
 */
public final class CsvTable {
  private static final int SAMPLED_ROWS = 50;
  private static final int SAMPLED_CELLS = 1 << 20;
  private static final int MAX_TEXT_COLUMNS = 16;
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum:?");

  private final String name;
  private final LoadContext context;
  private final CsvNumberParser numbers = new CsvNumberParser();
  private final List<float[]> rows;
  private final Map<Integer, List<String>> texts = new TreeMap<>();
  private final Map<Integer, String> errorsByColumn = new TreeMap<>();
  private final BitSet textColumns = new BitSet();
  private final BitSet usedColumns = new BitSet();
  private final List<String> header;

  /** Rows of at least three lengths are signals of different lengths, and not a broken file. */
  private final boolean isRagged;

  private final int maxStoredLength;
  private int columnCount;

  private CsvTable(String name, Iterator<CsvRow> lines, LoadContext context) {
    this.name = name;
    this.context = context;
    rows = context.findSpool().<List<float[]>>map(SpooledRows::new).orElseGet(ArrayList::new);
    List<CsvRow> sample = new ArrayList<>();
    for (int cells = 0;
        lines.hasNext() && sample.size() < (cells < SAMPLED_CELLS ? SAMPLED_ROWS : 3);
        cells += sample.getLast().fields().size()) {
      sample.add(lines.next());
    }
    CsvHeader detected = CsvHeader.detect(sample);
    header = detected.names();
    columnCount = detected.width();
    int[] lengths =
        detected.body().stream()
            .filter(row -> !row.isComment(detected.width()))
            .mapToInt(CsvRow::storedLength)
            .distinct()
            .sorted()
            .toArray();
    maxStoredLength = IntStream.of(lengths).max().orElse(0);
    isRagged = lengths.length >= 3 && header.isEmpty();
    selectTextColumns(detected.body());
    columnCount = header.isEmpty() && lengths.length == 1 ? lengths[0] : columnCount;
    Iterator<CsvRow> body = detected.body().iterator();
    while (body.hasNext() || lines.hasNext()) {
      addRow(
          body.hasNext() ? body.next() : lines.next(),
          detected.width(),
          !body.hasNext() && !lines.hasNext());
    }
    if (rows.isEmpty()) {
      throw createError("%s has no rows of data.", name);
    }
    int emptyColumn = usedColumns.nextClearBit(usedColumns.nextSetBit(0));
    if (emptyColumn < Math.max(header.size(), usedColumns.length())) {
      context.addWarning("Column %s of %s is empty, and is ignored", getTitle(emptyColumn), name);
    }
  }

  public static CsvTable read(FileEntry file, LoadContext context) {
    CsvDialect dialect = CsvDialect.detect(file, context);
    return context.read(file, in -> new CsvTable(file.name(), dialect.readRows(in), context));
  }

  /** Appends the rows of {@code other} and returns true, if it has the same columns. */
  public boolean append(CsvTable other) {
    boolean matches =
        header.equals(other.header)
            && columnCount == other.columnCount
            && textColumns.equals(other.textColumns);
    if (matches) {
      rows.addAll(other.rows);
      texts.keySet().retainAll(other.texts.keySet());
      texts.forEach((column, cells) -> cells.addAll(other.getCells(column)));
      usedColumns.or(other.usedColumns);
      other.errorsByColumn.forEach(errorsByColumn::putIfAbsent);
      other.requireUnambiguousNumbers();
    }
    return matches;
  }

  public String name() {
    return name;
  }

  public int rowCount() {
    return rows.size();
  }

  /** Returns the indices of the columns that are not empty. */
  public List<Integer> listColumns() {
    return usedColumns.stream().boxed().toList();
  }

  /** Returns a column's name, or else its number from 1. */
  public String getTitle(int column) {
    return column < header.size() && !header.get(column).isEmpty()
        ? header.get(column)
        : String.valueOf(column + 1);
  }

  /** Returns true if the column holds words rather than numbers. */
  public boolean isText(int column) {
    return textColumns.get(column);
  }

  /** Returns a column as it was typed. */
  public List<String> getCells(int column) {
    List<String> cells = texts.get(column);
    return cells != null ? cells : getNumbers(column).mapToObj(NdArray::formatLabel).toList();
  }

  List<String> getHeader() {
    return header;
  }

  /** Finds a column by its name, by its number from 1, or as "first" or "last". */
  Optional<Integer> findColumn(String text) {
    int number =
        text.matches("\\d{1,9}")
            ? Integer.parseInt(text)
            : "first".equalsIgnoreCase(text)
                ? 1
                : "last".equalsIgnoreCase(text)
                    ? (rows.isEmpty() ? columnCount : usedColumns.length())
                    : 0;
    return IntStream.concat(
            IntStream.range(0, header.size()).filter(i -> header.get(i).equalsIgnoreCase(text)),
            IntStream.of(number - 1))
        .filter(i -> i >= 0 && i < columnCount)
        .boxed()
        .findFirst();
  }

  float getNumber(int row, int column) {
    float[] values = rows.get(row);
    return column < values.length ? values[column] : Float.NaN;
  }

  DoubleStream getNumbers(int column) {
    return IntStream.range(0, rowCount()).mapToDouble(row -> getNumber(row, column));
  }

  /** Returns some columns as a matrix, or throws at the first cell that is no number or gap. */
  NdArray toMatrix(int[] columns) {
    for (int column : columns) {
      if (errorsByColumn.containsKey(column)) {
        throw createError("%s", errorsByColumn.get(column));
      }
    }
    requireUnambiguousNumbers();
    int length = columns.length;
    return NdArray.rowMajor(
        name,
        new int[] {rowCount(), length},
        i -> getNumber((int) (i / length), columns[(int) (i % length)]));
  }

  /** Returns the whole table as a matrix, if it holds only numbers. */
  public Optional<NdArray> findMatrix() {
    return errorsByColumn.isEmpty()
        ? Optional.of(toMatrix(usedColumns.stream().toArray()))
        : Optional.empty();
  }

  private void requireUnambiguousNumbers() {
    Optional<String> cell = numbers.findAmbiguousNumber();
    if (cell.isPresent()) {
      throw createError(
          "%s has “%s”, which is a thousand or one depending on the locale: save it with a decimal point and no thousands separator.",
          name, cell.get());
    }
  }

  private void selectTextColumns(List<CsvRow> sample) {
    for (int column = 0; column < columnCount; column++) {
      textColumns.set(column, CsvRow.isTextColumn(sample, column));
      boolean isNamed =
          column < header.size()
              && !ColumnNames.isNumbered(header.get(column))
              && texts.size() < 4 * MAX_TEXT_COLUMNS;
      if (isText(column)
          || isNamed
          || columnCount <= MAX_TEXT_COLUMNS
          || column == 0
          || column == columnCount - 1) {
        texts.put(column, new ArrayList<>());
      }
    }
    context
        .getRequestedRoles()
        .apply((text, _) ->
            findColumn(text)
                .map(column -> texts.computeIfAbsent(column, _ -> new ArrayList<>()))
                .isPresent());
  }

  private void addRow(CsvRow line, int modalWidth, boolean isLast) {
    if (line.fields().equals(header) || line.getField(0).startsWith("# ")) {
      return;
    }
    // In a column of words, "sum" is a class unless it occurs once, in the last row.
    String first = line.getField(0);
    boolean isTotal =
        TOTAL.matcher(first).matches()
            && (!isText(0) || context.isLegacy() || (isLast && !getCells(0).contains(first)));
    if (isTotal || line.isComment(modalWidth)) {
      context.addSkippedFile(
          name + ", line " + line.lineNumber(), "it is a total or a remark, not data");
      return;
    }
    if (!isRagged
        && (line.fields().size() > columnCount
            || line.storedLength() < Math.min(modalWidth, maxStoredLength))) {
      throw createError(
          "Line %d of %s has %s, and the others have %,d.",
          line.lineNumber(), name, formatCount(line.fields().size(), "value"), columnCount);
    }
    columnCount = Math.max(columnCount, line.fields().size());
    SizeLimits.checkLimit(name, rows.size() + 1.0, SizeLimits.MAX_ROWS, "rows or more");
    if (rows.size() % 1024 == 0 && !context.isStreaming()) {
      SizeLimits.requireArray(name, (double) rows.size() * columnCount, 2 * Float.BYTES);
    }
    var row = new float[line.fields().size()];
    for (int column = 0; column < row.length; column++) {
      String cell = line.getField(column);
      row[column] = isText(column) ? Float.NaN : (float) numbers.parse(cell);
      if (!cell.isEmpty()) {
        usedColumns.set(column);
      }
      if (!Float.isFinite(row[column])
          && !errorsByColumn.containsKey(column)
          && !CsvNumberParser.isMissing(cell)) {
        errorsByColumn.put(
            column,
            "%s has “%s” on line %d, in column %s, where a finite number is needed."
                .formatted(name, cell, line.lineNumber(), getTitle(column)));
      }
    }
    rows.add(row);
    texts.forEach((column, cells) -> cells.add(line.getField(column)));
  }
}
