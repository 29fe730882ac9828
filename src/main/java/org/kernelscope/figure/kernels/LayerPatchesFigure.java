package org.kernelscope.figure.kernels;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.kernelscope.experiment.inspection.LayerPatches;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;

/**
 * A tile for each kernel of a layer, with its strongest input patches: one, four or nine, as space
 * allows. The patches of signals are overlaid.
 */
public record LayerPatchesFigure(LayerPatches found) implements Drawable {
  /** In ems. */
  private static final double MIN_PATCH_SIDE = 1.5;

  private static final int OVERLAID_SIGNAL_COUNT = 4;

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    return createGrid().computePreferredHeight(surface, width);
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    paintTiles(surface, area);
  }

  /** Paints the figure and returns the bounds of each kernel's tile. */
  public List<Rect> paintTiles(DrawingSurface surface, Rect area) {
    ImageGridFigure grid = createGrid();
    List<Rect> tiles = grid.paintTiles(surface, area).tiles();
    for (int kernel = 0; kernel < tiles.size(); kernel++) {
      int first = kernel * found.getPatchesPerKernel();
      if (found.patches().isOneDimensional()) {
        for (int rank = 1;
            rank < Math.min(OVERLAID_SIGNAL_COUNT, found.getPatchesPerKernel());
            rank++) {
          new ImageFigure(found.patches(), first + rank, grid.scale())
              .fill(surface, tiles.get(kernel));
        }
      } else {
        paintMosaic(surface, tiles.get(kernel), first, grid.scale());
      }
    }
    return tiles;
  }

  private void paintMosaic(DrawingSurface surface, Rect tile, int first, ColorScale scale) {
    int side =
        (int)
            Math.min(
                Math.sqrt(found.getPatchesPerKernel()),
                tile.height() / (MIN_PATCH_SIDE * surface.getEm()));
    if (side < 2) {
      return;
    }
    double gap = Math.max(surface.getPixelSize(), surface.snap(surface.getHairlineWidth()));
    double stepX = (tile.width() + gap) / side;
    double stepY = (tile.height() + gap) / side;
    surface.fill(tile, ThemedColor.BACKGROUND);
    for (int rank = 0; rank < side * side; rank++) {
      int row = rank / side;
      new ImageFigure(found.patches(), first + rank, scale)
          .fill(
              surface,
              surface.snap(
                  new Rect(
                      tile.x() + rank % side * stepX,
                      tile.y() + row * stepY,
                      stepX - gap,
                      stepY - gap)));
    }
  }

  /** The grid of each kernel's strongest patch. */
  private ImageGridFigure createGrid() {
    ImageStack patches = found.patches();
    ColorScale gray = ColorScale.gray(patches);
    return new ImageGridFigure(
        patches.select(
            IntStream.range(0, found.kernelCount())
                .map(k -> k * found.getPatchesPerKernel())
                .toArray()),
        new ColorScale(gray.map(), gray.low(), gray.high(), "input"),
        IntStream.range(0, found.kernelCount())
            .mapToObj(k ->
                new ImageGridFigure.Label(
                    Integer.toString(k + 1),
                    new KernelIndex(k),
                    "Kernel %d of layer %d: its strongest patches of %s, in %s"
                        .formatted(k + 1, found.layer(), found.describeSize(), found.sample())))
            .toList());
  }
}
