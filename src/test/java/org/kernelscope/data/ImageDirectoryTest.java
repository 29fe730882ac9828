package org.kernelscope.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.data.DatasetFixtures.getLabels;
import static org.kernelscope.data.DatasetFixtures.open;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.source.LoadReport;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.numeric.ImageStack;

class ImageDirectoryTest {
  @TempDir Path directory;

  private static BufferedImage createGrayImage(int height, int width, int level) {
    var image = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
    image
        .getRaster()
        .setPixels(
            0, 0, width, height, IntStream.range(0, width * height).map(_ -> level).toArray());
    return image;
  }

  private static byte[] encodeImage(BufferedImage image, String format) throws IOException {
    var out = new ByteArrayOutputStream();
    assertThat(ImageIO.write(image, format, out)).isTrue();
    return out.toByteArray();
  }

  private Path writeFile(String name, byte[] bytes) {
    AtomicFileWriter.write(directory.resolve(name), out -> out.write(bytes));
    return directory.resolve(name);
  }

  private Path writeFile(String name, String text) {
    return writeFile(name, text.getBytes(StandardCharsets.UTF_8));
  }

  /** Writes one image per name, each with a different grey level. */
  private void writeImages(String... names) throws IOException {
    for (int i = 0; i < names.length; i++) {
      writeFile(names[i], encodeImage(createGrayImage(8, 8, 10 * i), "png"));
    }
  }

  private Path writeTiffStack(String name, BufferedImage... pages) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    try (ImageOutputStream out =
        ImageIO.createImageOutputStream(directory.resolve(name).toFile())) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      for (BufferedImage page : pages) {
        writer.writeToSequence(new IIOImage(page, null, null), null);
      }
      writer.endWriteSequence();
    }
    return directory.resolve(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "tiff", "bmp", "gif", "pnm"})
  void grayValueIsIndependentOfFileExtension(String format) throws IOException {
    byte[] bytes = encodeImage(createGrayImage(8, 8, 64), format);
    assertThat(DatasetFixtures.getValues(open(writeFile("picture.JPG", bytes))))
        .containsOnly(64 / 255f);
    assertThat(DatasetFixtures.getValues(open(writeFile("picture", bytes))))
        .containsOnly(64 / 255f);
  }

  @Test
  void sixteenBitsAreNotClipped() throws IOException {
    var image = new BufferedImage(2, 2, BufferedImage.TYPE_USHORT_GRAY);
    image.getRaster().setPixels(0, 0, 2, 2, new int[] {0, 300, 4095, 65535});
    assertThat(DatasetFixtures.getValues(open(writeFile("deep.png", encodeImage(image, "png")))))
        .containsExactly(0, 300 / 65535f, 4095 / 65535f, 1);
  }

  @Test
  void floatSamplesArePreservedAndNanIsReported() throws IOException {
    var model =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_GRAY),
            false,
            false,
            ComponentColorModel.OPAQUE,
            DataBuffer.TYPE_FLOAT);
    var image = new BufferedImage(model, model.createCompatibleWritableRaster(2, 2), false, null);
    image.getRaster().setPixels(0, 0, 2, 2, new float[] {-3, 0.5f, 900, Float.NaN});
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    for (var writers = ImageIO.getImageWritersByFormatName("tiff");
        writer.getClass().getName().contains("twelvemonkeys"); ) {
      writer = writers.next();
    }
    try (ImageOutputStream out =
        ImageIO.createImageOutputStream(directory.resolve("heights.tif").toFile())) {
      writer.setOutput(out);
      writer.write(image);
    }
    Dataset dataset = open(directory);
    assertThat(DatasetFixtures.getValues(dataset)).containsExactly(-3, 0.5f, 900, -3);
    assertThat(dataset.warnings())
        .singleElement()
        .asString()
        .contains("Image 1 of heights.tif has NaN");
  }

  @Test
  void appliesExifOrientation() throws IOException {
    BufferedImage stored = createGrayImage(16, 32, 0);
    stored.getRaster().setRect(createGrayImage(16, 16, 255).getRaster());
    byte[] jpeg = encodeImage(stored, "jpeg");
    byte[] exifSegment =
        HexFormat.of()
            .parseHex(
                "ffe10022457869660000"
                    + "4d4d002a00000008"
                    + "0001"
                    + "011200030000000100060000"
                    + "00000000");
    byte[] tagged =
        ByteBuffer.allocate(jpeg.length + exifSegment.length)
            .put(jpeg, 0, 2)
            .put(exifSegment)
            .put(jpeg, 2, jpeg.length - 2)
            .array();
    ImageStack upright = open(writeFile("phone.jpg", tagged)).images();
    assertThat(upright.extent()).isEqualTo(new Size2D(32, 16));
    assertThat(upright.get(0, 4, 8, 0) - upright.get(0, 28, 8, 0)).isGreaterThan(0.9f);
  }

  @Test
  void sortsNaturallyAndIgnoresSystemFiles() throws IOException {
    writeImages(
        "10/1.png",
        "2/10.png",
        "2/9.png",
        "1/1.png",
        "__MACOSX/1/1.png",
        "1/._1.png",
        ".thumbnails/1.png");
    writeFile("1/Thumbs.db", "x");
    writeFile(".DS_Store", "x");
    writeFile("notes/README", "Some faces");
    Dataset dataset = open(directory);
    assertThat(dataset.labels().orElseThrow().classes()).containsExactly("1", "2", "10");
    assertThat(IntStream.range(0, dataset.count()).mapToObj(dataset::getImageName))
        .containsExactly("1/1.png", "2/9.png", "2/10.png", "10/1.png");
  }

  @Test
  void zipPreservesUnicodeNamesAndPublishedSplit() throws IOException {
    Path file = directory.resolve("pets.zip");
    try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (String name :
          List.of(
              "pets/train/猫/a b.png", "pets/train/cafe\u0301 noir/1.png", "pets/Test/猫/2.png")) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(encodeImage(createGrayImage(4, 4, name.length()), "png"));
      }
    }
    Dataset dataset = open(file);
    assertThat(getLabels(dataset)).containsExactly("猫", "café noir", "猫");
    assertThat(SplitResolver.findPublishedSplit(dataset).orElseThrow().test()).containsExactly(0);
  }

  @ParameterizedTest
  @CsvSource({
    "cat.1.png cat.2.png dog.1.png dog.2.png, cat dog",
    "big_cat_1.png big_cat_2.png big_dog_1.png big_dog_2.png, big_cat big_dog",
    "s1.sad s1.wink s2.sad s2.wink, s1 s2",
    "IMG_1.png IMG_2.png DSC_1.png DSC_2.png, ''",
    "1.png 2.png 3.png 4.png, ''"
  })
  void fileNamePrefixIsLabelExceptCameraPrefixes(String names, String classes) throws IOException {
    writeImages(names.split(" "));
    assertThat(String.join(" ", open(directory).labels().map(Labels::classes).orElse(List.of())))
        .isEqualTo(classes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file,label\nb.png,dog\na.png,cat\n",
        "a.png,cat\nb.png,dog",
        "\ufeffMy pets\r\n\r\nLabel;Image\r\ncat;img\\A.PNG\r\ndog;b\r\n;\r\n",
        "img/a.png cat\nimg/b.png dog\n"
      })
  void readsLabelsFromManifest(String table) throws IOException {
    writeImages("img/a.png", "img/b.png", "img/c.png");
    writeFile("labels.csv", table);
    Dataset dataset = open(directory);
    assertThat(getLabels(dataset)).containsExactly("cat", "dog");
    assertThat(dataset.skipped())
        .extracting(LoadReport.SkippedFile::file)
        .containsExactly("img/c.png");
  }

  @Test
  void manifestGivesGroupsAndReportsAmbiguousLabelColumn() throws IOException {
    writeImages("a.png", "b.png", "c.png", "d.png");
    writeFile(
        "meta.csv",
        "file,patient,grade,organ\na,7,low,lung\nb,7,low,skin\nc,8,high,lung\nd,9,high,skin\n");
    assertThatThrownBy(() -> open(directory))
        .hasMessageContaining("--labels grade")
        .hasMessageContaining("--labels organ");
    Dataset dataset = open(directory, "labels=organ");
    assertThat(getLabels(dataset)).containsExactly("lung", "skin", "lung", "skin");
    assertThat(dataset.groups().orElseThrow().counts()).containsExactly(2, 1, 1);
  }

  @Test
  void cropsToModalSizeAtFixedAspectRatio() throws IOException {
    writeImages("1.png", "2.png");
    var wide = new BufferedImage(48, 16, BufferedImage.TYPE_3BYTE_BGR);
    wide.setRGB(16, 0, 16, 16, IntStream.range(0, 256).map(_ -> 0xff0000).toArray(), 0, 16);
    writeFile("3.png", encodeImage(wide, "png"));
    Dataset dataset = open(directory, "colour=false");
    assertThat(dataset.images().copyImage(2)).hasSize(64).containsOnly(0.299f);
    assertThat(dataset.warnings())
        .singleElement()
        .asString()
        .contains("1 image scaled and cropped");
    assertThat(open(directory).images().copyImage(2)).startsWith(1, 0, 0, 1);
  }

  @Test
  void downscalesLargeImagesUnlessResizeIsGiven() throws IOException {
    byte[] photo = encodeImage(new BufferedImage(4000, 3000, BufferedImage.TYPE_BYTE_GRAY), "jpeg");
    writeFile("1.jpg", photo);
    writeFile("2.jpg", photo);
    Dataset dataset = open(directory);
    assertThat(dataset.resolvedSettings().get(DataParameters.RESIZE))
        .contains(dataset.images().extent())
        .contains(new Size2D(428, 571));
    assertThat(dataset.countDuplicates()).isOne();
    assertThat(open(directory, "resize=30x20", "transpose=true").images().extent())
        .isEqualTo(new Size2D(30, 20));
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "bmp", "gif", "pnm", "tiff"})
  void skipsAndReportsTruncatedImage(String format) throws IOException {
    writeImages("1.png");
    BufferedImage noise = createGrayImage(64, 64, 0);
    noise.getRaster().setPixels(0, 0, 64, 64, new Random(1).ints(4096, 0, 256).toArray());
    byte[] complete = encodeImage(noise, format);
    writeFile("2." + format, Arrays.copyOf(complete, complete.length * 2 / 3));
    Dataset dataset = open(directory);
    assertThat(dataset.count()).isOne();
    assertThat(dataset.images().extent()).isEqualTo(Size2D.square(8));
    assertThat(dataset.skipped())
        .singleElement()
        .matches(skipped -> skipped.file().startsWith("2.") && !skipped.reason().isBlank());
  }

  @Test
  void rejectsOversizedImageFromHeader() {
    assertThatThrownBy(() -> open(writeFile("huge.pgm", "P5 40000 40000 255\n")))
        .hasMessageContaining("huge.pgm")
        .hasMessageContaining("the limit is 268,435,456");
  }

  @Test
  void pagesAreImagesOrChannels() throws IOException {
    Path file = writeTiffStack("cells.tif", createGrayImage(4, 6, 0), createGrayImage(4, 6, 255));
    assertThat(open(file).getImageName(1)).isEqualTo("cells.tif, page 2");
    assertThat(open(file, "as-channels=true").images().copyImage(0))
        .hasSize(48)
        .startsWith(0, 1, 0, 1);
  }

  @Test
  void labelsRecordingsByDirectory() {
    for (String name : List.of("rest/1.csv", "rest/2.csv", "walk/1.csv")) {
      writeFile(
          name,
          IntStream.range(0, 100)
              .mapToObj(t -> t + "," + Math.sin(t + name.hashCode()) + "," + Math.cos(t))
              .collect(Collectors.joining("\n", "time,x,y\n", "")));
    }
    Dataset dataset = open(directory, "as-channels=true", "tile=50");
    assertThat(getLabels(dataset)).containsExactly("rest", "rest", "rest", "rest", "walk", "walk");
    assertThat(dataset.images().channels()).isEqualTo(2);
    assertThat(dataset.groups().orElseThrow().counts()).containsExactly(2, 2, 2);
  }

  @Test
  void arraysInDirectoryShareOneLayout() {
    ImageStack textures = open("sample:textures").images();
    var random = new Random(1);
    var noise = new float[64 * 64];
    IntStream.range(0, noise.length).forEach(i -> noise[i] = random.nextFloat());
    DatasetFixtures.writeNpy(directory.resolve("a/1.npy"), noise, 64, 64);
    DatasetFixtures.writeNpy(directory.resolve("a/2.npy"), textures.copyImage(2), 64, 64);
    DatasetFixtures.writeNpy(directory.resolve("b/3.npy"), textures.copyImage(5), 64, 64);
    Dataset dataset = open(directory);
    assertThat(getLabels(dataset)).containsExactly("a", "a", "b");
    assertThat(dataset.images().copyImage(0)).isEqualTo(noise);
  }

  @Test
  void loadIsCancellable() throws IOException {
    writeImages("1.png");
    try (var workers = new WorkerPool(1)) {
      assertThatThrownBy(() ->
              DatasetLoader.open(
                  directory.toString(),
                  Settings.DEFAULTS,
                  workers,
                  () -> true,
                  ProgressListener.NONE))
          .isInstanceOf(CancellationException.class);
    }
  }
}
