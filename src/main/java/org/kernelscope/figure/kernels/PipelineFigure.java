package org.kernelscope.figure.kernels;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.kernelscope.experiment.inspection.Pipeline;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.ThemedColor;

/** A pipeline's stages as a row of boxes, joined by arrows. It wraps where the row is too wide. */
public record PipelineFigure(Pipeline pipeline) implements Drawable {
  private static final TextStyle TITLE = TextStyle.BODY.withBold().withCenterAlignment();
  private static final TextStyle DETAIL = TextStyle.LABEL.withSize(0.9).withCenterAlignment();

  // In ems.
  private static final double LINE_HEIGHT = 1.35;
  private static final double PADDING = 0.5;
  private static final double ARROW_LENGTH = 1.4;
  private static final double ROW_GAP = 0.8;

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    return OptionalDouble.of(
        layOut(surface, width).getLast().bottom() + 2 * surface.getHairlineWidth());
  }

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    double em = surface.getEm();
    List<Rect> boxes = layOut(surface, area.width());
    Rect bounds =
        area.withCenteredSize(
            boxes.stream().mapToDouble(Rect::right).max().orElseThrow(), boxes.getLast().bottom());
    for (int i = 0; i < boxes.size(); i++) {
      Rect offset = boxes.get(i);
      Rect box =
          surface.snap(
              new Rect(
                  bounds.x() + offset.x(),
                  bounds.y() + offset.y(),
                  offset.width(),
                  offset.height()));
      Pipeline.Stage stage = pipeline.stages().get(i);
      surface.drawFrame(
          box,
          i >= 1 && i <= pipeline.depth() ? ThemedColor.ACCENT : ThemedColor.CONTROL,
          surface.getHairlineWidth());
      double y = box.y() + (PADDING + LINE_HEIGHT / 2) * em;
      surface.drawText(stage.title(), box.centerX(), y, TITLE);
      y += LINE_HEIGHT * em;
      surface.drawText(stage.shape(), box.centerX(), y, TextStyle.BODY.withCenterAlignment());
      for (String detail : stage.details()) {
        y += LINE_HEIGHT * em;
        surface.drawText(detail, box.centerX(), y, DETAIL);
      }
      if (i > 0) {
        paintArrow(surface, box.x() - 0.2 * em, box.centerY());
      }
    }
  }

  /** Returns each stage's box, relative to the top left corner. */
  private List<Rect> layOut(DrawingSurface surface, double width) {
    double em = surface.getEm();
    int lineCount =
        2 + pipeline.stages().stream().mapToInt(stage -> stage.details().size()).max().orElse(0);
    double height = (lineCount * LINE_HEIGHT + 2 * PADDING) * em;
    List<Rect> boxes = new ArrayList<>();
    double x = 0;
    double y = 0;
    for (Pipeline.Stage stage : pipeline.stages()) {
      double boxWidth =
          2 * PADDING * em
              + Stream.concat(
                      Stream.of(stage.title(), stage.shape())
                          .map(text -> surface.measureText(text, TITLE)),
                      stage.details().stream().map(text -> surface.measureText(text, DETAIL)))
                  .reduce(0.0, Math::max);
      if (!boxes.isEmpty() && x + boxWidth + 2 * surface.getHairlineWidth() > width) {
        x = ARROW_LENGTH * em;
        y += height + ROW_GAP * em;
      }
      boxes.add(new Rect(x, y, boxWidth, height));
      x += boxWidth + ARROW_LENGTH * em;
    }
    return boxes;
  }

  private static void paintArrow(DrawingSurface surface, double tipX, double y) {
    double em = surface.getEm();
    double headX = tipX - 0.5 * em;
    surface.drawLine(
        tipX - (ARROW_LENGTH - 0.4) * em,
        y,
        headX,
        y,
        ThemedColor.MUTED,
        surface.getHairlineWidth());
    surface.fill(
        new double[] {headX, tipX, headX},
        new double[] {y - 0.25 * em, y, y + 0.25 * em},
        ThemedColor.MUTED);
  }
}
