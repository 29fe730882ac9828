package org.kernelscope.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.model.file.ModelExporter;
import org.kernelscope.numeric.ImageStack;

class OnnxExportTest {
  @TempDir Path directory;

  @ParameterizedTest(name = "{0} × {1} × {2} {3}")
  @CsvSource({
    "14, 14, 1, layers=1",
    "14, 14, 1, layers=2",
    "13, 17, 3, layers=1 classifier=svm",
    "13, 17, 3, layers=2 classifier=svm",
    "1, 90, 1, layers=1",
    "1, 91, 2, layers=2",
    "15, 14, 1, layers=2 padding=zero size=4x3 zero-mean=false layer2-padding=periodic layer2-size=2",
    "14, 15, 3, layers=2 readout=codes padding=periodic size=4 layer2-padding=zero",
    "20, 20, 1, layers=3 cell=20 contrast=false layer2-contrast=true layer3-kernels=3 layer3-iterations=2"
  })
  void onnxRuntimeGivesTheSameScores(int height, int width, int channels, String options)
      throws OrtException {
    var size = new Size2D(height, width);
    assertSameScores(
        ModelFixtures.train(directory, size, channels, options.split(" ")),
        ModelFixtures.createImages(7, size, channels, 2));
  }

  @Test
  void graphTakesValuesBeforeChannelScaling() throws OrtException {
    ImageStack signals = ModelFixtures.createImages(18, new Size2D(1, 90), 2, 1);
    float[][] values = IntStream.range(0, 18).mapToObj(signals::copyImage).toArray(float[][]::new);
    for (float[] signal : values) {
      IntStream.range(0, 90).forEach(i -> signal[2 * i] = 20_000 + 30 * signal[2 * i]);
    }
    var stored = ImageStack.wrap(signals.extent(), 2, values);
    TrainedModel model =
        ModelFixtures.train(
            ModelFixtures.writeLabeled(
                directory.resolve("units.npz"), stored, ModelFixtures.CLASS_NAMES),
            Settings.DEFAULTS);

    assertThat(model.preprocessing().values().scaling()).isPresent();
    assertSameScores(model, stored);
  }

  @ParameterizedTest
  @ValueSource(strings = {"layers=1", "layers=2"})
  void flatBackgroundsGiveTheSameScores(String option) throws OrtException {
    ImageStack waves = ModelFixtures.createImages(18, Size2D.square(16), 1, 1);
    float[][] values = IntStream.range(0, 18).mapToObj(waves::copyImage).toArray(float[][]::new);
    IntStream.range(0, 18)
        .forEach(i -> Arrays.fill(values[i], 0, 16 * (6 + i % 5), 255f * (i % 2)));
    var images = ImageStack.wrap(waves.extent(), 1, values);

    assertSameScores(
        ModelFixtures.train(
            ModelFixtures.writeLabeled(
                directory.resolve("flat.npz"), images, ModelFixtures.CLASS_NAMES),
            Settings.DEFAULTS,
            option),
        images);
  }

  @Test
  void nearestNeighborIsRefusedWithARemedy() {
    TrainedModel model = ModelFixtures.train(directory, Size2D.square(14), 1, "classifier=nn");

    assertThatThrownBy(() -> ModelExporter.export(model, directory.resolve("model.onnx")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("--classifier ridge");
    assertThat(directory.resolve("model.onnx")).doesNotExist();
  }

  private void assertSameScores(TrainedModel model, ImageStack images) throws OrtException {
    List<float[]> expected =
        ModelFixtures.predict(
                model, ModelFixtures.writeImages(directory.resolve("new.npy"), images, 1))
            .scores();
    ModelExporter.export(model, directory.resolve("model.onnx"));
    try (var session = new OnnxSession(directory.resolve("model.onnx"), 1);
        OnnxTensor tensor = OnnxSession.toTensor(images)) {
      float[][] actual = session.computeScores(tensor);
      assertThat(actual).hasDimensions(images.count(), 3);
      IntStream.range(0, actual.length)
          .forEach(i -> assertThat(actual[i]).containsExactly(expected.get(i), within(2e-4f)));
      assertThat(session.getMetadata())
          .containsEntry("classes", "[\"coarse\",\"fine\",\"medium\"]");
    }
  }
}
