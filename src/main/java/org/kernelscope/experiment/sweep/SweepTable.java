package org.kernelscope.experiment.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.experiment.learner.SweepMetric;

/** A sweep as a table with one row per finished cell. */
public final class SweepTable {
  private static final String STD_SUFFIX = "_sd";
  private static final String FAILURE_COLUMN = "failure";
  private static final String NOISE_COLUMN = "within_noise";

  private final SweepResult sweep;
  private final List<SweepMetric> metrics;
  private final Set<Integer> cellsWithinNoise;

  public SweepTable(SweepResult sweep) {
    this.sweep = sweep;
    metrics = sweep.getAvailableMetrics();
    cellsWithinNoise = sweep.findCellsWithinNoise();
  }

  /**
   * Returns the axis values and each metric's mean and standard deviation, or the cell's error
   * message.
   */
  public Map<String, Object> getRow(int cellIndex) {
    Map<String, Object> row = new LinkedHashMap<>();
    for (int v = 0; v < sweep.grid().axes().size(); v++) {
      SweepAxis axis = sweep.grid().axes().get(v);
      row.put(
          axis.parameter().key(),
          toTypedValue(
              axis.parameter(), axis.values().get(sweep.grid().getValueIndex(cellIndex, v))));
    }
    for (SweepMetric metric : metrics) {
      sweep
          .findStatistics(cellIndex, metric)
          .ifPresent(statistics -> {
            row.put(metric.getKey(), statistics.mean());
            row.put(metric.getKey() + STD_SUFFIX, statistics.standardDeviation());
          });
    }
    sweep
        .findCell(cellIndex)
        .map(GridPointResult::errorMessage)
        .filter(message -> !message.isEmpty())
        .ifPresent(message -> row.put(FAILURE_COLUMN, message));
    if (!cellsWithinNoise.isEmpty()) {
      row.put(NOISE_COLUMN, cellsWithinNoise.contains(cellIndex));
    }
    return row;
  }

  public List<Map<String, Object>> getRows() {
    return sweep.cells().keySet().stream().sorted().map(this::getRow).toList();
  }

  public List<String> getColumnNames() {
    List<String> columns = new ArrayList<>();
    sweep.grid().axes().forEach(axis -> columns.add(axis.parameter().key()));
    metrics.forEach(
        metric -> columns.addAll(List.of(metric.getKey(), metric.getKey() + STD_SUFFIX)));
    columns.add(FAILURE_COLUMN);
    if (!cellsWithinNoise.isEmpty()) {
      columns.add(NOISE_COLUMN);
    }
    return columns;
  }

  /** Returns the rows as text, in the order of {@link #getColumnNames}. */
  public List<List<String>> formatRows() {
    List<String> columns = getColumnNames();
    return getRows().stream()
        .map(row ->
            columns.stream().map(column -> formatValue(row.getOrDefault(column, ""))).toList())
        .toList();
  }

  /**
   * Converts {@code text} to a number or a Boolean where possible. A square size converts to its
   * side length.
   */
  private static Object toTypedValue(Parameter<?> parameter, String text) {
    if (parameter.type() instanceof ParameterType.BooleanType) {
      return Boolean.valueOf(text);
    }
    return new SweepAxis(parameter, List.of(text))
        .toNumbers()
        .map(List::getFirst)
        .<Object>map(number -> parameter.type().isReal() ? number : (Object) Math.round(number))
        .orElse(text);
  }

  private static String formatValue(Object value) {
    return value instanceof Double number ? NumberFormats.formatExact(number) : value.toString();
  }
}
