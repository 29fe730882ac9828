package org.kernelscope.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kernelscope.numeric.matrix.FloatMatrix;

class ClassificationResultTest {
  @Test
  void marginIsTheTrueScoreMinusTheHighestOther() {
    var scores = new ClassScores(List.of(0, 2, 5), FloatMatrix.ofRows(3, new float[] {1, 4, 3}));

    assertThat(scores.computeMargin(0, 2)).isEqualTo(1);
    assertThat(scores.computeMargin(0, 0)).isEqualTo(-3);
    assertThat(scores.computeMargin(0, 1)).isEqualTo(Double.NEGATIVE_INFINITY);
  }

  @Test
  void lossRanksEqualAccuraciesAndIgnoresTheScaleOfTheScores() {
    assertThat(createResult(1, 1, 1, 1).loss()).isCloseTo(0.119203, within(1e-6));
    assertThat(createResult(1, 1, 1, 0.1).loss())
        .isGreaterThan(createResult(1, 1, 1, 0.5).loss())
        .isCloseTo(createResult(70, 70, 70, 7).loss(), within(1e-12));
    assertThat(createResult(0, 0, 0, 0).loss()).isEqualTo(0.5);
    assertThat(createResult(1, Double.NEGATIVE_INFINITY).loss())
        .isCloseTo(1.119203 / 2, within(1e-6));
  }

  @Test
  void alwaysPredictingTheMajorityClassIsExposed() {
    var result =
        new ClassificationResult(
            2,
            IntStream.range(0, 1000)
                .mapToObj(i ->
                    new ClassificationResult.Prediction(i, i < 950 ? 0 : 1, 0, i < 950 ? 1 : -1))
                .toList());

    assertThat(result.hasUnequalClasses()).isTrue();
    assertThat(result.accuracy()).isEqualTo(result.majorityRate()).isEqualTo(95);
    assertThat(result.balancedAccuracy()).isEqualTo(50);
    assertThat(result.loss()).isCloseTo(0.5, within(1e-9));
    assertThat(createResult(1, 1, 1).hasUnequalClasses()).isFalse();
  }

  private static ClassificationResult createResult(double... margins) {
    return new ClassificationResult(
        2,
        IntStream.range(0, margins.length)
            .mapToObj(i ->
                new ClassificationResult.Prediction(
                    i, i % 2, margins[i] > 0 ? i % 2 : 1 - i % 2, margins[i]))
            .toList());
  }
}
