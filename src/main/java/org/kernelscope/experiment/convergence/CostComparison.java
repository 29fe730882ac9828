package org.kernelscope.experiment.convergence;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunLabels;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.transform.BankShape;

/**
 * The costs of several runs against iteration and time.
 *
 * @param commonObjective whether the costs are values of one function, and so are comparable
 * @param costLabel the cost's name and unit
 */
public record CostComparison(
    @JsonProperty("curves") List<Curve> curves,
    @JsonProperty("commonObjective") boolean commonObjective,
    @JsonProperty("costLabel") String costLabel) {
  /** One run's costs, in order of iteration. */
  public record Curve(
      @JsonProperty("name") String name, @JsonProperty("points") List<Point> points) {}

  /**
   * The cost after an iteration, and the solver's time until then, which is 0 if it was not
   * measured.
   */
  public record Point(
      @JsonProperty("iteration") int iteration,
      @JsonProperty("seconds") double seconds,
      @JsonProperty("cost") double cost) {}

  /** Returns the costs that the runs recorded. Only runs of trees record their times. */
  public static <O extends RunResult<O>> CostComparison ofRecorded(List<RunEntry<O>> runs) {
    List<String> labels = RunLabels.listLabels(runs);
    O first = runs.getFirst().result();
    return new CostComparison(
        IntStream.range(0, runs.size())
            .mapToObj(i -> new Curve(labels.get(i), listRecordedPoints(runs.get(i).result())))
            .toList(),
        runs.stream().allMatch(run -> run.result().hasSameObjective(first)),
        first instanceof TransformRunResult kernels
            ? formatCostLabel(kernels.snapshot().bank().shape())
            : "cost");
  }

  /** Returns "cost per pixel", or "cost per sample" for kernels of signals. */
  public static String formatCostLabel(BankShape shape) {
    return shape.size().height() == 1 ? "cost per sample" : "cost per pixel";
  }

  private static List<Point> listRecordedPoints(RunResult<?> result) {
    return result instanceof TreeRunResult tree
        ? tree.snapshot().history().stream()
            .map(stats -> new Point(stats.iteration(), stats.seconds(), stats.cost()))
            .toList()
        : result.getCostCurve().stream()
            .map(point -> new Point(point.iteration(), 0, point.cost()))
            .toList();
  }
}
