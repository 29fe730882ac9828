package org.kernelscope.figure.spec;

import java.util.Optional;
import java.util.function.Supplier;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.export.ExportableFigure;
import org.kernelscope.figure.export.FigureMetadata;

/** A subfigure that is created on demand, because creating it can be expensive. */
public record LazySubfigure(
    String caption,
    FigureMetadata metadata,
    Supplier<Figure> figure,
    Optional<ExportableFigure.AnimationFrames> animation,
    Optional<TableFigure> table) {
  public LazySubfigure(String caption, FigureMetadata metadata, Supplier<Figure> figure) {
    this(caption, metadata, figure, Optional.empty(), Optional.empty());
  }

  public LazySubfigure withTable(TableFigure newTable) {
    return new LazySubfigure(caption, metadata, figure, animation, Optional.of(newTable));
  }
}
