package org.kernelscope.api.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.model.ModelFixtures.predict;

import io.jhdf.HdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.pixels.FloatImage;
import org.kernelscope.data.preprocess.OutlierFilter;
import org.kernelscope.data.preprocess.ValueScaleGuard;
import org.kernelscope.model.ModelFixtures;
import org.kernelscope.model.ModelFixtures.Predictions;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

class PredictorTest {
  private static final Size2D SIZE = Size2D.square(14);
  private static final Size2D SIGNAL_SIZE = new Size2D(1, 90);
  private static final ImageStack IMAGES = ModelFixtures.createImages(40, SIZE, 1, 2);

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"14, 14, 1, ridge", "14, 14, 3, nn", "1, 90, 1, svm", "1, 40, 9, ridge"})
  void scoresDoNotDependOnTheBatch(int height, int width, int channels, String classifier) {
    var size = new Size2D(height, width);
    TrainedModel model =
        ModelFixtures.train(directory, size, channels, "layers=2", "classifier=" + classifier);
    ImageStack images = ModelFixtures.createImages(40, size, channels, 2);
    List<float[]> all = predict(model, write(images, 1)).scores();

    for (int count : List.of(1, 3, 14, 17)) {
      int[] indices = IntStream.range(0, count).map(i -> 39 - 2 * i).toArray();
      assertThat(predict(model, write(images.select(indices), 1)).scores())
          .containsExactlyElementsOf(IntStream.of(indices).mapToObj(all::get).toList());
    }
  }

  @Test
  void outliersAreClippedToTheTrainingRange() {
    TrainedModel model = ModelFixtures.train(directory, SIGNAL_SIZE, 1);
    float[] signal = ModelFixtures.createImages(1, SIGNAL_SIZE, 1, 2).copyImage(0);
    signal[40] = 1e6f;
    Predictions spike = predict(model, write(ImageStack.wrap(SIGNAL_SIZE, 1, signal), 1));
    OutlierFilter.TypicalRange range = model.preprocessing().values().outlierRanges().getFirst();
    signal[40] = range.max() + 2 * (range.max() - range.min());

    assertThat(spike.scores())
        .containsExactlyElementsOf(
            predict(model, write(ImageStack.wrap(SIGNAL_SIZE, 1, signal), 1)).scores());
    assertThat(spike.report().warnings()).singleElement().asString().contains("is clipped");
  }

  @Test
  void imageFilesAreScaledAndLabelsMatchByName() throws IOException {
    TrainedModel model = ModelFixtures.train(directory, SIZE, 1);
    // Without "coarse", the other two classes have other indices than in the model.
    for (int i : List.of(1, 2, 4, 5)) {
      ModelFixtures.writePng(
          directory.resolve("new/" + ModelFixtures.CLASS_NAMES.get(i % 3) + "/" + i + ".png"),
          IMAGES,
          i);
    }
    byte[] whole = Files.readAllBytes(directory.resolve("new/fine/1.png"));
    Files.write(directory.resolve("new/fine/2.png"), Arrays.copyOf(whole, whole.length / 2));

    Predictions predictions = predict(model, directory.resolve("new"));

    assertThat(predictions.classes()).containsExactly("fine", "fine", "medium", "medium");
    assertThat(predictions.report().accuracy()).contains(100.0);
    assertThat(predictions.scores().getFirst())
        .containsExactly(
            predict(model, write(IMAGES.select(1), 1)).scores().getFirst(), within(1e-5f));
    assertThat(predictions.report().warnings())
        .anyMatch(text -> text.contains("0 to 1 are converted to the training data’s 0 to 255"))
        .contains("Skipped 2.png.");
  }

  @Test
  void unknownLabelsCountAsErrorsOrGiveNoAccuracy() {
    TrainedModel model = ModelFixtures.train(directory, SIZE, 1);
    ImageStack images = IMAGES.select(0, 1, 2, 3, 4, 5);

    PredictionReport some =
        predict(
                model,
                ModelFixtures.writeLabeled(
                    directory.resolve("some.npz"), images, List.of("coarse", "fine", "other")))
            .report();
    PredictionReport all =
        predict(
                model,
                ModelFixtures.writeLabeled(
                    directory.resolve("all.npz"), images, List.of("0", "1", "2")))
            .report();

    assertThat(some.accuracy().orElseThrow()).isCloseTo(66.67, within(0.01));
    assertThat(some.warnings()).singleElement().asString().contains("2 images, such as “other”");
    assertThat(all.accuracy()).isEmpty();
  }

  @Test
  void otherScalesAreConvertedOrRefused() {
    TrainedModel model = ModelFixtures.train(directory, SIZE, 1);
    float[] expected = predict(model, write(IMAGES, 1)).scores().getLast();

    for (double factor : List.of(1 / 255.0, 257.0)) {
      assertThat(predict(model, write(IMAGES, factor)).scores().getLast())
          .containsExactly(expected, within(1e-5f));
    }
    for (double factor : List.of(16.0, 0.02, -1.0, 1e-6)) {
      assertThatThrownBy(() -> predict(model, write(IMAGES, factor)))
          .isInstanceOf(AmbiguousInputException.class)
          .hasMessageContainingAll("another scale", "--value-scale");
    }
    Settings scaled = Settings.DEFAULTS.with(ValueScaleGuard.VALUE_SCALE, Optional.of(0.0625));
    assertThat(predict(model, write(IMAGES, 16), scaled).scores().getLast())
        .containsExactly(expected);
  }

  @Test
  void fewImagesOnAnotherScaleAreNamed() {
    TrainedModel model = ModelFixtures.train(directory, SIZE, 1);
    float[][] values = IntStream.range(0, 8).mapToObj(IMAGES::copyImage).toArray(float[][]::new);
    VectorOps.scale(10, values[5]);

    assertThat(predict(model, write(ImageStack.wrap(SIZE, 1, values), 1)).report().warnings())
        .singleElement()
        .asString()
        .contains("1 image may be on another scale", "image 6");
  }

  @Test
  void sizeIsConvertedAsInTraining() {
    Path large =
        ModelFixtures.writeLabeled(
            directory.resolve("large.npz"),
            ModelFixtures.createImages(18, new Size2D(20, 24), 1, 1),
            ModelFixtures.CLASS_NAMES);
    Settings options = DatasetFixtures.parseSettings("resize=14x12", "transpose=true");
    TrainedModel model = ModelFixtures.train(large, options);
    ImageStack loaded = DatasetFixtures.open(large, "resize=14x12", "transpose=true").images();

    FloatMatrix expected =
        model
            .classifier()
            .computeScores(
                model.features().transform(loaded, ModelFixtures.CONTEXT), ModelFixtures.CONTEXT)
            .values();

    assertThat(predict(model, large).scores())
        .containsExactlyElementsOf(IntStream.range(0, 18).mapToObj(expected::row).toList());
  }

  @Test
  void greyIsBroadcastAndColorIsMerged() {
    float[] gray = IMAGES.copyImage(0);
    var color = ImageStack.wrap(SIZE, 3, new FloatImage(SIZE, 1, gray).broadcast(3).values());

    for (int channels : List.of(1, 3)) {
      TrainedModel model = ModelFixtures.train(directory, SIZE, channels);
      assertThat(predict(model, write(color, 1)).scores())
          .containsExactlyElementsOf(predict(model, write(IMAGES.select(0), 1)).scores());
    }
  }

  @Test
  void otherShapesAreRefusedWithBothShapes() {
    TrainedModel model = ModelFixtures.train(directory, SIZE, 3);

    assertThatThrownBy(() -> predict(model, write(ModelFixtures.createImages(6, SIZE, 2, 2), 1)))
        .hasMessageContainingAll(
            "images of 14 × 14 with 3 channels", "images of 14 × 14 with 2 channels");
    assertThatThrownBy(
            () -> predict(model, write(ModelFixtures.createImages(6, SIGNAL_SIZE, 1, 2), 1)))
        .hasMessageContainingAll("images of 14 × 14", "signals of 90 samples");
  }

  @Test
  void labelColumnOfOneRowIsRecognizedFromTheModel() throws IOException {
    ImageStack signals = ModelFixtures.createImages(18, SIGNAL_SIZE, 1, 1);
    TrainedModel model =
        ModelFixtures.train(
            ModelFixtures.writeLabeled(
                directory.resolve("numbers.npz"), signals, List.of("0", "1", "2")),
            Settings.DEFAULTS);
    String row = Arrays.toString(signals.copyImage(1)).replaceAll("[\\[\\] ]", "");

    Predictions labeled =
        predict(model, Files.writeString(directory.resolve("one.csv"), "1," + row + "\n"));

    assertThat(labeled.report().accuracy()).contains(100.0);
    assertThat(labeled.scores())
        .containsExactlyElementsOf(predict(model, write(signals.select(1), 1)).scores());
  }

  @ParameterizedTest
  @ValueSource(strings = {"npy", "npz", "mat"})
  void spooledArrayGivesTheSameScores(String extension) {
    TrainedModel model = ModelFixtures.train(directory, SIZE, 1);
    List<float[]> expected = predict(model, write(IMAGES, 1)).scores();
    ImageStack many = IMAGES.select(IntStream.range(0, 5400).map(i -> i % 40).toArray());

    List<float[]> actual =
        predict(model, ModelFixtures.writeImages(directory.resolve("many." + extension), many, 1))
            .scores();

    assertThat(actual).hasSize(5400).endsWith(expected.toArray(float[][]::new));
  }

  @Test
  void spooledHdf5GivesTheSameScores() {
    TrainedModel model = ModelFixtures.train(directory, SIZE, 1);
    var many = new float[5400][14][14];
    for (int i = 0; i < 5400 * 14; i++) {
      System.arraycopy(IMAGES.copyImage(i / 14 % 40), i % 14 * 14, many[i / 14][i % 14], 0, 14);
    }
    try (var file = HdfFile.write(directory.resolve("many.h5"))) {
      file.putDataset("images", many);
    }

    assertThat(predict(model, directory.resolve("many.h5")).scores())
        .hasSize(5400)
        .endsWith(predict(model, write(IMAGES, 1)).scores().toArray(float[][]::new));
  }

  private Path write(ImageStack images, double factor) {
    return ModelFixtures.writeImages(directory.resolve("new.npy"), images, factor);
  }
}
