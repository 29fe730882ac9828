package org.kernelscope.figure.teaching;

import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.KernelBank;

/** A figure about one kernel, with the bank as a selector above it or to its left. */
public record KernelSelectorFigure(KernelBank bank, int selectedIndex, Drawable content)
    implements Drawable {
  /** A larger bank shows only the page that contains the selected kernel. */
  private static final int PAGE_SIZE = 16;

  /** Above this aspect ratio, the selector is on the left. */
  private static final double MIN_WIDE_ASPECT = 1.55;

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    int count = Math.min(PAGE_SIZE, bank.shape().count() - selectedIndex / PAGE_SIZE * PAGE_SIZE);
    if (bank.shape().count() == 1) {
      content.paint(surface, area);
    } else if (area.width() > MIN_WIDE_ASPECT * area.height()) {
      int columnCount = count > PAGE_SIZE / 2 ? 2 : 1;
      int rowCount = Math.ceilDiv(count, columnCount);
      double pitch = Math.min(area.width() / 15, area.height() / rowCount);
      paintBank(
          surface,
          new Rect(area.x(), area.centerY() - rowCount * pitch / 2, pitch, pitch),
          columnCount);
      content.paint(surface, area.inset(0, 0, 0, columnCount * pitch + 1.5 * em));
    } else {
      double pitch = Math.min(area.width() / count, area.height() / 9);
      paintBank(
          surface, new Rect(area.centerX() - count * pitch / 2, area.y(), pitch, pitch), count);
      content.paint(surface, area.inset(pitch + 0.6 * em, 0, 0, 0));
    }
  }

  private void paintBank(DrawingSurface surface, Rect firstCell, int columnCount) {
    ImageStack kernels = bank.toStack();
    ColorScale scale = ColorScale.signed(kernels, "tap");
    int firstIndex = selectedIndex / PAGE_SIZE * PAGE_SIZE;
    double pitch = firstCell.width();
    for (int k = firstIndex; k < Math.min(kernels.count(), firstIndex + PAGE_SIZE); k++) {
      int row = (k - firstIndex) / columnCount;
      var cell =
          new Rect(
              firstCell.x() + (k - firstIndex) % columnCount * pitch,
              firstCell.y() + row * pitch,
              pitch,
              pitch);
      Rect box = ImageFigure.fitBounds(kernels, surface, cell.inset(0.35 * surface.getEm()));
      new ImageFigure(kernels, k, scale).fill(surface, box);
      surface.addHitRegion(new HitRegion(box, new KernelIndex(k), "Kernel " + (k + 1)));
    }
  }
}
