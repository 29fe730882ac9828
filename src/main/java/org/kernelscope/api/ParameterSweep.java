package org.kernelscope.api;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.learner.SweepEvaluator;
import org.kernelscope.experiment.learner.SweepInputs;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.experiment.sweep.SweepRunner;
import org.kernelscope.figure.export.CsvTableWriter;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.sweep.SweepFigures;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.sweeps.SweepsSection;

/** Trains a learner in every cell of a grid of one or two parameters, on one training set. */
public final class ParameterSweep {
  private static final String CSV_FILE = "sweep.csv";

  /** The files that {@link #save} writes. */
  public static final List<String> FILE_NAMES = List.of(CSV_FILE, WorkspaceFile.DEFAULT_FILE_NAME);

  private final ParameterGrid grid;
  private final Optional<DataSource> data;
  private final ExecutionContext context;
  private final SweepEvaluator evaluator;

  /**
   * Prepares the training set and the folds.
   *
   * @param grid the learner, its base settings and the axes
   * @param data the dataset, which is ignored if no cell needs one
   * @param bank the kernels that a tree can take as its target
   * @param context the threads and the cancellation token
   * @throws InvalidInputException if the grid needs a dataset and {@code data} is empty, or if its
   *     split is invalid
   */
  public ParameterSweep(
      ParameterGrid grid,
      Optional<DataSource> data,
      Optional<KernelBank> bank,
      ExecutionContext context) {
    if (data.isEmpty() && grid.requiresDataset()) {
      throw new InvalidInputException(
          "This sweep of " + grid.learnerType().getKey() + " needs a dataset.");
    }

    this.data =
        data.filter(_ -> grid.requiresDataset())
            .map(source ->
                source.withOptions(
                    grid.learnerType().resolveDataOptions(source.dataset(), source.options())));
    Optional<DatasetReference> reference = this.data.map(DataSource::toReference);
    this.grid = reference.map(grid::withDataset).orElse(grid);
    this.context = context;
    evaluator =
        grid.learnerType()
            .createEvaluator(
                new SweepInputs(reference, this.data.map(DataSource::dataset), bank), context);
  }

  /**
   * Checks the sweep's split for test images that duplicate a training image.
   *
   * @return a warning with their count, or empty if there are none
   */
  public Optional<String> findLeakageWarning() {
    return data.flatMap(DataSource::findLeakageWarning);
  }

  /**
   * Evaluates the cells, without reading any test image.
   *
   * @param earlierSweeps sweeps whose finished cells are reused if their grid and dataset are the
   *     same
   * @param progress receives the finished fraction and the estimated time left
   * @param onUpdate receives the partial sweep at the start and after each cell, on any thread
   * @return the complete sweep, in which a cell with invalid settings holds its error message
   * @throws CancellationException if the context is cancelled
   */
  public SweepResult run(
      List<SweepResult> earlierSweeps, ProgressListener progress, Consumer<SweepResult> onUpdate) {
    SweepResult initial =
        earlierSweeps.stream()
            .filter(sweep -> sweep.grid().equals(grid))
            .findFirst()
            .orElse(SweepResult.of(grid));
    onUpdate.accept(initial);
    return SweepRunner.completeSweep(initial, evaluator, context, progress, onUpdate);
  }

  /**
   * Evaluates one cell on the test set. Do this once per sweep, or the test set becomes a
   * validation set.
   *
   * @param sweep a result of {@link #run}
   * @param cellIndex a finished cell, normally {@link SweepResult#findBestCell}
   * @return {@code sweep} with the test accuracy, or unchanged if the learner does not classify
   * @throws InvalidInputException if the dataset has no labels or no test set
   */
  public SweepResult evaluateOnTestSet(SweepResult sweep, int cellIndex) {
    OptionalDouble accuracy =
        evaluator.computeTestAccuracy(grid.createSettings(cellIndex, 0), context);
    return accuracy.isPresent() ? sweep.withTestScore(cellIndex, accuracy.getAsDouble()) : sweep;
  }

  /**
   * Writes {@link #FILE_NAMES}.
   *
   * @param sweep a complete or partial sweep
   * @param directory a directory opened for those files
   * @throws InvalidInputException if a file cannot be written
   */
  public static void save(SweepResult sweep, ResultDirectory directory) {
    directory.write(
        Workspace.EMPTY.with(SweepsSection.SECTION, List.of(sweep)),
        List.of(),
        staging ->
            AtomicFileWriter.write(
                staging.resolve(CSV_FILE),
                out ->
                    CsvTableWriter.write(
                        SweepFigures.createTable(sweep), FigureMetadata.EMPTY, out)));
  }
}
