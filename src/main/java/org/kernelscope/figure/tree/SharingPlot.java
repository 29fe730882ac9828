package org.kernelscope.figure.tree;

import java.util.List;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.tree.design.SharingPoint;

/** Plots a clustered tree's SNR against its operations per pixel, as the sharing varies. */
public final class SharingPlot {
  private SharingPlot() {}

  /**
   * Plots the trial fits, and the run as one point.
   *
   * @throws InvalidInputException if the run's tree is not clustered
   */
  public static Plot of(TreeRenderData renderData) {
    List<SharingPoint> curve = renderData.snapshot().config().sharingCurve();
    if (curve.isEmpty()) {
      throw new InvalidInputException(
          "This tree has no sharing curve. Fit one with the tree “clustered”.");
    }
    List<Plot.DataPoint> run =
        renderData.snapshot().lastStats().stream()
            .map(stats -> new Plot.DataPoint(renderData.operations().tree(), stats.snrMean()))
            .toList();
    return new Plot(
        PlotAxis.integer("operations per pixel"),
        PlotAxis.linear("atom SNR, dB"),
        List.of(
            new Plot.Series(
                "trial fits",
                ThemedColor.forSeries(0),
                Plot.SeriesStyle.MARKED,
                curve.reversed().stream()
                    .map(point -> new Plot.DataPoint(point.operations(), point.snrMean()))
                    .toList()),
            new Plot.Series("this run", ThemedColor.forSeries(1), Plot.SeriesStyle.MARKED, run)));
  }
}
