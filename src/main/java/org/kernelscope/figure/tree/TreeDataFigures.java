package org.kernelscope.figure.tree;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.SparseCodes;

/** Figures of a tree's inputs and of its reconstruction. */
public final class TreeDataFigures {
  private static final int MAGNIFICATION = 5;

  /** The colour scale saturates at this multiple of the image's RMS, because its peaks are rare. */
  private static final double CONTRAST = 4;

  private TreeDataFigures() {}

  /** The paper's Figure 2: y, its estimate and the residual. With no image, the targets. */
  public static Drawable createReconstructionFigure(TreeRenderData renderData) {
    if (renderData.estimate().isEmpty()) {
      return createTargetsFigure(renderData);
    }
    CenteredGrid image = renderData.snapshot().problem().codedImages().getFirst().image();
    CenteredGrid estimate = renderData.estimate().orElseThrow();
    CenteredGrid residual = estimate.plus(-1, image);
    boolean magnified = MAGNIFICATION * residual.norm() < image.norm();
    String residualDescription =
        "Dx − y, "
            + TreeRenderData.formatDecibels(10 * Math.log10(image.energy() / residual.energy()))
            + " below the image";
    return new ImageGridFigure(
        CenteredGrid.toImageStack(
            List.of(image, estimate, residual.times(magnified ? MAGNIFICATION : 1))),
        ColorScale.signed(
            Math.min(
                image.maxAbs(),
                CONTRAST * image.norm() / Math.sqrt((double) image.extent().area())),
            ""),
        List.of(
            createLabel("image y", "What the tree should build"),
            createLabel("estimate", "Dx, the codes through the tree"),
            createLabel(
                magnified ? "residual × " + MAGNIFICATION : "residual", residualDescription)));
  }

  /** Draws every leaf's atom, each normalised separately. */
  public static Drawable createAtomsFigure(TreeRenderData renderData) {
    return createLeafGrid(
        renderData,
        renderData.getTree().leaves().stream().map(renderData.compositions()::get).toList());
  }

  public static Drawable createTargetsFigure(TreeRenderData renderData) {
    return createLeafGrid(renderData, renderData.snapshot().problem().targets());
  }

  /** Draws the first image's codes, one map per leaf. The problem must have an image. */
  public static Drawable createCodesFigure(TreeRenderData renderData) {
    SparseCodes codes = renderData.snapshot().problem().codedImages().getFirst().codes();
    return (surface, area) -> {
      double cellsPerSide =
          Math.sqrt(area.width() * area.height() / codes.leafCount())
              / (3 * (surface.isExport() ? surface.getHairlineWidth() : surface.getPixelSize()));
      int poolSize = (int) Math.ceil(codes.grid().width() / Math.max(1, cellsPerSide));
      ImageStack maps =
          CenteredGrid.toImageStack(
              IntStream.range(0, codes.leafCount())
                  .mapToObj(f -> codes.maxPool(f, poolSize).normalized())
                  .toList());
      new ImageGridFigure(
              maps, ColorScale.signed(1, "Fraction of peak"), createLeafLabels(renderData))
          .paint(surface, area);
    };
  }

  private static Drawable createLeafGrid(TreeRenderData renderData, List<CenteredGrid> grids) {
    Size2D window =
        renderData.getTree().leaves().stream()
            .map(renderData.windows()::get)
            .max(Comparator.comparingLong(Size2D::area))
            .orElseThrow();
    return new ImageGridFigure(
        CenteredGrid.toImageStack(
            grids.stream().map(grid -> grid.cropped(window).normalized()).toList()),
        ColorScale.signed(1, "Fraction of peak"),
        createLeafLabels(renderData));
  }

  private static List<ImageGridFigure.Label> createLeafLabels(TreeRenderData renderData) {
    List<Integer> leaves = renderData.getTree().leaves();
    return IntStream.range(0, leaves.size())
        .mapToObj(f ->
            new ImageGridFigure.Label(
                Integer.toString(f + 1),
                new TreeNode(leaves.get(f)),
                renderData.describeNode(leaves.get(f))))
        .toList();
  }

  private static ImageGridFigure.Label createLabel(String caption, String description) {
    return new ImageGridFigure.Label(caption, caption, description);
  }
}
