package org.kernelscope.classify.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;

import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.MatrixFixtures;
import org.kernelscope.numeric.matrix.VectorOps;

class IterativeRidgeSolverTest {
  /** A weight of 0 stands for the automatic one, whose sample here is every row. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.001, 5})
  void scoresMatchTheDirectSolution(double value) {
    FloatMatrix features = MatrixFixtures.createGaussian(600, 80, 1);
    int[] labels = IntStream.range(0, 600).map(i -> i % 3).toArray();
    for (int r = 0; r < 600; r++) {
      features.row(r)[labels[r]] += 1;
      for (int c = 0; c < 80; c++) {
        features.row(r)[c] /= 1 + c / 4f;
      }
    }
    Optional<Double> weight = Optional.of(value).filter(w -> w > 0);
    // This centres and scales the features in place.
    var direct = new FeatureMatrix(features, false, false, CONTEXT);

    LinearClassifier iterative =
        RidgeRegression.fit(
            targets -> new IterativeRidgeSolver(features, CONTEXT).solve(targets, weight), labels);

    FloatMatrix expected =
        features.times(RidgeRegression.fit(direct::solveRidge, labels, weight).weights(), CONTEXT);
    FloatMatrix error = features.times(iterative.weights(), CONTEXT);
    IntStream.range(0, 600).forEach(r -> VectorOps.add(-1, expected.row(r), error.row(r)));
    assertThat(Math.sqrt(error.dot(error) / expected.dot(expected))).isLessThan(0.01);
  }
}
