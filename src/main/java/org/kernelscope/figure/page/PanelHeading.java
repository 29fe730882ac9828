package org.kernelscope.figure.page;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.TextStyle;

/** A panel's letter, and its wrapped caption. Either may be empty. */
record PanelHeading(String letter, List<String> lines) {

  private static final double LINE_HEIGHT = 1.25;
  private static final TextStyle LETTER_STYLE = TextStyle.BODY.withBold();

  static List<PanelHeading> listAll(List<GridPanel> panels, DrawingSurface page) {
    List<String> captions = panels.stream().map(panel -> panel.subfigure().caption()).toList();
    if (panels.size() > 1) {
      boolean hasDefaults = page.getOption(FigureStyleParameters.HEADINGS);
      captions =
          FigureStyleParameters.replaceTexts(
              captions.stream().map(caption -> hasDefaults ? caption : "").toList(),
              page.getOption(FigureStyleParameters.HEADING));
    }
    List<PanelHeading> headings = new ArrayList<>();
    int indexInView = 0;
    for (int i = 0; i < panels.size(); i++) {
      GridPanel panel = panels.get(i);
      indexInView =
          i > 0 && panels.get(i - 1).subfigure().viewIndex() == panel.subfigure().viewIndex()
              ? indexInView + 1
              : 0;
      // The page's list has an entry for each panel, and a view's list one for each of its own.
      String caption =
          FigureStyleParameters.replaceTexts(
                  Collections.nCopies(indexInView + 1, captions.get(i)),
                  panels.size() == 1
                      ? Optional.empty()
                      : panel
                          .surface()
                          .getOption(FigureStyleParameters.HEADING)
                          .flatMap(
                              _ -> panel.subfigure().style().get(FigureStyleParameters.HEADING)))
              .getLast();
      String letter = panels.size() == 1 ? "" : "(" + Subfigure.formatLetter(i) + ")";
      headings.add(
          new PanelHeading(
              letter,
              page.wrapText(caption, TextStyle.BODY, panel.width() - measureIndent(letter, page))));
    }
    return headings;
  }

  double getHeight(double em) {
    return letter.isEmpty() && lines.isEmpty()
        ? 0
        : (0.45 + LINE_HEIGHT * Math.max(1, lines.size())) * em;
  }

  void paint(GridPanel panel, double top) {
    DrawingSurface surface = panel.surface();
    double y = top + 0.6 * surface.getEm();
    double indent = measureIndent(letter, surface);
    surface.drawText(letter, panel.x(), y, LETTER_STYLE);
    for (String line : lines) {
      surface.drawText(
          surface.truncateText(line, TextStyle.BODY, panel.width() - indent),
          panel.x() + indent,
          y,
          TextStyle.BODY);
      y += LINE_HEIGHT * surface.getEm();
    }
  }

  private static double measureIndent(String letter, DrawingSurface surface) {
    return letter.isEmpty() ? 0 : surface.measureText(letter, LETTER_STYLE) + 0.4 * surface.getEm();
  }
}
