package org.kernelscope.figure.inspection;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageFigure;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.numeric.ImageStack;

/** Labelled images in a row, each on its own scale, above the colour bar of the last. */
record PanelsFigure(List<Panel> panels) implements Drawable {
  // In ems.
  private static final double LABEL_HEIGHT = 1.5;
  private static final double COLOR_BAR_HEIGHT = 1.5;

  /** One image. Its {@code overlay} paints over it, and receives its bounds. */
  record Panel(String label, ImageFigure image, Drawable overlay) {
    /** Draws a signal of many channels with a row for each. */
    Panel(String label, ImageStack image, ColorScale scale) {
      this(
          label,
          new ImageFigure(
              image.isOneDimensional() && image.channels() > KernelShapeFigures.MAX_CURVE_COUNT
                  ? KernelShapeFigures.toChannelRows(image)
                  : image,
              0,
              scale),
          BLANK);
    }
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    double footerHeight = measureFooter(surface);
    double width = computePanelWidth(surface, area.width());
    var cell = new Rect(0, 0, width, area.height() - footerHeight);
    Rect size = fitPanel(surface, cell);
    double pitch =
        Math.min(width + em, Math.max(size.width() + 2 * em, measureMaxLabel(surface) + em));
    Rect row = area.withCenteredSize(pitch * panels.size(), size.height() + footerHeight);
    for (int i = 0; i < panels.size(); i++) {
      Panel panel = panels.get(i);
      Rect box =
          surface.snap(
              new Rect(row.x() + i * pitch, row.y(), pitch, size.height())
                  .withCenteredSize(size.width(), size.height()));
      panel.image().fill(surface, box);
      panel.overlay().paint(surface, box);
      TextStyle style = TextStyle.LABEL.withCenterAlignment();
      surface.drawText(
          surface.truncateText(panel.label(), style, pitch),
          box.centerX(),
          box.bottom() + 0.85 * em,
          style);
    }
    var strip = new Rect(area.x(), row.bottom() - 1.2 * em, area.width(), 1.2 * em);
    findLegend(surface).ifPresent(last -> paintLegend(surface, last, strip));
  }

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    var cell = new Rect(0, 0, computePanelWidth(surface, width), 0.7 * width);
    return OptionalDouble.of(fitPanel(surface, cell).height() + measureFooter(surface));
  }

  private static void paintLegend(DrawingSurface surface, ImageFigure image, Rect strip) {
    if (ImageFigure.usesColorMap(image.stack())) {
      image.scale().paintBar(surface, strip);
    } else {
      TextStyle style = TextStyle.LABEL.withCenterAlignment();
      surface.drawText(image.scale().describe(), strip.centerX(), strip.centerY(), style);
    }
  }

  private Optional<ImageFigure> findLegend(DrawingSurface surface) {
    return Optional.of(panels.getLast().image())
        .filter(image -> !image.scale().label().isEmpty())
        .filter(_ -> surface.getOption(FigureStyleParameters.COLOR_BAR));
  }

  private Rect fitPanel(DrawingSurface surface, Rect cell) {
    ImageStack image = panels.getFirst().image().stack();
    return image.isOneDimensional()
        ? cell.withCenteredSize(cell.width(), Math.min(cell.height(), 0.6 * cell.width()))
        : ImageFigure.fitBounds(image, surface, cell);
  }

  private double computePanelWidth(DrawingSurface surface, double width) {
    return (width + surface.getEm()) / panels.size() - surface.getEm();
  }

  private double measureMaxLabel(DrawingSurface surface) {
    return panels.stream()
        .mapToDouble(panel -> surface.measureText(panel.label(), TextStyle.LABEL))
        .max()
        .orElse(0);
  }

  private double measureFooter(DrawingSurface surface) {
    return surface.getEm()
        * (LABEL_HEIGHT + (findLegend(surface).isPresent() ? COLOR_BAR_HEIGHT : 0));
  }
}
