package org.kernelscope.experiment.sweep;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.learner.SweepMetric;

/**
 * A parameter grid and its finished cells, by cell index.
 *
 * @param baselines the validation accuracy, in %, of each control at the best cell's settings
 * @param testScore the only evaluation on the test set, if it has been made
 */
public record SweepResult(
    ParameterGrid grid,
    Map<Integer, GridPointResult> cells,
    Map<FeatureType, Double> baselines,
    Optional<TestScore> testScore) {
  /** A cell's test accuracy, in %. */
  public record TestScore(
      @JsonProperty("cell") int cellIndex, @JsonProperty("accuracy") double accuracy) {}

  public static SweepResult of(ParameterGrid grid) {
    return new SweepResult(grid, Map.of(), Map.of(), Optional.empty());
  }

  public Optional<GridPointResult> findCell(int cellIndex) {
    return Optional.ofNullable(cells.get(cellIndex));
  }

  public Optional<GridPointResult.MeanAndStd> findStatistics(int cellIndex, SweepMetric metric) {
    return findCell(cellIndex).flatMap(cell -> cell.findStatistics(metric));
  }

  public boolean isComplete() {
    return cells.size() == grid.getCellCount();
  }

  /** Returns the metrics that at least one cell has. Unlabelled data has no accuracy. */
  public List<SweepMetric> getAvailableMetrics() {
    return grid.learnerType().getMetrics().stream()
        .filter(m -> cells.values().stream().anyMatch(cell -> cell.findStatistics(m).isPresent()))
        .toList();
  }

  /** Returns the validation loss, unless some scored cell lacks it; then the primary metric. */
  public SweepMetric getRankingMetric() {
    SweepMetric primary = grid.learnerType().getMetrics().getFirst();
    boolean lacksLoss =
        cells.values().stream()
            .anyMatch(cell ->
                cell.values().containsKey(primary)
                    && !cell.values().containsKey(SweepMetric.VALIDATION_LOSS));
    return lacksLoss ? primary : SweepMetric.VALIDATION_LOSS;
  }

  /** Returns the index of the first cell with the best mean of the ranking metric. */
  public Optional<Integer> findBestCell() {
    SweepMetric metric = getRankingMetric();
    double sign = metric == SweepMetric.VALIDATION_LOSS ? -1 : 1;
    return streamCellsWith(metric)
        .max(Comparator.comparingDouble(cell -> sign * getMean(cell, metric)));
  }

  /** Returns the cells whose ranking metric is within one standard error of the best cell's. */
  public Set<Integer> findCellsWithinNoise() {
    SweepMetric metric = getRankingMetric();
    return findBestCell().stream()
        .flatMap(best -> {
          double error = findCell(best).orElseThrow().computeStandardError(metric);
          return streamCellsWith(metric)
              .filter(cell -> Math.abs(getMean(cell, metric) - getMean(best, metric)) <= error);
        })
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Returns the controls' accuracies, as in "Raw pixels 80.8 %", or an empty string. */
  public String formatBaselines() {
    return new TreeMap<>(baselines)
        .entrySet().stream()
            .map(entry ->
                entry.getKey().getDisplayName()
                    + " "
                    + SweepMetric.VALIDATION.format(entry.getValue())
                    + " %")
            .collect(Collectors.joining(" · "));
  }

  SweepResult withBaselines(Map<FeatureType, Double> accuracies) {
    return new SweepResult(grid, cells, Map.copyOf(accuracies), testScore);
  }

  public SweepResult withTestScore(int cellIndex, double accuracy) {
    return new SweepResult(grid, cells, baselines, Optional.of(new TestScore(cellIndex, accuracy)));
  }

  /**
   * Returns this sweep with its dataset's source set to {@code newSource}, if that dataset is
   * {@code moved}.
   */
  public SweepResult withRelocatedDataset(DatasetReference moved, String newSource) {
    return grid.data()
        .filter(reference -> reference.source().equals(moved.source()))
        .map(reference ->
            new SweepResult(
                grid.withDataset(reference.withSource(newSource)), cells, baselines, testScore))
        .orElse(this);
  }

  SweepResult withCell(int cellIndex, GridPointResult cell) {
    Map<Integer, GridPointResult> updated = new HashMap<>(cells);
    updated.put(cellIndex, cell);
    return new SweepResult(grid, Map.copyOf(updated), baselines, testScore);
  }

  private Stream<Integer> streamCellsWith(SweepMetric metric) {
    return cells.keySet().stream()
        .sorted()
        .filter(cell -> findStatistics(cell, metric).isPresent());
  }

  private double getMean(int cellIndex, SweepMetric metric) {
    return findStatistics(cellIndex, metric).orElseThrow().mean();
  }
}
