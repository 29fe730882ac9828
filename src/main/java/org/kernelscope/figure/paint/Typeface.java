package org.kernelscope.figure.paint;

import org.kernelscope.core.parameters.HasDisplayName;

/** The embedded font families. */
public enum Typeface implements HasDisplayName {
  /** Inter, as in the window. */
  SANS,
  /** Liberation Serif, which has the metrics of Times. */
  SERIF;

  @Override
  public String getDisplayName() {
    return this == SANS ? "Sans serif" : "Serif";
  }
}
