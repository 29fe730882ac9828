package org.kernelscope.figure.tree;

import java.util.Arrays;
import java.util.List;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.tree.learn.FlopCounts;

/** The tree's operations per pixel, beside direct and FFT convolution with the same atoms. */
public record FlopCountFigure(FlopCounts operations) implements Drawable {
  private static final List<String> NAMES = List.of("Tree", "Direct", "FFT");
  private static final List<String> DESCRIPTIONS =
      List.of(
          "Two for each tap. They are plain multiply-adds along rows, which a processor runs faster than an FFT’s",
          "With each atom cropped to the square that keeps the tree’s SNR, or 24 dB for a dictionary",
          "One real transform for each atom and one back, with the atoms’ spectra known");

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    // The font grows with the available area, as in presentation mode.
    double fontScale =
        Math.clamp(Math.min(area.width() / 20, area.height() / 14) / surface.getEm(), 1, 1.6);
    double em = fontScale * surface.getEm();
    TextStyle body = TextStyle.BODY.withSize(fontScale);
    long[] counts = {operations.tree(), operations.direct(), operations.fft()};
    long maxCount = Arrays.stream(counts).max().orElseThrow();
    List<String> comparisons = operations.formatComparisons();
    double rowHeight = Math.min(area.height() / (counts.length + comparisons.size()), 2.2 * em);
    double top = area.centerY() - rowHeight * (counts.length + comparisons.size()) / 2;
    Rect bars =
        area.inset(
            0,
            surface.measureText(NumberFormats.formatInteger(maxCount), body) + 0.8 * em,
            0,
            3.4 * em);
    for (int i = 0; i < counts.length; i++) {
      Rect row = new Rect(area.x(), top + i * rowHeight, area.width(), rowHeight);
      surface.drawText(NAMES.get(i), row.x(), row.centerY(), body);
      double length = Math.max(surface.getPixelSize(), bars.width() * counts[i] / maxCount);
      surface.fill(
          surface.snap(new Rect(bars.x(), row.centerY() - 0.3 * em, length, 0.6 * em)),
          i == 0 ? ThemedColor.ACCENT : ThemedColor.CONTROL);
      surface.drawText(
          NumberFormats.formatInteger(counts[i]),
          row.right(),
          row.centerY(),
          body.withRightAlignment());
      surface.addHitRegion(new HitRegion(row, NAMES.get(i), DESCRIPTIONS.get(i)));
    }
    for (int i = 0; i < comparisons.size(); i++) {
      surface.drawText(
          comparisons.get(i),
          area.x(),
          top + (counts.length + i + 0.5) * rowHeight,
          TextStyle.LABEL.withSize(fontScale));
    }
  }
}
