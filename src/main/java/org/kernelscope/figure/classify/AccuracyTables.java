package org.kernelscope.figure.classify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.evaluation.AccuracyTable;
import org.kernelscope.experiment.evaluation.BaselineComparison;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.evaluation.MethodResult;
import org.kernelscope.experiment.evaluation.PairedDifference;
import org.kernelscope.figure.TableFigure;

/** A comparison's results as tables. */
public final class AccuracyTables {
  private AccuracyTables() {}

  public static TableFigure createPublicationTable(ComparisonRecord record) {
    return createPublicationTable(AccuracyTable.of(record.results()), record.protocol());
  }

  /** The best mean of each series is bold. Times are omitted, since they are not reproducible. */
  public static TableFigure createPublicationTable(AccuracyTable table, String protocol) {
    List<List<String>> rows = new ArrayList<>();
    Set<TableFigure.CellIndex> boldCells = new HashSet<>();
    Set<Integer> sectionStarts = new HashSet<>();
    for (AccuracyTable.Row row : table.rows()) {
      if (row.kind() == AccuracyTable.RowKind.TIME) {
        continue;
      }
      if (row.startsSection()) {
        sectionStarts.add(rows.size());
      }
      for (int column = 0; column < row.cells().size(); column++) {
        if (row.cells().get(column).best()) {
          boldCells.add(new TableFigure.CellIndex(rows.size(), column));
        }
      }
      rows.add(row.cells().stream().map(AccuracyTable.AccuracyCell::text).toList());
    }
    return new TableFigure(
        table.headings(),
        rows,
        boldCells,
        sectionStarts,
        Stream.concat(table.notes().stream(), Stream.of(protocol)).toList(),
        "Test accuracy (%)");
  }

  /**
   * Returns a row for each method and series that has been scored. A baseline's row has the learned
   * kernels' difference from it; for the network, that of their last classifier.
   */
  public static TableFigure createFullPrecisionTable(List<MethodResult> results, String protocol) {
    Map<MethodResult, PairedDifference> differences = new HashMap<>();
    BaselineComparison.listAll(results).forEach(c -> differences.put(c.baseline(), c.difference()));
    return new TableFigure(
        List.of(
            "split",
            "features",
            "classifier",
            "mean",
            "sd",
            "balanced",
            "repeats",
            "seconds",
            "majority",
            "difference",
            "ci_low",
            "ci_high",
            "wins",
            "ties",
            "losses",
            "protocol"),
        results.stream()
            .filter(result -> !result.repeats().isEmpty())
            .map(
                result -> formatRow(result, Optional.ofNullable(differences.get(result)), protocol))
            .toList());
  }

  private static List<String> formatRow(
      MethodResult result, Optional<PairedDifference> difference, String protocol) {
    List<String> row =
        new ArrayList<>(
            List.of(result.split(), result.featureSet().key(), result.classifier().key()));
    DoubleStream.of(
            result.mean(),
            result.standardDeviation(),
            result.balanced(),
            result.repeats().size(),
            NumberFormats.round(result.seconds(), 3))
        .forEach(value -> row.add(NumberFormats.formatExact(value)));
    row.add(result.findMajorityRate().map(NumberFormats::formatExact).orElse(""));
    row.addAll(
        difference
            .map(d ->
                DoubleStream.of(d.difference(), d.low(), d.high(), d.wins(), d.ties(), d.losses())
                    .mapToObj(NumberFormats::formatExact)
                    .toList())
            .orElse(Collections.nCopies(6, "")));
    row.add(protocol);
    return row;
  }
}
