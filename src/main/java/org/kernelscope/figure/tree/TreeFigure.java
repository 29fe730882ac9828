package org.kernelscope.figure.tree;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.tree.ConvolutionalTree;

/**
 * The paper's Figure 1: each node shows the composition of the kernels from the root to it.
 *
 * @param highlighted the node whose path is highlighted, if any
 * @param collapsed the nodes whose descendants are hidden
 */
public record TreeFigure(
    TreeRenderData renderData,
    Mode mode,
    Optional<TreeNode> highlighted,
    Set<Integer> collapsed,
    Viewport viewport)
    implements Drawable {
  private static final ColorScale SIGNED = ColorScale.signed(1, "Fraction of each node’s peak");
  private static final ColorScale MAGNITUDE =
      new ColorScale(ColorMap.INFERNO, 0, 1, "Magnitude over each node’s peak");

  /** The font size of a leaf's number, in ems. */
  private static final double NUMBER_SIZE = 0.78;

  /** Whether nodes show as images or as spectra. */
  public enum Mode {
    SPACE,
    FREQUENCY
  }

  /** The full tree, with nothing highlighted or collapsed. */
  public TreeFigure(TreeRenderData renderData, Mode mode) {
    this(renderData, mode, Optional.empty(), Set.of(), Viewport.FULL);
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    Rect view = area.inset(0, 0, 1.3 * em, 0);
    var layout = new TreeLayout(renderData.getTree(), collapsed, viewport.getContentBounds(view));
    double lineWidth = Math.max(surface.getPixelSize(), surface.snap(surface.getHairlineWidth()));
    layout
        .getVisibleNodes()
        .forEach(node -> layout.drawEdge(surface, node, ThemedColor.CONTROL, lineWidth));
    List<Integer> path =
        highlighted.map(node -> renderData.getTree().path(node.edge())).orElse(List.of());
    path.stream()
        .filter(layout.getVisibleNodes()::contains)
        .forEach(node -> layout.drawEdge(surface, node, ThemedColor.ACCENT, 3 * lineWidth));
    surface.fill(
        surface.snap(
            layout
                .getBounds(ConvolutionalTree.ROOT)
                .withCenteredSize(7 * lineWidth, 7 * lineWidth)),
        path.isEmpty() ? ThemedColor.CONTROL : ThemedColor.ACCENT);
    for (int node : layout.getVisibleNodes()) {
      Rect box = surface.snap(layout.getBounds(node));
      if (box.right() > view.x()
          && box.x() < view.right()
          && box.bottom() > view.y()
          && box.y() < view.bottom()) {
        paintNode(surface, node, box, layout.getCaptionHeight());
        if (path.contains(node)) {
          surface.drawFrame(box, ThemedColor.ACCENT, lineWidth);
        }
      }
    }
    Rect colorBarBounds = new Rect(area.x(), view.bottom(), area.width(), 1.3 * em);
    if (viewport.zoom() > 1) {
      surface.fill(colorBarBounds.inset(0, -em, -em, -em), ThemedColor.BACKGROUND);
    }
    if (!renderData.atomSpectra().isOneDimensional()) {
      (mode == Mode.SPACE ? SIGNED : MAGNITUDE)
          .paintBar(
              surface,
              colorBarBounds.withCenteredSize(
                  Math.min(colorBarBounds.width(), 32 * em), colorBarBounds.height()));
    }
  }

  private void paintNode(DrawingSurface surface, int node, Rect box, double captionHeight) {
    boolean isCollapsed = collapsed.contains(node) && !renderData.getTree().isLeaf(node);
    double layerOffset = Math.max(2 * surface.getPixelSize(), surface.snap(box.width() / 18));
    for (int layer = isCollapsed ? 2 : 0; layer >= 0; layer--) {
      Rect layerBounds =
          new Rect(
              box.x() + layer * layerOffset,
              box.y() + layer * layerOffset,
              box.width(),
              box.height());
      surface.fill(layerBounds, ThemedColor.BACKGROUND);
      surface.drawFrame(
          layerBounds,
          isCollapsed ? ThemedColor.CONTROL : ThemedColor.FRAME,
          surface.getHairlineWidth());
    }
    if (mode == Mode.SPACE) {
      new ImageFigure(renderData.getSpatialImage(node), 0, SIGNED).fill(surface, box);
    } else {
      ImageStack spectrum = renderData.computeSpectrum(node);
      new ImageFigure(spectrum, 0, ColorScale.magnitude(spectrum, "")).fill(surface, box);
    }
    TextStyle small = TextStyle.LABEL.withSize(0.85);
    if (isCollapsed) {
      String count =
          "+"
              + renderData.getTree().leaves().stream()
                  .filter(leaf -> renderData.getTree().path(leaf).contains(node))
                  .count();
      double width = surface.measureText(count, small) + surface.getEm() / 2;
      Rect badge =
          surface.snap(
              new Rect(
                  box.right() - width, box.bottom() - surface.getEm(), width, surface.getEm()));
      surface.fill(badge, ThemedColor.TEXT);
      surface.drawText(
          count,
          badge.centerX(),
          badge.centerY(),
          small.withColor(ThemedColor.BACKGROUND).withCenterAlignment());
    } else if (captionHeight >= surface.getEm() && box.width() > 3.4 * surface.getEm()) {
      renderData
          .formatSnr(node)
          .ifPresent(snr ->
              surface.drawText(
                  snr,
                  box.centerX(),
                  box.bottom() + Math.min(0.75 * surface.getEm(), captionHeight / 2),
                  small.withCenterAlignment()));
    }
    if (renderData.getTree().isLeaf(node)) {
      paintAtomNumber(surface, renderData.getTree().leaves().indexOf(node) + 1, box);
    }
    surface.addHitRegion(renderData.createHitRegion(box, node));
  }

  /** Draws the number in the top left corner, which a centred atom leaves blank, if it fits. */
  private static void paintAtomNumber(DrawingSurface surface, int number, Rect box) {
    TextStyle style = TextStyle.BODY.withSize(NUMBER_SIZE).withCenterAlignment();
    String text = Integer.toString(number);
    double height = NUMBER_SIZE * surface.getEm();
    if (box.width() >= 1.5 * height) {
      Rect badge =
          surface.snap(
              new Rect(box.x(), box.y(), surface.measureText(text, style) + height / 4, height));
      surface.fill(badge, ThemedColor.BACKGROUND);
      surface.drawText(text, badge.centerX(), badge.centerY(), style);
    }
  }
}
