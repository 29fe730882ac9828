package org.kernelscope.classify;

import java.util.List;
import java.util.Locale;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.core.parameters.Settings;

/** The kind of features that are extracted from an image for classification. */
public enum FeatureType implements HasDisplayName {
  LEARNED("Learned kernels"),
  PCA("Principal components"),
  RANDOM("Random kernels"),
  RAW("Raw input"),
  GABOR("Gabor kernels"),
  TL("Transform learning"),
  DL("K-SVD"),
  /** The supervised network, which is its own classifier. */
  CNN("Convolutional network");

  /** The untrained features that learned kernels are compared with. */
  public static final List<FeatureType> BASELINES = List.of(PCA, RANDOM, RAW, GABOR);

  private final String title;

  FeatureType(String title) {
    this.title = title;
  }

  @Override
  public String getDisplayName() {
    return title;
  }

  /** The name on the command line and in files. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the classifiers to use with these features: {@code requested}, or the network's own.
   */
  public List<ClassifierType> selectClassifiers(List<ClassifierType> requested) {
    return this == CNN ? List.of(ClassifierType.CNN) : requested;
  }

  /** Returns the classifier of {@code settings}, or the network's own. */
  public ClassifierType selectClassifier(Settings settings) {
    return this == CNN ? ClassifierType.CNN : settings.get(ClassifyParameters.CLASSIFIER);
  }

  /** Returns a display name such as "Learned kernels · Ridge". */
  public String describeMethod(ClassifierType classifier) {
    return getDisplayName() + " · " + classifier.getDisplayName();
  }
}
