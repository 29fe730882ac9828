package org.kernelscope.ui.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.WindowModels;

class SweepModelTest extends ViewModelFixture {
  private WindowModels models;
  private SweepModel model;

  @BeforeEach
  void defineSweep() {
    models = createModels();
    models.kernels().getSettingsModel().set(TransformParameters.ITERATIONS, 2);
    waitUntilIdle(models.kernels().getRun());
    model = models.sweeps();
    model.getForm().xAxis.set(TransformParameters.BETA, "0.1, 1");
    model.getForm().yAxis.parameter.set(Optional.empty());
  }

  @Test
  void reusesFinishedCellsAndAppliesTheSelectedCell() {
    SweepResult first = runSweep();
    assertThat(runSweep().cells().get(1)).isSameAs(first.cells().get(1));
    assertThat(model.sweepsProperty().getValue()).hasSize(1);

    model.selectCell(1);
    executor.runAll();
    assertThat(models.kernels().getSettingsModel().get().get(TransformParameters.BETA))
        .isEqualTo(1.0);

    model.evaluateOnTestSet();
    executor.runAll();
    assertThat(model.sweepsProperty().getValue().getFirst().testScore())
        .map(SweepResult.TestScore::cellIndex)
        .contains(1);
  }

  @Test
  void reportsAnInvalidAxisAndStartsNothing() {
    model.getForm().xAxis.values.set("high");
    model.startSweep();

    assertThat(model.errorMessageProperty().getValue()).contains("high");
    assertThat(model.getExecutor().busyProperty().get()).isFalse();
  }

  private SweepResult runSweep() {
    model.startSweep();
    executor.runAll();
    return model.sweepsProperty().getValue().getLast();
  }
}
