package org.kernelscope.model.kernels;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.api.DataSource;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.core.parameters.SettingsCodec;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.history.RunResultFixtures;
import org.kernelscope.numeric.ImageStack;

class TrainingFingerprintsTest {
  private static final ImageStack IMAGES = RunResultFixtures.IMAGES;
  private static final Dataset DATASET = Dataset.of("noise", IMAGES, List.of());

  @Test
  void rejectsTestImagesThatKernelsWereTrainedOn() {
    var fingerprints = TrainingFingerprints.of(DATASET, 4, 0, 1);

    fingerprints.checkNoLeakage(DATASET, new int[] {0, 1, 4}, new int[] {2, 3, 5});
    assertThatThrownBy(
            () -> fingerprints.checkNoLeakage(DATASET, new int[] {0, 2}, new int[] {1, 3, 4}))
        .hasMessageContaining("2 of the 3 test images");
  }

  @Test
  void recognizesImagesDividedBy255() {
    float[][] divided =
        IntStream.range(0, IMAGES.count()).mapToObj(IMAGES::copyImage).toArray(float[][]::new);
    for (float[] image : divided) {
      IntStream.range(0, image.length).forEach(i -> image[i] /= 255);
    }
    Dataset rescaled =
        Dataset.of("divided", ImageStack.wrap(IMAGES.extent(), 1, divided), List.of());

    assertThatThrownBy(() ->
            TrainingFingerprints.of(DATASET, 0, 1)
                .checkNoLeakage(rescaled, new int[] {2}, new int[] {0, 1, 3}))
        .hasMessageContaining("2 of the 3");
  }

  @ParameterizedTest
  @CsvSource({"resize, 20, 1", "tile, 14, 4"})
  void recognizesResizedAndTiledImagesInBothDirections(String key, String value, int tileCount) {
    Dataset original = open(Settings.DEFAULTS);
    Dataset changed =
        open(SettingsCodec.read(Settings.DEFAULTS, Map.of(key, value), DataParameters.ALL));
    int[] none = {};

    TrainingFingerprints.of(original, 0).checkNoLeakage(changed, none, new int[] {tileCount});
    assertThatThrownBy(() ->
            TrainingFingerprints.of(original, 1)
                .checkNoLeakage(changed, none, new int[] {tileCount}))
        .isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(() ->
            TrainingFingerprints.of(changed, tileCount)
                .checkNoLeakage(original, none, new int[] {1}))
        .isInstanceOf(InvalidInputException.class);
  }

  @Test
  void honorsTheFingerprintsOfRelease1() {
    Dataset signals =
        DataSource.open(
                "sample:signals",
                Settings.DEFAULTS,
                ExecutionContext.SEQUENTIAL,
                ProgressListener.NONE)
            .dataset();
    Path file = Path.of("src/test/resources/org/kernelscope/workspace/kernels.npy");
    TrainingFingerprints released =
        InitialKernels.read(
                file,
                Settings.DEFAULTS,
                Optional.of(signals.images()),
                ExecutionContext.SEQUENTIAL,
                _ -> {})
            .fingerprints();

    assertThatThrownBy(() -> released.checkNoLeakage(signals, new int[] {0}, new int[] {1, 2}))
        .hasMessageContaining("2 of the 2");
  }

  private static Dataset open(Settings options) {
    return DataSource.open(
            "sample:fashion", options, ExecutionContext.SEQUENTIAL, ProgressListener.NONE)
        .dataset();
  }
}
