package org.kernelscope.classify;

import java.util.List;
import java.util.Locale;
import org.kernelscope.core.parameters.HasDisplayName;

/** The kind of classifier that maps features to classes. */
public enum ClassifierType implements HasDisplayName {
  NN("Nearest neighbour"),
  SVM("SVM"),
  RIDGE("Ridge"),
  /** The network's output layer, which cannot be used with other features. */
  CNN("Softmax");

  /** The classifiers that accept any features. */
  public static final List<ClassifierType> GENERAL_PURPOSE = List.of(NN, SVM, RIDGE);

  private final String title;

  ClassifierType(String title) {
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
}
