package org.kernelscope.figure.kernels;

import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Raster;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.StackSnapshot;

/**
 * Which kernels of the layer before each kernel of a later layer draws on. A cell is the percentage
 * of a kernel's squared taps on the two channels, positive and negative, of an earlier kernel.
 *
 * @param percentages one image, with a row for each earlier kernel and a column for each kernel
 * @param earlier the bank of the layer before
 */
public record ConnectionsFigure(int layer, ImageStack percentages, KernelBank earlier)
    implements Drawable {
  private static final int NAMED_KERNEL_COUNT = 3;

  /** Throws an {@link InvalidInputException} unless {@code layer} is a later layer of the stack. */
  public static ConnectionsFigure of(StackSnapshot stack, int layer) {
    if (layer == 1) {
      throw new InvalidInputException(
          "The first layer draws on no earlier kernels. Set --layer to a later layer.");
    }
    KernelBank bank = stack.getLayer(layer).bank();
    int kernelCount = bank.shape().count();
    int earlierCount = bank.shape().channels() / 2;
    float[] cells = new float[earlierCount * kernelCount];
    for (int kernel = 0; kernel < kernelCount; kernel++) {
      double[] taps = bank.kernel(kernel);
      double energy =
          Math.max(Double.MIN_NORMAL, DoubleStream.of(taps).map(tap -> tap * tap).sum());
      for (int i = 0; i < taps.length; i++) {
        cells[i % earlierCount * kernelCount + kernel] +=
            (float) (100 * taps[i] * taps[i] / energy);
      }
    }
    return new ConnectionsFigure(
        layer,
        ImageStack.wrap(new Size2D(earlierCount, kernelCount), 1, cells),
        stack.getLayer(layer - 1).bank());
  }

  /** As in "Kernel 5 draws on 3 (24 %), 7 (18 %), 1 (12 %) of layer 1". */
  public String describeKernel(int kernel) {
    return IntStream.range(0, percentages.height())
        .boxed()
        .sorted(Comparator.comparingDouble(row -> -percentages.get(0, row, kernel, 0)))
        .limit(NAMED_KERNEL_COUNT)
        .map(row -> (row + 1) + " (" + Math.round(percentages.get(0, row, kernel, 0)) + " %)")
        .collect(
            Collectors.joining(
                ", ", "Kernel " + (kernel + 1) + " draws on ", " of layer " + (layer - 1)));
  }

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    return OptionalDouble.of((5 + Math.min(24, 1.5 * percentages.height())) * surface.getEm());
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    Rect rows = area.inset(0.5 * em, 0.6 * em, 4.5 * em, 3.2 * em);
    double rowHeight = rows.height() / percentages.height();
    // Only the first layer's kernels can be read as pictures.
    double thumbnailSide = layer == 2 && rowHeight >= em ? Math.min(rowHeight, 4 * em) : 0;
    double thumbnailWidth = (earlier.shape().size().height() == 1 ? 2 : 1) * thumbnailSide;
    Rect map = surface.snap(rows.inset(0, 0, 0, thumbnailWidth + 0.3 * em));
    var scale = new ColorScale(ColorMap.VIRIDIS, 0, percentages.computeRange().max(), "weight, %");
    surface.drawRaster(Raster.of(percentages, 0, 0, scale.withStyleOf(surface), 1), map);
    scale.paintBar(
        surface,
        new Rect(area.x(), area.bottom() - 1.3 * em, area.width(), 1.2 * em)
            .withCenteredSize(Math.min(area.width(), 24 * em), 1.2 * em));

    ImageStack thumbnails = earlier.toStack();
    ColorScale thumbnailScale = ColorScale.signed(thumbnails, "tap");
    int rowStep = (int) Math.ceil(1.05 * em / rowHeight);
    for (int row = 0; row < percentages.height(); row++) {
      double y = map.y() + (row + 0.5) * rowHeight;
      if (row % rowStep == 0) {
        surface.drawText(
            Integer.toString(row + 1),
            rows.x() - 0.3 * em,
            y,
            TextStyle.LABEL.withSize(0.92).withRightAlignment());
      }
      if (thumbnailSide > 0) {
        new ImageFigure(thumbnails, row, thumbnailScale)
            .paint(
                surface,
                new Rect(rows.x(), y - thumbnailSide / 2, thumbnailWidth, thumbnailSide)
                    .inset(0.12 * em));
      }
    }
    TextStyle centered = TextStyle.LABEL.withCenterAlignment();
    surface.drawText(
        "layer " + (layer - 1),
        area.x() + 0.6 * em,
        map.centerY(),
        centered.withVerticalOrientation());
    surface.drawText("kernel of layer " + layer, map.centerX(), map.bottom() + 2.1 * em, centered);
    paintColumns(surface, map);
  }

  private void paintColumns(DrawingSurface surface, Rect map) {
    double width = map.width() / percentages.width();
    int step = (int) Math.ceil(2.4 * surface.getEm() / width);
    for (int kernel = 0; kernel < percentages.width(); kernel++) {
      var column = new Rect(map.x() + kernel * width, map.y(), width, map.height());
      surface.addHitRegion(new HitRegion(column, new KernelIndex(kernel), describeKernel(kernel)));
      if (kernel % step == 0) {
        surface.drawText(
            Integer.toString(kernel + 1),
            column.centerX(),
            map.bottom() + 0.85 * surface.getEm(),
            TextStyle.LABEL.withSize(0.92).withCenterAlignment());
      }
    }
  }
}
