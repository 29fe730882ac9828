package org.kernelscope.figure.teaching;

import java.util.List;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.teaching.PixelConvolution;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.paint.ColorMap;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.numeric.ImageStack;

/**
 * An image with one kernel's responses and features, above the convolution sum at one pixel.
 *
 * @param sliding if true, the maps are drawn only up to that pixel in row-major order
 */
public record PixelConvolutionFigure(
    FeatureMaps maps, int kernelIndex, PixelConvolution convolution, boolean sliding)
    implements Drawable {

  /** Returns {@code grid} with one pixel of a feature map and its input patch outlined. */
  public static Drawable highlightPixel(
      ImageGridFigure grid, int kernelIndex, PixelConvolution convolution) {
    return (surface, area) -> {
      ImageGridFigure.TileBounds tileBounds = grid.paintTiles(surface, area);
      PixelGridMapper.of(grid.stack(), tileBounds.tiles().get(kernelIndex))
          .paintOutline(surface, convolution.pixel(), Size2D.square(1));
      PixelGridMapper.of(grid.source().orElseThrow().stack(), tileBounds.source().orElseThrow())
          .paintOutline(surface, convolution.pixel(), convolution.patch().extent());
    };
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    double lineHeight = 2.8 * em;
    double gap = 2.4 * em;
    double maxHeight = 2 * ((area.width() - 2 * gap) / 3 + 2.2 * em) + lineHeight;
    Rect content =
        maps.input().isOneDimensional()
            ? area
            : area.withCenteredSize(
                Math.min(area.width(), 2 * area.height()), Math.min(area.height(), maxHeight));
    double upperHeight =
        (content.height() - lineHeight) * (maps.input().isOneDimensional() ? 0.62 : 0.48);
    paintMaps(surface, new Rect(content.x(), content.y(), content.width(), upperHeight), gap);
    paintProducts(surface, content.inset(upperHeight + 0.5 * em, 0, lineHeight, 0), gap);
    TextStyle style = TextStyle.BODY.withBold().withCenterAlignment();
    double size =
        Math.min(1.5, area.width() / surface.measureText(convolution.formatThreshold(), style));
    surface.drawText(
        convolution.formatThreshold(),
        content.centerX(),
        content.bottom() - 0.4 * lineHeight,
        style.withSize(size));
  }

  private void paintMaps(DrawingSurface surface, Rect bounds, double gap) {
    ImageStack responses = maps.responses().select(kernelIndex);
    ImageStack features = maps.features().select(kernelIndex);
    boolean oneDimensional = responses.isOneDimensional();
    List<ImageFigure> tiles =
        List.of(
            new ImageFigure(maps.input(), 0, ColorScale.gray(maps.input())),
            new ImageFigure(responses, 0, ColorScale.signed(responses, "")),
            new ImageFigure(features, 0, ColorScale.magnitude(features, "")));
    List<String> captions =
        List.of(
            oneDimensional ? "signal" : "image",
            "responses, ±" + NumberFormats.formatRounded(tiles.get(1).scale().high(), 2),
            "features, 0 to " + NumberFormats.formatRounded(features.computeRange().max(), 2));
    for (int i = 0; i < 3; i++) {
      Rect pane =
          oneDimensional
              ? ThreePaneLayout.getRow(bounds, i, surface.getEm() / 2)
              : ThreePaneLayout.getColumn(bounds, i, gap);
      PixelGridMapper mapper =
          PixelGridMapper.paintWithCaption(surface, pane, tiles.get(i), captions.get(i));
      if (sliding && i > 0) {
        mapper.hideAfter(surface, convolution.pixel());
      }
      mapper.paintOutline(
          surface, convolution.pixel(), i == 0 ? convolution.patch().extent() : Size2D.square(1));
      mapper.addHitRegion(surface);
      if (i > 0 && !oneDimensional) {
        paintOperator(surface, "→", pane.x() - gap / 2, mapper);
      }
    }
  }

  private void paintProducts(DrawingSurface surface, Rect bounds, double gap) {
    var range = maps.input().computeRange();
    double scale = maps.run().training().preparedImages().scale();
    var grayScale = new ColorScale(ColorMap.GREY, range.min() / scale, range.max() / scale, "");
    ColorScale taps = ColorScale.signed(convolution.flipped(), "");
    double maxIntensity = Math.max(Math.abs(grayScale.low()), Math.abs(grayScale.high()));
    List<ImageFigure> tiles =
        List.of(
            new ImageFigure(convolution.patch(), 0, grayScale),
            new ImageFigure(convolution.flipped(), 0, taps),
            new ImageFigure(
                convolution.products(), 0, ColorScale.signed(taps.high() * maxIntensity, "")));
    List<String> captions =
        List.of("patch", "kernel " + (kernelIndex + 1) + ", flipped", "products");
    for (int i = 0; i < 3; i++) {
      Rect pane = ThreePaneLayout.getColumn(bounds, i, gap);
      PixelGridMapper mapper =
          PixelGridMapper.paintWithCaption(surface, pane, tiles.get(i), captions.get(i));
      mapper.paintValues(surface, tiles.get(i));
      if (i > 0) {
        paintOperator(surface, i == 1 ? "×" : "=", pane.x() - gap / 2, mapper);
      }
    }
  }

  private static void paintOperator(
      DrawingSurface surface, String symbol, double x, PixelGridMapper adjacent) {
    surface.drawText(
        symbol,
        x,
        adjacent.bounds().centerY(),
        TextStyle.LABEL.withSize(1.7).withCenterAlignment());
  }
}
