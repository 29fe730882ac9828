package org.kernelscope.figure.teaching;

import java.util.List;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.teaching.KernelPreview;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.numeric.ImageStack;

/**
 * An editable kernel, with its spectrum, an input image and that image's features.
 *
 * @param maxAbsValue the tap magnitude at the ends of the colour scale
 */
public record KernelEditorFigure(KernelPreview preview, ImageStack input, double maxAbsValue)
    implements Drawable {
  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    double gap = 1.5 * em;
    var taps = new ImageFigure(preview.taps(), 0, ColorScale.signed(maxAbsValue, "tap"));
    var gain = new ColorScale(ColorMap.VIRIDIS, 0, preview.spectrum().computeRange().max(), "");
    boolean wide = area.width() > 2 * area.height() && !input.isOneDimensional();
    double split = (wide ? 0.36 : 0.62) * area.width();
    Rect editorBounds = area.inset(0, area.width() - split, 2 * em, 0);
    PixelGridMapper mapper =
        PixelGridMapper.paintWithCaption(surface, editorBounds, taps, "drag to paint the taps");
    mapper.paintValues(surface, taps);
    mapper.addHitRegion(surface);
    if (ImageFigure.usesColorMap(preview.taps())) {
      Rect tapBounds =
          ImageFigure.fitBounds(preview.taps(), surface, editorBounds.inset(1.7 * em, 0, 0, 0));
      taps.scale()
          .paintBar(
              surface,
              new Rect(tapBounds.x(), tapBounds.bottom() + 0.6 * em, tapBounds.width(), 1.2 * em));
    }
    List<ImageFigure> tiles =
        List.of(
            new ImageFigure(preview.spectrum(), 0, gain),
            new ImageFigure(input, 0, ColorScale.gray(input)),
            new ImageFigure(preview.features(), 0, ColorScale.magnitude(preview.features(), "")));
    List<String> captions =
        List.of(
            "spectrum, 0 to "
                + NumberFormats.formatRounded(preview.spectrum().computeRange().max(), 2),
            input.isOneDimensional() ? "signal" : "image",
            "features, 0 to "
                + NumberFormats.formatRounded(preview.features().computeRange().max(), 2));
    for (int i = 0; i < 3; i++) {
      Rect remaining = area.inset(0, 0, 0, split + gap);
      Rect bounds =
          wide
              ? ThreePaneLayout.getColumn(remaining, i, gap)
              : ThreePaneLayout.getRow(remaining, i, em / 2);
      PixelGridMapper.paintWithCaption(surface, bounds, tiles.get(i), captions.get(i));
    }
  }
}
