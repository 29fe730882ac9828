package org.kernelscope.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.classify.SyntheticWaveData;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.RepeatedSplit;
import org.kernelscope.experiment.evaluation.TestRecord;
import org.kernelscope.model.Model;
import org.kernelscope.transform.TransformParameters;

class ClassificationTest {
  private static final Settings SETTINGS =
      Settings.DEFAULTS.with(RepeatedSplit.REPEATS, Optional.of(1));

  private final Dataset dataset =
      Dataset.of(
          "waves",
          SyntheticWaveData.of(60, new Size2D(6, 8), 1, 2, 1).images(),
          IntStream.range(0, 60)
              .mapToObj(i -> "class " + i % SyntheticWaveData.CLASS_COUNT)
              .toList());
  private final Classification classification =
      new Classification(new DataSource("waves.npz", Settings.DEFAULTS, dataset), CONTEXT);
  private final TrainTestSplit split = classification.resolveSplit();

  @Test
  void fittedModelReproducesTheComparisonsPredictions() {
    var request =
        new ComparisonRequest(
            List.of(FeatureType.LEARNED), List.of(ClassifierType.RIDGE), List.of(), SETTINGS);
    TestRecord expected =
        classification.compare(request, ProgressListener.NONE, _ -> {}).predictions().orElseThrow();

    Model model = classification.fit(FeatureType.LEARNED, split, SETTINGS);

    assertThat(model.predict(dataset.images().select(split.test()), CONTEXT))
        .containsExactly(
            expected.result().score().predictions().stream()
                .mapToInt(ClassificationResult.Prediction::predicted)
                .toArray());
  }

  @Test
  void learningCurveKeepsOneSettingEvenIfTuningIsOn() {
    var request =
        new ComparisonRequest(
            List.of(FeatureType.RAW),
            List.of(ClassifierType.RIDGE),
            List.of(),
            SETTINGS.with(MethodComparison.TUNE, true));

    ComparisonReport report =
        classification.measureLearningCurve(request, ProgressListener.NONE, _ -> {});

    assertThat(report.record().results())
        .hasSizeGreaterThan(1)
        .allMatch(result -> result.repeats().getFirst().tuned().isEmpty());
  }

  @Test
  void tuningRaisesTheValidationAccuracyOfPoorSettings() {
    Settings poor =
        SETTINGS
            .withText(ClassifyParameters.READOUT, "codes")
            .with(TransformParameters.BETA, 100.0);

    Settings tuned = classification.tune(FeatureType.PCA, split, poor, ProgressListener.NONE);

    assertThat(classification.validate(FeatureType.PCA, split, tuned).accuracy())
        .isGreaterThan(classification.validate(FeatureType.PCA, split, poor).accuracy() + 20);
  }
}
