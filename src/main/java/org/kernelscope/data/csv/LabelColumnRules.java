package org.kernelscope.data.csv;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.source.DataPartition;

/** Recognises columns from their contents, for tables whose header does not state their roles. */
final class LabelColumnRules {
  private static final Pattern UCR_NAME = Pattern.compile(".*_(TRAIN|TEST)(\\.(tsv|txt))?(\\.gz)?");
  private static final int MIN_COUNTER_LENGTH = 8;

  private LabelColumnRules() {}

  /** In the UCR archive's layout, each row is a class followed by a signal. */
  static boolean isUcrTable(CsvTable table) {
    return UCR_NAME.matcher(table.name()).matches()
        && table.getHeader().isEmpty()
        && table.listColumns().size() > 2
        && ColumnNames.hasIntegers(table, 0);
  }

  /** Returns true if the column rises in equal steps, as a row number does. */
  static boolean isCounter(CsvTable table, int column) {
    int last = table.rowCount() - 1;
    double step = ((double) table.getNumber(last, column) - table.getNumber(0, column)) / last;
    return last >= MIN_COUNTER_LENGTH
        && step > 0
        && IntStream.range(0, last)
            .noneMatch(row ->
                Math.abs(table.getNumber(row + 1, column) - table.getNumber(row, column) - step)
                    >= 0.05 * step);
  }

  /** Returns true if most entries are words such as "train" and "test". */
  static boolean namesPartitions(CsvTable table, int column) {
    List<DataPartition> partitions =
        table.isText(column)
            ? table.getCells(column).stream().map(DataPartition::fromName).toList()
            : List.of();
    return partitions.contains(DataPartition.TRAINING)
        && 3 * Collections.frequency(partitions, DataPartition.UNSTATED) < partitions.size();
  }

  static boolean holdsClasses(CsvTable table, int column) {
    return table.isText(column)
        ? LabelNormalizer.looksLikeClasses(table.getCells(column))
        : ColumnNames.hasIntegers(table, column)
            && LabelNormalizer.looksLikeClasses(
                table.getNumbers(column).mapToObj(NdArray::formatLabel).toList());
  }

  /** Returns true if {@code column} divides the rows as {@code other} does, or more finely. */
  static boolean determines(CsvTable table, int column, int other) {
    List<String> keys = table.getCells(column);
    List<String> values = table.getCells(other);
    Map<String, String> valuesByKey = new HashMap<>();
    return IntStream.range(0, keys.size())
        .allMatch(row ->
            values
                .get(row)
                .equals(valuesByKey.computeIfAbsent(keys.get(row), _ -> values.get(row))));
  }

  static boolean areEquivalent(CsvTable table, int column, int other) {
    return determines(table, column, other) && determines(table, other, column);
  }

  /** Returns true if an end column holds integers of another kind than the values beside it. */
  static boolean differsFromValues(CsvTable table, int column, List<Integer> numeric) {
    if (!holdsClasses(table, column)) {
      return false;
    }
    var counts = new TreeMap<Double, Integer>();
    table
        .getNumbers(column)
        .filter(Double::isFinite)
        .forEach(value -> counts.merge(value, 1, Integer::sum));
    int rowCount = table.rowCount();
    double[] others =
        IntStream.iterate(0, row -> row < rowCount, row -> row + Math.ceilDiv(rowCount, 200))
            .boxed()
            .flatMapToDouble(row ->
                numeric.subList(1, numeric.size() - 1).stream()
                    .mapToDouble(i -> table.getNumber(row, i)))
            .filter(Double::isFinite)
            .toArray();
    boolean isConsecutive = counts.lastKey() - counts.firstKey() < Math.max(3, counts.size() + 1);
    if (Arrays.stream(others).anyMatch(value -> value != Math.rint(value))) {
      // Values scaled to 0..1 may start with a few exact 0s and 1s, but rarely with nothing else.
      return isConsecutive || 2 * counts.size() <= rowCount;
    }
    // A corner pixel also has few values, but is nearly always the background.
    boolean isVaried = Collections.max(counts.values()) < 0.8 * rowCount;
    boolean leavesSquare = Math.sqrt(numeric.size() - 1.0) % 1 == 0;
    return isVaried
        && ((isConsecutive
                && counts.lastKey() != Arrays.stream(others).max().orElse(0)
                && Math.abs(counts.firstKey()) <= 1)
            || (leavesSquare && 3 * counts.size() <= rowCount && counts.size() <= 20));
  }
}
