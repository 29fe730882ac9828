package org.kernelscope.figure.classify;

import java.util.List;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.Labels;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/**
 * A misclassified image, and to its right its nearest training images, each above its class name.
 * The target of an image's hit region is its dataset index.
 */
public record MisclassificationFigure(
    Dataset dataset,
    ColorScale scale,
    ClassificationResult.Prediction prediction,
    List<Integer> neighbors)
    implements Drawable {
  /**
   * The misclassified image's slot is this many times wider than a neighbour's, for its longer
   * caption.
   */
  private static final double FIRST_SLOT_RATIO = 1.9;

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    Labels labels = dataset.labels().orElseThrow();
    double width =
        Math.min(1.6 * area.height(), area.width() / (FIRST_SLOT_RATIO + neighbors.size()));
    Rect row = area.withCenteredSize(width * (FIRST_SLOT_RATIO + neighbors.size()), area.height());
    String caption =
        labels.getClassName(prediction.image())
            + " → "
            + labels.classes().get(prediction.predicted());
    paintImage(
        surface,
        new Rect(row.x(), row.y(), FIRST_SLOT_RATIO * width, row.height()),
        width,
        prediction.image(),
        caption,
        TextStyle.BODY);
    double x = row.x() + FIRST_SLOT_RATIO * width;
    surface.fill(
        surface.snap(new Rect(x, row.y(), surface.getHairlineWidth(), row.height())),
        ThemedColor.FRAME);
    for (int i = 0; i < neighbors.size(); i++) {
      int image = neighbors.get(i);
      paintImage(
          surface,
          new Rect(x + i * width, row.y(), width, row.height()),
          width,
          image,
          labels.getClassName(image),
          TextStyle.LABEL);
    }
  }

  /** All images get the same width, so that a signal is not stretched beside its neighbours. */
  private void paintImage(
      DrawingSurface surface,
      Rect bounds,
      double width,
      int image,
      String caption,
      TextStyle style) {
    double em = surface.getEm();
    Rect box =
        ImageFigure.fitBounds(
            dataset.images(),
            surface,
            bounds.withCenteredSize(width, bounds.height()).inset(0, 0.3 * em, 1.3 * em, 0.3 * em));
    new ImageFigure(dataset.images(), image, scale).fill(surface, box);
    surface.drawText(
        surface.truncateText(caption, style, bounds.width() - 0.3 * em),
        bounds.centerX(),
        box.bottom() + 0.85 * em,
        style.withCenterAlignment());
    surface.addHitRegion(new HitRegion(box, image, dataset.getImageName(image) + " · " + caption));
  }
}
