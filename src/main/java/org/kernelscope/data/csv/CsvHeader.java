package org.kernelscope.data.csv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.kernelscope.data.source.ParsedName;

/**
 * The structure of a table's first lines.
 *
 * @param names the column names, or none
 * @param body the lines after any titles and header rows
 */
record CsvHeader(int width, List<String> names, List<CsvRow> body) {
  static CsvHeader detect(List<CsvRow> firstRows) {
    Map<Integer, Integer> counts = new TreeMap<>(Comparator.reverseOrder());
    firstRows.forEach(row -> counts.merge(row.fields().size(), 1, Integer::sum));
    int width =
        counts.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(0);
    List<CsvRow> body =
        firstRows.stream()
            .dropWhile(row ->
                row.isComment(width)
                    || (2 * row.countNonEmptyFields() < width
                        && !CsvNumberParser.isNumber(row.getField(0))
                        && row.fields().stream().filter(CsvNumberParser::isNumber).count() < 4))
            .toList();
    var header = new CsvHeader(width, List.of(), body);
    while (header.startsWithHeaderRow()) {
      header = header.consumeHeaderRow();
    }
    List<String> names = new ArrayList<>(header.names);
    if (!names.isEmpty() && names.size() == width - 1) {
      // R writes no name over its row names.
      names.addFirst("");
    }
    return new CsvHeader(
        names.size() <= 2 * width ? Math.max(width, names.size()) : width, names, header.body);
  }

  /** A later header row, such as Orange's row of flags, overrides the names if it states a role. */
  private CsvHeader consumeHeaderRow() {
    CsvRow row = body.getFirst();
    List<String> merged = new ArrayList<>(names);
    if (names.isEmpty()
        || row.fields().stream().anyMatch(field -> ParsedName.of(field).role().isPresent())) {
      merged.addAll(Collections.nCopies(Math.max(0, row.fields().size() - names.size()), ""));
      for (int i = 0; i < row.fields().size(); i++) {
        merged.set(
            i,
            row.getField(i).isEmpty() ? merged.get(i) : row.getField(i).replaceFirst("^#\\s*", ""));
      }
    }
    return new CsvHeader(width, merged, body.subList(1, body.size()));
  }

  private boolean startsWithHeaderRow() {
    if (body.size() < 2) {
      return false;
    }
    CsvRow row = body.getFirst();
    List<CsvRow> below = body.subList(1, body.size());
    List<String> aboveNumbers =
        IntStream.range(0, width)
            .filter(column -> !CsvRow.isTextColumn(below, column))
            .mapToObj(row::getField)
            .toList();
    if (!names.isEmpty()) {
      return aboveNumbers.size() > 1 && aboveNumbers.stream().noneMatch(CsvNumberParser::isNumber);
    }
    // pandas names unnamed columns 0, 1, 2 and so on.
    int shift = row.getField(0).isEmpty() ? 1 : 0;
    return 2 * aboveNumbers.stream().filter(CsvNumberParser::isWord).count() > aboveNumbers.size()
        || (width > 3
            && IntStream.range(shift, width - 1)
                .allMatch(i -> row.getField(i).equals(String.valueOf(i - shift)))
            && (row.getField(width - 1).equals(String.valueOf(width - 1 - shift))
                || (width > 8 && CsvNumberParser.isWord(row.getField(width - 1)))))
        || IntStream.range(0, width).anyMatch(column -> isRoleName(row, column, below));
  }

  /** A word such as "label" is a column name, unless it recurs as a value. */
  private static boolean isRoleName(CsvRow row, int column, List<CsvRow> below) {
    String cell = row.getField(column);
    if (cell.length() < 2 || cell.contains(".") || !CsvNumberParser.isWord(cell)) {
      return false;
    }
    ParsedName name = ParsedName.of(cell);
    return name.role().isPresent()
        && name.otherWords().isEmpty()
        && below.stream()
            .noneMatch(other ->
                other.getField(column).equals(cell) && !other.fields().equals(row.fields()));
  }
}
