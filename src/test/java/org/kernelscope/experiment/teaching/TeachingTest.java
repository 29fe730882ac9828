package org.kernelscope.experiment.teaching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.data.Dataset;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformFixtures;

class TeachingTest {
  private static TrainingData createTrainingData(ImageStack images) {
    return TrainingData.of(
        Dataset.of("test", images, List.of()),
        Optional.empty(),
        TransformFixtures.WORKERS,
        CancellationToken.NEVER);
  }

  private static ImageStack createNoise(int count, int height, int width, int channels) {
    var random = new Random(3);
    float[][] images = new float[count][height * width * channels];
    for (float[] image : images) {
      for (int i = 0; i < image.length; i++) {
        image[i] = (float) (2 + random.nextGaussian());
      }
    }
    return ImageStack.wrap(new Size2D(height, width), channels, images);
  }

  private static TransformRun learnKernels(ImageStack images, String options) {
    return TransformRun.createSolver(
            createTrainingData(images),
            TransformFixtures.parseSettings(options),
            Optional.empty(),
            TransformFixtures.WORKERS)
        .runToCompletion(CancellationToken.NEVER);
  }

  @ParameterizedTest
  @CsvSource({
    "7, 1, size=3",
    "7, 3, size=4x3 padding=zero zero-mean=false",
    "6, 2, size=2x5 padding=periodic",
    "1, 1, size=6"
  })
  void pixelConvolutionMatchesTheResponseMapAtEveryPixel(int height, int channels, String options) {
    FeatureMaps maps =
        FeatureMaps.of(
            learnKernels(createNoise(3, height, 9, channels), options + " kernels=3 iterations=2"),
            1);
    for (int i = 0; i < height * 9; i++) {
      PixelPosition pixel = PixelPosition.ofIndex(i, maps.region().extent());
      PixelConvolution convolution = PixelConvolution.of(maps, 2, pixel);
      assertThat(convolution.sum())
          .isCloseTo(maps.responses().get(2, pixel.row(), pixel.column(), 0), within(1e-4));
      assertThat(convolution.computeFeature())
          .isCloseTo(maps.features().get(2, pixel.row(), pixel.column(), 0), within(1e-4));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "solver=proximal",
        "gamma=0.5",
        "gamma=1 zero-mean=false padding=zero",
        "gamma1=0.001"
      })
  void halfStepObjectiveMatchesItsStateAndNeverIncreases(String options) {
    TransformRun run =
        learnKernels(
            createNoise(1, 12, 14, 1), options + " size=3 kernels=4 iterations=6 tolerance=0");
    var replay = new HalfStepReplay(run, 0, TransformFixtures.WORKERS, CancellationToken.NEVER);
    for (int iteration = 0; iteration <= 6; iteration++) {
      HalfStepReplay.HalfStepPair pair = replay.advanceTo(iteration, CancellationToken.NEVER);
      assertThat(pair.last().after().cost())
          .isEqualTo(run.snapshot().history().entries().get(iteration).cost());
      for (HalfStep half : List.of(pair.last(), pair.next())) {
        assertThat(half.after().cost().fit())
            .isCloseTo(computeDataFidelity(run, half.after()), within(1e-4));
        assertThat(half.after().cost().total())
            .isLessThanOrEqualTo(half.before().cost().total() + 1e-6);
      }
      assertThat(pair.next().computeRelativeChange(HalfStep.State::features)).isZero();
      assertThat(pair.next().computeRelativeChange(HalfStep.State::kernels)).isPositive();
      assertThat(pair.last().computeRelativeChange(HalfStep.State::kernels)).isZero();
    }
  }

  /** Computes ‖ST − X‖²/2n directly, for a dataset of one image. */
  private static double computeDataFidelity(TransformRun run, HalfStep.State state) {
    double[] taps =
        IntStream.range(0, 4 * 9)
            .mapToDouble(i -> state.kernels().copyImage(i / 9)[i % 9])
            .toArray();
    ImageStack images = run.training().dataset().images();
    ImageStack responses =
        run.toLayer()
            .withBank(new KernelBank(run.bank().shape(), taps))
            .computeResponses(images, 0, Region.covering(images.extent()));
    double sumOfSquares = 0;
    for (int k = 0; k < 4; k++) {
      float[] z = responses.copyImage(k);
      float[] x = state.features().copyImage(k);
      sumOfSquares += IntStream.range(0, z.length).mapToDouble(i -> Math.pow(z[i] - x[i], 2)).sum();
    }
    return sumOfSquares / (2 * images.pixelCount());
  }

  @Test
  void sobelFilterOfSizeThreeHasTheStandardCoefficients() {
    assertThat(
            StandardFilter.SOBEL_VERTICAL.createTaps(
                new BankShape(1, Size2D.square(3), 1), Math.sqrt(12)))
        .containsExactly(new double[] {1, 0, -1, 2, 0, -2, 1, 0, -1}, within(1e-12));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BLUR")
  void everyFilterExceptBlurHasZeroMeanAndTheRequestedNorm(StandardFilter filter) {
    double[] taps = filter.createTaps(new BankShape(1, Size2D.square(7), 3), 2);
    assertThat(Arrays.stream(taps).sum()).isCloseTo(0, within(1e-12));
    assertThat(Arrays.stream(taps).map(tap -> tap * tap).sum()).isCloseTo(4, within(1e-12));
  }

  @Test
  void histogramCentersZeroAndIncludesBothLimits() {
    var values = ImageStack.wrap(new Size2D(1, 5), 1, new float[] {-2, 0, 0, 2, 3});
    List<Integer> counts = Histogram.of(values, 2).counts();
    assertThat(List.of(counts.getFirst(), counts.get(counts.size() / 2), counts.getLast()))
        .containsExactly(1, 2, 1);
    assertThat(counts.stream().mapToInt(count -> count).sum()).isEqualTo(4);
  }

  @Test
  void valueThatRoundsToZeroHasNoSign() {
    FixedDecimalFormat format = FixedDecimalFormat.forMagnitude(12.3, 4);
    assertThat(
            List.of(
                format.formatSigned(0.004),
                format.formatSigned(-0.004),
                format.formatSigned(0.5),
                format.format(-12.3)))
        .containsExactly("0.00", "0.00", "+0.50", "−12.30");
  }
}
