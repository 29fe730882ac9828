package org.kernelscope.experiment.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairedDifferenceTest {
  private static final PairedDifference AGREEING =
      PairedDifference.ofImages(new BitSet(), new BitSet(), 48);

  @Test
  void splitIntervalUsesTheCorrectedVariance() {
    PairedDifference actual =
        PairedDifference.ofSplits(new double[] {-3, -1, 0, -2, 1}, 0.5, AGREEING);

    // s² = 2.5, and the 97.5 % quantile of t with 4 degrees of freedom is 2.776445.
    double halfWidth = 2.776445 * Math.sqrt((0.2 + 0.5) * 2.5);
    assertThat(actual.low()).isCloseTo(-1 - halfWidth, within(1e-5));
    assertThat(actual.high()).isCloseTo(-1 + halfWidth, within(1e-5));
    assertThat(actual.formatInterval() + " " + actual.formatCounts())
        .isEqualTo("−1.0 [−4.7, +2.7] 1/1/3");
  }

  @Test
  void identicalResultsDoNotClaimCertainty() {
    assertThat(AGREEING.high()).isCloseTo(100 * 1.959964 * Math.sqrt(2) / 50, within(1e-5));
    assertThat(PairedDifference.ofSplits(new double[5], 0.5, AGREEING).formatInterval())
        .isEqualTo("0.0 [−5.5, +5.5]");
  }

  @ParameterizedTest
  @CsvSource({"45, 0.02, 0.05", "45, 0.2, 0.1", "300, 0.01, 0.03", "300, 0.1, 0.1"})
  void imageIntervalCoversTheTrueDifference(int imageCount, double winRate, double lossRate) {
    var random = new Random(1);
    int coveredCount = 0;
    for (int trial = 0; trial < 2000; trial++) {
      var wins = new BitSet();
      var losses = new BitSet();
      for (int image = 0; image < imageCount; image++) {
        double draw = random.nextDouble();
        wins.set(image, draw < winRate);
        losses.set(image, draw > 1 - lossRate);
      }
      PairedDifference interval = PairedDifference.ofImages(wins, losses, imageCount);
      double truth = 100 * (winRate - lossRate);
      coveredCount += interval.low() <= truth && truth <= interval.high() ? 1 : 0;
    }

    assertThat(coveredCount / 2000.0).isBetween(0.935, 0.995);
  }

  /**
   * Two nearest-mean classifiers each see one of two equally informative features, so their true
   * difference is zero. Each trial draws a dataset and resplits it 20 times.
   */
  @Test
  void splitIntervalCoversTheTrueDifferenceWhereTheUncorrectedOneDoesNot() {
    var random = new Random(2);
    int correctedCount = 0;
    int uncorrectedCount = 0;
    for (int trial = 0; trial < 1000; trial++) {
      List<double[]> pairs =
          new ArrayList<>(
              Stream.generate(() -> DoubleStream.generate(random::nextGaussian).limit(4).toArray())
                  .limit(50)
                  .toList());
      double[] differences = new double[20];
      for (int split = 0; split < differences.length; split++) {
        Collections.shuffle(pairs, random);
        differences[split] = computeAccuracy(pairs, 0) - computeAccuracy(pairs, 2);
      }
      correctedCount +=
          coversZero(PairedDifference.ofSplits(differences, 15 / 35.0, AGREEING)) ? 1 : 0;
      uncorrectedCount += coversZero(PairedDifference.ofSplits(differences, 0, AGREEING)) ? 1 : 0;
    }

    assertThat(correctedCount / 1000.0).isBetween(0.93, 0.99);
    assertThat(uncorrectedCount / 1000.0).isLessThan(0.6);
  }

  /** A pair holds the noise of one sample of each class, whose means are 0 and 1.5. */
  private static double computeAccuracy(List<double[]> pairs, int column) {
    double threshold =
        pairs.subList(0, 35).stream()
            .mapToDouble(p -> (p[column] + p[column + 1] + 1.5) / 2)
            .average()
            .orElseThrow();
    return pairs.subList(35, 50).stream()
        .mapToDouble(
            p -> (p[column] < threshold ? 50 : 0) + (p[column + 1] + 1.5 > threshold ? 50 : 0))
        .average()
        .orElseThrow();
  }

  private static boolean coversZero(PairedDifference interval) {
    return interval.low() <= 0 && interval.high() >= 0;
  }
}
