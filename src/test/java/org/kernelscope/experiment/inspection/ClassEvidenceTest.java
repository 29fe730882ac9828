package org.kernelscope.experiment.inspection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.experiment.inspection.InspectionFixtures.CONTEXT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.classify.ClassificationResult.Prediction;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.evaluation.TestResult;
import org.kernelscope.experiment.evaluation.TrainingSetValidator;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.VectorOps;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.KernelMask;

class ClassEvidenceTest {
  @ParameterizedTest
  @CsvSource({
    "12, 11, 1, 1, ridge, pooled",
    "13, 10, 3, 2, svm, pooled",
    "8, 8, 1, 1, ridge, codes",
    "1, 41, 2, 2, ridge, pooled"
  })
  void mapSumsToTheScoreOfTheValidatedAndTestedPrediction(
      int height, int width, int channelCount, int depth, String classifier, String readout) {
    TrainingData training =
        InspectionFixtures.createNoise(30, new Size2D(height, width), channelCount);
    TrainTestSplit split = training.split().orElseThrow();
    List<KernelBank> banks = InspectionFixtures.createBanks(training, depth);
    Settings settings =
        Settings.DEFAULTS
            .withText(ClassifyParameters.CLASSIFIER, classifier)
            .withText(ClassifyParameters.READOUT, readout);
    List<Prediction> predictions =
        new ArrayList<>(
            new TrainingSetValidator(training.dataset(), split)
                .score(banks, settings, CONTEXT)
                .predictions());
    predictions.addAll(
        TestResult.of(training.dataset(), split, banks, settings, CONTEXT).score().predictions());
    var explainer = new PredictionExplainer(training.dataset(), split, banks, settings, CONTEXT);

    assertThat(predictions).hasSize(30);
    for (Prediction prediction : predictions) {
      ClassEvidence evidence = explainer.explain(prediction.image(), CONTEXT);
      float[] map = evidence.map().copyImage(0);
      assertThat(evidence.predicted()).isEqualTo(prediction.predicted());
      assertThat(
              evidence.baseline() + IntStream.range(0, map.length).mapToDouble(i -> map[i]).sum())
          .isCloseTo(evidence.score(), within(1e-4));
      // The two classes' scores sum to 1 for ridge, and to 0 for the SVM.
      assertThat(2 * evidence.score() - ("ridge".equals(classifier) ? 1 : 0))
          .isCloseTo(Math.abs(prediction.margin()), within(0.01));
    }
  }

  @ParameterizedTest
  @CsvSource({"1", "2"})
  void evidencePeaksAtThePlantedPattern(int depth) {
    ImageStack noise = InspectionFixtures.createNoise(80, Size2D.square(20), 1).getAllImages();
    float[][] images = new float[80][];
    for (int i = 0; i < images.length; i++) {
      images[i] = noise.copyImage(i);
      for (int pixel = 0; i % 2 == 1 && pixel < 16; pixel++) {
        images[i][(3 + pixel / 4) * 20 + 13 + pixel % 4] = pixel % 2 == 0 ? 6 : -6;
      }
    }
    TrainingData training =
        InspectionFixtures.toTrainingData(ImageStack.wrap(Size2D.square(20), 1, images));
    ClassEvidence evidence =
        new KernelInspection(
                InspectionFixtures.createBanks(training, depth),
                Settings.DEFAULTS,
                Optional.of(training))
            .createExplainer(KernelMask.NONE, CONTEXT)
            .explain(1, CONTEXT);
    int peak = VectorOps.argmax(evidence.map().copyImage(0));
    assertThat(evidence.predicted()).isEqualTo(1);
    // A 3 × 3 kernel responds up to one pixel beyond the pattern.
    assertThat(peak / 20).isBetween(2, 7);
    assertThat(peak % 20).isBetween(12, 17);
  }

  @Test
  void nearestNeighborIsRefusedWithTheAlternatives() {
    TrainingData training = InspectionFixtures.createNoise(10, Size2D.square(4), 1);
    var inspection =
        new KernelInspection(
            InspectionFixtures.createBanks(training, 1),
            Settings.DEFAULTS.withText(ClassifyParameters.CLASSIFIER, "nn"),
            Optional.of(training));
    assertThatThrownBy(() -> inspection.createExplainer(KernelMask.NONE, CONTEXT))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("ridge");
  }
}
