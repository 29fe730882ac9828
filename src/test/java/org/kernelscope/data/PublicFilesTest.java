package org.kernelscope.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kernelscope.data.DatasetFixtures.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.ImageStack;

/** Public test files and face sets, with values from other programs' decoders. */
class PublicFilesTest {
  @Test
  void imagesMatchReferenceDecoders() throws IOException {
    Path directory = DatasetFixtures.getExternalPath("formats");
    List<String> mismatches = new ArrayList<>();
    for (String line :
        Files.readAllLines(directory.resolve("expected.tsv")).stream().skip(1).toList()) {
      String[] row = line.split("\t", -1);
      if ("bmp/pal4rle.bmp".equals(row[0])) {
        // Its row is a misreading by the decoder that made the table: it is pal4.bmp, compressed.
        assertThat(open(directory.resolve(row[0])).computeContentHash())
            .isEqualTo(open(directory.resolve("bmp/pal4.bmp")).computeContentHash());
        continue;
      }
      try {
        ImageStack images = open(directory.resolve(row[0]), "colour=false").images();
        int height = images.height();
        int width = images.width();
        int half = Math.max(1, height / 2);
        double[] actual = {
          height,
          width,
          computeMean(images, height, 0, width),
          computeMean(images, half, 0, Math.max(1, width / 2)),
          computeMean(images, half, width - Math.max(1, width / 2), width)
        };
        if (IntStream.range(0, actual.length)
            .anyMatch(i -> Math.abs(actual[i] - Double.parseDouble(row[i + 1])) > 0.01)) {
          mismatches.add(line + " but " + Arrays.toString(actual));
        }
      } catch (InvalidInputException e) {
        mismatches.add(e.getMessage());
      }
    }
    assertThat(mismatches).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jpeg/pil_sample_cmyk.jpg",
        "jpeg/cmyk-sample.jpg",
        "jpeg/cmyk-sample-no-icc.jpg",
        "tiff/16bit.cropped.tif",
        "tiff/16bit.MM.deflate.tif",
        "tiff/10ct_32bit_128.tiff",
        "tiff/12bit.cropped.tif",
        "tiff/12in16bit.tif",
        "tiff/floatingpoint-32bit.tif",
        "tiff/floatingpoint-64bit.tif"
      })
  void deepAndCmykImagesKeepTheirContrast(String name) {
    float[] values =
        DatasetFixtures.getValues(open(DatasetFixtures.getExternalPath("formats/" + name)));
    assertThat(IntStream.range(0, values.length).mapToDouble(i -> values[i]).distinct().count())
        .isGreaterThan(8);
  }

  @ParameterizedTest
  @CsvSource({
    "Yale_32x32.mat, 165, 32, 32, 15",
    "YaleB_32x32.mat, 2414, 32, 32, 38",
    "YaleB_48x42.mat, 2432, 48, 42, 38",
    "ORL_32x32.mat, 400, 32, 32, 40",
    "att_faces.zip, 400, 112, 92, 40",
    "yalefaces_part.zip, 44, 243, 320, 4",
    "CroppedYale_part.zip, 130, 192, 168, 2"
  })
  void faceDatasetOpensWithDefaults(String name, int count, int height, int width, int classes) {
    Dataset faces = open(DatasetFixtures.getExternalPath("faces/" + name));
    assertThat(faces.count()).isEqualTo(count);
    assertThat(faces.images().extent()).isEqualTo(new Size2D(height, width));
    assertThat(faces.labels().orElseThrow().classes()).hasSize(classes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"v6", "v7.3"})
  void matVersionsGiveSameImages(String version) {
    Dataset reference =
        open(
            DatasetFixtures.getExternalPath("formats/mat/v7/array.mat"),
            "images=a2x2x2",
            "count-axis=last");
    assertThat(DatasetFixtures.getValues(reference)).containsExactly(1, 3, 4, 2, 1, 2, 3, 4);
    assertThat(
            open(
                    DatasetFixtures.getExternalPath("formats/mat/" + version + "/array.mat"),
                    "images=a2x2x2",
                    "count-axis=last")
                .computeContentHash())
        .isEqualTo(reference.computeContentHash());
  }

  private static double computeMean(ImageStack images, int rows, int from, int to) {
    return IntStream.range(0, rows)
        .boxed()
        .flatMapToDouble(
            row -> IntStream.range(from, to).mapToDouble(column -> images.get(0, row, column, 0)))
        .average()
        .orElseThrow();
  }
}
