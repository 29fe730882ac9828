package org.kernelscope.experiment.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.core.concurrent.CancellationToken.NEVER;
import static org.kernelscope.transform.TransformFixtures.WORKERS;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.RunResultFixtures;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.LayerStack;

class StackSolverTest {
  private static final TrainingData TRAINING = RunResultFixtures.createTrainingData();
  private static final Settings SETTINGS = RunResultFixtures.createStackSettings("layers=3");
  private static final TransformRun RUN =
      TransformRun.createSolver(TRAINING, SETTINGS, List.of(), WORKERS).runToCompletion(NEVER);

  @Test
  void learnsTheSameKernelsAsClassification() {
    var expected =
        LayerStack.learn(
            List.of(), TRAINING.preparedImages(), SETTINGS, ExecutionContext.SEQUENTIAL);

    assertThat(RUN.stack().listBanks()).hasSize(3).isEqualTo(expected.listBanks());
    assertThat(RUN.stack().listWarmStarts()).isEmpty();
    assertThat(
            new TransformRun(TRAINING, RUN.stack())
                .fitStack(ExecutionContext.SEQUENTIAL)
                .getLayer(3)
                .gains())
        .isEqualTo(expected.getLayer(3).gains());
  }

  @ParameterizedTest
  @CsvSource({
    "beta=0.2, 0, 1",
    "contrast=false, 1, 0",
    "layer2-beta=0.2, 1, 2",
    "layer2-kernels=2, 1, 0",
    "layer3-mu=2, 2, 3",
    "layers=2, 2, 0",
    "seed=2, 0, 0"
  })
  void changeReusesEarlierLayersAndReplaysExactly(
      String change, int reusedCount, int warmStartCount) {
    Settings settings = RunResultFixtures.createStackSettings("layers=3 " + change);

    TransformRun changed = RUN.continueWith(settings, WORKERS).runToCompletion(NEVER);

    assertThat(changed.settings()).isEqualTo(settings);
    assertThat(changed.stack().listWarmStarts()).hasSize(warmStartCount);
    for (int layer = 1; layer <= changed.stack().depth(); layer++) {
      assertThat(
              changed
                  .stack()
                  .getLayer(layer)
                  .history()
                  .equals(RUN.stack().getLayer(layer).history()))
          .as("layer %d is reused", layer)
          .isEqualTo(layer <= reusedCount);
    }
    assertThat(
            changed
                .createReplayFactory(WORKERS)
                .create(Optional.empty(), NEVER)
                .runToCompletion(NEVER)
                .stack()
                .listBanks())
        .isEqualTo(changed.stack().listBanks());
  }

  @Test
  void changeOfLastLayerReusesItsInput() {
    Settings settings = RunResultFixtures.createStackSettings("layers=3 layer3-beta=0.1");

    assertThat(RUN.continueWith(settings, WORKERS).runToCompletion(NEVER).cachedInputs().get(2))
        .isSameAs(RUN.cachedInputs().get(2));
  }

  @Test
  void eachStepIsOneIterationOfTheStack() {
    List<Integer> iterations = new ArrayList<>();
    TransformRun.createSolver(TRAINING, SETTINGS, List.of(), WORKERS)
        .runToCompletion(NEVER, run -> iterations.add(run.stack().iterationCount()));

    assertThat(iterations)
        .startsWith(
            IntStream.rangeClosed(0, RUN.stack().iterationCount()).boxed().toArray(Integer[]::new));
  }

  @Test
  void unfinishedLayerIsNotReused() {
    IterativeSolver<TransformRun> solver =
        TransformRun.createSolver(TRAINING, SETTINGS, List.of(), WORKERS);
    solver.step(NEVER);
    solver.step(NEVER);

    TransformRun resumed =
        solver.getSnapshot().continueWith(SETTINGS, WORKERS).runToCompletion(NEVER);

    assertThat(resumed.snapshot().initialBank()).isEqualTo(solver.getSnapshot().bank());
    assertThat(resumed.stack().layers()).hasSize(3).allMatch(TransformSnapshot::isFinished);
  }

  @Test
  void initialBankOfAnotherChannelCountIsRejected() {
    var solver =
        TransformRun.createSolver(TRAINING, SETTINGS, List.of(RUN.bank(), RUN.bank()), WORKERS);

    assertThatThrownBy(() -> solver.runToCompletion(NEVER))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("kernels of layer 2 have 1 channel");
  }
}
