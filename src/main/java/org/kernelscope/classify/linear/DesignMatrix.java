package org.kernelscope.classify.linear;

import static org.kernelscope.classify.ClassifyParameters.RIDGE;
import static org.kernelscope.classify.ClassifyParameters.SVM_C;

import java.util.Optional;
import org.kernelscope.classify.Classifier;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.core.parameters.Settings;

/**
 * Training samples without their labels, centred and scaled to unit mean squared norm, on which any
 * number of classifiers can be fitted. Labels are class indices, one for each sample.
 */
public sealed interface DesignMatrix permits FeatureMatrix, GramMatrix {
  NearestNeighborClassifier fitNearestNeighbor(int[] labels);

  /** Fits linear SVMs, one for each class against the rest, with the penalty C. */
  LinearClassifier fitSvm(int[] labels, double penalty);

  /** Fits least squares on one-hot targets. An empty {@code weight} is chosen from the labels. */
  LinearClassifier fitRidge(int[] labels, Optional<Double> weight);

  /** Fits one of {@link ClassifierType#GENERAL_PURPOSE}. */
  default Classifier fit(ClassifierType type, int[] labels, Settings settings) {
    return switch (type) {
      case NN -> fitNearestNeighbor(labels);
      case SVM -> fitSvm(labels, settings.get(SVM_C));
      case RIDGE -> fitRidge(labels, settings.get(RIDGE));
      case CNN -> throw new IllegalArgumentException("type CNN requires the feature type CNN");
    };
  }
}
