package org.kernelscope.experiment.learner;

import java.util.Map;
import java.util.OptionalDouble;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;

/** Trains a sweep's learner to completion and computes its metrics. Thread-safe. */
public interface SweepEvaluator {
  /**
   * The result of one trial.
   *
   * @param standardErrors the sampling error of each metric that is estimated from validation
   *     images
   * @param learnedImages the kernels or atoms
   */
  record TrialResult(
      Map<SweepMetric, Double> values,
      Map<SweepMetric, Double> standardErrors,
      ImageStack learnedImages) {}

  /** Receives a solver's progress. */
  @FunctionalInterface
  interface IterationListener {
    void onIteration(int iteration, int maxIterations);
  }

  /** Throws an {@code InvalidInputException} if {@code settings} are invalid. */
  TrialResult runTrial(Settings settings, ExecutionContext context, IterationListener listener);

  /**
   * Returns true if trials are so small that one thread per trial is faster than a parallel solver.
   */
  boolean prefersParallelTrials();

  /** Trains with {@code settings} again and returns the test accuracy in %, if there is one. */
  default OptionalDouble computeTestAccuracy(Settings settings, ExecutionContext context) {
    return OptionalDouble.empty();
  }

  /** Returns the validation accuracy, in %, of each control under {@code settings}. */
  default Map<FeatureType, Double> validateBaselines(Settings settings, ExecutionContext context) {
    return Map.of();
  }
}
