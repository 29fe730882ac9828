package org.kernelscope.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.data.DatasetFixtures.open;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.split.SplitResolver;

/** Each format is read as its file describes it, or refused by name. */
class FormatTest {
  private static final Path FILES = Path.of("src/test/resources/org/kernelscope/data");

  @TempDir Path directory;

  /** Each file has a .npy of the values from which another program wrote it. */
  @ParameterizedTest
  @CsvSource({
    "tif-imagej-one-ifd.tif, true, 0.002",
    "tif-imagej-2ch-3z.tif, true, 0.002",
    "tif-2ch-3z.ome.tif, true, 0.002",
    "tif-gdal-mask.tif, true, 0.002",
    "tif-i8.tif, true, 0.002",
    "tif-f16.tif, true, 0.002",
    "tif-f32-predictor-peaks.tif, true, 0.001",
    "tif-f32-big-peaks.tif, true, 0.001",
    "tif-f32-2band.tif, true, 0.001",
    "tif-u16-5band-planar.tif, true, 0.001",
    "tif-u8-rgbn.tif, true, 0.002",
    "tif-imagej-lut.tif, true, 0.002",
    "tif-cmyk.tif, false, 0.005",
    "tif-f32-nodata.tif, true, 0.001",
    "png-trns4.png, true, 0.002",
    "jpg-keep-rgb.jpg, false, 0.02",
    "pgm-200.pgm, true, 0.002",
    "npz-record-beside.npz, true, 0.001",
    "npz-streamed.npz, true, 0.001",
    "plain.h5, true, 0.001"
  })
  void readsStoredSamples(String name, boolean keepsColor, double tolerance) {
    NpyArray expected = NpyArray.read(FILES.resolve(name.replaceFirst("\\w+$", "npy")));
    Dataset dataset = open(FILES.resolve(name), "colour=" + keepsColor);
    assertThat(expected.shape())
        .startsWith(dataset.count(), dataset.images().height(), dataset.images().width());
    double[] actual =
        IntStream.range(0, dataset.count())
            .mapToObj(dataset::getStoredValues)
            .flatMapToDouble(
                values -> IntStream.range(0, values.length).mapToDouble(i -> values[i]))
            .toArray();
    assertThat(actual).containsExactly(expected.values(), Offset.offset(tolerance));
  }

  @Test
  void pyramidIsOneImage() {
    assertThat(open(FILES.resolve("tif-pyramid.tif")).images()).hasToString("1 image of 128 × 128");
  }

  @Test
  void blankTiffOpensDespiteItsCompressionRatio() throws IOException {
    Path file = FILES.resolve("tif-blank.tif");
    assertThat(Files.size(file) * 512).isLessThan(2000 * 2000);
    assertThat(open(file).images().extent()).isEqualTo(Size2D.square(2000));
  }

  @Test
  void unsupportedTiffCompressionIsNamed() {
    assertThatThrownBy(() -> open(FILES.resolve("tif-zstd.tif"))).hasMessageContaining("Zstandard");
  }

  @Test
  void zipNamesComeFromUnicodeFields() {
    assertThat(open(FILES.resolve("zip-cp866-unicode-field.zip")).labels().orElseThrow().classes())
        .containsExactly("кот", "лиса", "пёс");
  }

  static Stream<Arguments> listUnsupportedFiles() {
    return Stream.of(
        Arguments.of("a.txt", "# About\n@problemName A\n@data\n1,2,3:a\n", ".ts format"),
        Arguments.of("a.csv", "% About\n@RELATION a\n@data\n1,2\n", "ARFF"),
        Arguments.of("a", "+1 3:0.5 7:1e-3\n-1 2:1\n", "LIBSVM"),
        Arguments.of("a.mat", "# Created by Octave 9\n# name: x\n 1 2\n 3 4\n", "Octave"),
        Arguments.of("a.mat", "\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0x\0", "version 4"),
        Arguments.of("batch", "\200\4\225", "pickle"),
        Arguments.of("a.rec", "0" + " ".repeat(167) + "01.02.03", "EDF"),
        Arguments.of("100.hea", "100 2 360 650000\n100.dat 212 200\n", "WFDB"),
        Arguments.of("a.nii", "\0".repeat(344) + "n+1\0", "3-D volume"),
        Arguments.of("a.csv", "{\"x\": [1, 2]}", "JSON"));
  }

  @ParameterizedTest
  @MethodSource("listUnsupportedFiles")
  void knownFormatIsRefusedByNameAloneOrInDirectory(String name, String content, String format)
      throws IOException {
    Path file = Files.writeString(directory.resolve(name), content, StandardCharsets.ISO_8859_1);
    for (Path source : List.of(file, directory)) {
      assertThatThrownBy(() -> open(source))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining(format)
          .hasMessageNotContaining("damaged");
    }
  }

  @Test
  void cifarBatchesInTarKeepTheirSplit() throws IOException {
    Path file = directory.resolve("cifar.tar.gz");
    try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
      for (String name : List.of("data_batch_1.bin", "data_batch_2.bin", "test_batch.bin")) {
        var records = new byte[2 * 3073];
        records[3073] = 7;
        records[1 + 2 * 1024 + 32 + 3] = (byte) 200;
        var entry = new TarArchiveEntry("cifar/" + name);
        entry.setSize(records.length);
        tar.putArchiveEntry(entry);
        tar.write(records);
        tar.closeArchiveEntry();
      }
    }
    Dataset dataset = open(file, "channel-scaling=none");
    assertThat(DatasetFixtures.getLabels(dataset)).containsExactly("0", "7", "0", "7", "0", "7");
    assertThat(dataset.images().get(0, 1, 3, 2)).isEqualTo(200);
    assertThat(SplitResolver.findPublishedSplit(dataset).orElseThrow().test())
        .containsExactly(4, 5);
  }

  @Test
  void tarHeaderAboveLimitIsRefused() throws IOException {
    var entry = new TarArchiveEntry("huge.npy");
    entry.setSize(1L << 36);
    var header = new byte[1024];
    entry.writeEntryHeader(header, ZipEncodingHelper.getZipEncoding("UTF-8"), true);
    assertThatThrownBy(() -> open(Files.write(directory.resolve("huge.tar"), header)))
        .hasMessageContaining("the limit is 17,179,869,184");
  }

  @Test
  void recordingsArePaddedAndMustShareSampleRate() throws IOException {
    writeWav("a.wav", 8000, 0xc0, 0, 0xe0, 0, 0, 0);
    writeWav("b.wav", 8000, 0, 0, 0, 0, 0, 0);
    writeWav("c.wav", 8000, 0x80, 0, 0xc0, 0);
    assertThat(DatasetFixtures.getValues(open(directory)))
        .containsExactly(-0.5f, -0.25f, 0, 0, 0, 0, -1, -0.5f, 0);
    writeWav("d.wav", 16_000, 0, 0, 0, 0);
    assertThatThrownBy(() -> open(directory)).hasMessageContaining("d.wav at 16,000 Hz");
  }

  @Test
  void cubeBandsAreChannelsAndSporcoStacksAreImages() {
    var values = new float[20 * 20 * 30];
    Path cube = DatasetFixtures.writeNpy(directory.resolve("cube.npy"), values, 20, 20, 30);
    assertThat(open(cube, "count-axis=none").images())
        .hasToString("1 image of 20 × 20 in 30 channels");
    Path stack = DatasetFixtures.writeNpy(directory.resolve("stack.npy"), values, 20, 20, 1, 30);
    assertThat(open(stack).images()).hasToString("30 images of 20 × 20");
  }

  private void writeWav(String name, int rate, int... bigEndianBytes) throws IOException {
    var bytes = ByteBuffer.allocate(bigEndianBytes.length);
    IntStream.of(bigEndianBytes).forEach(value -> bytes.put((byte) value));
    try (var in =
        new AudioInputStream(
            new ByteArrayInputStream(bytes.array()),
            new AudioFormat(rate, 16, 1, true, true),
            bigEndianBytes.length / 2)) {
      AudioSystem.write(in, AudioFileFormat.Type.WAVE, directory.resolve(name).toFile());
    }
  }
}
