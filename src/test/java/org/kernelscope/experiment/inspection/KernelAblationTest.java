package org.kernelscope.experiment.inspection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.experiment.inspection.InspectionFixtures.CONTEXT;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.KernelId;
import org.kernelscope.transform.stack.KernelMask;

class KernelAblationTest {
  @Test
  void maskRemovesKernelsAndTheChannelsThatReadThem() {
    Size2D size = new Size2D(1, 1);
    List<KernelBank> banks =
        List.of(
            new KernelBank(new BankShape(3, size, 1), new double[] {1, 2, 3}),
            new KernelBank(
                new BankShape(2, size, 6), new double[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}));
    KernelMask mask = KernelMask.PARAMETER.parse("2:1, 2");
    assertThat(mask).hasToString("2,2:1");
    assertThat(mask.applyTo(banks))
        .containsExactly(
            new KernelBank(new BankShape(2, size, 1), new double[] {1, 3}),
            new KernelBank(new BankShape(1, size, 4), new double[] {7, 9, 10, 12}));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "x", "1,,b", "-1", "5", "1,2,3,4", "2:1"})
  void invalidMaskIsRefused(String text) {
    List<KernelBank> banks = List.of(KernelBank.random(new BankShape(4, Size2D.square(3), 1), 1));
    assertThatThrownBy(() ->
            KernelMask.of(Settings.DEFAULTS.withText(KernelMask.PARAMETER, text)).applyTo(banks))
        .isInstanceOf(InvalidInputException.class);
  }

  @Test
  void onlyTheKernelThatReadsTheLabelledChannelMatters() {
    var random = new Random(1);
    float[][] signals = new float[120][8 * 3];
    for (int i = 0; i < signals.length; i++) {
      for (int v = 0; v < signals[i].length; v++) {
        signals[i][v] = (float) random.nextGaussian() + (v % 3 == 1 ? 4 * (i % 2) - 2 : 0);
      }
    }
    TrainingData training =
        InspectionFixtures.toTrainingData(ImageStack.wrap(new Size2D(1, 8), 3, signals));
    var bank =
        new KernelBank(
            new BankShape(3, Size2D.square(1), 3), new double[] {1, 0, 0, 0, 1, 0, 0, 0, 1});
    KernelAblation ablation =
        new KernelInspection(List.of(bank), Settings.DEFAULTS, Optional.of(training)).getAblation();
    KernelMask mask = KernelMask.PARAMETER.parse("1,3");

    ImportanceReport report =
        ImportanceReport.measureLayer(ablation, new KernelId(1, 0), mask, CONTEXT, _ -> {});

    assertThat(report.ranking().getFirst()).isEqualTo(new KernelId(1, 1));
    assertThat(report.changes().get(1).orElseThrow().high()).isLessThan(-20);
    assertThat(report.changes().get(0).orElseThrow().low()).isNegative();
    assertThat(report.changes().get(0).orElseThrow().high()).isPositive();
    assertThat(report.nestedScore().orElseThrow().accuracy()).isGreaterThan(95);
    assertThat(report.maskedScore())
        .isEqualTo(
            new TrainingSetValidator(training.dataset(), training.split().orElseThrow())
                .score(mask.applyTo(List.of(bank)), Settings.DEFAULTS, CONTEXT));
  }

  @Test
  void kernelsOfUnsplitDataAreValidatedOnTheDefaultTrainingSet() {
    TrainingData split = InspectionFixtures.createNoise(20, Size2D.square(4), 1);
    TrainingData unsplit =
        TrainingData.of(
            split.dataset(), Optional.empty(), CONTEXT.workers(), CONTEXT.cancellation());
    List<KernelBank> banks = InspectionFixtures.createBanks(split, 1);
    assertThat(
            new KernelInspection(banks, Settings.DEFAULTS, Optional.of(unsplit))
                .getAblation()
                .score(KernelMask.NONE, CONTEXT))
        .isEqualTo(
            new TrainingSetValidator(split.dataset(), split.split().orElseThrow())
                .score(banks, Settings.DEFAULTS, CONTEXT));
  }

  @Test
  void nestedValidationRemovesTheOptimismOfPruningOnNoise() {
    TrainingData training = InspectionFixtures.createNoise(60, new Size2D(1, 16), 1);
    Settings settings = Settings.DEFAULTS.with(ClassifyParameters.CELL, Optional.of(16));
    double optimism = 0;
    double nestedOptimism = 0;
    int bankCount = 20;
    for (int seed = 0; seed < bankCount; seed++) {
      KernelBank bank = KernelBank.random(new BankShape(6, new Size2D(1, 7), 1), seed);
      KernelAblation ablation =
          new KernelInspection(List.of(bank), settings, Optional.of(training)).getAblation();
      List<KernelId> ranking = ablation.rankKernels(1, CONTEXT);
      double unselected =
          ranking.stream()
              .map(kernel -> ablation.score(new KernelMask(List.of(kernel)), CONTEXT))
              .mapToDouble(ClassificationResult::accuracy)
              .average()
              .orElseThrow();
      KernelMask best = KernelAblation.keepFirst(KernelMask.NONE, ranking, 5);
      optimism += (ablation.score(best, CONTEXT).accuracy() - unselected) / bankCount;
      nestedOptimism +=
          (ablation.scoreNested(KernelMask.NONE, 1, 5, CONTEXT).orElseThrow().accuracy()
                  - unselected)
              / bankCount;
    }
    assertThat(optimism).isGreaterThan(4);
    assertThat(nestedOptimism).isCloseTo(0, within(optimism / 4));
  }
}
