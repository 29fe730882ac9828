package org.kernelscope.figure.inspection;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.kernels.LayerPatchesFigure;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.KernelMask;

/** A grid of one layer's kernels, in which the disabled ones are crossed out. */
public record KernelMaskOverlay(Drawable grid, KernelMask mask, int layer) implements Drawable {
  /** Returns {@code figure} itself, unless it is a grid and a kernel is disabled. */
  public static Figure of(Figure figure, KernelMask mask, int layer) {
    return !mask.isEmpty()
            && (figure instanceof ImageGridFigure || figure instanceof LayerPatchesFigure)
        ? new KernelMaskOverlay((Drawable) figure, mask, layer)
        : figure;
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    List<Rect> tiles =
        grid instanceof LayerPatchesFigure patches
            ? patches.paintTiles(surface, area)
            : ((ImageGridFigure) grid).paintTiles(surface, area).tiles();
    IntStream.range(0, tiles.size())
        .filter(this::isDisabled)
        .forEach(tile -> {
          paintCross(surface, tiles.get(tile), ThemedColor.BACKGROUND, 4);
          paintCross(surface, tiles.get(tile), ThemedColor.TEXT, 1.5);
        });
  }

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    return grid.computePreferredHeight(surface, width);
  }

  private boolean isDisabled(int tile) {
    Object target =
        grid instanceof ImageGridFigure images
            ? images.labels().get(tile).target()
            : new KernelIndex(tile);
    return target instanceof KernelIndex(int index) && mask.isDisabled(new KernelId(layer, index));
  }

  private static void paintCross(
      DrawingSurface surface, Rect tile, ThemedColor color, double hairlines) {
    double width = Math.min(hairlines * surface.getHairlineWidth(), hairlines * tile.height() / 20);
    surface.drawLine(tile.x(), tile.y(), tile.right(), tile.bottom(), color, width);
    surface.drawLine(tile.x(), tile.bottom(), tile.right(), tile.y(), color, width);
  }
}
