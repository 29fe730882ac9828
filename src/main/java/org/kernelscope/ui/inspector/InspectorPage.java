package org.kernelscope.ui.inspector;

import java.util.List;
import org.kernelscope.figure.spec.FigureKind;

/** The inspector's pages. Only the figures of the selected page are computed. */
public enum InspectorPage {
  PATCHES,
  SHAPE,
  SIMILARITY,
  IMPORTANCE,
  RECONSTRUCTION;

  /** Returns the page's figures, from left to right. */
  public List<FigureKind> listKinds() {
    return switch (this) {
      case PATCHES -> List.of(FigureKind.STRONGEST, FigureKind.LOCATION);
      case SHAPE -> List.of(FigureKind.TAPS, FigureKind.SPECTRUM, FigureKind.HISTOGRAM);
      case SIMILARITY -> List.of(FigureKind.NEAREST, FigureKind.SIMILARITY);
      case IMPORTANCE -> List.of(FigureKind.ACTIVATION, FigureKind.IMPORTANCE);
      case RECONSTRUCTION -> List.of(FigureKind.INVERSION);
    };
  }
}
