package org.kernelscope.figure.kernels;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.Effect;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.experiment.history.RunLabels;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.transform.CostHistory;
import org.kernelscope.transform.TransformSnapshot;

/** Figures that compare one layer before and after a change of settings. */
public record BeforeAfterFigures(TransformSnapshot before, TransformSnapshot after) {
  private static final int MAX_LABEL_PARAMETERS = 2;

  /** Returns true if the settings differ and {@code before} has a cost curve. */
  public boolean hasCurves() {
    return before.history().size() > 1 && !listChangedParameters().isEmpty();
  }

  /** Returns a warning if the two costs are values of different objectives, or else "". */
  public String findObjectiveWarning() {
    return before.settings().differsIn(after.settings(), Effect.CHANGES_OBJECTIVE)
            || !before.bank().shape().equals(after.bank().shape())
        ? "The objectives differ: compare shapes, not heights."
        : "";
  }

  /** Returns the plot of {@code after}, with the curves of {@code before} dashed and grey. */
  public Plot createCostPlot(Function<CostHistory, Plot> plotFactory) {
    Plot plot = plotFactory.apply(after.history());
    Stream<Plot.Series> previous =
        plotFactory.apply(before.history()).series().stream()
            .max(Comparator.comparingInt(curve -> curve.points().size()))
            .map(curve ->
                new Plot.Series(
                    formatLabel("before", before),
                    ThemedColor.CONTROL,
                    Plot.SeriesStyle.DASHED,
                    curve.points()))
            .stream();
    Stream<Plot.Series> current =
        plot.series().stream()
            .map(curve ->
                plot.series().size() == 1 ? curve.withName(formatLabel("now", after)) : curve);
    return new Plot(plot.x(), plot.y(), Stream.concat(previous, current).toList());
  }

  /** Draws both banks' taps on one colour scale, {@code before} on the left. */
  public Drawable createTapsFigure() {
    ImageGridFigure left = KernelBankFigures.createTapsFigure(before);
    ImageGridFigure right = KernelBankFigures.createTapsFigure(after);
    ColorScale scale = left.scale().union(right.scale());
    return (surface, area) -> {
      double inset = area.width() / 2 + surface.getEm();
      new ImageGridFigure(left.stack(), scale, left.labels())
          .paint(surface, area.inset(0, inset, 0, 0));
      new ImageGridFigure(right.stack(), scale, right.labels())
          .paint(surface, area.inset(0, 0, 0, inset));
    };
  }

  /** Returns the caption of {@link #createTapsFigure}. */
  public String formatCaption() {
    return formatLabel("Left, before", before) + ". " + formatLabel("Right, now", after) + ".";
  }

  private String formatLabel(String prefix, TransformSnapshot snapshot) {
    List<Parameter<?>> changed = listChangedParameters();
    return changed.isEmpty()
        ? prefix
        : changed.stream()
            .limit(MAX_LABEL_PARAMETERS)
            .map(parameter ->
                RunLabels.formatSetting(
                    parameter.getShortName(), snapshot.settings().formatValue(parameter)))
            .collect(
                Collectors.joining(
                    ", ", prefix + ": ", changed.size() > MAX_LABEL_PARAMETERS ? " and more" : ""));
  }

  private List<Parameter<?>> listChangedParameters() {
    return TransformRun.listParameters(1).stream()
        .filter(parameter -> before.settings().differsIn(after.settings(), List.of(parameter)))
        .toList();
  }
}
