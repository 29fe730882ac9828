package org.kernelscope.figure.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.experiment.sweep.GridPointResult;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.transform.TransformParameters;

class SweepHeatMapTest {
  @ParameterizedTest
  @CsvSource({"99.2, 100, 1.5, 88, 100", "40, 90, 1.5, 40, 90", "1, 2, 0, 0, 5"})
  void colorScaleSpansTheMeansAndAtLeastEightStandardErrors(
      double first, double second, double error, double expectedLow, double expectedHigh) {
    var grid =
        new ParameterGrid(
            LearnerType.KERNELS,
            Optional.empty(),
            Settings.DEFAULTS,
            List.of(SweepAxis.of(TransformParameters.BETA, "1,2")),
            1);
    var sweep =
        new SweepResult(
            grid,
            Map.of(0, createCell(first, error), 1, createCell(second, error)),
            Map.of(),
            Optional.empty());

    ColorScale scale = new SweepHeatMap(sweep, SweepMetric.VALIDATION).createColorScale();

    assertThat(List.of(scale.low(), scale.high())).containsExactly(expectedLow, expectedHigh);
  }

  private static GridPointResult createCell(double accuracy, double error) {
    return new GridPointResult(
        Map.of(SweepMetric.VALIDATION, List.of(accuracy)),
        Map.of(SweepMetric.VALIDATION, error),
        Optional.empty(),
        "");
  }
}
