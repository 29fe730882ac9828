package org.kernelscope.experiment.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.experiment.learner.SweepEvaluator;

/**
 * Evaluates the unfinished cells of a sweep. A cell with invalid settings records its error, and
 * the others continue.
 */
public final class SweepRunner {
  private final SweepEvaluator evaluator;
  private final SweepProgress progress;
  private final Consumer<SweepResult> onCellFinished;

  private SweepResult sweep;

  private SweepRunner(
      SweepResult sweep,
      SweepEvaluator evaluator,
      ProgressListener progress,
      Consumer<SweepResult> onCellFinished) {
    this.sweep = sweep;
    this.evaluator = evaluator;
    this.progress = new SweepProgress(sweep, progress, System::nanoTime);
    this.onCellFinished = onCellFinished;
  }

  /**
   * Evaluates the cells and then the controls. {@code onCellFinished} receives each partial sweep.
   */
  public static SweepResult completeSweep(
      SweepResult sweep,
      SweepEvaluator evaluator,
      ExecutionContext context,
      ProgressListener progress,
      Consumer<SweepResult> onCellFinished) {
    var runner = new SweepRunner(sweep, evaluator, progress, onCellFinished);
    ParameterGrid grid = sweep.grid();
    int[] pendingCells =
        IntStream.range(0, grid.getCellCount())
            .filter(cell -> sweep.findCell(cell).isEmpty())
            .toArray();
    if (evaluator.prefersParallelTrials()) {
      var singleThreaded =
          new ExecutionContext(ExecutionContext.SEQUENTIAL.workers(), context.cancellation());
      context.forEach(
          pendingCells.length,
          i ->
              runner.addCell(
                  pendingCells[i], runner.evaluateCell(grid, pendingCells[i], singleThreaded)));
    } else {
      IntStream.of(pendingCells)
          .forEach(cell -> runner.addCell(cell, runner.evaluateCell(grid, cell, context)));
    }
    SweepResult result = runner.getResult();
    return result
        .findBestCell()
        .filter(_ -> result.baselines().isEmpty())
        .map(best ->
            result.withBaselines(
                evaluator.validateBaselines(grid.createSettings(best, 0), context)))
        .orElse(result);
  }

  private GridPointResult evaluateCell(ParameterGrid grid, int cell, ExecutionContext context) {
    List<SweepEvaluator.TrialResult> trials = new ArrayList<>();
    try {
      while (trials.size() < grid.repeatCount()) {
        trials.add(
            evaluator.runTrial(
                grid.createSettings(cell, trials.size()),
                context,
                (iteration, max) -> progress.recordIteration(cell, trials.size(), iteration, max)));
        progress.finishTrial(cell);
      }
    } catch (InvalidInputException e) {
      return new GridPointResult(
          Map.of(), Map.of(), Optional.empty(), String.valueOf(e.getMessage()));
    }
    SweepEvaluator.TrialResult first = trials.getFirst();
    return new GridPointResult(
        first.values().keySet().stream()
            .collect(
                Collectors.toUnmodifiableMap(
                    metric -> metric,
                    metric -> trials.stream().map(trial -> trial.values().get(metric)).toList())),
        first.standardErrors(),
        Optional.of(first.learnedImages()),
        "");
  }

  private synchronized void addCell(int cellIndex, GridPointResult cell) {
    sweep = sweep.withCell(cellIndex, cell);
    onCellFinished.accept(sweep);
    progress.finishCell(cellIndex);
  }

  private synchronized SweepResult getResult() {
    return sweep;
  }
}
