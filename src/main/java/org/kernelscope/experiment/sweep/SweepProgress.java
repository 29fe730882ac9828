package org.kernelscope.experiment.sweep;

import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.function.LongSupplier;
import org.kernelscope.core.concurrent.ProgressListener;

/** Reports a sweep's progress and time left after every iteration of every trial. Thread-safe. */
final class SweepProgress {
  /** The part of a trial that its iterations are assumed to take. The rest is validation. */
  private static final double TRAINING_FRACTION = 0.9;

  private final ParameterGrid grid;
  private final int initialCellCount;
  private final ProgressListener listener;
  private final LongSupplier nanoClock;
  private final long startNanos;

  /** The finished fraction of each running cell, by cell index. */
  private final Map<Integer, Double> runningCells = new HashMap<>();

  /** The latest iteration of each running trial, by cell index. */
  private final Map<Integer, Integer> iterations = new HashMap<>();

  private final IntSummaryStatistics finishedTrialIterations = new IntSummaryStatistics();
  private int finishedCellCount;

  SweepProgress(SweepResult initial, ProgressListener listener, LongSupplier nanoClock) {
    grid = initial.grid();
    initialCellCount = initial.cells().size();
    finishedCellCount = initialCellCount;
    this.listener = listener;
    this.nanoClock = nanoClock;
    startNanos = nanoClock.getAsLong();
  }

  /** A trial is expected to take as many iterations as the finished ones, or else the maximum. */
  synchronized void recordIteration(
      int cellIndex, int repeatIndex, int iteration, int maxIterations) {
    double expected =
        finishedTrialIterations.getCount() == 0
            ? maxIterations
            : Math.min(maxIterations, finishedTrialIterations.getAverage());
    double trialFraction = TRAINING_FRACTION * iteration / Math.max(expected, iteration + 1);
    iterations.put(cellIndex, iteration);
    runningCells.merge(cellIndex, (repeatIndex + trialFraction) / grid.repeatCount(), Math::max);
    report();
  }

  synchronized void finishTrial(int cellIndex) {
    finishedTrialIterations.accept(iterations.getOrDefault(cellIndex, 0));
  }

  synchronized void finishCell(int cellIndex) {
    runningCells.remove(cellIndex);
    iterations.remove(cellIndex);
    finishedCellCount++;
    report();
  }

  private void report() {
    double finished = finishedCellCount + runningCells.values().stream().mapToDouble(x -> x).sum();
    var text = new StringBuilder(finishedCellCount + " of " + grid.getCellCount());
    iterations.keySet().stream()
        .min(Integer::compare)
        .ifPresent(cell -> text.append(" · iteration ").append(iterations.get(cell)));
    if (finished > initialCellCount) {
      double secondsPerCell =
          (nanoClock.getAsLong() - startNanos) / 1e9 / (finished - initialCellCount);
      long seconds = (long) Math.ceil(secondsPerCell * (grid.getCellCount() - finished));
      text.append(finishedTrialIterations.getCount() == 0 ? " · up to " : " · ")
          .append(seconds < 60 ? "" : seconds / 60 + " min ")
          .append(seconds % 60)
          .append(" s left");
    }
    listener.report(text.toString(), finished / grid.getCellCount());
  }
}
