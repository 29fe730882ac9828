package org.kernelscope.figure.kernels;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.convergence.CostComparison;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.CostHistory;
import org.kernelscope.transform.CostHistory.Entry;
import org.kernelscope.transform.ObjectiveTerms;

/** A run's cost against its iterations. */
public final class CostPlots {
  private static final PlotAxis ITERATION = PlotAxis.integer("iteration");

  private CostPlots() {}

  /** Returns the colour that identifies {@code term} in every view. */
  public static ThemedColor getTermColor(ObjectiveTerms.Term term) {
    return switch (term) {
      case FIT -> ThemedColor.TEXT;
      case SPARSITY -> ThemedColor.SPARSITY;
      case WEIGHT_DECAY -> ThemedColor.WEIGHT_DECAY;
      case DIVERSITY -> ThemedColor.DIVERSITY;
      case LOCALITY -> ThemedColor.LOCALITY;
      case OVERLAP -> ThemedColor.OVERLAP;
    };
  }

  /** Plots the total cost of a bank of {@code shape}. */
  public static Plot createTotalPlot(CostHistory history, BankShape shape) {
    return new Plot(
        ITERATION,
        PlotAxis.linear(CostComparison.formatCostLabel(shape) + formatEstimateSuffix(history)),
        createSeriesPerSample(history, _ -> 0.0));
  }

  /** Plots the cost minus its minimum over the run, on a logarithmic axis. */
  public static Plot createGapPlot(CostHistory history) {
    return new Plot(
        ITERATION,
        PlotAxis.logarithmic("cost − lowest cost" + formatEstimateSuffix(history)),
        createSeriesPerSample(
            history, stage -> stage.stream().mapToDouble(Plot.DataPoint::y).min().orElseThrow()));
  }

  public static Plot createTermsPlot(CostHistory history, BankShape shape) {
    // Costs on another sample, such as a mini-batch run's last, would show as a jump.
    List<Entry> entries =
        groupBySample(history).stream().max(Comparator.comparingInt(List::size)).orElse(List.of());
    return new Plot(
        ITERATION,
        PlotAxis.linear(CostComparison.formatCostLabel(shape) + formatEstimateSuffix(history)),
        history.last().stream()
            .flatMap(last -> last.cost().listTermsInUse().stream())
            .map(term ->
                createSeries(term.title(), getTermColor(term), entries, cost -> cost.get(term)))
            .toList());
  }

  /**
   * Costs on different samples of the data are not comparable, so each sample has its own curve. If
   * only the last cost is on all the data, the sample's curve is shifted to end there.
   */
  private static List<Plot.Series> createSeriesPerSample(
      CostHistory history, ToDoubleFunction<List<Plot.DataPoint>> baseline) {
    List<Plot.Series> curves = new ArrayList<>();
    for (List<Entry> stage : groupBySample(history)) {
      double fraction = stage.getFirst().sampleFraction();
      String name =
          fraction < 1
              ? NumberFormats.formatRounded(100 * fraction, 2) + " % sample"
              : "all the data";
      if (stage.size() == 1 && curves.size() == 1) {
        curves.set(
            0,
            new Plot.Series(
                curves.getFirst().name(),
                ThemedColor.ACCENT,
                Plot.SeriesStyle.SOLID,
                history.getComparableTotals().entrySet().stream()
                    .map(total -> new Plot.DataPoint(total.getKey(), total.getValue()))
                    .toList()));
      } else {
        curves.add(
            createSeries(name, ThemedColor.forSeries(curves.size()), stage, ObjectiveTerms::total));
      }
    }
    return curves.stream()
        .map(curve -> {
          double offset = baseline.applyAsDouble(curve.points());
          return Plot.Series.of(
              curve.name(),
              curve.color(),
              curve.points().size(),
              i ->
                  new Plot.DataPoint(
                      curve.points().get(i).x(), curve.points().get(i).y() - offset));
        })
        .toList();
  }

  private static String formatEstimateSuffix(CostHistory history) {
    return history.entries().stream().anyMatch(entry -> entry.sampleFraction() < 1)
        ? " (estimate)"
        : "";
  }

  private static Collection<List<Entry>> groupBySample(CostHistory history) {
    return history.entries().stream()
        .collect(
            Collectors.groupingBy(Entry::sampleFraction, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private static Plot.Series createSeries(
      String name, ThemedColor color, List<Entry> entries, ToDoubleFunction<ObjectiveTerms> value) {
    return Plot.Series.of(
        name,
        color,
        entries.size(),
        i ->
            new Plot.DataPoint(
                entries.get(i).iteration(), value.applyAsDouble(entries.get(i).cost())));
  }
}
