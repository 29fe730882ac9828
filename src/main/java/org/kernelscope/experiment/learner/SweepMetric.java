package org.kernelscope.experiment.learner;

import java.util.Locale;
import org.kernelscope.core.parameters.HasDisplayName;

/** A metric of a sweep's cells. The objective value is not one, since each cell has its own. */
public enum SweepMetric implements HasDisplayName {
  VALIDATION("Accuracy", "validation accuracy, %", 1, 5),
  SPARSITY("Sparsity", "features that are zero, %", 1, 10),
  SNR("SNR", "mean atom SNR, dB", 1, 3),
  VALIDATION_LOSS("Loss", "validation loss", 3, 0.02);

  private final String displayName;
  private final String axisLabel;
  private final int decimalCount;
  private final double minColorRange;

  SweepMetric(String displayName, String axisLabel, int decimalCount, double minColorRange) {
    this.displayName = displayName;
    this.axisLabel = axisLabel;
    this.decimalCount = decimalCount;
    this.minColorRange = minColorRange;
  }

  @Override
  public String getDisplayName() {
    return displayName;
  }

  /** Returns the name with its unit. */
  public String getAxisLabel() {
    return axisLabel;
  }

  /** Returns the name without its unit, for use in a sentence. */
  public String getName() {
    return axisLabel.replaceFirst(",.*", "");
  }

  /** Returns the key in JSON and CSV. */
  public String getKey() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the narrowest range of values that a colour scale may span. */
  public double getMinColorRange() {
    return minColorRange;
  }

  public String format(double value) {
    return String.format(Locale.ROOT, "%." + decimalCount + "f", value);
  }
}
