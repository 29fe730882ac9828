package org.kernelscope.figure.classify;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Raster;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/**
 * A confusion matrix, each cell coloured by its fraction of the true class. The target of a cell's
 * hit region is its {@link ClassificationResult.ConfusionCell}.
 *
 * @param compact whether to omit the column names and the colour bar
 */
public record ConfusionMatrixFigure(
    ClassificationResult score, List<String> classNames, boolean compact) implements Drawable {
  private static final Pattern NUMBER = Pattern.compile("[-+−]?[\\d.]+");

  /** With more classes than this, adjacent classes share a cell. */
  private static final int MAX_CELLS_PER_SIDE = 512;

  /** In ems. */
  private static final double MAX_NAME_WIDTH = 7;

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    int classCount = classNames.size();
    List<String> labels =
        ClassLabels.abbreviate(
            surface,
            classNames,
            Math.min(MAX_NAME_WIDTH * em, 0.36 * Math.min(area.width(), area.height())));
    double nameWidth = ClassLabels.measureMaxWidth(surface, labels);
    double leftMargin = nameWidth + (compact ? 0.5 : 2) * em;
    // Column names are upright if they are numbers, or if they fit side by side.
    boolean upright =
        labels.stream().allMatch(NUMBER.asMatchPredicate())
            || classCount * (nameWidth + 0.4 * em)
                <= Math.min(area.width() - leftMargin, area.height() - 4.8 * em);
    double nameHeight = upright ? 1.1 * em : nameWidth;
    double bottomMargin = compact ? 1.6 * em : nameHeight + 3.7 * em;
    double cellSize =
        Math.min(area.width() - leftMargin, area.height() - bottomMargin) / classCount;
    double sideLength =
        classCount
            * (cellSize >= 4 * surface.getPixelSize()
                ? Math.floor(cellSize / surface.getPixelSize()) * surface.getPixelSize()
                : cellSize);
    if (sideLength < em) {
      return;
    }
    Rect bounds = area.withCenteredSize(leftMargin + sideLength, sideLength + bottomMargin);
    Rect grid = surface.snap(new Rect(bounds.x() + leftMargin, bounds.y(), sideLength, sideLength));
    ColorScale scale =
        surface.shareScale(
            new ColorScale(
                surface.isDark() ? ColorMap.ICE : ColorMap.BLUES, 0, 100, "% of the true class"),
            !compact);
    paintCells(surface, grid, scale.withStyleOf(surface));
    int uprightStride = (int) Math.ceil((nameWidth + 0.3 * em) * classCount / sideLength);

    int labelStride = (int) Math.ceil(0.95 * em * classCount / sideLength);
    for (int c = 0; c < classCount; c += labelStride) {
      double offset = (c + 0.5) * sideLength / classCount;
      String name = labels.get(c);
      surface.drawText(
          name, grid.x() - 0.4 * em, grid.y() + offset, TextStyle.LABEL.withRightAlignment());
      if (!compact && !upright) {
        surface.drawText(
            name,
            grid.x() + offset,
            grid.bottom() + 0.4 * em,
            TextStyle.LABEL.withVerticalOrientation().withRightAlignment());
      }
    }
    for (int c = 0; upright && !compact && c < classCount; c += uprightStride) {
      surface.drawText(
          labels.get(c),
          grid.x() + (c + 0.5) * sideLength / classCount,
          grid.bottom() + 0.85 * em,
          TextStyle.LABEL.withCenterAlignment());
    }
    surface.drawText(
        FigureStyleParameters.resolveAxisLabel(surface, FigureStyleParameters.X_LABEL, "predicted"),
        grid.centerX(),
        grid.bottom() + (compact ? 0 : nameHeight + 0.2 * em) + em,
        TextStyle.LABEL.withCenterAlignment());
    if (!compact) {
      surface.drawText(
          FigureStyleParameters.resolveAxisLabel(surface, FigureStyleParameters.Y_LABEL, "true"),
          bounds.x() + 0.5 * em,
          grid.centerY(),
          TextStyle.LABEL.withVerticalOrientation().withCenterAlignment());
      scale.paintBar(
          surface, new Rect(area.x(), bounds.bottom() - 1.3 * em, area.width(), 1.3 * em));
    }
  }

  /** Returns the counts, with a row per true class and a column per predicted class. */
  @Override
  public Optional<TableFigure> toTable() {
    var confusion = score.groupByConfusionCell();
    List<List<String>> rows =
        IntStream.range(0, classNames.size())
            .mapToObj(actual ->
                Stream.concat(
                        Stream.of(classNames.get(actual)),
                        IntStream.range(0, classNames.size())
                            .mapToObj(predicted ->
                                confusion.getOrDefault(
                                    new ClassificationResult.ConfusionCell(actual, predicted),
                                    List.of()))
                            .map(predictions -> Integer.toString(predictions.size())))
                    .toList())
            .toList();
    return Optional.of(
        new TableFigure(
            Stream.concat(Stream.of("true class"), classNames.stream()).toList(), rows));
  }

  private void paintCells(DrawingSurface surface, Rect grid, ColorScale scale) {
    int classCount = classNames.size();
    int cellsPerSide = Math.min(classCount, MAX_CELLS_PER_SIDE);
    int[] classSizes = score.countClassSizes();
    var confusion = score.groupByConfusionCell();
    double[] percentages = new double[cellsPerSide * cellsPerSide];
    confusion.forEach((cell, predictions) -> {
      int index =
          cell.actual() * cellsPerSide / classCount * cellsPerSide
              + cell.predicted() * cellsPerSide / classCount;
      percentages[index] =
          Math.max(percentages[index], 100.0 * predictions.size() / classSizes[cell.actual()]);
    });

    surface.drawRaster(
        new Raster(
            cellsPerSide,
            cellsPerSide,
            Arrays.stream(percentages).mapToInt(scale::getColor).toArray()),
        grid);
    surface.drawFrame(grid, ThemedColor.FRAME, surface.getHairlineWidth());
    double sideLength = grid.width() / classCount;
    TextStyle countStyle =
        TextStyle.BODY
            .withSize(
                Math.min(1, (surface.isExport() ? 0.72 : 0.55) * sideLength / surface.getEm()))
            .withCenterAlignment();
    boolean showsCounts =
        countStyle.size() >= 0.75
            && surface.measureText(
                    Integer.toString(IntStream.of(classSizes).max().orElse(0)), countStyle)
                < sideLength;
    confusion.forEach((cell, predictions) -> {
      var box =
          new Rect(
              grid.x() + cell.predicted() * sideLength,
              grid.y() + cell.actual() * sideLength,
              sideLength,
              sideLength);
      if (showsCounts) {
        surface.drawText(
            Integer.toString(predictions.size()),
            box.centerX(),
            box.centerY(),
            countStyle.withColor(
                ThemedColor.chooseContrasting(
                    scale.getColor(100.0 * predictions.size() / classSizes[cell.actual()]))));
      }
      String description =
          "%s predicted as %s: %s of %s"
              .formatted(
                  classNames.get(cell.actual()),
                  classNames.get(cell.predicted()),
                  NumberFormats.formatInteger(predictions.size()),
                  NumberFormats.formatInteger(classSizes[cell.actual()]));
      surface.addHitRegion(new HitRegion(box, cell, description));
    });
  }
}
