package org.kernelscope.classify.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.LabeledImages;
import org.kernelscope.classify.SyntheticWaveData;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.matrix.FloatMatrix;

class BaselineCnnTest {
  private static final float STEP_SIZE = 3e-4f;
  private static final double TOLERANCE = 5e-4;

  @ParameterizedTest
  @CsvSource({"6, 5, 2", "1, 13, 1"})
  void gradientsMatchFiniteDifferences(int height, int width, int channels) {
    LabeledImages batch = SyntheticWaveData.of(6, new Size2D(height, width), channels, 1, 1);
    BaselineCnn network = createSmallNetwork(batch);
    double loss =
        network.accumulateGradients(
            standardize(batch), batch.labels(), ExecutionContext.SEQUENTIAL);
    List<AdamParameter> parameters = network.parameters();

    var random = new Random(2);
    for (int w = 0; w < parameters.size(); w++) {
      float[] gradient = parameters.get(w).gradient;
      for (int i : random.ints(8, 0, gradient.length).toArray()) {
        double forwardDifference =
            (computePerturbedLoss(batch, w, i, STEP_SIZE) - loss) / STEP_SIZE;
        double backwardDifference =
            (loss - computePerturbedLoss(batch, w, i, -STEP_SIZE)) / STEP_SIZE;
        // The two differ where a step crosses a non-differentiable point of ReLU or pooling.
        assertThat((double) gradient[i])
            .as("weight %d of array %d", i, w)
            .isBetween(
                Math.min(forwardDifference, backwardDifference) - TOLERANCE,
                Math.max(forwardDifference, backwardDifference) + TOLERANCE);
      }
    }
  }

  @Test
  void dropoutZeroesValuesAndPreservesTheMean() {
    FloatMatrix ones = FloatMatrix.zeros(1, 20_000);
    Arrays.fill(ones.row(0), 1);

    float[] row = new DropoutLayer(0.2, 1).forward(ones, true, CONTEXT).row(0);

    assertThat(row).containsOnly(0, 1.25f);
    assertThat(IntStream.range(0, row.length).mapToDouble(i -> row[i]).average().orElseThrow())
        .isCloseTo(1, within(0.02));
  }

  @Test
  void trainingGivesTheSameWeightsOnAnyNumberOfThreads() {
    LabeledImages examples = SyntheticWaveData.of(12, new Size2D(8, 8), 1, 1, 3);
    Settings settings = Settings.DEFAULTS.with(ClassifyParameters.EPOCHS, 2);

    BaselineCnn singleThreaded =
        BaselineCnn.fit(
            standardize(examples),
            Size2D.square(8),
            examples.labels(),
            settings,
            ExecutionContext.SEQUENTIAL,
            ProgressListener.NONE);
    BaselineCnn multiThreaded =
        BaselineCnn.fit(
            standardize(examples),
            Size2D.square(8),
            examples.labels(),
            settings,
            CONTEXT,
            ProgressListener.NONE);

    assertThat(multiThreaded.parameters().getFirst().values)
        .isEqualTo(singleThreaded.parameters().getFirst().values);
  }

  /** Uses a new network, so that dropout draws the same mask. */
  private static double computePerturbedLoss(
      LabeledImages batch, int array, int index, float delta) {
    BaselineCnn network = createSmallNetwork(batch);
    network.parameters().get(array).values[index] += delta;
    return network.accumulateGradients(
        standardize(batch), batch.labels(), ExecutionContext.SEQUENTIAL);
  }

  private static BaselineCnn createSmallNetwork(LabeledImages batch) {
    return new BaselineCnn(
        batch.images().extent(),
        batch.images().channels(),
        SyntheticWaveData.CLASS_COUNT,
        // Not a whole number of vectors, so that both the vector and the scalar loops run.
        17,
        0.3,
        new Random(1));
  }

  private static FloatMatrix standardize(LabeledImages examples) {
    return FloatMatrix.of(
        examples.images(),
        ImageStatistics.of(examples.images(), CONTEXT.workers(), CONTEXT.cancellation()));
  }
}
