package org.kernelscope.figure.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.figure.export.FigureFixtures.exportBytes;

import com.drew.imaging.ImageMetadataReader;
import com.drew.metadata.png.PngDirectory;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.page.DrawCommand;
import org.kernelscope.figure.page.Subfigure;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.numeric.ImageStack;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class FigureFilesTest {
  private static final Settings TITLED_STYLE =
      Settings.DEFAULTS.with(
          FigureStyleParameters.TITLE, Optional.of(FigureFixtures.SPECIAL_CHARACTERS));
  private static final int RED = 0xff67001f;
  private static final int BLUE = 0xff053061;
  private static final ExportableFigure ALL_FORMATS_FIGURE =
      FigureFixtures.of(FigureFixtures.createCheckerboards(3, 3))
          .with(
              new TableFigure(
                  List.of("class", "accuracy, %"),
                  List.of(List.of(FigureFixtures.SPECIAL_CHARACTERS, "83.1 ± 0.2"))))
          .with(_ ->
              List.of(
                  new Subfigure("0", FigureFixtures.createCheckerboards(2, 3)),
                  new Subfigure("1", FigureFixtures.createCheckerboards(2, 5))));

  @Test
  void pdfHasRequestedSizeAndEmbeddedFontSubset() throws IOException {
    byte[] pdf =
        exportBytes(
            FigureFixtures.of(FigureFixtures.createPlot("μ = 1", "μ = 2")),
            TITLED_STYLE,
            ExportFormat.PDF);
    assertThat(FigureFixtures.extractPdfText(pdf))
        .contains(FigureFixtures.SPECIAL_CHARACTERS, "iteration", "μ = 2", "10⁻³");
    try (var document = Loader.loadPDF(pdf)) {
      var page = document.getPage(0);
      assertThat(page.getMediaBox().getWidth() / 72 * 25.4).isCloseTo(85, within(0.01));
      assertThat(page.getResources().getFontNames()).hasSize(2);
      for (var name : page.getResources().getFontNames()) {
        assertThat(page.getResources().getFont(name).isEmbedded()).isTrue();
        assertThat(page.getResources().getFont(name).getName()).matches("[A-Z]{6}\\+Inter-.*");
      }
      var information = document.getDocumentInformation();
      assertThat(List.of("Data", "DataHash", "Seed", "Settings"))
          .map(information::getCustomMetadataValue)
          .containsExactly("Schuhe für Ж", "abc123", "7", "beta=0.5");
      assertThat(information.getCreator()).startsWith("Kernelscope ");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 61})
  void pdfCellsAreNotInterpolated(int sideLength) throws IOException {
    var exporter =
        new FigureExporter(
            FigureFixtures.of(FigureFixtures.createCheckerboards(1, sideLength)),
            Settings.DEFAULTS,
            ExportFormat.PDF);
    try (var document =
        Loader.loadPDF(exportBytes(exporter.figure(), Settings.DEFAULTS, ExportFormat.PDF))) {
      BufferedImage image = new PDFRenderer(document).renderImage(0, 5);
      Rect box = getFirstTileBounds(exporter);
      for (int step = 0; step < 2 * sideLength; step++) {
        double x = box.x() + (0.25 + step / 2.0) * box.width() / sideLength;
        double y = box.y() + box.height() / sideLength / 2;
        assertThat(image.getRGB((int) (5 * x), (int) (5 * y))).isEqualTo(step % 4 < 2 ? RED : BLUE);
      }
    }
  }

  @Test
  void svgHasTextElementsAndEmbeddedFont() throws Exception {
    Document svg =
        exportSvg(
            FigureFixtures.of(FigureFixtures.createPlot("a<b & c", "bell\u0007")), TITLED_STYLE);
    NodeList texts = svg.getElementsByTagName("text");
    assertThat(IntStream.range(0, texts.getLength()).mapToObj(i -> texts.item(i).getTextContent()))
        .contains(FigureFixtures.SPECIAL_CHARACTERS, "a<b & c", "bell ", "cost at β");
    assertThat(svg.getDocumentElement().getAttribute("width")).isEqualTo("240.94pt");
    assertThat(svg.getElementsByTagName("metadata").item(0).getTextContent())
        .contains("Seed: 7", "DataHash: abc123", "Software: Kernelscope");
    String style = svg.getElementsByTagName("style").item(0).getTextContent();
    String first = style.substring(style.indexOf("base64,") + 7, style.indexOf(')'));
    try (var font =
        new TTFParser().parse(new RandomAccessReadBuffer(Base64.getDecoder().decode(first)))) {
      assertThat(font.getUnicodeCmapLookup().getGlyphId('β')).isPositive();
      assertThat(font.getUnicodeCmapLookup().getGlyphId('Z')).isZero();
    }
  }

  @Test
  void pngRecordsDpiAndHasUniformCells() throws Exception {
    Settings style =
        Settings.DEFAULTS
            .with(FigureStyleParameters.WIDTH, "3in")
            .with(FigureStyleParameters.DPI, 254);
    var exporter =
        new FigureExporter(
            FigureFixtures.of(FigureFixtures.createCheckerboards(1, 7)), style, ExportFormat.PNG);
    byte[] png = exportBytes(exporter.figure(), style, ExportFormat.PNG);
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(image.getWidth()).isEqualTo(762);
    Rect box = getFirstTileBounds(exporter);
    int sideLength = (int) Math.round(box.width() * 254 / 72);
    int x = (int) Math.round(box.x() * 254 / 72);
    int y = (int) Math.round(box.y() * 254 / 72);
    assertThat(sideLength % 7).isZero();
    assertThat(
            IntStream.of(image.getRGB(x, y, sideLength, sideLength, null, 0, sideLength))
                .distinct())
        .containsExactlyInAnyOrder(RED, BLUE);
    assertThat(
            ImageMetadataReader.readMetadata(new ByteArrayInputStream(png))
                .getDirectoriesOfType(PngDirectory.class))
        .anyMatch(d -> "10000".equals(d.getString(PngDirectory.TAG_PIXELS_PER_UNIT_X)))
        .anyMatch(d -> "Seed: 7".equals(d.getDescription(PngDirectory.TAG_TEXTUAL_DATA)));
  }

  @Test
  void gifFramesHaveEqualSizeAndWhiteBackground() throws IOException {
    byte[] gif = exportBytes(ALL_FORMATS_FIGURE, Settings.DEFAULTS, ExportFormat.GIF);
    ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
    reader.setInput(ImageIO.createImageInputStream(new ByteArrayInputStream(gif)));
    assertThat(reader.getNumImages(true)).isEqualTo(2);
    assertThat(reader.getHeight(1)).isEqualTo(reader.getHeight(0));
    BufferedImage last = reader.read(1);
    assertThat(last.getRGB(last.getWidth() - 1, 0)).isEqualTo(0xffffffff);
    assertThat(last.getRGB(60, 130)).isIn(RED, BLUE);
    assertThat(new String(gif, StandardCharsets.UTF_8))
        .contains("NETSCAPE2.0", "Data: Schuhe für Ж");
  }

  @Test
  void csvContainsEveryPointAndEscapesFormulas() throws IOException {
    String csv =
        new String(
            exportBytes(
                FigureFixtures.of(
                    FigureFixtures.createPlot(FigureFixtures.SPECIAL_CHARACTERS, "-1")),
                Settings.DEFAULTS,
                ExportFormat.CSV),
            StandardCharsets.UTF_8);
    try (var reader = CsvReader.builder().ofCsvRecord(csv)) {
      List<List<String>> rows = reader.stream().map(CsvRecord::getFields).toList();
      assertThat(rows).hasSize(9);
      assertThat(rows.get(0))
          .containsExactly("series", "iteration", "cost at β", "spread", "origin");
      assertThat(rows.get(1)).startsWith("'" + FigureFixtures.SPECIAL_CHARACTERS, "0", "1", "0");
      assertThat(rows.get(1).getLast()).contains("Seed: 7");
      assertThat(rows.get(8)).containsExactly("-1", "3", "0.002", "0", "");
    }
  }

  @Test
  void latexIsEscapedBooktabsTable() throws IOException {
    assertThat(
            new String(
                exportBytes(ALL_FORMATS_FIGURE, Settings.DEFAULTS, ExportFormat.TEX),
                StandardCharsets.UTF_8))
        .contains("% Seed: 7\n", "{[U+732B]}")
        .contains(
            """
            \\begin{tabular}{lr}
            \\toprule
            class & accuracy, \\% \\\\
            \\midrule
            =$\\lambda$\\_1 \\% \\& \\# \\textless{}b\\textgreater{} \\texttt{\\char34}q\\texttt{\\char34} \
            猫と犬 end & 83.1 $\\pm$ 0.2 \\\\
            \\bottomrule
            """);
  }

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void exportIsDeterministicAcrossLocales(ExportFormat format) throws IOException {
    byte[] first = exportBytes(ALL_FORMATS_FIGURE, TITLED_STYLE, format);
    Locale defaultLocale = Locale.getDefault();
    try {
      Locale.setDefault(Locale.GERMANY);
      assertThat(exportBytes(ALL_FORMATS_FIGURE, TITLED_STYLE, format)).isEqualTo(first);
    } finally {
      Locale.setDefault(defaultLocale);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"😀 \uD800 x", "مرحبا بك", "\u200d", "e\u0301 नमस्ते", "a\nb\u0000"})
  void exportsArbitraryUnicode(String title) throws Exception {
    Settings style = Settings.DEFAULTS.with(FigureStyleParameters.TITLE, Optional.of(title));
    ExportableFigure figure = FigureFixtures.of(FigureFixtures.createCheckerboards(1, 3));
    assertThat(FigureFixtures.extractPdfText(exportBytes(figure, style, ExportFormat.PDF)))
        .contains("k0");
    assertThat(exportSvg(figure, style).getDocumentElement().getTextContent()).contains("k0");
    assertThat(ImageIO.read(new ByteArrayInputStream(exportBytes(figure, style, ExportFormat.PNG))))
        .isNotNull();
  }

  @ParameterizedTest
  @CsvSource({"12, 7", "28, 9", "48, 7", "64, 15"})
  void kernelFigureIsUnder200Kilobytes(int count, int sideLength) throws IOException {
    var random = new Random(1);
    float[][] taps = new float[count][sideLength * sideLength];
    for (int i = 0; i < count * sideLength * sideLength; i++) {
      taps[i % count][i / count] = (float) random.nextGaussian();
    }
    ExportableFigure figure =
        FigureFixtures.of(
            FigureFixtures.createImageGrid(ImageStack.wrap(Size2D.square(sideLength), 1, taps)));
    for (ExportFormat format : List.of(ExportFormat.PDF, ExportFormat.SVG, ExportFormat.PNG)) {
      assertThat(exportBytes(figure, Settings.DEFAULTS, format).length)
          .as(format.name())
          .isLessThan(200_000);
    }
  }

  @Test
  void rejectedExportPreservesExistingFile(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("old.png"), "old");
    Settings huge =
        Settings.DEFAULTS
            .with(FigureStyleParameters.WIDTH, "2000mm")
            .with(FigureStyleParameters.DPI, 2400);
    assertThatThrownBy(() ->
            new FigureExporter(ALL_FORMATS_FIGURE, huge, ExportFormat.PNG)
                .save(file, CancellationToken.NEVER))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("Lower the dpi");
    assertThat(file).hasContent("old");
    assertThat(directory.toFile().list()).containsExactly("old.png");
  }

  @Test
  void imageFigureRejectsCsv() {
    assertThatThrownBy(() ->
            new FigureExporter(
                FigureFixtures.of(FigureFixtures.createCheckerboards(1, 3)),
                Settings.DEFAULTS,
                ExportFormat.CSV))
        .hasMessageEndingWith("Use one of .pdf, .svg, .png.");
  }

  private static Rect getFirstTileBounds(FigureExporter exporter) {
    return ((DrawCommand.DrawRaster) exporter.layOutPage().commands().getFirst()).box();
  }

  private static Document exportSvg(ExportableFigure figure, Settings style) throws Exception {
    return DocumentBuilderFactory.newDefaultNSInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(exportBytes(figure, style, ExportFormat.SVG)));
  }
}
