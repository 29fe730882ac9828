package org.kernelscope.api;

import java.util.List;
import java.util.Optional;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;

/**
 * The methods and splits of a comparison.
 *
 * @param features the feature types, in table order
 * @param classifiers the classifiers to use with each; the network uses its own
 * @param splits split rules, such as {@code 0.7} or {@code 2..8-per-class}; empty for the default
 * @param settings the values of {@link ComparisonRecord#PARAMETERS}
 * @param initialKernels the kernels that learning starts from; empty for the seed's
 * @param banks imported banks, each of which gets a row after {@code features}
 */
public record ComparisonRequest(
    List<FeatureType> features,
    List<ClassifierType> classifiers,
    List<String> splits,
    Settings settings,
    Optional<InitialKernels> initialKernels,
    List<NamedBank> banks) {
  /**
   * Creates a request that learns from the seed.
   *
   * @param features the feature types, in table order
   * @param classifiers the classifiers to use with each
   * @param splits split rules; empty for the dataset's default split
   * @param settings the values of {@link ComparisonRecord#PARAMETERS}
   */
  public ComparisonRequest(
      List<FeatureType> features,
      List<ClassifierType> classifiers,
      List<String> splits,
      Settings settings) {
    this(features, classifiers, splits, settings, Optional.empty(), List.of());
  }
}
