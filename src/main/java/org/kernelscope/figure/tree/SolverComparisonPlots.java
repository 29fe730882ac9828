package org.kernelscope.figure.tree;

import java.util.List;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeSnapshot;

/** Plots runs against solver time, because a PALM sweep and an L-BFGS iteration differ in cost. */
public final class SolverComparisonPlots {
  /** The quantity on the y axis. */
  public enum PlotMetric implements HasDisplayName {
    COST,
    SNR;

    @Override
    public String getDisplayName() {
      return this == COST ? "Cost" : name();
    }
  }

  private SolverComparisonPlots() {}

  /** One curve for each run, named and coloured by its solver. */
  public static Plot of(List<TreeSnapshot> runs, PlotMetric metric) {
    boolean dictionary = runs.stream().anyMatch(run -> run.problem().isDictionary());
    PlotAxis cost =
        dictionary ? PlotAxis.linear("2J / ‖y‖²") : PlotAxis.logarithmic("relative cost");
    PlotAxis snr = PlotAxis.linear(dictionary ? "image SNR, dB" : "atom SNR, dB");
    return new Plot(
        PlotAxis.logarithmic("solver’s time, ms"),
        metric == PlotMetric.COST ? cost : snr,
        runs.stream().map(run -> createSeries(run, metric)).toList());
  }

  private static Plot.Series createSeries(TreeSnapshot run, PlotMetric metric) {
    TreeParameters.TreeSolverType solver =
        run.problem().isDictionary()
            ? TreeParameters.TreeSolverType.LBFGS
            : run.settings().get(TreeParameters.SOLVER);
    return Plot.Series.of(
        solver.getDisplayName(),
        ThemedColor.forSeries(solver == TreeParameters.TreeSolverType.LBFGS ? 0 : 1),
        run.history().size(),
        i -> {
          TreeSnapshot.IterationStats stats = run.history().get(i);
          return new Plot.DataPoint(
              1000 * stats.seconds(), metric == PlotMetric.COST ? stats.cost() : stats.snrMean());
        });
  }
}
