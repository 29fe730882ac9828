package org.kernelscope.figure.runs;

import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.numeric.ImageStack;

/**
 * An unlabelled thumbnail of a bank: one row of as many kernels as fit, or all if {@code
 * showsAllKernels}.
 */
public record BankThumbnail(ImageStack kernels, boolean showsAllKernels) implements Drawable {
  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double aspectRatio = kernels.isOneDimensional() ? 1.6 : 1;
    double gap = Math.max(surface.getPixelSize(), surface.snap(surface.getEm() / 6));
    int columnCount =
        (int)
            Math.max(
                1,
                Math.min(
                    kernels.count(),
                    Math.round(area.width() / (aspectRatio * area.height() + gap))));
    int rowCount = 1;
    if (showsAllKernels) {
      rowCount =
          Math.clamp(
              Math.round(Math.sqrt(kernels.count() * aspectRatio * area.height() / area.width())),
              1,
              kernels.count());
      columnCount = Math.ceilDiv(kernels.count(), rowCount);
    }
    double tileHeight =
        Math.min(
            ((area.width() + gap) / columnCount - gap) / aspectRatio,
            (area.height() + gap) / rowCount - gap);
    tileHeight =
        Math.max(1, Math.floor(tileHeight / surface.getPixelSize())) * surface.getPixelSize();
    Rect bounds =
        surface.snap(
            area.withCenteredSize(
                columnCount * (tileHeight * aspectRatio + gap) - gap,
                rowCount * (tileHeight + gap) - gap));
    ColorScale scale = ColorScale.signed(kernels, "");
    for (int k = 0; k < Math.min(kernels.count(), rowCount * columnCount); k++) {
      int row = k / columnCount;
      Rect cell =
          new Rect(
              bounds.x() + k % columnCount * (tileHeight * aspectRatio + gap),
              bounds.y() + row * (tileHeight + gap),
              tileHeight * aspectRatio,
              tileHeight);
      new ImageFigure(kernels, k, scale).paint(surface, cell);
    }
  }
}
