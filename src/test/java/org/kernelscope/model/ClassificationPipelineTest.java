package org.kernelscope.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureExtractor;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.classify.ShiftAugmentation;
import org.kernelscope.classify.SyntheticWaveData;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.TransformParameters;

class ClassificationPipelineTest {
  private static final Settings FEW_EPOCHS = Settings.DEFAULTS.with(ClassifyParameters.EPOCHS, 8);
  private static final Size2D IMAGE_SIZE = new Size2D(8, 12);

  @ParameterizedTest
  @EnumSource
  void everyMethodClassifiesSeparableImagesAndSignals(FeatureType features) {
    for (Size2D imageSize : new Size2D[] {IMAGE_SIZE, new Size2D(1, 64)}) {
      LabeledImages test = SyntheticWaveData.of(30, imageSize, 1, 0.1, 2);
      ModelTrainer trainer =
          createTrainer(features, SyntheticWaveData.of(30, imageSize, 1, 0.1, 1));
      for (ClassifierType classifier : features.selectClassifiers(ClassifierType.GENERAL_PURPOSE)) {
        int[] predicted =
            trainer.fit(classifier, ProgressListener.NONE).predict(test.images(), CONTEXT);
        assertThat(
                100.0
                    * IntStream.range(0, 30).filter(i -> predicted[i] == test.labels()[i]).count()
                    / 30)
            .as("%s on %s", classifier, imageSize)
            .isGreaterThanOrEqualTo(features == FeatureType.DL ? 80 : 100);
      }
    }
  }

  /** The queries are noise, so that any change to the fitted model would change some prediction. */
  @ParameterizedTest
  @EnumSource
  void predictionsDoNotDependOnTheRestOfTheBatch(FeatureType features) {
    LabeledImages training = SyntheticWaveData.of(30, IMAGE_SIZE, 1, 3, 1);
    ImageStack queries = SyntheticWaveData.of(100, IMAGE_SIZE, 1, 3, 2).images();
    ImageStack outliers = SyntheticWaveData.of(100, IMAGE_SIZE, 1, 500, 3).images();
    ImageStack changed =
        ImageStack.wrap(
            IMAGE_SIZE,
            1,
            IntStream.range(0, 100)
                .mapToObj(i -> (i < 60 ? queries : outliers).copyImage(i))
                .toArray(float[][]::new));

    ModelTrainer trainer = createTrainer(features, training);

    for (ClassifierType classifier : features.selectClassifiers(ClassifierType.GENERAL_PURPOSE)) {
      Model model = trainer.fit(classifier, ProgressListener.NONE);
      int[] expected = model.predict(queries, CONTEXT);
      assertThat(model.predict(changed, CONTEXT)).startsWith(Arrays.copyOf(expected, 60));
      for (int image = 0; image < 100; image += 11) {
        assertThat(model.predict(queries.select(image), CONTEXT)).containsExactly(expected[image]);
      }
    }
  }

  @Test
  void modelRejectsImagesOfAnotherSize() {
    Model model =
        createTrainer(FeatureType.RAW, SyntheticWaveData.of(6, IMAGE_SIZE, 1, 1, 1))
            .fit(ClassifierType.RIDGE, ProgressListener.NONE);
    ImageStack transposed = SyntheticWaveData.of(1, new Size2D(12, 8), 1, 1, 1).images();

    assertThatThrownBy(() -> model.predict(transposed, CONTEXT))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("8 × 12", "12 × 8");
  }

  @ParameterizedTest
  @EnumSource(names = {"LEARNED", "TL"})
  void validationAccuracyOnNoiseIsNearChance(FeatureType features) {
    LabeledImages noise = SyntheticWaveData.of(90, IMAGE_SIZE, 1, 1000, 4);

    assertThat(computeValidationAccuracy(noise, features, Settings.DEFAULTS)).isLessThan(50);
  }

  @Test
  void tuningLowersAThresholdThatZeroesEveryFeature() {
    LabeledImages examples = SyntheticWaveData.of(30, IMAGE_SIZE, 1, 0.3, 5);
    Settings allZeroSettings =
        Settings.DEFAULTS
            .withText(ClassifyParameters.READOUT, "codes")
            .with(TransformParameters.BETA, 100.0);

    Settings tuned =
        HyperparameterSearch.tune(
            FeatureType.LEARNED,
            ClassifierType.RIDGE,
            createCrossValidation(examples),
            allZeroSettings,
            CONTEXT,
            ProgressListener.NONE);

    assertThat(computeValidationAccuracy(examples, FeatureType.LEARNED, allZeroSettings))
        .isLessThan(40);
    assertThat(computeValidationAccuracy(examples, FeatureType.LEARNED, tuned)).isEqualTo(100);
  }

  @Test
  void augmentedRowsInterpolateTowardEachShift() {
    ImageStack impulse =
        ImageStack.wrap(Size2D.square(3), 1, new float[] {0, 0, 0, 0, 10, 0, 0, 0, 0});

    FloatMatrix rows =
        ShiftAugmentation.augment(
            impulse, images -> FloatMatrix.of(images, new ImageStatistics(0, 1)));

    assertThat(rows.row(0)).isEqualTo(impulse.copyImage(0));
    int[] shiftedIndices = {5, 3, 7, 1};
    for (int copy = 0; copy < shiftedIndices.length; copy++) {
      float[] expected = new float[9];
      expected[4] = 7;
      expected[shiftedIndices[copy]] = 3;
      assertThat(rows.row(copy + 1)).containsExactly(expected, within(1e-5f));
    }
  }

  @Test
  void resultComputesOverallAndPerClassMetrics() {
    ClassificationResult score =
        new ClassificationResult(
            3,
            List.of(
                new ClassificationResult.Prediction(5, 0, 0),
                new ClassificationResult.Prediction(6, 0, 0),
                new ClassificationResult.Prediction(7, 0, 0),
                new ClassificationResult.Prediction(8, 2, 1)));

    assertThat(score.accuracy()).isEqualTo(75);
    assertThat(score.standardError()).isCloseTo(20, within(1e-9));
    assertThat(score.balancedAccuracy()).isEqualTo(50);
    assertThat(score.computeClassAccuracies())
        .containsExactly(OptionalDouble.of(100), OptionalDouble.empty(), OptionalDouble.of(0));
    assertThat(score.groupByConfusionCell())
        .containsOnlyKeys(
            new ClassificationResult.ConfusionCell(0, 0),
            new ClassificationResult.ConfusionCell(2, 1));
    assertThat(score.findMisclassified())
        .isEqualTo(score.groupByConfusionCell().get(new ClassificationResult.ConfusionCell(2, 1)))
        .containsExactly(new ClassificationResult.Prediction(8, 2, 1));
  }

  private static ModelTrainer createTrainer(FeatureType features, LabeledImages training) {
    return new ModelTrainer(
        FeatureExtractor.fit(features, training.images(), FEW_EPOCHS, CONTEXT),
        training,
        FEW_EPOCHS,
        CONTEXT);
  }

  private static CrossValidation createCrossValidation(LabeledImages examples) {
    return new CrossValidation(
        examples, IntStream.range(0, examples.count()).map(i -> i % 5).toArray());
  }

  private static double computeValidationAccuracy(
      LabeledImages examples, FeatureType features, Settings settings) {
    return createCrossValidation(examples)
        .score(features, ClassifierType.RIDGE, settings, CONTEXT)
        .accuracy();
  }
}
