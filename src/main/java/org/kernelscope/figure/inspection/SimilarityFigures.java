package org.kernelscope.figure.inspection;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.inspection.KernelSimilarity;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.inspection.HeatMapFigure.Axis;
import org.kernelscope.figure.inspection.PanelsFigure.Panel;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.numeric.ImageStack;

/** Figures of how similar the kernels of a bank are. */
public final class SimilarityFigures {
  private SimilarityFigures() {}

  /** Shows a kernel beside its nearest one, and that one after the best shift and sign. */
  public static Drawable createNearestFigure(
      ImageStack kernels, KernelSimilarity similarity, int kernel) {
    return similarity
        .findNearest(kernel)
        .map(match -> createMatchFigure(kernels, kernel, match))
        .orElse(new CaptionedFigure("The bank has no other kernel.", Drawable.BLANK));
  }

  /** Shows every pair. Each row is a hit region whose target is its kernel. */
  public static Drawable createMatrixFigure(KernelSimilarity similarity) {
    int count = similarity.getKernelCount();
    float[] values = new float[count * count];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) similarity.getMatch(i / count, i % count).similarity();
    }
    Axis axis = Axis.numbered("kernel", count);
    return new HeatMapFigure(
        ImageStack.wrap(Size2D.square(count), 1, values),
        new ColorScale(ColorMap.BLUES, 0, 1, "similarity"),
        axis,
        axis,
        true,
        (surface, grid) -> {
          double height = grid.height() / count;
          for (int row = 0; row < count; row++) {
            String nearest =
                similarity.findNearest(row).map(SimilarityFigures::describeMatch).orElse("");
            surface.addHitRegion(
                new HitRegion(
                    new Rect(grid.x(), grid.y() + row * height, grid.width(), height),
                    new KernelIndex(row),
                    "Kernel " + (row + 1) + ". " + nearest));
          }
        });
  }

  private static Drawable createMatchFigure(
      ImageStack kernels, int kernel, KernelSimilarity.Match match) {
    ColorScale scale = ColorScale.signed(kernels.select(kernel, match.kernel()), "tap");
    ImageStack nearest = kernels.select(match.kernel());
    List<String> changes = new ArrayList<>();
    if (match.columnShift() != 0) {
      changes.add(Math.abs(match.columnShift()) + (match.columnShift() > 0 ? " left" : " right"));
    }
    if (match.rowShift() != 0) {
      changes.add(Math.abs(match.rowShift()) + (match.rowShift() > 0 ? " up" : " down"));
    }
    String shift = changes.isEmpty() ? "with no shift" : "shifted " + String.join(" and ", changes);
    return new CaptionedFigure(
        describeMatch(match) + ", " + shift + (match.correlation() < 0 ? ", negated" : ""),
        new PanelsFigure(
            List.of(
                new Panel("kernel " + (kernel + 1), kernels.select(kernel), scale),
                new Panel("kernel " + (match.kernel() + 1), nearest, scale),
                new Panel(
                    (match.kernel() + 1) + ", aligned", alignKernel(nearest, match), scale))));
  }

  private static String describeMatch(KernelSimilarity.Match match) {
    return String.format(
        Locale.ROOT,
        "Nearest is kernel %d: similarity %.2f",
        match.kernel() + 1,
        match.similarity());
  }

  private static ImageStack alignKernel(ImageStack kernel, KernelSimilarity.Match match) {
    int channelCount = kernel.channels();
    float[] taps = new float[(int) kernel.extent().area() * channelCount];
    for (int i = 0; i < taps.length; i++) {
      int row = i / channelCount / kernel.width() + match.rowShift();
      int column = i / channelCount % kernel.width() + match.columnShift();
      if (row >= 0 && row < kernel.height() && column >= 0 && column < kernel.width()) {
        float tap = kernel.get(0, row, column, i % channelCount);
        taps[i] = match.correlation() < 0 ? -tap : tap;
      }
    }
    return ImageStack.wrap(kernel.extent(), channelCount, taps);
  }
}
