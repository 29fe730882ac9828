package org.kernelscope.figure.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.page.Subfigure;

/**
 * A figure's panels and metadata, with its alternative representations.
 *
 * @param name the file's title
 * @param table the displayed values, if they form a table
 * @param animation the frames of the run that produced it
 */
public record ExportableFigure(
    String name,
    List<Subfigure> panels,
    FigureMetadata metadata,
    Optional<TableFigure> table,
    Optional<AnimationFrames> animation) {
  /** Makes the frames of an animation, which may take as long as the run did. */
  @FunctionalInterface
  public interface AnimationFrames {
    List<Subfigure> createFrames(CancellationToken cancellation);
  }

  public static ExportableFigure of(String name, Figure figure, FigureMetadata metadata) {
    return of(name, List.of(new Subfigure("", figure)), metadata);
  }

  public static ExportableFigure of(String name, List<Subfigure> panels, FigureMetadata metadata) {
    Optional<TableFigure> table =
        panels.size() == 1 && panels.getFirst().figure() instanceof Drawable picture
            ? picture.toTable()
            : Optional.empty();
    return new ExportableFigure(name, panels, metadata, table, Optional.empty());
  }

  public ExportableFigure withPanels(List<Subfigure> newPanels) {
    return new ExportableFigure(name, newPanels, metadata, table, animation);
  }

  public ExportableFigure with(TableFigure newTable) {
    return new ExportableFigure(name, panels, metadata, Optional.of(newTable), animation);
  }

  public ExportableFigure with(AnimationFrames frames) {
    return new ExportableFigure(name, panels, metadata, table, Optional.of(frames));
  }

  /** Returns the table as displayed if the figure is one, and otherwise {@link #toDataTable}. */
  TableFigure toDisplayTable() {
    return panels.getFirst().figure() instanceof TableFigure displayed ? displayed : toDataTable();
  }

  boolean hasCurves() {
    return panels.stream().allMatch(panel -> panel.figure() instanceof Plot);
  }

  /** Returns the table, or else one row per point of the curves. */
  TableFigure toDataTable() {
    if (table.isPresent()) {
      return table.get();
    }
    Plot first = (Plot) panels.getFirst().figure();
    List<List<String>> rows = new ArrayList<>();
    for (Subfigure panel : panels) {
      for (Plot.Series curve : ((Plot) panel.figure()).series()) {
        for (Plot.DataPoint point : curve.points()) {
          rows.add(
              createRow(
                  panel.caption(),
                  curve.name(),
                  NumberFormats.formatExact(point.x()),
                  NumberFormats.formatExact(point.y()),
                  NumberFormats.formatExact(point.error())));
        }
      }
    }
    return new TableFigure(
        createRow("panel", "series", first.x().label(), first.y().label(), "spread"), rows);
  }

  private List<String> createRow(String... cells) {
    return Stream.of(cells).skip(panels.size() > 1 ? 0 : 1).toList();
  }
}
