package org.kernelscope.figure.teaching;

import java.util.List;
import org.kernelscope.experiment.teaching.BranchStages;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;

/**
 * One frame of a path from the root to a node: each edge's kernel, and the partial convolution in
 * the spatial and frequency domains.
 *
 * @param appliedEdges the number of edges applied, from 0 for the impulse; a fraction interpolates
 */
public record BranchAnimationFigure(BranchStages branch, double appliedEdges) implements Drawable {
  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    int edgeCount = branch.edgeCount();
    double level = Math.clamp(appliedEdges, 0, edgeCount);
    int currentStage = (int) Math.ceil(level);
    double pitch = area.width() / (edgeCount + 1);
    double stripHeight =
        area.height() < 14 * em ? 0 : Math.min(pitch, 0.22 * area.height()) + 1.2 * em;
    for (int i = 0; stripHeight > 0 && i <= edgeCount; i++) {
      paintStage(
          surface,
          new Rect(area.x() + i * pitch, area.y(), pitch, stripHeight - 1.2 * em),
          i,
          currentStage);
    }
    ImageStack spectrum = BranchStages.interpolate(branch.spectra(), level);
    List<ImageFigure> tiles =
        List.of(
            createSignedImage(branch.kernels().select(currentStage)),
            createSignedImage(BranchStages.interpolate(branch.compositions(), level)),
            new ImageFigure(
                spectrum,
                0,
                new ColorScale(ColorMap.VIRIDIS, 0, spectrum.computeRange().max(), "")));
    List<String> captions =
        List.of(
            currentStage == 0 ? "an impulse" : "kernel " + currentStage + " of " + edgeCount,
            "so far: " + branch.sizes().get(currentStage),
            "in frequency");
    Rect bounds = area.inset(stripHeight + (stripHeight > 0 ? 0.6 * em : 0), 0, 0, 0);
    for (int i = 0; i < 3; i++) {
      PixelGridMapper.paintWithCaption(
          surface, ThreePaneLayout.getColumn(bounds, i, em), tiles.get(i), captions.get(i));
    }
  }

  private void paintStage(DrawingSurface surface, Rect bounds, int stage, int currentStage) {
    Rect box =
        ImageFigure.fitBounds(branch.compositions(), surface, bounds.inset(0.3 * surface.getEm()));
    if (stage <= currentStage) {
      createSignedImage(branch.compositions().select(stage)).fill(surface, box);
    } else {
      surface.fill(box, ThemedColor.FAINT);
    }
    if (stage == currentStage) {
      surface.drawFrame(box, ThemedColor.ACCENT, 2 * surface.getHairlineWidth());
    }
    String caption = stage == 0 ? "root" : Integer.toString(stage);
    surface.drawText(
        caption,
        box.centerX(),
        box.bottom() + 0.85 * surface.getEm(),
        TextStyle.LABEL.withCenterAlignment());
  }

  private static ImageFigure createSignedImage(ImageStack image) {
    return new ImageFigure(image, 0, ColorScale.signed(image, ""));
  }
}
