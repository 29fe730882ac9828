package org.kernelscope.transform.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.classify.SyntheticWaveData;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSolverType;
import org.kernelscope.transform.solve.PreparedImages;

class LayerStackTest {
  @Test
  void laterLayersHaveTheirOwnDefaultsAndValues() {
    Settings settings =
        LayerParameters.applyChange(
            Settings.DEFAULTS.with(TransformParameters.BETA, 2.0),
            LayerParameters.forLayer(TransformParameters.GAMMA, 3),
            0.5);

    Settings third = LayerParameters.getLayerSettings(settings, 3);

    assertThat(third.get(TransformParameters.BETA)).isEqualTo(0.5);
    assertThat(third.get(TransformParameters.MU)).contains(0.3);
    assertThat(third.get(TransformParameters.ETA)).contains(0.0);
    assertThat(third.get(TransformParameters.LOCALITY)).contains(0.0);
    assertThat(third.get(LayerParameters.CONTRAST)).isFalse();
    assertThat(third.get(TransformParameters.GAMMA2)).isEqualTo(0.5);
    assertThat(third.get(TransformParameters.SOLVER)).isEqualTo(TransformSolverType.PROXIMAL);
    assertThat(settings.get(TransformParameters.GAMMA2)).isInfinite();
    assertThat(LayerParameters.withLayerSettings(settings, 3, third)).isEqualTo(settings);
  }

  @ParameterizedTest
  @CsvSource({"13, 12, 64 of 3 × 3 × 24", "13, 2, 35 of 3 × 3 × 4", "1, 12, 64 of 1 × 3 × 24"})
  void secondBankIsLimitedToItsRank(int height, String firstCount, String expectedShape) {
    Settings settings = Settings.DEFAULTS.withText(TransformParameters.KERNELS, firstCount);

    LayerStack stack = fitRandomStack(createImages(height, 41), settings, 2);

    assertThat(stack.getLayer(2).shape()).hasToString(expectedShape);
    assertThat(stack.getLayer(2).inputSize()).isEqualTo(new Size2D(Math.max(1, height / 2), 20));
  }

  @Test
  void receptiveFieldIsExactlyThePixelsThatChangeAResponse() {
    ImageStack images = createImages(24, 24);
    Settings settings =
        Settings.DEFAULTS
            .withText(TransformParameters.SIZE, "4x5")
            .with(TransformParameters.BETA, 0.0);
    LayerStack stack = fitRandomStack(images, settings, 2);
    float[][] perturbed = new float[24 * 24 + 1][];
    for (int pixel = 0; pixel < perturbed.length; pixel++) {
      perturbed[pixel] = images.copyImage(0);
      perturbed[pixel][pixel % (24 * 24)] += pixel < 24 * 24 ? 5 : 0;
    }
    StackLayer second = stack.getLayer(2);
    ImageStack inputs =
        second.center(
            stack.computeInput(2, ImageStack.wrap(images.extent(), 1, perturbed), CONTEXT));

    Region field = stack.getReceptiveField(2, 5, 6);

    assertThat(field).isEqualTo(new Region(5, 7, new Size2D(11, 12)));
    var position = new Region(5, 6, Size2D.square(1));
    float original =
        second.convolution().computeResponses(inputs, 24 * 24, position).get(0, 0, 0, 0);
    for (int pixel = 0; pixel < 24 * 24; pixel++) {
      boolean inside = pixel / 24 >= 5 && pixel / 24 < 16 && pixel % 24 >= 7 && pixel % 24 < 19;
      float response =
          second.convolution().computeResponses(inputs, pixel, position).get(0, 0, 0, 0);
      assertThat(response != original).as("pixel %d", pixel).isEqualTo(inside);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "8, 8, 'Images of 8 × 8 are too small for layer 3: its input is 2 × 2, and its kernels are 3 × 3.'",
    "3, 40, 'Images of 3 × 40 are too small for layer 2: its input is 1 × 20'",
    "1, 20, 'Signals of 20 samples are too short for layer 4: its input has 2'"
  })
  void tooManyLayersAreRefusedWithTheSizes(int height, int width, String expectedMessage) {
    assertThatThrownBy(() -> fitRandomStack(createImages(height, width), Settings.DEFAULTS, 4))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(expectedMessage);
  }

  @Test
  void thresholdThatRemovesEveryCodeIsNamed() {
    Settings settings = Settings.DEFAULTS.with(TransformParameters.BETA, 100.0);

    assertThatThrownBy(() -> fitRandomStack(createImages(8, 8), settings, 2))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageEndingWith("Lower the β of layer 1.");
  }

  @Test
  void bankWithTheWrongChannelCountIsRefused() {
    KernelBank bank = KernelBank.random(new BankShape(2, Size2D.square(3), 1), 1);

    assertThatThrownBy(() ->
            LayerStack.fit(
                List.of(bank, bank), prepare(createImages(8, 8)), Settings.DEFAULTS, CONTEXT))
        .isInstanceOf(InvalidInputException.class)
        .hasMessage("The kernels of layer 2 have 1 channel, but the output of layer 1 has 4.");
  }

  @Test
  void laterLayersDoNotChangeEarlierOnes() {
    PreparedImages images = prepare(createImages(12, 12));
    Settings settings =
        Settings.DEFAULTS
            .withText(TransformParameters.KERNELS, "3")
            .withText(LayerParameters.forLayer(TransformParameters.KERNELS, 2), "4");

    LayerStack deep =
        LayerStack.learn(List.of(), images, settings.with(LayerParameters.LAYERS, 2), CONTEXT);

    assertThat(deep.truncate(1)).isEqualTo(LayerStack.learn(List.of(), images, settings, CONTEXT));
    assertThat(LayerStack.fit(deep.listBanks(), images, settings, CONTEXT)).isEqualTo(deep);
  }

  private static LayerStack fitRandomStack(ImageStack images, Settings settings, int depth) {
    return LayerStack.fit(
        (input, layerSettings) ->
            KernelBank.random(BankShape.of(layerSettings, input.prepared().images()), 1),
        prepare(images),
        settings.with(LayerParameters.LAYERS, depth),
        CONTEXT);
  }

  private static ImageStack createImages(int height, int width) {
    return SyntheticWaveData.of(6, new Size2D(height, width), 1, 1, 1).images();
  }

  private static PreparedImages prepare(ImageStack images) {
    return new PreparedImages(images, CONTEXT.workers(), CONTEXT.cancellation());
  }
}
