package org.kernelscope.figure.tree;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.SparseKernel;

/** One node as kernel ∗ kernel ∗ … = composition, and for a leaf its target and the difference. */
public record TreePathFigure(TreeRenderData renderData, TreeNode node) implements Drawable {
  private static final int MAX_TILES_PER_ROW = 8;

  /** The space for an operator between two tiles, and for a caption, in ems. */
  private static final double OPERATOR_WIDTH = 1.2;

  private static final double CAPTION_HEIGHT = 1.6;

  /** The energy that may lie outside the window, relative to the target's: 30 dB below it. */
  private static final double MAX_HIDDEN_ENERGY_FRACTION = 1e-3;

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    List<Integer> path = renderData.getTree().path(node.edge());
    int rowCount =
        Math.ceilDiv(
            path.size(),
            renderData.atomSpectra().isOneDimensional()
                ? 2 * MAX_TILES_PER_ROW
                : MAX_TILES_PER_ROW);
    int columnCount = Math.ceilDiv(path.size(), rowCount);
    double pitch = (area.width() + OPERATOR_WIDTH * em) / columnCount;
    double tileSize =
        Math.max(
            0,
            Math.min(
                pitch - OPERATOR_WIDTH * em,
                0.42 * area.height() / rowCount - CAPTION_HEIGHT * em));
    double left =
        area.centerX() - (columnCount * (tileSize + OPERATOR_WIDTH * em) - OPERATOR_WIDTH * em) / 2;
    for (int i = 0; i < path.size(); i++) {
      int rowIndex = i / columnCount;
      Rect box =
          surface.snap(
              new Rect(
                  left + i % columnCount * (tileSize + OPERATOR_WIDTH * em),
                  area.y() + rowIndex * (tileSize + CAPTION_HEIGHT * em),
                  tileSize,
                  tileSize));
      SparseKernel kernel = renderData.getTree().kernel(path.get(i));
      paintTaps(surface, kernel, box);
      drawCaption(
          surface,
          findDilation(kernel)
              .map(dilation -> (tileSize < 3.4 * em ? "d = " : "dilation ") + dilation)
              .orElse("free"),
          box);
      surface.addHitRegion(
          new HitRegion(
              box,
              kernel,
              "Kernel %d of the path: %s within %s, norm %s"
                  .formatted(
                      i + 1,
                      NumberFormats.formatCount(kernel.tapCount(), "tap"),
                      kernel.radius().box(),
                      NumberFormats.formatRounded(kernel.norm(), 2))));
      if (i > 0) {
        paintConvolutionSign(surface, box.x() - OPERATOR_WIDTH * em / 2, box.centerY());
      }
    }
    paintResult(surface, area.inset(rowCount * (tileSize + CAPTION_HEIGHT * em) + em / 4, 0, 0, 0));
  }

  /**
   * Returns the composition and, if it has one, its target and their difference. These share a
   * window that holds nearly all the energy of each, even where the tree does not reach.
   */
  List<CenteredGrid> createResultGrids() {
    int edge = node.edge();
    CenteredGrid composition = renderData.compositions().get(edge);
    Size2D window = renderData.windows().get(edge);
    if (renderData.formatSnr(edge).isEmpty()) {
      return List.of(composition.cropped(window));
    }
    CenteredGrid target =
        renderData.snapshot().problem().targets().get(renderData.getTree().leaves().indexOf(edge));
    CenteredGrid learned = composition.cropped(target.extent());
    List<CenteredGrid> grids = List.of(learned, target, learned.plus(-1, target));
    double maxHiddenEnergy = MAX_HIDDEN_ENERGY_FRACTION * target.energy();
    int radius =
        grids.stream()
            .mapToInt(grid -> grid.computeEnergyRadius(1 - maxHiddenEnergy / grid.energy()) + 1)
            .reduce(window.width() / 2, Math::max);
    Size2D fullWindow = new Offset(radius, radius).window(target.extent());
    return grids.stream().map(grid -> grid.cropped(fullWindow)).toList();
  }

  private void paintResult(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    int edge = node.edge();
    ImageStack stack = CenteredGrid.toImageStack(createResultGrids());
    List<String> captions =
        List.of(
            renderData.getTree().isLeaf(edge) ? "learned" : "composition", "target", "difference");
    ColorScale scale = ColorScale.signed(stack, "");
    Rect tileArea = area.inset(0, 0, (CAPTION_HEIGHT + 1.1) * em, 0);
    double maxWidth = Math.max(0, tileArea.width() / stack.count() - OPERATOR_WIDTH * em);
    double height = Math.min(tileArea.height(), maxWidth);
    double width = stack.isOneDimensional() ? maxWidth : height;
    Rect row =
        tileArea.withCenteredSize(
            stack.count() * (width + OPERATOR_WIDTH * em) + OPERATOR_WIDTH * em / 2, height);
    for (int i = 0; i < stack.count(); i++) {
      Rect box =
          surface.snap(
              new Rect(
                  row.x() + OPERATOR_WIDTH * em + i * (width + OPERATOR_WIDTH * em),
                  row.y(),
                  width,
                  height));
      new ImageFigure(stack, i, scale).fill(surface, box);
      drawCaption(surface, captions.get(i), box);
    }
    surface.drawText(
        "=", row.x() + 0.4 * em, row.centerY(), TextStyle.BODY.withSize(1.2).withCenterAlignment());
    Rect colorBarBounds =
        new Rect(row.x(), row.bottom() + CAPTION_HEIGHT * em, row.width(), 1.1 * em);
    if (!stack.isOneDimensional()) {
      scale.paintBar(
          surface,
          colorBarBounds.withCenteredSize(
              Math.min(area.width(), Math.max(row.width(), 18 * em)), colorBarBounds.height()));
    }
  }

  /** Each tap at its offset, drawn larger than a pixel where the taps lie far apart. */
  private void paintTaps(DrawingSurface surface, SparseKernel kernel, Rect box) {
    boolean signal = renderData.atomSpectra().isOneDimensional();
    int radius = Math.max(kernel.radius().row(), kernel.radius().column());
    double size = Math.max(1, 0.6 * findDilation(kernel).orElse(1));
    double cell = box.width() / (2 * radius + size);
    double[] weights = kernel.weights();
    var scale = ColorScale.signed(Arrays.stream(weights).map(Math::abs).max().orElseThrow(), "");
    surface.fill(box, signal ? ThemedColor.FAINT : ThemedColor.FRAME);
    for (int t = 0; t < weights.length; t++) {
      Offset tap = kernel.support().get(t);
      double x = box.x() + (tap.column() + radius) * cell;
      double y = box.y() + (tap.row() + radius) * cell;
      if (signal) {
        double centerX = x + size * cell / 2;
        surface.drawLine(
            centerX,
            box.centerY(),
            centerX,
            box.centerY() - 0.45 * box.height() * weights[t] / scale.high(),
            ThemedColor.ACCENT,
            1.5 * surface.getHairlineWidth());
      } else {
        double left = surface.snap(x);
        double top = surface.snap(y);
        surface.fill(
            new Rect(
                left,
                top,
                surface.snap(x + size * cell) - left,
                surface.snap(y + size * cell) - top),
            ThemedColor.of(scale.withStyleOf(surface).getColor(weights[t])));
      }
    }
    surface.drawFrame(box, ThemedColor.FRAME, surface.getHairlineWidth());
  }

  /** Returns the dilation, if the support is a regular lattice. */
  private static Optional<Integer> findDilation(SparseKernel kernel) {
    List<Offset> support = kernel.support();
    var taps =
        new Size2D(
            (int) support.stream().mapToInt(Offset::row).distinct().count(),
            (int) support.stream().mapToInt(Offset::column).distinct().count());
    int dilation = Math.max(1, kernel.radius().column() / Math.max(1, taps.width() / 2));
    return Set.copyOf(support).equals(Set.copyOf(Offset.lattice(taps, dilation)))
        ? Optional.of(dilation)
        : Optional.empty();
  }

  /** Draws the sign with lines, because the font has no glyph for it. */
  private static void paintConvolutionSign(DrawingSurface surface, double x, double y) {
    for (int arm = 0; arm < 3; arm++) {
      double dx = 0.28 * surface.getEm() * Math.sin(arm * Math.PI / 3);
      double dy = 0.28 * surface.getEm() * Math.cos(arm * Math.PI / 3);
      surface.drawLine(
          x - dx, y - dy, x + dx, y + dy, ThemedColor.TEXT, surface.getHairlineWidth());
    }
  }

  private static void drawCaption(DrawingSurface surface, String text, Rect tile) {
    surface.drawText(
        text,
        tile.centerX(),
        tile.bottom() + 0.75 * surface.getEm(),
        TextStyle.LABEL.withSize(0.92).withCenterAlignment());
  }
}
