package org.kernelscope.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.data.DatasetFixtures.open;
import static org.kernelscope.data.DatasetFixtures.writeNpy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.numeric.ImageStack;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;

class ArrayFileTest {
  private static final Dataset FASHION = open("sample:fashion", "resize=28x20");
  private static final float[] PIXELS = DatasetFixtures.getValues(FASHION);

  @TempDir Path directory;

  /** Creates a MATLAB array from a function of the column-major index. */
  private static Matrix createMatrix(IntToDoubleFunction value, int... shape) {
    Matrix matrix = Mat5.newMatrix(shape);
    IntStream.range(0, matrix.getNumElements())
        .forEach(i -> matrix.setDouble(i, value.applyAsDouble(i)));
    return matrix;
  }

  private static double getPixel(int image, int columnMajor) {
    return FASHION.images().get(image, columnMajor % 28, columnMajor / 28, 0);
  }

  private Path writeMatFile(MatFile file) throws IOException {
    Mat5.writeToFile(file, directory.resolve("data.mat").toFile());
    return directory.resolve("data.mat");
  }

  @Test
  void detectsShapeOfFlattenedRows() {
    Dataset dataset = open(writeNpy(directory.resolve("rows.npy"), PIXELS, 1000, 560));
    assertThat(dataset.images().extent()).isEqualTo(new Size2D(28, 20));
    assertThat(DatasetFixtures.getValues(dataset)).isEqualTo(PIXELS);
  }

  @Test
  void readsMatlabRowColumnAndStackLayouts() throws IOException {
    for (Matrix images :
        List.of(
            createMatrix(i -> getPixel(i % 1000, i / 1000), 1000, 560),
            createMatrix(i -> getPixel(i / 560, i % 560), 560, 1000),
            createMatrix(i -> getPixel(i / 560, i % 560), 28, 20, 1000),
            createMatrix(i -> getPixel(i / 560, i % 560), 28, 20, 1, 1000))) {
      assertThat(
              DatasetFixtures.getValues(
                  open(writeMatFile(Mat5.newMatFile().addArray("fea", images)))))
          .isEqualTo(PIXELS);
    }
  }

  @Test
  void transposingSwapsRowsAndColumns() {
    ImageStack transposed =
        open(writeNpy(directory.resolve("stack.npy"), PIXELS, 1000, 28, 20), "transpose=true")
            .images();
    assertThat(transposed.extent()).isEqualTo(new Size2D(20, 28));
    assertThat(transposed.get(1, 9, 5, 0)).isEqualTo(FASHION.images().get(1, 5, 9, 0)).isPositive();
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 20, 32, 40})
  void periodicSignalsAreReshapedOnlyWithShapeOption(int period) {
    var random = new Random(period);
    var beats = new float[50 * 640];
    for (int i = 0; i < beats.length; i++) {
      beats[i] =
          (float)
              (Math.exp(-Math.pow((i + i / 640 * 7) % period - 6, 2) / 3)
                  + 0.03 * random.nextGaussian());
    }
    Path file = writeNpy(directory.resolve("ecg.npy"), beats, 50, 640);
    assertThat(open(file).images().extent()).isEqualTo(new Size2D(1, 640));
    assertThat(open(file, "shape=20x32").images().extent()).isEqualTo(new Size2D(20, 32));
  }

  @Test
  void trainingAndTestVariablesWithOneHotLabelsGiveASplit() throws IOException {
    Dataset dataset =
        open(
            writeMatFile(
                Mat5.newMatFile()
                    .addArray("X_test", createMatrix(i -> getPixel(i % 2, i / 2), 2, 560))
                    .addArray("Y_test", createMatrix(i -> 2 - i, 2, 1))
                    .addArray("X_train", createMatrix(i -> getPixel(i % 50, i / 50), 50, 560))
                    .addArray("Y_train", createMatrix(i -> i % 2 == i / 50 ? 1 : 0, 50, 2))));
    assertThat(DatasetFixtures.getLabels(dataset)).startsWith("1", "2").endsWith("2", "1");
    assertThat(SplitResolver.findPublishedSplit(dataset).orElseThrow().test())
        .containsExactly(50, 51);
  }

  @Test
  void dropsUnlabeledTestSetWithWarning() throws IOException {
    Matrix images = createMatrix(i -> getPixel(i % 50, i / 50), 50, 560);
    Dataset dataset =
        open(
            writeMatFile(
                Mat5.newMatFile()
                    .addArray("X_train", images)
                    .addArray("y_train", createMatrix(i -> i % 2, 50, 1))
                    .addArray("X_test", images)));
    assertThat(dataset.labels().orElseThrow().counts()).containsExactly(25, 25);
    assertThat(dataset.warnings()).singleElement().asString().contains("Left out 50 images");
  }

  @Test
  void readsIdxLabelsFromSiblingFile() throws IOException {
    Path images = directory.resolve("train-images-idx3-ubyte.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(images))) {
      out.write(
          HexFormat.of()
              .parseHex("00000803000000020000000200000003" + "0102030405ff" + "000000000007"));
    }
    Files.write(
        directory.resolve("train-labels.idx1-ubyte"),
        HexFormat.of().parseHex("0000080100000002" + "0a09"));
    Files.write(
        directory.resolve("t10k-labels.idx1-ubyte"),
        HexFormat.of().parseHex("0000080100000002" + "0000"));
    Dataset dataset = open(images);
    assertThat(dataset.images().copyImage(0)).containsExactly(1, 2, 3, 4, 5, 255);
    assertThat(DatasetFixtures.getLabels(dataset)).containsExactly("10", "9");
  }

  @Test
  void rejectsHeaderAboveSizeLimit() throws IOException {
    Path file =
        Files.write(
            directory.resolve("huge"), HexFormat.of().parseHex("000008037fffffff0000100000001000"));
    assertThatThrownBy(() -> open(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("the limit is 4,294,967,296");
  }

  @Test
  void nanErrorNamesVariableAndImage() throws IOException {
    Path file =
        writeMatFile(
            Mat5.newMatFile()
                .addArray(
                    "fea",
                    createMatrix(i -> i == 56 ? Double.NaN : getPixel(i % 50, i / 50), 50, 560)));
    assertThatThrownBy(() -> open(file))
        .hasMessageContaining("fea has a NaN or infinite value in image 7");
  }

  @Test
  void twoImageArraysAreAmbiguous() throws IOException {
    Matrix images = createMatrix(i -> getPixel(i / 560, i % 560), 28, 20, 30);
    Path file = writeMatFile(Mat5.newMatFile().addArray("clean", images).addArray("noisy", images));
    assertThatThrownBy(() -> open(file))
        .isInstanceOf(AmbiguousInputException.class)
        .hasMessageContaining("--images clean")
        .hasMessageContaining("--images noisy");
    assertThat(open(file, "images=noisy").count()).isEqualTo(30);
  }

  @Test
  void reportsTruncatedFile() throws IOException {
    Path file = writeNpy(directory.resolve("cut.npy"), PIXELS, 1000, 560);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 5000));
    assertThatThrownBy(() -> open(file))
        .hasMessage("cut.npy cannot be read: the file ends before its data does.");
  }
}
