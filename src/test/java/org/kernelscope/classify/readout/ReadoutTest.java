package org.kernelscope.classify.readout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.KernelFeatures;
import org.kernelscope.classify.SyntheticWaveData;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStatistics;
import org.kernelscope.numeric.Padding;
import org.kernelscope.numeric.Region;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.ConvolutionLayer;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;

class ReadoutTest {
  private static final Settings PERIODIC =
      Settings.DEFAULTS.with(TransformParameters.PADDING, Padding.PERIODIC);

  @ParameterizedTest
  @CsvSource({"9, 7, 3", "70, 130, 1", "1, 3000, 1"})
  void codesAreTheThresholdedResponses(int height, int width, int channels) {
    ImageStack images =
        SyntheticWaveData.of(18, new Size2D(height, width), channels, 1, 1).images();
    KernelBank bank = KernelBank.random(BankShape.of(Settings.DEFAULTS, images), 1);

    float[] codes =
        KernelFeatures.of(
                bank,
                images,
                PERIODIC
                    .withText(ClassifyParameters.READOUT, "codes")
                    .with(TransformParameters.BETA, 0.2),
                CONTEXT)
            .transform(images, CONTEXT)
            .row(17);

    ImageStack maps = computeResponseMaps(images, 17, bank);
    float[] expected = new float[codes.length];
    for (int i = 0; i < codes.length; i++) {
      expected[i] = Math.max(0, maps.get(i % 12, i / 12 / width, i / 12 % width, 0) - 0.2f);
    }
    assertThat(codes).containsExactly(expected, within(1e-5f));
  }

  @Test
  void scoredMapsHoldTheFeatureVectorAndIgnoreBetaWhenPooled() {
    ImageStack images = SyntheticWaveData.of(1, new Size2D(8, 12), 1, 1, 2).images();
    Settings settings =
        Settings.DEFAULTS
            .with(TransformParameters.BETA, 100.0)
            .with(ClassifyParameters.ENERGY, 0.0);
    var features =
        KernelFeatures.of(
            KernelBank.random(BankShape.of(settings, images), 1), images, settings, CONTEXT);

    ImageStack maps = features.computeMaps(1, images);

    assertThat(maps.extent()).isEqualTo(new Size2D(7, 11));
    assertThat(maps.count()).isEqualTo(24);
    float[] expected = features.transform(images, CONTEXT).row(0);
    assertThat(maps.computeRange().max()).isPositive();
    IntStream.range(0, 24)
        .forEach(
            map -> assertThat(maps.get(map, 2, 5, 0)).isEqualTo(expected[(2 * 11 + 5) * 24 + map]));
  }

  @Test
  void singleCellPoolingIsShiftInvariant() {
    ImageStack source = SyntheticWaveData.of(1, new Size2D(40, 50), 1, 1, 2).images();
    float[] image = source.copyImage(0);
    float[] rolled = new float[image.length];
    IntStream.range(0, image.length).forEach(i -> rolled[(i + 7 * 50) % image.length] = image[i]);
    ImageStack both = ImageStack.wrap(source.extent(), 1, image, rolled);
    KernelBank bank = KernelBank.random(BankShape.of(Settings.DEFAULTS, both), 1);

    FloatMatrix features =
        KernelFeatures.of(
                bank,
                both,
                PERIODIC
                    .withText(ClassifyParameters.CELL, "50")
                    .with(ClassifyParameters.ENERGY, 0.0),
                CONTEXT)
            .transform(both, CONTEXT);

    assertThat(features.row(1)).hasSize(24).containsExactly(features.row(0), within(1e-5f));
  }

  @ParameterizedTest
  @CsvSource({"8, 2", "24, 4", "28, 4", "40, 4", "42, 6", "56, 8"})
  void defaultStrideIsASixteenthOfTheSideRoundedHalfToEven(int sideLength, int cellSize) {
    assertThat(PooledReadout.computeDefaultCellSize(new Size2D(100, sideLength)))
        .isEqualTo(cellSize);
    assertThat(PooledReadout.computeDefaultCellSize(new Size2D(1, sideLength))).isEqualTo(cellSize);
  }

  @Test
  void baselineBanksAreRankLimitedWithUnitMeanSquareResponses() {
    ImageStack images = SyntheticWaveData.of(1, new Size2D(30, 30), 1, 0.5, 3).images();
    Settings settings =
        Settings.DEFAULTS
            .with(TransformParameters.PADDING, Padding.PERIODIC)
            .withText(TransformParameters.SIZE, "3")
            .withText(TransformParameters.KERNELS, "12");
    var baselines = new BaselineKernels(images, computeStatistics(images), settings, CONTEXT);

    for (KernelBank bank :
        new KernelBank[] {baselines.createRandomBank(), baselines.createPcaBank()}) {
      assertThat(bank.shape().count()).isEqualTo(8);
      FloatMatrix products = computeResponseGram(images, bank);
      for (int k = 0; k < 8; k++) {
        assertThat(Arrays.stream(bank.kernel(k)).sum()).isCloseTo(0, within(1e-4));
        assertThat(products.get(k, k) / 900).isCloseTo(1, within(1e-3f));
      }
    }
    assertThat(computeResponseGram(images, baselines.createPcaBank()).get(0, 1) / 900)
        .isCloseTo(0, within(1e-3f));
  }

  private static FloatMatrix computeResponseGram(ImageStack images, KernelBank bank) {
    return FloatMatrix.of(computeResponseMaps(images, 0, bank), new ImageStatistics(0, 1))
        .gram(CONTEXT);
  }

  private static ImageStack computeResponseMaps(ImageStack images, int image, KernelBank bank) {
    return ConvolutionLayer.of(bank, computeStatistics(images), PERIODIC)
        .computeResponses(images, image, Region.covering(images.extent()));
  }

  private static ImageStatistics computeStatistics(ImageStack images) {
    return ImageStatistics.of(images, CONTEXT.workers(), CancellationToken.NEVER);
  }
}
