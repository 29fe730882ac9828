package org.kernelscope.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kernelscope.data.DatasetFixtures.getValues;
import static org.kernelscope.data.DatasetFixtures.open;
import static org.kernelscope.data.DatasetFixtures.writeNpy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.data.options.DataParameters;

/** Gaps, outliers and channel units. */
class PreprocessingTest {
  @TempDir Path directory;

  @Test
  void gapsAreInterpolatedAndPaddingHoldsEndValue() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("a.csv"), "a,NaN,1,,?,7,8\nb,1,2,3,NaN,NaN,NaN\na,1,2,3,4,5,6\n");
    Dataset dataset = open(file);
    assertThat(getValues(dataset)).startsWith(1, 1, 3, 5, 7, 8, 1, 2, 3, 3, 3, 3);
    assertThat(dataset.warnings()).hasSize(2).allMatch(warning -> warning.contains("interpolated"));
  }

  @ParameterizedTest
  @CsvSource({"-9999, 0", "-3.4e38, 0", "123456, 765", "-54321, -510"})
  void grossOutlierIsRepairedForLearningAndNamed(float outlier, float expected) {
    float[] values = getValues(open("sample:fashion"));
    values[3 * 784] = outlier;
    Path file = writeNpy(directory.resolve("a.npy"), values, 1000, 28, 28);
    assertThat(getValues(open(file, "keep-outliers=true"))).isEqualTo(values);
    Dataset dataset = open(file);
    values[3 * 784] = expected;
    assertThat(getValues(dataset)).isEqualTo(values);
    assertThat(dataset.getStoredValues(3)[0]).isEqualTo(outlier);
    assertThat(dataset.warnings()).singleElement().asString().contains("image 4");
  }

  @Test
  void testImagesDoNotAffectChannelScalesOrOutlierRange() {
    var random = new Random(1);
    int length = 200 * 2;
    var values = new float[40 * length];
    IntStream.range(0, values.length)
        .forEach(i -> values[i] = (float) random.nextGaussian(0, i % 2 == 0 ? 1 : 1000));
    values[0] = 1e5f;
    int[] training = IntStream.range(0, 20).toArray();
    Dataset first = open(writeNpy(directory.resolve("a.npy"), values, 40, 200, 2));
    IntStream.range(20 * length, values.length).forEach(i -> values[i] *= 4);
    Dataset second = open(writeNpy(directory.resolve("b.npy"), values, 40, 200, 2));

    assertThat(second.images().copyImage(0)).isNotEqualTo(first.images().copyImage(0));
    for (int image : training) {
      assertThat(second.fitImages(training).copyImage(image))
          .isEqualTo(first.fitImages(training).copyImage(image));
    }
    assertThat(first.fitImages(training).copyImage(0)[0]).isLessThan(20);
    assertThat(first.fitImages(training).copyImage(1)[1]).isEqualTo(values[length + 1] / 1024);
  }

  @Test
  void recurringSpikesAreNotOutliers() {
    var random = new Random(1);
    var values = new float[40 * 500];
    IntStream.range(0, values.length)
        .forEach(
            i -> values[i] = (float) (0.001 * random.nextGaussian()) + (i % 1500 == 77 ? 50 : 0));
    assertThat(getValues(open(writeNpy(directory.resolve("a.npy"), values, 40, 1, 500))))
        .isEqualTo(values);
  }

  @Test
  void channelsInDifferentUnitsAreScaledAndScalingCanBeReused() {
    var random = new Random(1);
    var values = new float[30 * 200 * 2];
    IntStream.range(0, values.length)
        .forEach(i ->
            values[i] =
                (float) (i % 2 == 0 ? random.nextGaussian() : random.nextGaussian(4000, 1000)));
    Dataset dataset = open(writeNpy(directory.resolve("a.npy"), values, 30, 200, 2));
    assertThat(dataset.resolvedSettings().get(DataParameters.CHANNEL_SCALING))
        .contains("0:1,4096:1024");
    assertThat(dataset.images().copyImage(0)).startsWith(values[0], (values[1] - 4096) / 1024);
    Path single = writeNpy(directory.resolve("b.npy"), Arrays.copyOf(values, 400), 1, 200, 2);
    assertThat(getValues(open(single, "as-channels=true", "channel-scaling=0:1,4096:1024")))
        .isEqualTo(dataset.images().copyImage(0));
  }

  @Test
  void ordinaryColorIsNotScaledEvenIfOneChannelIsFaint() {
    var random = new Random(1);
    var values = new float[10 * 8 * 8 * 3];
    IntStream.range(0, values.length)
        .forEach(i -> values[i] = random.nextInt(i % 3 == 2 ? 4 : 256));
    assertThat(getValues(open(writeNpy(directory.resolve("a.npy"), values, 10, 8, 8, 3))))
        .isEqualTo(values);
  }
}
