package org.kernelscope.figure.spec;

import org.kernelscope.core.parameters.Settings;

/**
 * One view of a composite figure, which has a panel for each of its runs.
 *
 * @param style the {@link FigureStyleParameters#PANEL} options that override the page's
 */
public record StyledView(FigureSpec spec, Settings style) {
  public static StyledView of(FigureSpec spec) {
    return new StyledView(spec, Settings.DEFAULTS);
  }

  public StyledView withSpec(FigureSpec newSpec) {
    return new StyledView(newSpec, style);
  }
}
