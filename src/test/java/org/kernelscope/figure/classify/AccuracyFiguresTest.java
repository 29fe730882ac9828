package org.kernelscope.figure.classify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.Ticks;
import org.kernelscope.figure.paint.ThemedColor;

class AccuracyFiguresTest {
  @ParameterizedTest
  @CsvSource({"100, 0", "100, 60", "97, 8", "0, 0", "2, 9"})
  void accuracyAxisStaysWithinZeroToAHundred(double accuracy, double error) {
    var series =
        Plot.Series.of(
            "learned", ThemedColor.ACCENT, 2, i -> new Plot.DataPoint(i, accuracy, error));
    var plot = new Plot(PlotAxis.linear("x"), PlotAxis.percent("y"), List.of(series));

    for (int maxIntervals = 1; maxIntervals < 9; maxIntervals++) {
      Ticks ticks = plot.computeYTicks(maxIntervals);
      assertThat(ticks.getMin()).isBetween(0.0, accuracy);
      assertThat(ticks.getMax()).isBetween(accuracy, 100.0);
    }
  }

  @Test
  void abbreviatedClassNamesStayDistinct() {
    List<String> names =
        List.of(
            "experiment_subject_01",
            "experiment_subject_02",
            "experiment_subject_11",
            "experiment_control",
            "cat");

    List<String> labels =
        ClassLabels.abbreviate(
            names, name -> name.length() > 8 ? name.substring(0, 7) + "…" : name);

    assertThat(labels).containsExactly("…01", "…02", "…11", "…control", "cat");
  }
}
