package org.kernelscope.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStackFixtures;
import org.kernelscope.numeric.Padding;
import org.kernelscope.transform.solve.PreparedImages;
import org.kernelscope.transform.solve.TransformLearner;

class TransformLearnerTest {
  private static final ImageStack IMAGES = ImageStackFixtures.createSmoothNoise(20, 16);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "gamma=1",
        "gamma1=1e-4 gamma2=0.2 zero-mean=false",
        "size=2 kernels=7 solver=proximal",
        "size=3x5 padding=zero",
        "eta=2",
        "eta=2 gamma=1"
      })
  void costNeverIncreases(String options) {
    List<CostHistory.Entry> costs =
        TransformFixtures.runToCompletion(IMAGES, "iterations=40 " + options).history().entries();

    for (int i = 1; i < costs.size(); i++) {
      assertThat(costs.get(i).cost().total()).isLessThan(costs.get(i - 1).cost().total() + 1e-5);
    }
    assertThat(costs.getLast().cost().total()).isLessThan(costs.getFirst().cost().total() - 0.1);
  }

  /** For a square bank the barrier's gradient is λ T⁻ᵀ, whatever L is. */
  @Test
  void kernelStepZeroesGradient() {
    Settings settings =
        TransformFixtures.parseSettings(
            "size=2 kernels=4 zero-mean=false lambda=0.7 iterations=1 mu=0.3 locality=2 eta=0");
    var learner = TransformFixtures.createLearner(IMAGES, settings);
    DMatrixRMaj start = CommonOps_DDRM.transpose(learner.getSnapshot().bank().toRows(), null);
    DMatrixRMaj t =
        CommonOps_DDRM.transpose(
            learner.runToCompletion(CancellationToken.NEVER).bank().toRows(), null);

    var s =
        new DMatrixRMaj(
            ImageStackFixtures.createPatchRows(
                IMAGES,
                TransformFixtures.prepareImages(IMAGES).scale(),
                Size2D.square(2),
                Padding.MIRROR));
    DMatrixRMaj x =
        CommonOps_DDRM.apply(CommonOps_DDRM.mult(s, start, null), z -> Math.max(0, z - 0.5));
    DMatrixRMaj gradient = CommonOps_DDRM.transpose(t, null);
    CommonOps_DDRM.invert(gradient);
    CommonOps_DDRM.scale(-0.7, gradient);
    // Every tap of a 2 × 2 kernel has r² = 2.
    CommonOps_DDRM.addEquals(gradient, 2 * 0.3 * (1 + 2 * 2), t);
    CommonOps_DDRM.multAddTransA(
        1.0 / s.numRows,
        s,
        CommonOps_DDRM.subtract(CommonOps_DDRM.mult(s, t, null), x, null),
        gradient);

    assertThat(NormOps_DDRM.normF(gradient)).isLessThan(1e-5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "gamma=1"})
  void resultIsIndependentOfThreadCount(String options) {
    ImageStack images = ImageStackFixtures.createSmoothNoise(90, 24);
    Settings settings = TransformFixtures.parseSettings("iterations=15 " + options);
    try (var one = new WorkerPool(1);
        var five = new WorkerPool(5)) {
      assertThat(learnBank(images, settings, five)).isEqualTo(learnBank(images, settings, one));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "gamma=1"})
  void cancelledStepsDoNotChangeState(String options) {
    Settings settings = TransformFixtures.parseSettings("iterations=6 " + options);
    var learner = TransformFixtures.createLearner(IMAGES, settings);
    while (!learner.isFinished()) {
      var checks = new AtomicInteger();
      assertThatThrownBy(() -> learner.step(() -> checks.incrementAndGet() > 1))
          .isInstanceOf(CancellationException.class);
      learner.step(CancellationToken.NEVER);
    }

    assertThat(learner.getSnapshot().bank())
        .isEqualTo(learnBank(IMAGES, settings, TransformFixtures.WORKERS));
  }

  @ParameterizedTest
  @ValueSource(strings = {"padding=zero", "zero-mean=false eta=0", "padding=zero solver=proximal"})
  void largeOffsetIsNotReportedAsConvergedAboveTheMinimum(String options) {
    ImageStack images = ImageStackFixtures.createSmoothNoise(20, Size2D.square(8), 1, 1e6);
    TransformSnapshot run =
        TransformFixtures.runToCompletion(images, "size=3 kernels=4 " + options);
    double minimum =
        TransformFixtures.createLearner(
                images,
                TransformFixtures.parseSettings(
                    "size=3 kernels=4 "
                        + options
                        + " solver=accelerated tolerance=0 iterations=1000"),
                run.bank())
            .runToCompletion(CancellationToken.NEVER)
            .cost()
            .orElseThrow()
            .total();

    if (options.contains("proximal")) {
      assertThat(run.stopReason()).isEqualTo(StopReason.ITERATION_LIMIT);
    } else {
      assertThat(run.stopReason()).isEqualTo(StopReason.CONVERGED);
      assertThat(run.cost().orElseThrow().total()).isCloseTo(minimum, withinPercentage(0.2));
    }
  }

  @Test
  void scalingLambdaAndBetaTogetherOnlyScalesTheKernels() {
    KernelBank start = KernelBank.random(new BankShape(5, Size2D.square(3), 1), 4);
    KernelBank small =
        TransformFixtures.createLearner(
                IMAGES, TransformFixtures.parseSettings("iterations=8"), start)
            .runToCompletion(CancellationToken.NEVER)
            .bank();
    KernelBank large =
        TransformFixtures.createLearner(
                IMAGES,
                TransformFixtures.parseSettings("iterations=8 lambda=9 beta=1.5"),
                scaleBank(3, start))
            .runToCompletion(CancellationToken.NEVER)
            .bank();

    assertThat(TransformFixtures.relativeDistance(large, scaleBank(3, small))).isLessThan(1e-4);
  }

  @Test
  void zeroMeanKernelsAreInvariantToOffset() {
    TransformSnapshot withOffset =
        TransformFixtures.runToCompletion(
            ImageStackFixtures.createSmoothNoise(20, Size2D.square(16), 1, 20_000), "iterations=5");

    assertThat(
            TransformFixtures.relativeDistance(
                withOffset.bank(),
                TransformFixtures.runToCompletion(IMAGES, "iterations=5").bank()))
        .isLessThan(0.01);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lambda=1e-9",
        "lambda=1e9",
        "mu=0",
        "mu=1e9",
        "beta=0",
        "beta=1e9",
        "lambda=1e-9 mu=1e9 beta=0",
        "lambda=1e9 mu=0",
        "gamma=1e-6",
        "gamma1=1e-12",
        "size=15 kernels=128",
        "size=1x2 kernels=9",
        "size=16"
      })
  void extremeSettingsGiveFiniteResults(String options) {
    TransformSnapshot run = TransformFixtures.runToCompletion(IMAGES, "iterations=4 " + options);

    assertThat(Arrays.stream(run.bank().toArray()))
        .allMatch(Double::isFinite)
        .anyMatch(tap -> tap != 0);
    assertThat(run.history().entries()).allMatch(entry -> Double.isFinite(entry.cost().total()));
  }

  @Test
  void allZeroFeaturesConvergeWithWarning() {
    TransformSnapshot run = TransformFixtures.runToCompletion(IMAGES, "beta=1000");

    assertThat(run.stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(run.sparsity()).isOne();
    assertThat(run.findZeroFeaturesWarning().orElseThrow()).contains("β = 1000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"eta=0", "eta=0.5"})
  void kernelsBeyondMaxRankAreUnused(String options) {
    TransformSnapshot run =
        TransformFixtures.runToCompletion(
            IMAGES, "size=2 kernels=6 tolerance=0 iterations=300 " + options);

    assertThat(run.findUnusedKernelsWarning().orElseThrow()).startsWith("3 kernels are unused");
  }

  @ParameterizedTest
  @CsvSource({"12, mu=0.1 locality=3 eta=0.03", "1, mu=0.3 locality=0 eta=0"})
  void defaultPenaltiesDependOnTheData(int height, String expected) {
    ImageStack images = ImageStackFixtures.createSmoothNoise(8, new Size2D(height, 40), 1, 0);

    assertThat(TransformFixtures.runToCompletion(images, "iterations=3").bank())
        .isEqualTo(TransformFixtures.runToCompletion(images, "iterations=3 " + expected).bank());
  }

  @Test
  void kernelStepPreviewHasTheCostOfAnExactPassWhenNoFeatureIsActive() {
    var learner =
        TransformFixtures.createLearner(
            IMAGES, TransformFixtures.parseSettings("beta=1000 solver=proximal eta=0.3"));
    learner.step(CancellationToken.NEVER);
    ObjectiveTerms preview = learner.previewKernelStep().cost();
    learner.step(CancellationToken.NEVER);

    assertThat(preview.listTermsInUse()).containsExactly(ObjectiveTerms.Term.values());
    for (ObjectiveTerms.Term term : ObjectiveTerms.Term.values()) {
      assertThat(preview.get(term))
          .as(term.title())
          .isCloseTo(learner.getSnapshot().cost().orElseThrow().get(term), within(1e-4));
    }
  }

  @Test
  void longSignalKernelsHaveZeroMean() {
    KernelBank bank =
        TransformFixtures.runToCompletion(
                ImageStackFixtures.createSmoothNoise(6, new Size2D(1, 400), 2, 1),
                "size=255 kernels=3 iterations=2")
            .bank();

    assertThat(bank.shape()).isEqualTo(new BankShape(3, new Size2D(1, 255), 2));
    assertThat(Arrays.stream(bank.kernel(2)).sum()).isCloseTo(0, within(1e-9));
  }

  @Test
  void invalidInputIsRejectedWithCause() {
    ImageStack constant = ImageStack.wrap(Size2D.square(2), 1, new float[] {3, 3, 3, 3});
    Settings tooLarge =
        Settings.DEFAULTS.with(TransformParameters.SIZE, Optional.of(Size2D.square(17)));
    var dependentKernels =
        new KernelBank(new BankShape(2, new Size2D(1, 3), 1), new double[] {1, 0, -1, 2, 0, -2});

    assertThatThrownBy(() -> TransformFixtures.prepareImages(constant))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("the same");
    assertThatThrownBy(() -> TransformFixtures.createLearner(IMAGES, tooLarge))
        .hasMessageContaining("17 × 17 kernel is larger than the 16 × 16");
    assertThatThrownBy(() -> TransformFixtures.runToCompletion(IMAGES, "size=1"))
        .hasMessageContaining("1 × 1");
    assertThatThrownBy(
            () -> TransformFixtures.createLearner(IMAGES, Settings.DEFAULTS, dependentKernels))
        .hasMessageContaining("not independent");
  }

  private static KernelBank learnBank(ImageStack images, Settings settings, WorkerPool workers) {
    var data = new PreparedImages(images, workers, CancellationToken.NEVER);
    return new TransformLearner(data, settings, workers)
        .runToCompletion(CancellationToken.NEVER)
        .bank();
  }

  private static KernelBank scaleBank(double factor, KernelBank bank) {
    return new KernelBank(
        bank.shape(), Arrays.stream(bank.toArray()).map(tap -> factor * tap).toArray());
  }
}
