package org.kernelscope.ui.teaching;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.concurrent.SolverRunner.RunState;
import org.kernelscope.experiment.teaching.HalfStep;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.kernels.KernelsModel;

class TeachingModelsTest extends ViewModelFixture {
  private KernelsModel kernels;

  @BeforeEach
  void createKernelsModel() {
    kernels = createModels().kernels();
  }

  private KernelBank getBank() {
    return kernels.getRun().getSnapshot().orElseThrow().bank();
  }

  private void waitForHalfStep(HalfStepModel model, HalfStep.Kind kind) {
    executor.runUntil(
        () -> model.halfStepProperty().getValue().filter(step -> step.kind() == kind).isPresent());
  }

  @Test
  void halfStepsAlternateAndOnlyTheFeatureStepAdvancesTheSolver() {
    var model = new HalfStepModel(services, kernels);
    model.setActive(true);
    executor.runAll();
    assertThat(model.halfStepProperty().getValue()).isEmpty();

    model.startProximalSolver();
    waitUntilIdle(kernels.getRun());
    waitForHalfStep(model, HalfStep.Kind.START);
    model.step();
    assertThat(model.halfStepProperty().getValue().map(HalfStep::kind))
        .contains(HalfStep.Kind.KERNELS);
    assertThat(kernels.getRun().statusTextProperty().getValue()).endsWith("Iteration 0");
    model.step();
    waitForHalfStep(model, HalfStep.Kind.FEATURES);
    assertThat(kernels.getRun().statusTextProperty().getValue()).endsWith("Iteration 1");

    model.setActive(false);
    assertThat(model.halfStepProperty().getValue()).isEmpty();
  }

  @Test
  void invalidEditRemainsADraftAndAValidEditStartsAPausedRun() {
    var model = new KernelEditModel(kernels);
    KernelBank learned = getBank();
    double[] taps = new double[learned.kernel(0).length];
    model.editKernel(_ -> taps.clone());
    model.finishEdit();
    waitUntilIdle(kernels.getRun());
    assertThat(model.validationErrorProperty().getValue()).isNotEmpty();
    assertThat(getBank()).isEqualTo(learned);

    taps[3] = 1;
    model.editKernel(_ -> taps.clone());
    model.finishEdit();
    waitUntilIdle(kernels.getRun());
    assertThat(model.validationErrorProperty().getValue()).isEmpty();
    assertThat(kernels.getRun().stateProperty().getValue()).isEqualTo(RunState.PAUSED);
    KernelBank edited = model.getBank(kernels.getRun().getSnapshot().orElseThrow());
    assertThat(edited.kernel(0)).isEqualTo(taps);
    assertThat(edited.kernel(1)).isEqualTo(learned.kernel(1));
  }
}
