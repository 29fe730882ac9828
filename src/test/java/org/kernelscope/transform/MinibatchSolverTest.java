package org.kernelscope.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.kernelscope.transform.TransformFixtures.runToCompletion;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStackFixtures;
import org.kernelscope.transform.solve.TransformLearner;

class MinibatchSolverTest {
  private static final ImageStack IMAGES = ImageStackFixtures.createSmoothNoise(80, 24);

  @ParameterizedTest
  @CsvSource({
    "300, 36, 30, 1, size=3 kernels=4",
    "100, 23, 19, 3, size=3 kernels=9 padding=zero",
    "100, 1, 401, 1, size=9 kernels=5 zero-mean=false",
    "40, 1, 1024, 2, size=7 kernels=3 padding=periodic"
  })
  void finalCostIsOnAllTheDataAndMatchesAccelerated(
      int count, int height, int width, int channels, String options) {
    ImageStack images =
        ImageStackFixtures.createSmoothNoise(count, new Size2D(height, width), channels, 1);
    TransformSnapshot run = runToCompletion(images, options);
    List<CostHistory.Entry> polished =
        TransformFixtures.createLearner(
                images,
                TransformFixtures.parseSettings(options + " solver=accelerated"),
                run.bank())
            .runToCompletion(CancellationToken.NEVER)
            .history()
            .entries();

    assertThat(run.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(run.history().entries().subList(0, run.iterationCount()))
        .allMatch(entry -> entry.sampleFraction() < 1);
    assertThat(getCost(run))
        .isCloseTo(polished.getFirst().cost().total(), withinPercentage(1e-4))
        .isCloseTo(polished.getLast().cost().total(), withinPercentage(0.2));
    assertThat(run.history().getComparableTotals())
        .hasSize(run.history().size())
        .containsEntry(run.iterationCount(), getCost(run));
  }

  @Test
  void warmStartTakesUnderHalfTheIterations() {
    TransformSnapshot cold = runToCompletion(IMAGES, "");
    TransformSnapshot warm =
        TransformFixtures.createLearner(
                IMAGES, TransformFixtures.parseSettings("beta=0.7"), cold.bank())
            .runToCompletion(CancellationToken.NEVER);
    TransformSnapshot exact =
        TransformFixtures.createLearner(
                IMAGES, TransformFixtures.parseSettings("beta=0.7 solver=accelerated"), cold.bank())
            .runToCompletion(CancellationToken.NEVER);

    assertThat(warm.iterationCount()).isLessThan(cold.iterationCount() / 2);
    assertThat(getCost(warm)).isCloseTo(getCost(exact), withinPercentage(0.2));
  }

  @Test
  void resultIsIndependentOfThreadCountAndCancellation() {
    try (var one = new WorkerPool(1);
        var five = new WorkerPool(5)) {
      var learner =
          new TransformLearner(TransformFixtures.prepareImages(IMAGES), Settings.DEFAULTS, five);
      while (!learner.isFinished()) {
        assertThatThrownBy(() -> learner.step(() -> true))
            .isInstanceOf(CancellationException.class);
        learner.step(CancellationToken.NEVER);
      }
      TransformSnapshot expected =
          new TransformLearner(TransformFixtures.prepareImages(IMAGES), Settings.DEFAULTS, one)
              .runToCompletion(CancellationToken.NEVER);

      assertThat(learner.getSnapshot().bank()).isEqualTo(expected.bank());
      assertThat(learner.getSnapshot().history().entries()).isEqualTo(expected.history().entries());
    }
  }

  @Test
  void rareOutliersFallBackToAllTheData() {
    float[][] values =
        IntStream.range(0, IMAGES.count()).mapToObj(IMAGES::copyImage).toArray(float[][]::new);
    values[7][300] = 3000;
    ImageStack images = ImageStack.wrap(IMAGES.extent(), 1, values);

    TransformSnapshot run = runToCompletion(images, "size=3 kernels=4");

    assertThat(run.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(getCost(run))
        .isCloseTo(
            getCost(runToCompletion(images, "size=3 kernels=4 solver=accelerated")),
            withinPercentage(0.2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tolerance=0 iterations=100", "iterations=20"})
  void zeroToleranceOrFewIterationsUseAllTheData(String options) {
    assertThat(runToCompletion(IMAGES, "size=3 kernels=2 " + options).history().entries())
        .allMatch(entry -> entry.sampleFraction() == 1);
  }

  private static double getCost(TransformSnapshot run) {
    return run.cost().orElseThrow().total();
  }
}
