package org.kernelscope.figure.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.FigureStyleParameters;

/**
 * Panels on common colour scales, and the colour bars that replace their own.
 *
 * @param bars one for each sequence of adjacent panels with the same scale
 */
record SharedColorBars(List<GridPanel> panels, List<Bar> bars) {
  /** A colour bar below {@code row}, between {@code left} and {@code right}. */
  record Bar(ColorScale scale, int row, double left, double right) {}

  static SharedColorBars of(List<GridPanel> panels, RecordingSurface page) {
    if (panels.size() == 1) {
      return new SharedColorBars(panels, List.of());
    }
    List<ColorScale> scales =
        panels.stream().flatMap(panel -> panel.findScales().keySet().stream()).toList();
    if (scales.isEmpty()
        || page.getOption(FigureStyleParameters.SCALE) == FigureStyleParameters.Scale.PANEL) {
      return new SharedColorBars(panels, List.of());
    }
    List<GridPanel> scaled = new ArrayList<>();
    panels.forEach(
        panel -> scaled.add(panel.withSurface(page.withStyle(panel.surface().getStyle(), scales))));
    List<Optional<ColorScale>> barScales =
        scaled.stream().map(SharedColorBars::findBarScale).toList();
    List<Bar> bars = new ArrayList<>();
    int start = 0;
    while (start < scaled.size()) {
      List<GridPanel> group = scaled.subList(start, findGroupEnd(scaled, barScales, start));
      if (group.size() > 1) {
        bars.add(
            new Bar(
                barScales.get(start).orElseThrow(),
                group.getLast().row(),
                group.getFirst().x(),
                group.stream()
                    .mapToDouble(panel -> panel.x() + panel.width())
                    .max()
                    .orElseThrow()));
        group.replaceAll(panel ->
            panel.withSurface(
                page.withStyle(
                    panel.surface().getStyle().with(FigureStyleParameters.COLOR_BAR, false),
                    scales)));
      }
      start += group.size();
    }
    return new SharedColorBars(scaled, bars);
  }

  /**
   * Returns the exclusive end of a group, which is part of one row or else consists of whole rows.
   */
  private static int findGroupEnd(
      List<GridPanel> panels, List<Optional<ColorScale>> scales, int start) {
    int end = start + 1;
    int firstRow = panels.get(start).row();
    boolean startsRow = start == 0 || panels.get(start - 1).row() != firstRow;
    for (int i = start + 1;
        i < panels.size() && scales.get(i).isPresent() && scales.get(i).equals(scales.get(start));
        i++) {
      boolean endsRow = i + 1 == panels.size() || panels.get(i + 1).row() != panels.get(i).row();
      if (panels.get(i).row() == firstRow || (startsRow && endsRow)) {
        end = i + 1;
      }
    }
    return end;
  }

  private static Optional<ColorScale> findBarScale(GridPanel panel) {
    Map<ColorScale, Boolean> scales = panel.findScales();
    return scales.size() == 1
            && scales.containsValue(true)
            && panel.surface().getOption(FigureStyleParameters.COLOR_BAR)
        ? Optional.of(scales.keySet().iterator().next().withStyleOf(panel.surface()))
        : Optional.empty();
  }
}
