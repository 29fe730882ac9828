package org.kernelscope.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.data.DatasetFixtures.open;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.data.format.NpyCodec;

class BuiltInDatasetTest {
  @ParameterizedTest
  @CsvSource({
    "FASHION, 1000, 28, 28, 10",
    "PHOTOS, 3, 256, 256, 0",
    "TEXTURES, 192, 64, 64, 3",
    "SIGNALS, 400, 1, 256, 4"
  })
  void sampleHasBalancedClassesAndNoDuplicates(
      BuiltInDataset sample, int count, int height, int width, int classes) {
    Dataset dataset = open(sample.source());
    assertThat(dataset.count()).isEqualTo(count);
    assertThat(dataset.images().extent()).isEqualTo(new Size2D(height, width));
    assertThat(dataset.labels().map(Labels::counts).orElse(new int[0]))
        .isEqualTo(IntStream.range(0, classes).map(_ -> count / classes).toArray());
    assertThat(dataset.countDuplicates()).isZero();
  }

  @Test
  void samplesTotalUnderTwoMegabytes() {
    assertThat(
            Stream.of(BuiltInDataset.values())
                .mapToLong(sample -> new File("resources/samples", sample.fileName()).length())
                .sum())
        .isBetween(1L, 2_000_000L);
  }

  @Test
  void unknownSampleErrorListsSamples() {
    assertThatThrownBy(() -> open("sample:faces")).hasMessageContaining("sample:textures");
  }

  @ParameterizedTest
  @EnumSource(BuiltInDataset.class)
  void npzRoundTripPreservesContentHash(BuiltInDataset sample, @TempDir Path directory) {
    Dataset dataset = open(sample.source());
    Path file = directory.resolve("saved.npz");
    AtomicFileWriter.write(
        file,
        out ->
            NpzDatasetWriter.write(
                out, dataset, dataset::getPartition, NpyCodec.DataType.FLOAT32, 0));
    assertThat(open(file).computeContentHash())
        .isEqualTo(dataset.computeContentHash())
        .isNotEqualTo(open(file, "resize=20").computeContentHash());
  }

  @Test
  void npyRoundTripPreservesShapeAndValues() throws IOException {
    double[] values = {0.1, -2, 3e300, 4, 5, 6};
    var out = new ByteArrayOutputStream();
    NpyArray.write(out, values, 1, 2, 3);
    NpyArray read = NpyArray.read("bank", new ByteArrayInputStream(out.toByteArray()));
    assertThat(read.shape()).containsExactly(1, 2, 3);
    assertThat(read.values()).isEqualTo(values);
  }
}
