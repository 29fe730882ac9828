package org.kernelscope.api.figures;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunLabels;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.figure.export.ExportableFigure;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.page.Subfigure;
import org.kernelscope.figure.spec.EmbeddedResults;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.StyledView;

/**
 * A view whose panels have been created, so that they can be arranged without drawing them again.
 *
 * @param spec what was drawn
 * @param figure the view as a figure of its own
 * @param runs the run of each panel, or none if the panels are not those of single runs
 * @param style the style options of its panels
 */
public record DrawnView(
    FigureSpec spec, ExportableFigure figure, List<RunEntry<?>> runs, Settings style) {
  /** The title of a figure of several views. */
  public static final String COMPOSITE_NAME = "Composite figure";

  /**
   * Joins views into one figure. Panels are headed by their view if the views differ, and by the
   * settings in which their runs differ.
   *
   * @param views at least one view
   * @return a figure with all their panels, in order
   */
  public static ExportableFigure compose(List<DrawnView> views) {
    var allRuns =
        EmbeddedResults.EMPTY.withRuns(views.stream().flatMap(view -> view.runs.stream()).toList());
    Map<RunEntry<?>, String> labels =
        new HashMap<>(labelRuns(allRuns.getRuns(TransformRunResult.class).runs()));
    labels.putAll(labelRuns(allRuns.getRuns(TreeRunResult.class).runs()));
    boolean hasOneKind = views.stream().map(view -> view.spec.kind()).distinct().count() == 1;
    List<Subfigure> panels = new ArrayList<>();
    for (int viewIndex = 0; viewIndex < views.size(); viewIndex++) {
      DrawnView view = views.get(viewIndex);
      for (int i = 0; i < view.figure.panels().size(); i++) {
        Subfigure panel = view.figure.panels().get(i);
        String caption =
            Stream.of(
                    hasOneKind || (view.runs.isEmpty() && !panel.caption().isEmpty())
                        ? ""
                        : view.spec.kind().getDisplayName(),
                    view.runs.isEmpty()
                        ? panel.caption()
                        : labels.getOrDefault(view.runs.get(i), ""),
                    view.describeIteration(views))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        panels.add(new Subfigure(caption, panel.figure(), view.style, viewIndex));
      }
    }
    return views.size() == 1
        ? views.getFirst().figure.withPanels(panels)
        : ExportableFigure.of(
            COMPOSITE_NAME,
            panels,
            FigureMetadata.merge(views.stream().map(view -> view.figure.metadata()).toList()));
  }

  /**
   * Restyles the view.
   *
   * @param newStyle the style options of its panels
   * @return this view with that style
   */
  public DrawnView withStyle(Settings newStyle) {
    return new DrawnView(spec, figure, runs, newStyle);
  }

  /**
   * Returns the form in which a workspace saves the view.
   *
   * @return its specification and style
   */
  public StyledView toStyledView() {
    return new StyledView(spec, style);
  }

  /** Names the iteration if another view shows the same thing at another one. */
  private String describeIteration(List<DrawnView> views) {
    boolean differs =
        views.stream()
            .anyMatch(other ->
                other.spec.kind() == spec.kind()
                    && other.spec.runs().equals(spec.runs())
                    && other
                        .spec
                        .options()
                        .differsIn(spec.options(), List.of(FigureSpec.ITERATION)));
    return differs
        ? spec.options()
            .get(FigureSpec.ITERATION)
            .map(iteration -> "iteration " + iteration)
            .orElse("last iteration")
        : "";
  }

  /**
   * A single run needs no label. Copies of one run, at different iterations, get the same label.
   */
  private static <O extends RunResult<O>> Map<RunEntry<?>, String> labelRuns(
      List<RunEntry<O>> runs) {
    List<Integer> ids = runs.stream().map(RunEntry::id).toList();
    List<Integer> distinctIds = ids.stream().distinct().toList();
    if (distinctIds.size() < 2) {
      return Map.of();
    }
    List<String> labels =
        RunLabels.listLabels(distinctIds.stream().map(id -> runs.get(ids.indexOf(id))).toList());
    return runs.stream()
        .collect(Collectors.toMap(run -> run, run -> labels.get(distinctIds.indexOf(run.id()))));
  }
}
