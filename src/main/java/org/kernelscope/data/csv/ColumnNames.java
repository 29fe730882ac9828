package org.kernelscope.data.csv;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.ParsedName;

/** The roles that a table's header states, checked against the columns' contents. */
final class ColumnNames {
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(t|time|timestamp|date|datetime|seconds?|ms|elapsed)([\\W_]+\\p{L}*\\W*)?");
  private static final Pattern COUNTER =
      Pattern.compile(
          "(?i)(trial|row|no|nr|num|number|idx|n|record|sample|epoch|serial|frame|segment|obs|fold)(\\W*|_)(no|nr|num|number)?\\.?");
  private static final Pattern NUMBER = Pattern.compile("\\d+([.,]\\d+)?");
  private static final int MIN_SERIES_LENGTH = 8;

  private ColumnNames() {}

  static boolean isNumbered(String name) {
    return name.chars().anyMatch(Character::isDigit);
  }

  /** Returns true if one of the first two columns is named for time and never decreases. */
  static boolean isTime(CsvTable table, int column) {
    return column < 2
        && TIME.matcher(table.getTitle(column)).matches()
        && (table.isText(column)
            || IntStream.range(1, table.rowCount())
                .noneMatch(row -> table.getNumber(row, column) < table.getNumber(row - 1, column)));
  }

  /** Returns true if most columns belong to numbered series, such as v0 to v63. */
  static boolean hasSeries(CsvTable table) {
    Map<String, Integer> lengths = new HashMap<>();
    table
        .getHeader()
        .forEach(name -> lengths.merge(NUMBER.matcher(name).replaceAll("0"), 1, Integer::sum));
    int count =
        lengths.values().stream()
            .filter(length -> length >= MIN_SERIES_LENGTH)
            .mapToInt(length -> length)
            .sum();
    return count > 0.7 * table.getHeader().size();
  }

  /** Returns the role other than VALUE that a column's name states. */
  static Optional<Role> findRole(CsvTable table, int column, boolean isLegacy) {
    String title = table.getTitle(column);
    if (column == 0
        && !table.getHeader().isEmpty()
        && (table.getHeader().getFirst().isEmpty() || title.startsWith("Unnamed"))) {
      return Optional.of(Role.IDENTIFIER);
    }
    ParsedName name = ParsedName.of(title);
    boolean isAxis =
        "y".equalsIgnoreCase(title) && table.findColumn("x").isPresent() && !table.isText(column);
    if (isAxis || name.otherWords().stream().anyMatch(word -> Character.isDigit(word.charAt(0)))) {
      return Optional.empty();
    }
    Optional<Role> role = name.role().filter(stated -> stated != Role.VALUE);
    if (isLegacy) {
      return role;
    }
    if (name.isSubject()) {
      role = Optional.of(Role.GROUP);
    } else if (role.isEmpty()
        && name.partition() != DataPartition.UNSTATED
        && List.of("is").containsAll(name.otherWords())
        && name.role().isEmpty()) {
      return Optional.of(Role.SPLIT)
          .filter(_ -> table.getCells(column).stream().distinct().limit(3).count() == 2);
    } else if (role.isEmpty()
        && COUNTER.matcher(title).matches()
        && table.listColumns().size() > 2) {
      role =
          Optional.of(Role.IDENTIFIER)
              .filter(_ -> table.isText(column) || hasIntegers(table, column));
    }
    if (role.isEmpty() || table.isText(column) || name.otherWords().isEmpty()) {
      return role;
    }
    // acc_y beside acc_x, and refractive_index, are measurements.
    String sibling = title.replaceFirst("(?i)(?<![a-z])y(?![a-z])|(?-i:Y)$", "x");
    boolean isMeasurement =
        (!sibling.equals(title) && table.findColumn(sibling).isPresent())
            || (!hasIntegers(table, column)
                && table.getCells(column).stream().distinct().count() > table.rowCount() / 2);
    return isMeasurement ? Optional.empty() : role;
  }

  static boolean hasIntegers(CsvTable table, int column) {
    return table
        .getNumbers(column)
        .allMatch(value -> Double.isNaN(value) || value == Math.rint(value));
  }
}
