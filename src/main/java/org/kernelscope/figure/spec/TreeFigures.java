package org.kernelscope.figure.spec;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.figure.tree.FrequencyTilingFigure;
import org.kernelscope.figure.tree.SolverComparisonPlots;
import org.kernelscope.figure.tree.TreeDataFigures;
import org.kernelscope.figure.tree.TreeFigure;
import org.kernelscope.figure.tree.TreeNode;
import org.kernelscope.figure.tree.TreePathFigure;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.figure.tree.Viewport;
import org.kernelscope.tree.learn.TreeSnapshot;

/** The figures of a tree that depend on the options of {@code spec}. */
public record TreeFigures(FigureSpec spec) {
  public Figure createBranchFigure(TreeRenderData renderData) {
    return new TreePathFigure(
        renderData,
        findSelectedNode(renderData).orElse(new TreeNode(-1).resolveIn(renderData.getTree())));
  }

  public Figure createTilingFigure(TreeRenderData renderData) {
    return new FrequencyTilingFigure(renderData, findSelectedNode(renderData));
  }

  public static Figure createCodesFigure(TreeRenderData renderData) {
    if (renderData.estimate().isEmpty()) {
      throw new InvalidInputException(
          "This tree was fitted to its atoms directly, so it has no codes.");
    }
    return TreeDataFigures.createCodesFigure(renderData);
  }

  public Figure createTreeFigure(TreeRenderData renderData, TreeFigure.Mode mode) {
    List<Integer> collapsedEdges =
        spec.options()
            .get(FigureSpec.FOLD)
            .map(list -> FigureSpec.parseIntegers(FigureSpec.FOLD.key(), list))
            .orElse(List.of());
    collapsedEdges.forEach(edge -> requireEdge(edge, renderData));
    return new TreeFigure(
        renderData, mode, Optional.empty(), Set.copyOf(collapsedEdges), Viewport.FULL);
  }

  private Optional<TreeNode> findSelectedNode(TreeRenderData renderData) {
    return spec.options().get(FigureSpec.EDGE).map(edge -> requireEdge(edge, renderData));
  }

  private static TreeNode requireEdge(int edge, TreeRenderData renderData) {
    if (edge >= renderData.getTree().edgeCount()) {
      throw new InvalidInputException(
          "The tree has no edge %s: its last is %s."
              .formatted(edge, renderData.getTree().edgeCount() - 1));
    }
    return new TreeNode(edge);
  }

  public static Plot createCostPlot(TreeSnapshot run, int lastIteration) {
    List<TreeSnapshot.IterationStats> history = run.history();
    return new Plot(
        PlotAxis.integer("iteration"),
        SolverComparisonPlots.of(List.of(run), SolverComparisonPlots.PlotMetric.COST).y(),
        List.of(
            Plot.Series.of(
                "cost",
                ThemedColor.ACCENT,
                Math.min(history.size(), lastIteration + 1),
                i -> new Plot.DataPoint(history.get(i).iteration(), history.get(i).cost()))));
  }
}
