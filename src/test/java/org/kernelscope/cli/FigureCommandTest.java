package org.kernelscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.api.figures.FigureService;
import org.kernelscope.classify.ClassificationResult;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.NpyArray;
import org.kernelscope.experiment.evaluation.DepthScores;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.export.FigureFixtures;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.spec.EmbeddedResults;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.WorkspaceFixtures;
import org.kernelscope.workspace.figures.SavedFiguresSection;
import org.kernelscope.workspace.format.Workspace;

class FigureCommandTest {
  @TempDir static Path results;
  @TempDir Path directory;

  @BeforeAll
  static void learnKernels() {
    CliResult.of(
            "learn",
            "sample:fashion",
            "--resize",
            "14",
            "--split",
            "5-per-class",
            "--iterations",
            6,
            "--seed",
            5,
            "--out",
            results,
            "--json")
        .parseJson();
  }

  @ParameterizedTest
  @CsvSource({
    "kernels, tap",
    "spectra, gain",
    "features, input",
    "responses, response",
    "cost, cost per pixel",
    "terms, diversity",
    "gap, lowest cost",
    "bank, Singular values",
    "comparison, iteration",
    "matched, #1",
    "differences, iterations",
    "confusion, predicted",
    "classes, balanced",
    "validation, Random",
    "sizes, (d) 9 kernels of 9 × 9"
  })
  void everyViewIsDeterministic(String view, String expectedText) throws IOException {
    byte[] first = drawFigure("first.pdf", "--view", view);
    assertThat(FigureFixtures.extractPdfText(first)).contains(expectedText);
    assertThat(drawFigure("second.pdf", "--view", view, "--threads", "1")).isEqualTo(first);
  }

  @Test
  void drawsTreeViews() throws IOException {
    CliResult.of("tree", "--iterations", 4, "--out", directory, "--json").parseJson();
    assertViews(
        Map.of(
            "tree",
            " dB",
            "frequencies",
            "Magnitude",
            "branch",
            "target",
            "atoms",
            "25",
            "reconstruction",
            "estimate",
            "cost",
            "relative cost",
            "race",
            "time, ms",
            "operations",
            "FFT"));
    assertThat(
            CliResult.of(
                    "figure",
                    directory,
                    "--view",
                    "branch",
                    "--edge",
                    999,
                    "--out",
                    directory.resolve("e.pdf"))
                .getErrorMessage())
        .contains("no edge 999");
    assertThat(
            CliResult.of(
                    "figure", directory, "--view", "kernels", "--out", directory.resolve("e.pdf"))
                .getErrorMessage())
        .contains("no run of kernels");
  }

  @Test
  void drawsSweepViewsAndTable() throws IOException {
    CliResult.of(
            "sweep",
            "sample:fashion",
            "--resize",
            "10",
            "--split",
            "5-per-class",
            "--iterations",
            2,
            "--vary",
            "beta=0.25,0.75",
            "--out",
            directory,
            "--json")
        .parseJson();
    assertViews(Map.of("sweep", "accuracy", "map", "0.75", "sheet", "Sparsity β"));
    CliResult.of("figure", directory, "--out", directory.resolve("s.tex"), "--json").parseJson();
    assertThat(directory.resolve("s.tex"))
        .content()
        .contains("% Varied: beta=0.25,0.75", "\n0.75 & ");
  }

  @Test
  void drawsComparisonTableAndChart() throws IOException {
    CliResult.of(
            "classify",
            "sample:fashion",
            "--resize",
            "10",
            "--split",
            "2..3-per-class",
            "--features",
            "raw",
            "--repeats",
            1,
            "--out",
            directory,
            "--json")
        .parseJson();
    assertViews(Map.of("accuracy", "Ridge", "growth", "test accuracy", "confusion", "Sneaker"));
  }

  @Test
  void paperTableHasRowPerSplitAndClassifier() throws IOException {
    var random = new Random(1);
    for (int i = 0; i < 6; i++) {
      var image = new BufferedImage(12, 12, BufferedImage.TYPE_INT_RGB);
      image.setRGB(
          0, 0, 12, 12, random.ints(144, 0, 256).map(gray -> gray * 0x010101).toArray(), 0, 12);
      AtomicFileWriter.write(
          directory.resolve("data/class" + i % 2 + "/" + i + ".png"),
          out -> ImageIO.write(image, "png", out));
    }
    CliResult.of(
            "learn", directory.resolve("data"), "--iterations", 2, "--out", directory, "--json")
        .parseJson();
    CliResult.of(
            "figure", directory, "--view", "table1", "--out", directory.resolve("t.tex"), "--json")
        .parseJson();
    assertThat(directory.resolve("t.tex"))
        .content()
        .contains(
            "Classifier & Split & Raw input & ",
            "Transform\\\\learning",
            "K-SVD",
            "Test accuracy (\\%)",
            "\\midrule\nSVM & ",
            "\\textbf{")
        .doesNotContain("time");

    FigureService service =
        FigureService.open(
            directory,
            Optional.empty(),
            ExecutionContext.SEQUENTIAL,
            _ -> {},
            ProgressListener.NONE);
    FigureSpec embedded = service.embedResults(FigureSpec.of(FigureKind.TABLE1));
    Path file = directory.resolve("kept.kscope");
    WorkspaceFile.write(
        Workspace.EMPTY.with(
            SavedFiguresSection.SECTION,
            List.of(
                new SavedFigure(
                    "kept", ExportFormat.TEX, embedded, FigureKind.TABLE1.getDefaultStyle()))),
        file);
    CliResult.of("figure", file, "--out", directory, "--json").parseJson();
    assertThat(directory.resolve("kept.tex")).hasSameTextualContentAs(directory.resolve("t.tex"));
  }

  @Test
  void savedScoreFigureNeedsNoRunOrDataset() throws IOException {
    var missingDataset =
        new DatasetReference(
            "Pets", directory.resolve("gone.npy").toString(), Settings.DEFAULTS, "abc");
    List<SavedFigure> figures =
        Stream.of(0, 1)
            .map(last -> {
              ClassificationResult score =
                  new ClassificationResult(
                      2,
                      List.of(
                          new ClassificationResult.Prediction(0, 0, 0),
                          new ClassificationResult.Prediction(1, 1, 1),
                          new ClassificationResult.Prediction(2, 1, last)));
              EmbeddedResults embedded =
                  EmbeddedResults.ofValidation(
                      missingDataset,
                      Settings.DEFAULTS,
                      List.of("=cat", "犬"),
                      DepthScores.ofLearned(List.of(score)));
              return new SavedFigure(
                  "c" + last,
                  ExportFormat.CSV,
                  FigureSpec.of(FigureKind.CONFUSION).withEmbeddedResults(embedded),
                  Settings.DEFAULTS);
            })
            .toList();
    WorkspaceFile.write(
        Workspace.EMPTY.with(SavedFiguresSection.SECTION, figures),
        directory.resolve(WorkspaceFile.DEFAULT_FILE_NAME));
    CliResult.of("figure", directory, "--out", directory, "--json").parseJson();
    assertThat(Files.readAllLines(directory.resolve("c0.csv")))
        .startsWith("true class,'=cat,犬,origin")
        .endsWith("犬,1,1,");
    assertThat(Files.readAllLines(directory.resolve("c1.csv"))).endsWith("犬,0,2,");
  }

  @Test
  void fileEmbedsProvenanceMetadata() throws IOException {
    try (var pdf = Loader.loadPDF(drawFigure("k.PDF", "--width", "2in"))) {
      var information = pdf.getDocumentInformation();
      assertThat(pdf.getPage(0).getMediaBox().getWidth()).isEqualTo(144);
      assertThat(information.getCustomMetadataValue("Seed")).isEqualTo("5");
      assertThat(information.getCustomMetadataValue("Settings")).contains("iterations=6");
      assertThat(information.getCustomMetadataValue("DataOptions")).contains("split=5-per-class");
      assertThat(information.getCustomMetadataValue("DataHash")).matches("[0-9a-f]{64}");
    }
  }

  @Test
  void replayedIterationIsPrefixOfRun() throws IOException {
    drawFigure("all.csv", "--view", "cost");
    drawFigure("some.csv", "--view", "cost", "--iteration", "3");
    List<String> all = Files.readAllLines(directory.resolve("all.csv"));
    assertThat(all).hasSize(8);
    assertThat(Files.readAllLines(directory.resolve("some.csv")))
        .hasSize(5)
        .endsWith(all.get(2), all.get(3), all.get(4));
  }

  @Test
  void gifHasFramePerIteration() throws IOException {
    drawFigure("run.gif");
    var reader = ImageIO.getImageReadersByFormatName("gif").next();
    try (var in = ImageIO.createImageInputStream(directory.resolve("run.gif").toFile())) {
      reader.setInput(in);
      assertThat(reader.getNumImages(true)).isEqualTo(7);
    }
  }

  @Test
  void writesEverySavedFigureInsideOutputDirectory() throws IOException {
    Path file = directory.resolve("kept.kscope");
    Settings titled =
        Settings.DEFAULTS.with(FigureStyleParameters.TITLE, Optional.of("Figure two"));
    WorkspaceFile.write(
        WorkspaceFile.read(results.resolve(WorkspaceFile.DEFAULT_FILE_NAME))
            .with(
                SavedFiguresSection.SECTION,
                List.of(
                    new SavedFigure(
                        "../one",
                        ExportFormat.SVG,
                        FigureSpec.of(FigureKind.KERNELS),
                        Settings.DEFAULTS),
                    new SavedFigure(
                        "two", ExportFormat.PDF, FigureSpec.of(FigureKind.GAP), titled))),
        file);
    Path out = directory.resolve("figures");
    assertThat(CliResult.of("figure", file, "--out", out, "--json").parseJson().get("files"))
        .hasSize(2);
    assertThat(out.toFile().list()).containsExactlyInAnyOrder("_._one.svg", "two.pdf");
    assertThat(FigureFixtures.extractPdfText(Files.readAllBytes(out.resolve("two.pdf"))))
        .contains("Figure two");
    assertThat(CliResult.of("figure", file, "--out", out).getErrorMessage()).contains("--force");
    assertThat(CliResult.of("figure", file, "--out", out.resolve("x.pdf")).getErrorMessage())
        .contains("several figures");
    assertThat(CliResult.of("figure", file, "--out", out.resolve("two.svg")).exitCode()).isZero();
    assertThat(out.resolve("two.svg")).content().contains(">Figure two<");
  }

  @Test
  void failingFigureDoesNotStopTheOthers() throws IOException {
    Path file = WorkspaceFixtures.copyFixture("format-1.kscope", directory);
    WorkspaceFixtures.editIndex(
        file, "/figures/figures/0", figure -> figure.putArray("runs").add(9));
    Path output = directory.resolve("figures");
    CliResult result = CliResult.of("figure", file, "--format", "svg", "--out", output);
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.stderr()).contains("bank.svg was not written", "no run #9");
    assertThat(output.toFile().list())
        .containsExactlyInAnyOrder("confusion.svg", "table.svg", "tree.svg");
  }

  @Test
  void dataOptionLocatesMovedDatasetForFeatureViews() throws IOException {
    Path data = directory.resolve("data.npy");
    double[] noise = new Random(1).doubles(6 * 12 * 12).toArray();
    AtomicFileWriter.write(data, out -> NpyArray.write(out, noise, 6, 12, 12));
    CliResult.of("learn", data, "--iterations", 2, "--out", directory, "--json").parseJson();
    Path moved = Files.move(data, directory.resolve("moved.npy"));
    Path out = directory.resolve("f.svg");
    assertThat(CliResult.of("figure", directory, "--out", directory.resolve("k.svg")).exitCode())
        .isZero();
    assertThat(
            CliResult.of("figure", directory, "--view", "features", "--out", out).getErrorMessage())
        .contains("--data");
    assertThat(
            CliResult.of(
                    "figure",
                    directory,
                    "--view",
                    "features",
                    "--out",
                    out,
                    "--data",
                    "sample:fashion")
                .getErrorMessage())
        .contains("does not hold");
    assertThat(
            CliResult.of("figure", directory, "--view", "features", "--out", out, "--data", moved)
                .exitCode())
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "k.jpg, --dpi, 300, no format",
    "k.pdf, --width, 85, with its unit",
    "k.pdf, --runs, 4, no run #4",
    "k.pdf, --runs, one, --runs",
    "k.pdf, --iteration, 7, only 6 iterations",
    "k.pdf, --format, svg, does not match",
    "k.csv, --view, kernels, cannot be written as CSV"
  })
  void invalidOptionsReportErrorAndWriteNothing(
      String name, String option, String value, String expectedText) {
    assertThat(
            CliResult.of("figure", results, "--out", directory.resolve(name), option, value)
                .getErrorMessage())
        .contains(expectedText);
    assertThat(directory).isEmptyDirectory();
  }

  /** Asserts that each view of the temporary workspace contains its expected text. */
  private void assertViews(Map<String, String> expectedText) throws IOException {
    for (var view : expectedText.entrySet()) {
      CliResult.of("figure", directory, "--view", view.getKey(), "--out", directory, "--json")
          .parseJson();
      assertThat(
              FigureFixtures.extractPdfText(
                  Files.readAllBytes(directory.resolve(view.getKey() + ".pdf"))))
          .as(view.getKey())
          .contains(view.getValue());
    }
  }

  private byte[] drawFigure(String name, String... options) throws IOException {
    Path file = directory.resolve(name);
    Object[] arguments =
        Stream.concat(Stream.of("figure", results, "--json", "--out", file), Stream.of(options))
            .toArray();
    CliResult.of(arguments).parseJson();
    return Files.readAllBytes(file);
  }
}
