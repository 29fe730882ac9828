package org.kernelscope.experiment.evaluation;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;

/**
 * A comparison's results, complete or partial, with the data and settings that reproduce them.
 *
 * @param warnings the causes of optimistic bias, or empty
 * @param protocol see {@link MethodComparison#describeProtocol}
 * @param initialKernels the imported kernels that learning started from, if they were saved
 * @param banks the imported banks that have a row
 */
public record ComparisonRecord(
    DatasetReference data,
    Settings settings,
    List<MethodResult> results,
    String warnings,
    String protocol,
    Optional<InitialKernels> initialKernels,
    List<NamedBank> banks) {
  /** Every classification parameter, excluding those of the kernels. */
  public static final List<Parameter<?>> CLASSIFICATION_PARAMETERS =
      Stream.of(
              List.of(
                  ClassifyParameters.CLASSIFIER,
                  RepeatedSplit.SPLITS,
                  RepeatedSplit.REPEATS,
                  MethodComparison.TUNE),
              ClassifyParameters.SCORING_PARAMETERS,
              ClassifyParameters.BASELINE_PARAMETERS)
          .<Parameter<?>>flatMap(List::stream)
          .toList();

  public static final List<Parameter<?>> PARAMETERS =
      Stream.concat(TransformRunResult.PARAMETERS.stream(), CLASSIFICATION_PARAMETERS.stream())
          .toList();

  public ComparisonRecord {
    results = List.copyOf(results);
  }

  public ComparisonRecord withResults(List<MethodResult> newResults) {
    return new ComparisonRecord(
        data, settings, newResults, warnings, protocol, initialKernels, banks);
  }

  public boolean usesImportedKernels() {
    return initialKernels.isPresent() || protocol.endsWith(MethodComparison.IMPORT_NOTE);
  }

  /** Returns the settings that tuning chose for {@code result} on its first split. */
  public Settings getTunedSettings(MethodResult result) {
    Settings tuned = SettingsCodec.read(settings, result.repeats().getFirst().tuned(), PARAMETERS);
    return result.classifier() == ClassifierType.CNN
        ? tuned
        : tuned.with(ClassifyParameters.CLASSIFIER, result.classifier());
  }

  /** Whether there are several series of splits, and so a curve for each method. */
  public boolean hasSeveralSeries() {
    return results.getLast().series() > 0;
  }
}
