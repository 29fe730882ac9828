package org.kernelscope.data.csv;

import java.util.ArrayList;
import java.util.List;

/**
 * A line of a table.
 *
 * @param fields the fields without padding, and without the empty ones at the end
 * @param storedLength the field count, including those empty ones
 */
record CsvRow(long lineNumber, List<String> fields, int storedLength) {
  /** Returns true if a column of {@code rows} holds more words than numbers. */
  static boolean isTextColumn(List<CsvRow> rows, int column) {
    int balance = 0;
    for (CsvRow row : rows) {
      String cell = row.getField(column);
      balance += CsvNumberParser.isNumber(cell) ? -1 : CsvNumberParser.isMissing(cell) ? 0 : 1;
    }
    return balance > 0;
  }

  long countNonEmptyFields() {
    return fields.stream().filter(field -> !field.isEmpty()).count();
  }

  String getField(int column) {
    return column < fields.size() ? fields.get(column) : "";
  }

  /** Returns true for a title, a comment or a footnote of a table of {@code width} columns. */
  boolean isComment(int width) {
    return fields.size() < width
        && (getField(0).startsWith("#")
            || (countNonEmptyFields() == 1 && CsvNumberParser.isWord(fields.getLast())));
  }

  /** Replaces one field by {@code values}. */
  CsvRow withExpandedField(int column, List<String> values) {
    List<String> expanded = new ArrayList<>(fields);
    expanded.remove(column);
    expanded.addAll(column, values);
    return new CsvRow(lineNumber, expanded, storedLength + values.size() - 1);
  }
}
