package org.kernelscope.figure.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.TableFigure;

/** Compiles an exported table, if pdfLaTeX is installed. */
class LatexCompilationTest {
  @TempDir Path directory;

  @Test
  void pdfLatexCompilesAnyText() throws IOException, InterruptedException {
    Stream<String> characters =
        IntStream.concat(IntStream.range(0, 0x500), IntStream.range(0x2000, 0x2200))
            .mapToObj(Character::toString);
    List<List<String>> rows =
        Stream.concat(
                characters, Stream.of("ą þ đ « »", "猫 😀", "\\input{x}", "[1]", "*", "a--b''c"))
            .map(text -> List.of(text, "1"))
            .toList();
    var table =
        new TableFigure(
            List.of("ą", "%"),
            rows,
            Set.of(new TableFigure.CellIndex(0x105, 0)),
            Set.of(),
            List.of("„ę” & %"));
    Files.write(
        directory.resolve("table.tex"),
        FigureFixtures.exportBytes(FigureFixtures.of(table), Settings.DEFAULTS, ExportFormat.TEX));
    Files.writeString(
        directory.resolve("main.tex"),
        "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\\setbox0\\hbox{\\input{table}}Done\\end{document}");

    assertThat(startPdfLatex().waitFor())
        .as(() -> contentOf(directory.resolve("output.txt").toFile(), StandardCharsets.ISO_8859_1))
        .isZero();
    assertThat(directory.resolve("table.tex"))
        .content(StandardCharsets.UTF_8)
        .contains("\\KsChar{ą}{T1}", "\ną þ đ « » & 1");
  }

  private Process startPdfLatex() {
    try {
      return new ProcessBuilder(
              "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "main.tex")
          .directory(directory.toFile())
          .redirectErrorStream(true)
          .redirectOutput(directory.resolve("output.txt").toFile())
          .start();
    } catch (IOException _) {
      String message = "Skipped: pdflatex is not installed";
      System.getLogger("test").log(System.Logger.Level.WARNING, message);
      return abort(message);
    }
  }
}
