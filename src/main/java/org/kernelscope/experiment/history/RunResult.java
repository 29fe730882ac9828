package org.kernelscope.experiment.history;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.stencil.CenteredGrid;

/**
 * The immutable result of a run of any learner. It can be displayed without its dataset.
 *
 * @param <O> the implementing type
 */
public interface RunResult<O extends RunResult<O>> {
  /** The objective value at an iteration. */
  record CostPoint(int iteration, double cost) {}

  Settings getSettings();

  /** Returns the parameters that the learner reads, including the seed. */
  List<Parameter<?>> getParameters();

  /** Returns the settings, with automatic values replaced by those that the run used. */
  default Settings resolveSettings() {
    return getSettings();
  }

  /** Returns the run's dataset, or empty if it needs none. */
  Optional<DatasetReference> data();

  /**
   * Returns this result with its dataset's source set to {@code newSource}, if that dataset is
   * {@code moved}.
   */
  O withRelocatedDataset(DatasetReference moved, String newSource);

  int getIterationCount();

  /** Returns the objective value of the initial point and of every iteration. */
  double[] getCostHistory();

  /** Returns the objective values that are comparable with the last one. */
  List<CostPoint> getCostCurve();

  /** Returns the learned kernels or atoms. */
  ImageStack getLearnedImages();

  /** Returns a short quality score for display. */
  String formatScore();

  /** Returns the validation score that {@link #formatScore} shows, if it shows one. */
  default Optional<ValidationScore> findValidation() {
    return Optional.empty();
  }

  /**
   * Returns true if both are iterations of one run: the same dataset, settings and initial state.
   */
  boolean isSameRun(O other);

  /** Returns true if both minimise the same objective function. */
  boolean hasSameObjective(O other);

  /**
   * Returns true if the run started from the seed's random initialisation, false for a warm start.
   */
  boolean isRandomlyInitialized();

  /** Returns the name of the imported kernels that the run descends from, if any. */
  default Optional<String> findImportName() {
    return Optional.empty();
  }

  /** Returns the approximate retained heap size in bytes, without {@link #listTargets}. */
  long estimateBytes();

  /** Returns true if this is a later state of the same run than {@code other}. */
  default boolean isLaterThan(O other) {
    return getIterationCount() > other.getIterationCount();
  }

  /** Returns the target atoms, which runs with equal targets share. */
  default List<CenteredGrid> listTargets() {
    return List.of();
  }
}
