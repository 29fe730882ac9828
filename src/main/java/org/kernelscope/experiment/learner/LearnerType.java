package org.kernelscope.experiment.learner;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.experiment.history.RunResult;

/**
 * Declares a learner once: its parameters, its solver and its sweep metrics. Higher layers select
 * its saved form and its figures with exhaustive switches, so that the compiler lists every place
 * that a new learner must handle.
 */
public sealed interface LearnerType extends HasDisplayName
    permits TransformLearnerType, TreeLearnerType {
  LearnerType KERNELS = new TransformLearnerType();
  LearnerType TREES = new TreeLearnerType();
  List<LearnerType> ALL = List.of(KERNELS, TREES);

  /** Returns the type whose {@link #name} is {@code name}. */
  @JsonCreator
  static LearnerType valueOf(String name) {
    return ALL.stream()
        .filter(type -> type.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new InvalidInputException("There is no learner “" + name + "”."));
  }

  /** Returns the type of the learner that produced {@code result}. */
  static LearnerType of(RunResult<?> result) {
    return ALL.stream()
        .filter(type -> type.getResultClass().isInstance(result))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the value in saved files, which must never change. */
  @JsonValue
  String name();

  /** Returns the lower-case plural noun used in messages. */
  String getKey();

  Class<? extends RunResult<?>> getResultClass();

  /** Returns the parameters that a run depends on. */
  List<Parameter<?>> getRunParameters();

  /** Returns the parameters that a sweep's cell depends on, any of which can be varied. */
  List<Parameter<?>> getSweepParameters();

  /** Returns a sweep's metrics. The first is the primary one. */
  List<SweepMetric> getMetrics();

  /** Returns the rule by which a sweep applies a varied value. */
  Settings.UpdateRule getUpdateRule();

  /** Returns true if {@code parameter} has an effect under {@code settings}. */
  boolean isApplicable(Parameter<?> parameter, Settings settings);

  /** Returns true if a run with {@code settings} trains on a dataset. */
  boolean requiresDataset(Settings settings);

  /** Returns the data options with the split that a sweep uses made explicit. */
  Settings resolveDataOptions(Dataset dataset, Settings options);

  /** Creates the evaluator that runs this learner's solver for the cells of one sweep. */
  SweepEvaluator createEvaluator(SweepInputs inputs, ExecutionContext context);
}
