package org.kernelscope.figure.tree;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Raster;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.tree.ConvolutionalTree;

/**
 * The atoms' tiling of the frequency plane. Each frequency shows the maximum power over the atoms,
 * so the borders between atoms are dark. The atoms below the highlighted node are in colour.
 */
public record FrequencyTilingFigure(TreeRenderData renderData, Optional<TreeNode> highlighted)
    implements Drawable {
  /** The brightness of atoms that are not highlighted. */
  private static final double DIMMED_BRIGHTNESS = 0.62;

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    ImageStack spectra = renderData.atomSpectra();
    double em = surface.getEm();
    Rect plotArea = area.inset(0, 0, 1.3 * em, 0);
    double sideLength = Math.min(plotArea.width(), plotArea.height());
    Rect box =
        surface.snap(
            spectra.isOneDimensional()
                ? plotArea
                : plotArea.withCenteredSize(sideLength, sideLength));
    float[][] powers = new float[spectra.count()][];
    Arrays.setAll(powers, f -> toNormalizedPower(spectra.copyImage(f)));
    if (spectra.isOneDimensional()) {
      paintCurves(surface, box, powers);
    } else {
      surface.drawRaster(createRaster(powers, spectra.width()), box);
    }
    surface.drawFrame(box, ThemedColor.FRAME, surface.getHairlineWidth());
    for (int f = 0; f < powers.length; f++) {
      Rect anchor =
          spectra.isOneDimensional()
              ? findCurvePeak(powers[f], box)
              : findLobeCentroid(powers[f], spectra.width(), f % 2 == 0 ? -1 : 1, box);
      double size = Math.max(0.7 * em, sideLength / 13);
      surface.addHitRegion(
          renderData.createHitRegion(
              anchor.withCenteredSize(size, size), renderData.getTree().leaves().get(f)));
    }
    String axis =
        spectra.isOneDimensional() ? "0 to ½ cycle per sample" : "−½ to ½ cycle per pixel";
    surface.drawText(
        axis,
        box.centerX(),
        box.bottom() + 0.85 * em,
        TextStyle.LABEL.withSize(0.92).withCenterAlignment());
  }

  private boolean isHighlighted(int atom) {
    ConvolutionalTree tree = renderData.getTree();
    return highlighted
        .map(node -> tree.path(tree.leaves().get(atom)).contains(node.edge()))
        .orElse(true);
  }

  /** Squares the magnitudes in place and scales the maximum to 1. */
  private static float[] toNormalizedPower(float[] magnitudes) {
    float peak = Math.max(Float.MIN_NORMAL, magnitudes[argmax(magnitudes)]);
    for (int i = 0; i < magnitudes.length; i++) {
      magnitudes[i] = magnitudes[i] / peak * (magnitudes[i] / peak);
    }
    return magnitudes;
  }

  private static int argmax(float[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      best = values[i] > values[best] ? i : best;
    }
    return best;
  }

  private Raster createRaster(float[][] powers, int sideLength) {
    float[] highlightedPower = new float[sideLength * sideLength];
    float[] otherPower = new float[sideLength * sideLength];
    for (int f = 0; f < powers.length; f++) {
      float[] maxPower = isHighlighted(f) ? highlightedPower : otherPower;
      for (int i = 0; i < maxPower.length; i++) {
        maxPower[i] = Math.max(maxPower[i], powers[f][i]);
      }
    }
    int[] colors = new int[sideLength * sideLength];
    // Even and odd atoms have the same spectrum, so a highlighted atom need only be near the
    // maximum.
    Arrays.setAll(
        colors,
        i ->
            highlightedPower[i] > 0.6 * otherPower[i]
                ? ColorMap.INFERNO.getColor(highlightedPower[i])
                : ColorMap.GREY.getColor(DIMMED_BRIGHTNESS * otherPower[i]));
    return new Raster(sideLength, sideLength, colors);
  }

  /**
   * Returns the centroid of one of an atom's two mirrored lobes, so that paired atoms get one each.
   */
  private static Rect findLobeCentroid(float[] power, int sideLength, int lobeSign, Rect box) {
    int center = sideLength / 2;
    int peak = argmax(power);
    int peakRow = peak / sideLength - center;
    int peakColumn = peak % sideLength - center;
    boolean lowPass = power[center * sideLength + center] > 0.5;
    double total = Double.MIN_NORMAL;
    double x = 0;
    double y = 0;
    for (int i = 0; i < power.length; i++) {
      int row = i / sideLength - center;
      int column = i % sideLength - center;
      if (power[i] > 0.5
          && (lowPass
              || Math.abs(row - peakRow) + Math.abs(column - peakColumn)
                  < Math.abs(peakRow) + Math.abs(peakColumn))) {
        total += power[i];
        x += power[i] * column;
        y += power[i] * row;
      }
    }
    double scale = lobeSign * Math.copySign(box.width() / sideLength / total, x + 0.1 * y);
    return new Rect(box.centerX() + x * scale, box.centerY() + y * scale, 0, 0);
  }

  private static Rect findCurvePeak(float[] power, Rect box) {
    return new Rect(
        box.x() + box.width() * argmax(power) / (power.length - 1),
        box.y() + 0.1 * box.height(),
        0,
        0);
  }

  private void paintCurves(DrawingSurface surface, Rect box, float[][] powers) {
    double[] x =
        IntStream.range(0, powers[0].length)
            .mapToDouble(i -> box.x() + box.width() * i / (powers[0].length - 1))
            .toArray();
    IntStream.range(0, powers.length)
        .boxed()
        .sorted(Comparator.comparing(this::isHighlighted))
        .forEach(f -> {
          double[] y =
              IntStream.range(0, x.length)
                  .mapToDouble(i -> box.bottom() - 0.9 * box.height() * powers[f][i])
                  .toArray();
          surface.drawLine(
              x,
              y,
              isHighlighted(f) ? ThemedColor.ACCENT : ThemedColor.CONTROL,
              (isHighlighted(f) ? 2 : 1) * surface.getHairlineWidth());
        });
  }
}
