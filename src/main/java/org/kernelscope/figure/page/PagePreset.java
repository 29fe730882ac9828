package org.kernelscope.figure.page;

import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Typeface;

/** Common figure widths, each with its font and font size. */
public enum PagePreset implements HasDisplayName {
  COLUMN("One column", "85mm", 8, Typeface.SANS),
  PAGE("Two columns", "175mm", 8, Typeface.SANS),
  /** IEEEtran's column width of 252 TeX points, rounded down. */
  IEEE("IEEE, one column", "88.5mm", 8, Typeface.SERIF),
  /** IEEEtran's text width of 516 TeX points, rounded down. */
  IEEE2("IEEE, two columns", "181.3mm", 8, Typeface.SERIF),
  SPRINGER("Springer LNCS", "122mm", 8, Typeface.SERIF),
  NEURIPS("NeurIPS", "5.5in", 9, Typeface.SERIF),
  SLIDE("Slide", "254mm", 16, Typeface.SANS);

  private final String title;
  private final String width;
  private final double fontSize;

  private final Typeface typeface;

  PagePreset(String title, String width, double fontSize, Typeface typeface) {
    this.typeface = typeface;
    this.title = title;
    this.width = width;
    this.fontSize = fontSize;
  }

  @Override
  public String getDisplayName() {
    return title;
  }

  public Settings applyTo(Settings style) {
    return style
        .with(FigureStyleParameters.WIDTH, width)
        .with(FigureStyleParameters.FONT_SIZE, fontSize)
        .with(FigureStyleParameters.FONT, typeface);
  }
}
