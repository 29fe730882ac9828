package org.kernelscope.experiment.history;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;

/**
 * A run's validation accuracy, in per cent.
 *
 * @param settings the values of {@link #PARAMETERS}; empty if the workspace did not record them
 */
public record ValidationScore(double accuracy, Optional<Settings> settings) {
  /** The parameters that change the score of given kernels. */
  public static final List<Parameter<?>> PARAMETERS =
      Stream.concat(
              Stream.of(ClassifyParameters.CLASSIFIER),
              ClassifyParameters.SCORING_PARAMETERS.stream())
          .toList();

  public static ValidationScore of(double accuracy, Settings settings) {
    return new ValidationScore(
        accuracy, Optional.of(Settings.DEFAULTS.withValuesFrom(PARAMETERS, settings)));
  }

  /** Returns whether scoring with {@code current} may give another accuracy. */
  public boolean isStale(Settings current) {
    return settings.map(scored -> scored.differsIn(current, PARAMETERS)).orElse(true);
  }

  /** Names the classifier, the read-out and any other setting that is not at its default. */
  public String describeSettings() {
    return settings.map(ValidationScore::describe).orElse("unrecorded settings");
  }

  private static String describe(Settings settings) {
    return Stream.concat(
            Stream.of(
                settings.toText(ClassifyParameters.CLASSIFIER),
                ClassifyParameters.describeReadout(settings)),
            Stream.<Parameter<?>>of(
                    ClassifyParameters.ENERGY,
                    ClassifyParameters.UNIT_RESPONSE,
                    ClassifyParameters.AUGMENT,
                    ClassifyParameters.SVM_C,
                    ClassifyParameters.RIDGE)
                .filter(parameter -> settings.differsIn(Settings.DEFAULTS, List.of(parameter)))
                .map(parameter -> parameter.getShortName() + " " + settings.formatValue(parameter)))
        .collect(Collectors.joining(", "));
  }
}
