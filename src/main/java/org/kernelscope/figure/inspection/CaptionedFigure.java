package org.kernelscope.figure.inspection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;

/** A figure below a word-wrapped caption, which states its numbers and its sample. */
public record CaptionedFigure(String caption, Drawable content) implements Drawable {
  /** In ems. */
  private static final double LINE_HEIGHT = 1.3;

  @Override
  public void paint(DrawingSurface surface, Rect area) {
    List<String> lines = wrapLines(surface, area.width());
    for (int i = 0; i < lines.size(); i++) {
      double y = area.y() + (i + 0.4) * LINE_HEIGHT * surface.getEm();
      surface.drawText(lines.get(i), area.x(), y, TextStyle.BODY);
    }
    Rect remainder = area.inset(measureHeight(surface, lines), 0, 0, 0);
    if (remainder.height() > 0) {
      content.paint(surface, remainder);
    }
  }

  @Override
  public Optional<TableFigure> toTable() {
    return content.toTable();
  }

  @Override
  public OptionalDouble computePreferredHeight(DrawingSurface surface, double width) {
    return OptionalDouble.of(
        measureHeight(surface, wrapLines(surface, width))
            + content.computePreferredHeight(surface, width).orElse(0.6 * width));
  }

  private static double measureHeight(DrawingSurface surface, List<String> lines) {
    return lines.isEmpty() ? 0 : (lines.size() * LINE_HEIGHT + 0.3) * surface.getEm();
  }

  private List<String> wrapLines(DrawingSurface surface, double width) {
    if (!surface.getOption(FigureStyleParameters.CAPTIONS)) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    for (String word : caption.split(" ", -1)) {
      String extended = lines.isEmpty() ? "" : lines.getLast() + " " + word;
      if (lines.isEmpty() || surface.measureText(extended, TextStyle.BODY) > width) {
        lines.add(surface.truncateText(word, TextStyle.BODY, width));
      } else {
        lines.set(lines.size() - 1, extended);
      }
    }
    return List.copyOf(lines);
  }
}
