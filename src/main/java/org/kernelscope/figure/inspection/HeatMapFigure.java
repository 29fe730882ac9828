package org.kernelscope.figure.inspection;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.classify.ClassLabels;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Raster;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;

/**
 * A matrix as coloured cells, with two labelled axes and a colour bar.
 *
 * @param values one image, of one channel or of three that are drawn as RGB
 * @param overlay paints over the cells, and receives their bounds
 */
record HeatMapFigure(
    ImageStack values,
    ColorScale scale,
    Axis columns,
    Axis rows,
    boolean hasSquareCells,
    Drawable overlay)
    implements Drawable {
  /** In ems. */
  private static final double MAX_LABEL_WIDTH = 8;

  /**
   * An axis with a label for each cell.
   *
   * @param minStride the smallest distance, in cells, between the labels that are drawn
   */
  record Axis(String title, List<String> labels, int minStride) {
    static Axis of(String title, int cellCount, IntFunction<String> label) {
      return new Axis(title, IntStream.range(0, cellCount).mapToObj(label).toList(), 1);
    }

    /** Numbers the cells from 1. */
    static Axis numbered(String title, int cellCount) {
      return of(title, cellCount, cell -> Integer.toString(cell + 1));
    }

    /** Returns the cells whose labels, each {@code labelSize} long, fit along {@code length}. */
    int[] selectLabeledCells(double length, double labelSize) {
      int stride = minStride;
      while (stride < labels.size() && stride * length / labels.size() < labelSize) {
        stride *= 2;
      }
      int step = stride;
      return IntStream.iterate(0, cell -> cell < labels.size(), cell -> cell + step).toArray();
    }

    /** Paints the labels and the title under {@code grid}, in a strip 2.7 ems high. */
    void paintBelow(DrawingSurface surface, Rect grid) {
      double em = surface.getEm();
      TextStyle centered = TextStyle.LABEL.withCenterAlignment();
      for (int cell : selectLabeledCells(grid.width(), measureLabels(surface, labels) + 0.4 * em)) {
        double x = grid.x() + (cell + 0.5) * grid.width() / labels.size();
        surface.drawText(labels.get(cell), x, grid.bottom() + 0.9 * em, centered);
      }
      surface.drawText(
          FigureStyleParameters.resolveAxisLabel(surface, FigureStyleParameters.X_LABEL, title),
          grid.centerX(),
          grid.bottom() + 2.1 * em,
          centered);
    }

    /** Returns the maximum width of those of {@code texts}, one per cell, that may be drawn. */
    double measureLabels(DrawingSurface surface, List<String> texts) {
      return ClassLabels.measureMaxWidth(
          surface, IntStream.of(selectLabeledCells(1, 0)).mapToObj(texts::get).toList());
    }
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    List<String> rowLabels =
        ClassLabels.abbreviate(
            surface, rows.labels(), Math.min(MAX_LABEL_WIDTH * em, area.width() / 3));
    String rowTitle =
        FigureStyleParameters.resolveAxisLabel(
            surface, FigureStyleParameters.Y_LABEL, rows.title());
    double leftMargin =
        rows.measureLabels(surface, rowLabels) + (rowTitle.isEmpty() ? 0.5 : 2) * em;
    Rect available = area.inset(0.3 * em, em, 4.3 * em, leftMargin);
    double cellSize =
        Math.min(available.width() / values.width(), available.height() / values.height());
    Rect grid =
        surface.snap(
            hasSquareCells
                ? available.withCenteredSize(cellSize * values.width(), cellSize * values.height())
                : available);
    if (grid.width() < em || grid.height() < surface.getPixelSize()) {
      return;
    }
    boolean isRgb = values.channels() == 3;
    surface.drawRaster(Raster.of(values, 0, isRgb ? -1 : 0, scale.withStyleOf(surface), 1), grid);
    surface.drawFrame(grid, ThemedColor.FRAME, surface.getHairlineWidth());
    for (int row : rows.selectLabeledCells(grid.height(), 0.95 * em)) {
      double y = grid.y() + (row + 0.5) * grid.height() / values.height();
      surface.drawText(
          rowLabels.get(row), grid.x() - 0.4 * em, y, TextStyle.LABEL.withRightAlignment());
    }
    TextStyle centered = TextStyle.LABEL.withCenterAlignment();
    surface.drawText(
        rowTitle,
        grid.x() - leftMargin + 0.5 * em,
        grid.centerY(),
        centered.withVerticalOrientation());
    columns.paintBelow(surface, grid);
    var strip = new Rect(area.x(), grid.bottom() + 3 * em, area.width(), 1.2 * em);
    if (!isRgb) {
      scale.paintBar(surface, strip);
    } else if (surface.getOption(FigureStyleParameters.COLOR_BAR)) {
      surface.drawText(scale.describe() + ", as RGB", strip.centerX(), strip.centerY(), centered);
    }
    overlay.paint(surface, grid);
  }

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    double em = surface.getEm();
    double gridHeight =
        hasSquareCells
            ? (width - 6 * em) * values.height() / values.width()
            : 1.3 * em * values.height();
    return OptionalDouble.of(Math.clamp(gridHeight, 4 * em, Math.max(4 * em, width)) + 4.6 * em);
  }

  @Override
  public Optional<TableFigure> toTable() {
    return values.channels() == 1
        ? Optional.of(
            new TableFigure(
                Stream.concat(Stream.of(rows.title()), columns.labels().stream()).toList(),
                IntStream.range(0, values.height()).mapToObj(this::formatRow).toList()))
        : Optional.empty();
  }

  private List<String> formatRow(int row) {
    return Stream.concat(
            Stream.of(rows.labels().get(row)),
            IntStream.range(0, values.width())
                .mapToDouble(column -> NumberFormats.round(values.get(0, row, column, 0), 4))
                .mapToObj(NumberFormats::formatExact))
        .toList();
  }
}
