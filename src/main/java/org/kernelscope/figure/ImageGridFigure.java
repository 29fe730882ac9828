package org.kernelscope.figure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.numeric.ImageStack;

/**
 * All images of a stack on one colour scale, in the grid that maximises their size, above a colour
 * bar.
 *
 * @param labels one per image
 * @param source the input image, drawn to the left of the grid, or above it for signals
 * @param signalAxis the horizontal axis of signals
 */
public record ImageGridFigure(
    ImageStack stack,
    ColorScale scale,
    List<Label> labels,
    Optional<ImageFigure> source,
    SignalAxis signalAxis)
    implements Drawable {
  /** The preferred width-to-height ratio of a curve. */
  private static final double CURVE_ASPECT_RATIO = 2.2;

  /** The source's width, in tiles. */
  private static final double SOURCE_WIDTH_IN_TILES = 1.3;

  /** The preferred width of an exported tile, including its gap, in ems. */
  private static final double EXPORT_TILE_WIDTH = 5.6;

  private static final double CAPTION_HEIGHT = 1.65;
  private static final double COLOR_BAR_HEIGHT = 2;

  /** A tile's caption, with the target and description of its {@link HitRegion}. */
  public record Label(String caption, Object target, String description) {}

  /** Where the source, if there is one, and each image were painted. */
  public record TileBounds(Optional<Rect> source, List<Rect> tiles) {}

  private record GridMetrics(
      int columnCount, int rowCount, Rect tile, double gap, double caption) {}

  public ImageGridFigure(ImageStack stack, ColorScale scale, List<Label> labels) {
    this(stack, scale, labels, Optional.empty());
  }

  public ImageGridFigure(
      ImageStack stack, ColorScale scale, List<Label> labels, Optional<ImageFigure> source) {
    this(stack, scale, labels, source, SignalAxis.ofSamples(stack.width()));
  }

  public ImageGridFigure withSignalAxis(SignalAxis axis) {
    return new ImageGridFigure(stack, scale, labels, source, axis);
  }

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    double em = surface.getEm();
    double preferredTileWidth =
        stack.isOneDimensional()
            ? 1.5 * EXPORT_TILE_WIDTH * em
            : Math.max(EXPORT_TILE_WIDTH * em, 1.5 * stack.width() * surface.getHairlineWidth());
    double idealColumnCount =
        Math.max(
            width / preferredTileWidth - computeSourceWidthInTiles(), Math.sqrt(stack.count()));
    int columnCount =
        IntStream.rangeClosed((int) Math.ceil(Math.sqrt(stack.count())), stack.count())
            .boxed()
            .min(
                Comparator.comparingDouble(
                    c -> Math.abs(Math.log(c / idealColumnCount)) - 2 * computeOccupancy(c)))
            .orElse(1);
    columnCount = surface.getOption(FigureStyleParameters.TILE_COLUMNS).orElse(columnCount);
    double step = width / (columnCount + computeSourceWidthInTiles());
    double tile =
        stack.isOneDimensional()
            ? step / CURVE_ASPECT_RATIO
            : ImageFigure.fitBounds(stack, surface, new Rect(0, 0, step, width)).height();
    double gridHeight =
        Math.ceilDiv(stack.count(), columnCount) * (tile + getCaptionHeight(surface));
    double sourceHeight =
        source.isPresent() && stack.isOneDimensional() ? gridHeight / 4 + 2 * em : 0;
    return OptionalDouble.of(
        sourceHeight + gridHeight + getAxisHeight(surface) + getColorBarHeight(surface));
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    paintTiles(surface, area);
  }

  /** Paints the figure and returns the tile bounds, for callers that draw overlays. */
  public TileBounds paintTiles(DrawingSurface surface, Rect area) {
    Optional<Rect> input = Optional.empty();
    List<Rect> tiles = new ArrayList<>();
    double em = surface.getEm();
    Rect available = area.inset(0, 0, getAxisHeight(surface) + getColorBarHeight(surface), 0);
    if (source.isPresent() && stack.isOneDimensional()) {
      double height = available.height() / 5;
      input =
          paintSource(surface, new Rect(available.x(), available.y(), available.width(), height));
      available = available.inset(height + 1.6 * em, 0, 0, 0);
    }
    GridMetrics layout = chooseLayout(surface, available, getCaptionHeight(surface));
    if (layout.tile().height() < (stack.isOneDimensional() ? 1.6 : 2.6) * em) {
      layout = chooseLayout(surface, available, 0);
    }
    Rect tile = layout.tile();
    double stepX = tile.width() + layout.gap();
    double stepY = tile.height() + Math.max(layout.gap(), layout.caption());
    double sourceWidth =
        computeSourceWidthInTiles() == 0
            ? 0
            : computeSourceWidthInTiles() * tile.width() + 2 * layout.gap();
    double height = (layout.rowCount() - 1) * stepY + tile.height() + layout.caption();
    Rect grid =
        surface.snap(
            available.withCenteredSize(
                sourceWidth + layout.columnCount() * stepX - layout.gap(), height));
    if (sourceWidth > 0) {
      double width = computeSourceWidthInTiles() * tile.width();
      input = paintSource(surface, new Rect(grid.x(), grid.y(), width, height - layout.caption()));
    }
    boolean shared =
        surface.getOption(FigureStyleParameters.SCALE) != FigureStyleParameters.Scale.EACH;
    ColorScale displayedScale =
        surface.shareScale(
            shared ? scale : scale.withPeak(1, scale.label() + " ÷ peak"),
            ImageFigure.usesColorMap(stack));
    for (int i = 0; i < stack.count(); i++) {
      int row = i / layout.columnCount();
      double x = grid.x() + sourceWidth + i % layout.columnCount() * stepX;
      Rect box = surface.snap(new Rect(x, grid.y() + row * stepY, tile.width(), tile.height()));
      new ImageFigure(stack, i, shared ? displayedScale : createTileScale(i)).fill(surface, box);
      tiles.add(box);
      Label label = labels.get(i);
      surface.addHitRegion(new HitRegion(box, label.target(), label.description()));
      if (layout.caption() > 0) {
        paintCaption(surface, label.caption(), box, stepX);
      }
    }
    if (getAxisHeight(surface) > 0) {
      signalAxis.paint(
          surface,
          tiles.subList(0, Math.min(tiles.size(), layout.columnCount())),
          grid.bottom() + (layout.caption() > 0 ? 0 : 0.3 * em));
    }
    Rect strip =
        new Rect(
            area.x(),
            grid.bottom() + getAxisHeight(surface) + (layout.caption() > 0 ? 0.3 : 0.7) * em,
            area.width(),
            1.2 * em);
    paintScale(
        surface,
        displayedScale,
        strip.withCenteredSize(
            Math.min(area.width(), Math.max(grid.width(), 24 * em)), strip.height()));
    return new TileBounds(input, tiles);
  }

  private static double getCaptionHeight(DrawingSurface surface) {
    return surface.getOption(FigureStyleParameters.CAPTIONS) ? CAPTION_HEIGHT * surface.getEm() : 0;
  }

  private double getAxisHeight(DrawingSurface surface) {
    return stack.isOneDimensional() && surface.getOption(FigureStyleParameters.AXIS_LABELS)
        ? SignalAxis.HEIGHT * surface.getEm()
        : 0;
  }

  private static double getColorBarHeight(DrawingSurface surface) {
    return surface.getOption(FigureStyleParameters.COLOR_BAR)
        ? COLOR_BAR_HEIGHT * surface.getEm()
        : 0;
  }

  private ColorScale createTileScale(int image) {
    var range = stack.select(image).computeRange();
    return scale.withPeak(Math.max(-range.min(), range.max()), scale.label());
  }

  private void paintScale(DrawingSurface surface, ColorScale displayedScale, Rect strip) {
    if (ImageFigure.usesColorMap(stack)) {
      displayedScale.paintBar(surface, strip);
    } else if (surface.getOption(FigureStyleParameters.COLOR_BAR)) {
      String text =
          displayedScale.describe() + (stack.isOneDimensional() ? "" : ", as red, green and blue");
      text = surface.truncateText(text, TextStyle.LABEL, strip.width());
      surface.drawText(
          text, strip.centerX(), strip.centerY(), TextStyle.LABEL.withCenterAlignment());
    }
  }

  private Optional<Rect> paintSource(DrawingSurface surface, Rect available) {
    ImageFigure tile = source.orElseThrow();
    Rect box = ImageFigure.fitBounds(tile.stack(), surface, available);
    tile.fill(surface, box);
    if (getCaptionHeight(surface) > 0
        && available.width() > surface.measureText("input", TextStyle.LABEL)) {
      paintCaption(surface, "input", box, available.width());
    }
    return Optional.of(box);
  }

  private static void paintCaption(
      DrawingSurface surface, String text, Rect tile, double maxWidth) {
    TextStyle textStyle =
        TextStyle.LABEL.withSize(surface.isExport() ? 1 : 0.92).withCenterAlignment();
    double y = tile.bottom() + 0.75 * surface.getEm();
    surface.drawText(surface.truncateText(text, textStyle, maxWidth), tile.centerX(), y, textStyle);
  }

  private double computeSourceWidthInTiles() {
    return source.isPresent() && !stack.isOneDimensional()
        ? Math.max(SOURCE_WIDTH_IN_TILES, Math.sqrt(stack.count()) / 3)
        : 0;
  }

  private GridMetrics chooseLayout(DrawingSurface surface, Rect available, double caption) {
    Optional<Integer> fixedColumnCount = surface.getOption(FigureStyleParameters.TILE_COLUMNS);
    // With fixed columns the gap depends only on the width, so that the tiles of adjacent panels
    // align.
    double nominalTileSize =
        fixedColumnCount
            .map(count -> available.width() / count)
            .orElse(Math.sqrt(available.width() * available.height() / stack.count()));
    double gap =
        surface.snap(
            Math.clamp(nominalTileSize / 11, 3 * surface.getHairlineWidth(), surface.getEm()));
    if (fixedColumnCount.isPresent()) {
      return computeLayout(surface, available, fixedColumnCount.get(), gap, caption);
    }
    GridMetrics best = computeLayout(surface, available, 1, gap, caption);
    for (int columnCount = 2; columnCount <= stack.count(); columnCount++) {
      GridMetrics layout = computeLayout(surface, available, columnCount, gap, caption);
      if (scoreLayout(layout) > scoreLayout(best)) {
        best = layout;
      }
    }
    return best;
  }

  private GridMetrics computeLayout(
      DrawingSurface surface, Rect available, int columnCount, double gap, double caption) {
    int rowCount = Math.ceilDiv(stack.count(), columnCount);
    double gaps = columnCount - 1 + (computeSourceWidthInTiles() == 0 ? 0 : 2);
    double width = (available.width() - gaps * gap) / (columnCount + computeSourceWidthInTiles());
    double height =
        (available.height() - caption - (rowCount - 1) * Math.max(gap, caption)) / rowCount;
    Rect cell = new Rect(0, 0, width, stack.isOneDimensional() ? Math.min(height, width) : height);
    Rect tile = ImageFigure.fitBounds(stack, surface, cell);
    if (surface.getOption(FigureStyleParameters.TILE_COLUMNS).isPresent()
        && tile.width() * tile.height() > 0) {
      // Undoes the rounding to whole pixels per cell, which differs between kernel sizes.
      double factor = Math.min(cell.width() / tile.width(), cell.height() / tile.height());
      tile = tile.withCenteredSize(factor * tile.width(), factor * tile.height());
    }
    return new GridMetrics(columnCount, rowCount, tile, gap, caption);
  }

  /** Prefers large tiles, then a full last row. */
  private double scoreLayout(GridMetrics layout) {
    Rect tile = layout.tile();
    double size =
        stack.isOneDimensional()
            ? Math.min(tile.width(), tile.height() * CURVE_ASPECT_RATIO)
            : tile.width();
    return size * (0.6 + 0.4 * computeOccupancy(layout.columnCount()));
  }

  private double computeOccupancy(int columnCount) {
    return (double) stack.count() / (columnCount * Math.ceilDiv(stack.count(), columnCount));
  }
}
