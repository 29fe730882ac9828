package org.kernelscope.lesson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.teaching.HalfStep;
import org.kernelscope.experiment.teaching.HalfStepReplay;
import org.kernelscope.experiment.teaching.KernelPreview;
import org.kernelscope.experiment.teaching.PixelConvolution;
import org.kernelscope.experiment.teaching.PixelPosition;
import org.kernelscope.experiment.teaching.StandardFilter;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.ObjectiveTerms;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.TransformParameters;

/** Checks the claims of the lessons on transform learning, with one test per step. */
class KernelLessonsTest {
  private static final ExecutionContext CONTEXT =
      new ExecutionContext(TransformFixtures.WORKERS, CancellationToken.NEVER);

  private static double getCost(TransformRun run) {
    return run.snapshot().cost().orElseThrow().total();
  }

  private static double computeNorm(TransformRun run) {
    return Math.sqrt(Arrays.stream(run.bank().toArray()).map(tap -> tap * tap).sum());
  }

  /**
   * The squared differences between neighbouring taps, over the squared taps. Noise has about 3.4.
   */
  private static double computeRoughness(TransformRun run) {
    ImageStack kernels = run.bank().toStack();
    double differences = 0;
    for (int k = 0; k < kernels.count(); k++) {
      for (int a = 0; a < kernels.height(); a++) {
        for (int b = 1; b < kernels.width(); b++) {
          differences += Math.pow(kernels.get(k, a, b, 0) - kernels.get(k, a, b - 1, 0), 2);
          differences += Math.pow(kernels.get(k, b, a, 0) - kernels.get(k, b - 1, a, 0), 2);
        }
      }
    }
    return differences / Math.pow(computeNorm(run), 2);
  }

  private static DoubleSummaryStatistics summarizeRows(ImageStack maps, int map, int from, int to) {
    float[] values = maps.copyImage(map);
    return IntStream.range(from * maps.width(), to * maps.width())
        .mapToDouble(i -> values[i])
        .summaryStatistics();
  }

  private static TrainingSetValidator createValidator(TransformRun run) {
    return new TrainingSetValidator(run.training().dataset(), run.training().split().orElseThrow());
  }

  private static ClassificationResult validate(TransformRun run) {
    return createValidator(run).score(run.stack().listBanks(), run.settings(), CONTEXT);
  }

  private static ClassificationResult validate(TransformRun run, FeatureType control) {
    return createValidator(run).score(control, run.settings(), CONTEXT);
  }

  @Test
  void responseIsPositiveAtLeftEdgeAndNegativeAtRightEdge() {
    LessonStepRunner runner = LessonStepRunner.of("Convolution: one patch, one response");
    FeatureMaps maps = runner.computeFeatureMaps(runner.getInitialRun());
    int[] shirt =
        IntStream.range(0, 28)
            .filter(x -> maps.input().get(0, 20, x, 0) > maps.input().computeRange().max() / 2)
            .toArray();
    assertThat(PixelConvolution.of(maps, 0, new PixelPosition(20, shirt[0])).sum())
        .isGreaterThan(3);
    assertThat(PixelConvolution.of(maps, 0, new PixelPosition(20, shirt[shirt.length - 1])).sum())
        .isLessThan(-3);
  }

  @Test
  void onlyFirstKernelRespondsToVerticalEdges() {
    LessonStepRunner runner = LessonStepRunner.of("A kernel detects one pattern");
    ImageStack features = runner.computeFeatureMaps(runner.getInitialRun()).features();
    assertThat(
            runner
                .getInitialRun()
                .training()
                .dataset()
                .labels()
                .orElseThrow()
                .getClassName(runner.step().state().imageIndex()))
        .isEqualTo("Trouser");
    assertThat(summarizeRows(features, 1, 6, 24).getSum())
        .isLessThan(0.05 * summarizeRows(features, 0, 6, 24).getSum());
  }

  @Test
  void thresholdOfFiveZeroesOverNinetyPercentOfFeatures() {
    LessonStepRunner runner = LessonStepRunner.of("Soft thresholding, or ReLU");
    assertThat(runner.computeFeatureMaps(runner.getInitialRun()).zeroFraction())
        .isBetween(0.5, 0.9);
    assertThat(runner.computeFeatureMaps(runner.runSuggestedChange()).zeroFraction())
        .isStrictlyBetween(0.9, 1.0);
  }

  @Test
  void edgeKernelHasZeroDcGainAndBlurPeaksAtDc() {
    LessonStepRunner runner = LessonStepRunner.of("A kernel is a filter");
    KernelBank bank = runner.getInitialRun().bank();
    FeatureMaps maps = runner.computeFeatureMaps(runner.getInitialRun());
    ImageStack edge = KernelPreview.of(bank, 0, maps).spectrum();
    ImageStack blur =
        KernelPreview.of(bank.with(0, StandardFilter.BLUR.createTaps(bank.shape(), 1)), 0, maps)
            .spectrum();
    int center = edge.width() / 2;
    assertThat(edge.get(0, center, center, 0)).isLessThan(1e-5f);
    assertThat(PixelPosition.findMaximum(blur, 0)).isEqualTo(new PixelPosition(center, center));
  }

  @Test
  void learningSmoothsTheNoise() {
    LessonStepRunner runner = LessonStepRunner.of("Kernels can be learned");
    assertThat(computeRoughness(runner.getFinishedRun()))
        .isLessThan(0.65 * computeRoughness(runner.getInitialRun()));
  }

  @Test
  void eachHalfStepUpdatesOneVariable() {
    LessonStepRunner runner = LessonStepRunner.of("Alternating minimisation");
    HalfStep first = runner.replayIteration(0).next();
    HalfStep second = runner.replayIteration(1).last();
    assertThat(
            List.of(
                first.computeRelativeChange(HalfStep.State::kernels),
                second.computeRelativeChange(HalfStep.State::features)))
        .allMatch(distance -> distance > 0.1);
    assertThat(
            List.of(
                first.computeRelativeChange(HalfStep.State::features),
                second.computeRelativeChange(HalfStep.State::kernels)))
        .containsOnly(0.0);
  }

  @Test
  void firstKernelStepLowersOnlyDiversityTermAndCostIsMonotone() {
    LessonStepRunner runner = LessonStepRunner.of("The four terms of the cost");
    HalfStep first = runner.replayIteration(0).next();
    ObjectiveTerms before = first.before().cost();
    ObjectiveTerms after = first.after().cost();
    assertThat(after.fit()).isGreaterThan(before.fit());
    assertThat(after.weightDecay()).isGreaterThan(before.weightDecay());
    assertThat(before.diversity() - after.diversity())
        .isGreaterThan(
            3 * (after.fit() - before.fit() + after.weightDecay() - before.weightDecay()));
    assertThat(runner.replayIteration(30).last().totals())
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void theFirstIterationRemovesMostCostButLaterOnesShapeTheKernels() {
    LessonStepRunner runner = LessonStepRunner.of("Convergence");
    TransformRun end = runner.getFinishedRun();
    HalfStepReplay.HalfStepPair first = runner.replayIteration(1);
    double start = getCost(runner.getInitialRun());
    assertThat(start - first.last().after().cost().total())
        .isGreaterThan(0.8 * (start - getCost(end)));
    TransformRun once =
        runner.runToCompletion(
            end.settings().with(TransformParameters.ITERATIONS, 1), Optional.empty());
    assertThat(TransformFixtures.relativeDistance(once.bank(), end.bank())).isGreaterThan(0.5);
    assertThat(end.snapshot().stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(end.snapshot().iterationCount()).isLessThan(100);
  }

  @Test
  void lowerGammaHasHigherCostAfterSixtyIterations() {
    LessonStepRunner runner = LessonStepRunner.of("The proximal step size γ");
    assertThat(List.of(runner.getInitialRun(), runner.runSuggestedChange()))
        .allMatch(run -> run.snapshot().iterationCount() == 60);
    assertThat(getCost(runner.runSuggestedChange()))
        .isGreaterThan(getCost(runner.getInitialRun()) + 0.02);
    TransformRun undamped = LessonStepRunner.of("Convergence").getFinishedRun();
    assertThat(getCost(runner.getInitialRun()))
        .isGreaterThan(undamped.snapshot().history().entries().get(60).cost().total());
  }

  @Test
  void momentumReachesTheSameCostInUnderHalfTheIterations() {
    LessonStepRunner runner = LessonStepRunner.of("Momentum");
    assertThat(getCost(runner.runSuggestedChange()))
        .isCloseTo(getCost(runner.getInitialRun()), within(0.001));
    assertThat(2 * runner.runSuggestedChange().snapshot().iterationCount())
        .isLessThan(runner.getInitialRun().snapshot().iterationCount());
  }

  @Test
  void aHigherBetaLeavesFewerFeaturesAndThenNone() {
    LessonStepRunner runner = LessonStepRunner.of("β: the ℓ₁ penalty");
    assertThat(runner.computeFeatureMaps(runner.getInitialRun()).zeroFraction())
        .isBetween(0.5, 0.9);
    assertThat(runner.computeFeatureMaps(runner.runSuggestedChange()).zeroFraction())
        .isStrictlyBetween(0.95, 1.0);
    TransformRun dead =
        runner.warmStart(runner.step().state().settings().with(TransformParameters.BETA, 10.0));
    assertThat(dead.snapshot().findZeroFeaturesWarning()).isPresent();
  }

  @Test
  void aHigherMuGivesSmootherKernelsWithSmallerTaps() {
    LessonStepRunner runner = LessonStepRunner.of("μ: weight decay");
    assertThat(computeRoughness(runner.runSuggestedChange()))
        .isLessThan(0.75 * computeRoughness(runner.getInitialRun()));
    assertThat(computeNorm(runner.runSuggestedChange()))
        .isLessThan(computeNorm(runner.getInitialRun()) / 5);
  }

  @Test
  void quadruplingLambdaDoublesNormAndLowersSparsity() {
    LessonStepRunner runner = LessonStepRunner.of("λ: the log-determinant");
    assertThat(computeNorm(runner.runSuggestedChange()) / computeNorm(runner.getInitialRun()))
        .isBetween(1.8, 2.3);
    assertThat(runner.computeFeatureMaps(runner.runSuggestedChange()).zeroFraction())
        .isLessThan(runner.computeFeatureMaps(runner.getInitialRun()).zeroFraction() - 0.03);
  }

  @Test
  void scalingRootLambdaAndBetaTogetherOnlyScalesTheKernelsAndFeatures() {
    LessonStepRunner runner = LessonStepRunner.of("Only β/√λ matters");
    KernelBank before = runner.getInitialRun().bank();
    var scaled =
        new KernelBank(
            before.shape(), Arrays.stream(before.toArray()).map(tap -> 10 * tap).toArray());
    assertThat(TransformFixtures.relativeDistance(runner.runSuggestedChange().bank(), scaled))
        .isLessThan(0.1);
    assertThat(
            runner.computeFeatureMaps(runner.runSuggestedChange()).features().computeRange().max()
                / runner.computeFeatureMaps(runner.getInitialRun()).features().computeRange().max())
        .isBetween(9.5f, 10.5f);
  }

  @Test
  void differentSeedReachesDifferentLocalMinimum() {
    LessonStepRunner runner = LessonStepRunner.of("Local minima and the seed");
    assertThat(runner.runSuggestedChange().training().preparedImages().images().count())
        .isEqualTo(3);
    assertThat(
            TransformFixtures.relativeDistance(
                runner.runSuggestedChange().bank(), runner.getInitialRun().bank()))
        .isGreaterThan(1);
    assertThat(Math.abs(getCost(runner.runSuggestedChange()) - getCost(runner.getInitialRun())))
        .isBetween(0.001, 0.05);
  }

  @Test
  void featuresBeatRawPixelsByFivePointsAndShirtsAreHardest() {
    TransformRun run = LessonStepRunner.of("Features beat raw pixels").getInitialRun();
    ClassificationResult learned = validate(run);
    assertThat(learned.accuracy()).isGreaterThan(validate(run, FeatureType.RAW).accuracy() + 5);
    List<Double> byClass =
        learned.computeClassAccuracies().stream().map(OptionalDouble::orElseThrow).toList();
    assertThat(
            run.training()
                .dataset()
                .labels()
                .orElseThrow()
                .classes()
                .get(byClass.indexOf(Collections.min(byClass))))
        .isEqualTo("Shirt");
  }

  @Test
  void randomKernelsMatchLearnedOnFashionWithEitherSeed() {
    LessonStepRunner runner = LessonStepRunner.of("Compare with a control");
    for (TransformRun run : List.of(runner.getInitialRun(), runner.runSuggestedChange())) {
      ClassificationResult learned = validate(run);
      double random = validate(run, FeatureType.RANDOM).accuracy();
      assertThat(random).isCloseTo(learned.accuracy(), within(2 * learned.standardError()));
      assertThat(Math.min(random, learned.accuracy()))
          .isGreaterThan(validate(run, FeatureType.RAW).accuracy() + 5);
    }
  }

  @Test
  void learnedKernelsBeatRandomButNotPcaOnTextures() {
    LessonStepRunner runner = LessonStepRunner.of("Where learning pays");
    double learned = validate(runner.getInitialRun()).accuracy();
    assertThat(learned)
        .isGreaterThan(validate(runner.getInitialRun(), FeatureType.RANDOM).accuracy() + 5);
    assertThat(learned)
        .isCloseTo(validate(runner.getInitialRun(), FeatureType.PCA).accuracy(), within(3.0));
    assertThat(validate(runner.runSuggestedChange()).accuracy())
        .isStrictlyBetween(
            validate(runner.runSuggestedChange(), FeatureType.RANDOM).accuracy(), learned);
  }

  @Test
  void learningGainsFivePointsOnItsRandomStart() {
    LessonStepRunner runner = LessonStepRunner.of("Unsupervised learning raises accuracy");
    double start = validate(runner.getInitialRun()).accuracy();
    assertThat(start)
        .isLessThanOrEqualTo(validate(runner.getInitialRun(), FeatureType.RANDOM).accuracy());
    assertThat(validate(runner.getFinishedRun()).accuracy()).isGreaterThan(start + 5);
  }
}
