package org.kernelscope.figure.runs;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.kernelscope.experiment.history.KernelMatcher;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;

/**
 * One row of kernels per run, with matching kernels in one column. The rows have one colour scale,
 * unless the style asks for separate ones.
 */
public record MatchedBanksFigure(List<Row> rows) implements Drawable {
  // In ems.
  private static final double HEADING_HEIGHT = 1.6;
  private static final double MAX_TILE_SIZE = 8;

  /**
   * One run's kernels. {@code kernelIndices} has the kernel of each column, or {@link
   * KernelMatcher#NONE}.
   */
  public record Row(
      String title, ImageStack kernels, ColorScale scale, List<Integer> kernelIndices) {}

  static MatchedBanksFigure of(List<String> titles, List<ImageStack> banks) {
    List<Row> rows = new ArrayList<>();
    for (ImageStack bank : banks) {
      List<Integer> kernelIndices =
          IntStream.of(KernelMatcher.matchKernels(banks.getFirst(), bank)).boxed().toList();
      rows.add(
          new Row(titles.get(rows.size()), bank, ColorScale.signed(bank, "values"), kernelIndices));
    }
    return new MatchedBanksFigure(rows);
  }

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    double columnWidth = Math.min(width / getColumnCount(), MAX_TILE_SIZE * surface.getEm());
    return OptionalDouble.of(rows.size() * (HEADING_HEIGHT * surface.getEm() + columnWidth));
  }

  private int getColumnCount() {
    return rows.stream().mapToInt(row -> row.kernelIndices().size()).max().orElse(1);
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    int columnCount = getColumnCount();
    double headingHeight = HEADING_HEIGHT * em;
    double columnWidth = area.width() / columnCount;
    double gap = Math.min(em / 2, columnWidth / 6);
    double tileSize =
        Math.min(columnWidth - gap, area.height() / rows.size() - headingHeight - gap);
    Rect bounds =
        area.withCenteredSize(area.width(), rows.size() * (headingHeight + tileSize + gap));
    double columnPitch =
        rows.getFirst().kernels().isOneDimensional() ? columnWidth : tileSize + gap;
    double left = bounds.centerX() - (columnCount * columnPitch - gap) / 2;
    boolean shared =
        surface.getOption(FigureStyleParameters.SCALE) == FigureStyleParameters.Scale.SHARED;
    ColorScale sharedScale = rows.stream().map(Row::scale).reduce(ColorScale::union).orElseThrow();
    for (int r = 0; r < rows.size(); r++) {
      Row row = rows.get(r);
      ColorScale scale = shared ? sharedScale : row.scale();
      double top = bounds.y() + r * (headingHeight + tileSize + gap);
      TextStyle titleStyle = TextStyle.BODY.withColor(ThemedColor.forSeries(r)).withBold();
      String name = surface.truncateText(row.title(), titleStyle, area.width() / 2);
      surface.drawText(name, left, top + headingHeight / 2, titleStyle);
      surface.drawText(
          scale.describe(),
          left + surface.measureText(name, titleStyle) + em,
          top + headingHeight / 2,
          TextStyle.LABEL);
      for (int column = 0; column < row.kernelIndices().size(); column++) {
        int kernelIndex = row.kernelIndices().get(column);
        if (kernelIndex != KernelMatcher.NONE) {
          Rect tileBounds =
              ImageFigure.fitBounds(
                  row.kernels(),
                  surface,
                  new Rect(
                      left + column * columnPitch,
                      top + headingHeight,
                      columnPitch - gap,
                      tileSize));
          new ImageFigure(row.kernels(), kernelIndex, scale).fill(surface, tileBounds);
          surface.addHitRegion(
              new HitRegion(
                  tileBounds,
                  List.of(r, kernelIndex),
                  "Number " + (kernelIndex + 1) + " of " + row.title()));
        }
      }
    }
  }
}
