package org.kernelscope.lesson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.inspection.KernelSimilarity;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.stack.LayerStack;

/** Checks the claims of the lessons on shifted copies and on depth. */
class ExtensionLessonsTest {
  private static final ExecutionContext CONTEXT =
      new ExecutionContext(TransformFixtures.WORKERS, CancellationToken.NEVER);

  /** Counts the kernels whose nearest other kernel has a similarity above {@code threshold}. */
  private static long countCopies(TransformRun run, double threshold) {
    var similarity = KernelSimilarity.of(run.bank(), CONTEXT);
    return IntStream.range(0, similarity.getKernelCount())
        .filter(k -> similarity.findNearest(k).orElseThrow().similarity() > threshold)
        .count();
  }

  /** The mean squared distance of the taps from the centre, weighted by their energy. */
  private static double computeSpread(TransformRun run) {
    ImageStack kernels = run.bank().toStack();
    double moment = 0;
    double energy = 0;
    for (int k = 0; k < kernels.count(); k++) {
      for (int i = 0; i < 49; i++) {
        int row = i / 7;
        double square = Math.pow(kernels.get(k, row, i % 7, 0), 2);
        moment += square * (Math.pow(row - 3, 2) + Math.pow(i % 7 - 3, 2));
        energy += square;
      }
    }
    return moment / energy;
  }

  private static TrainingSetValidator createValidator(TransformRun run) {
    return new TrainingSetValidator(run.training().dataset(), run.training().split().orElseThrow());
  }

  private static List<ClassificationResult> validateByDepth(TransformRun run) {
    return createValidator(run).scoreByDepth(run.stack().listBanks(), run.settings(), CONTEXT);
  }

  @Test
  void mostKernelsOfThePapersObjectiveAreShiftedCopies() {
    var runner = LessonStepRunner.of("The paper’s objective learns shifted copies");
    assertThat(countCopies(runner.getInitialRun(), 0.9)).isGreaterThan(6);
  }

  @Test
  void localityCentersTheTapsButLeavesCopies() {
    var runner = LessonStepRunner.of("Locality κ centres the kernels");
    assertThat(computeSpread(runner.runSuggestedChange()))
        .isLessThan(0.85 * computeSpread(runner.getInitialRun()));
    assertThat(countCopies(runner.runSuggestedChange(), 0.9)).isGreaterThan(6);
  }

  @Test
  void overlapPenaltyRemovesTheCopies() {
    var runner = LessonStepRunner.of("Overlap η separates them");
    assertThat(countCopies(runner.getInitialRun(), 0.9)).isPositive();
    assertThat(countCopies(runner.runSuggestedChange(), 0.7)).isZero();
    var strong = LessonStepRunner.of("Distinct kernels have distinct spectra");
    assertThat(countCopies(strong.runSuggestedChange(), 0.4)).isZero();
  }

  @Test
  void penaltiesGainFivePointsOnTexturesAndNothingMeasurableOnFashion() {
    var runner = LessonStepRunner.of("Does it pay?");
    assertThat(validateByDepth(runner.runSuggestedChange()).getFirst().accuracy())
        .isGreaterThan(validateByDepth(runner.getInitialRun()).getFirst().accuracy() + 5);
    ClassificationResult before =
        validateByDepth(LessonStepRunner.of("Locality κ centres the kernels").getInitialRun())
            .getFirst();
    TransformRun after = LessonStepRunner.of("Overlap η separates them").runSuggestedChange();
    assertThat(validateByDepth(after).getFirst().accuracy())
        .isCloseTo(before.accuracy(), within(2 * before.standardError()));
  }

  @Test
  void secondLayerHasTheStatedShapeAndReceptiveField() {
    TransformRun run = LessonStepRunner.of("The receptive field").getInitialRun();
    LayerStack stack =
        LayerStack.fit(
            run.stack().listBanks(), run.training().preparedImages(), run.settings(), CONTEXT);
    assertThat(stack.getLayer(2).shape()).isEqualTo(new BankShape(64, Size2D.square(3), 24));
    assertThat(stack.getLayer(2).inputSize()).isEqualTo(Size2D.square(14));
    assertThat(stack.getReceptiveField(2, 5, 5).extent()).isEqualTo(Size2D.square(12));
  }

  @Test
  void secondLayerIsWithinTwoStandardErrorsOnFashion() {
    var scores = validateByDepth(LessonStepRunner.of("Depth is not a free gain").getInitialRun());
    assertThat(scores.getLast().accuracy())
        .isCloseTo(scores.getFirst().accuracy(), within(2 * scores.getFirst().standardError()));
  }

  @Test
  void randomStackGainsFivePointsFromDepthOnTextures() {
    var runner = LessonStepRunner.of("Depth helps the controls too");
    TransformRun run = runner.getInitialRun();
    var random =
        createValidator(run)
            .scoreByDepth(
                FeatureType.RANDOM,
                runner.step().suggestedChange().orElseThrow().settings(),
                CONTEXT);
    double oneLayer = random.getFirst().accuracy();
    assertThat(validateByDepth(run).getFirst().accuracy()).isGreaterThan(oneLayer + 5);
    assertThat(random.getLast().accuracy()).isGreaterThan(oneLayer + 5);
  }
}
