package org.kernelscope.figure.export;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.text.PDFTextStripper;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.ImageGridFigure;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.PlotAxis;
import org.kernelscope.figure.paint.ColorScale;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.TransformParameters;

/** Figures to export, and ways to read them back. */
public final class FigureFixtures {
  static final String SPECIAL_CHARACTERS = "=λ_1 % & # <b> \"q\" 猫と犬 end";
  static final FigureMetadata METADATA =
      FigureMetadata.of(
              Settings.DEFAULTS.with(Parameter.SEED, 7), List.of(TransformParameters.BETA))
          .withDataset("Schuhe für Ж", "abc123");

  private FigureFixtures() {}

  /** Chequerboards of ±1, ±½, ±⅓ and so on. */
  static ImageGridFigure createCheckerboards(int count, int sideLength) {
    float[][] tiles = new float[count][sideLength * sideLength];
    for (int tile = 0; tile < count; tile++) {
      for (int i = 0; i < sideLength * sideLength; i++) {
        tiles[tile][i] = ((i / sideLength + i % sideLength) % 2 == 0 ? 1f : -1f) / (tile + 1);
      }
    }
    return createImageGrid(ImageStack.wrap(Size2D.square(sideLength), 1, tiles));
  }

  static ImageGridFigure createImageGrid(ImageStack stack) {
    return new ImageGridFigure(
        stack,
        ColorScale.signed(stack, "tap"),
        IntStream.range(0, stack.count())
            .mapToObj(k -> new ImageGridFigure.Label("k" + k, k, ""))
            .toList());
  }

  static Plot createPlot(String... names) {
    return new Plot(
        PlotAxis.integer("iteration"),
        PlotAxis.logarithmic("cost at β"),
        IntStream.range(0, names.length)
            .mapToObj(s ->
                Plot.Series.of(
                    names[s],
                    ThemedColor.forSeries(s),
                    4,
                    i -> new Plot.DataPoint(i, (s + 1) * Math.pow(10, -i))))
            .toList());
  }

  static ExportableFigure of(Figure figure) {
    return ExportableFigure.of("A figure", figure, METADATA);
  }

  static byte[] exportBytes(ExportableFigure figure, Settings style, ExportFormat format)
      throws IOException {
    var out = new ByteArrayOutputStream();
    new FigureExporter(figure, style, format).write(out, CancellationToken.NEVER);
    return out.toByteArray();
  }

  /** Extracts the selectable text of a PDF. */
  public static String extractPdfText(byte[] pdf) throws IOException {
    try (var document = Loader.loadPDF(pdf)) {
      var reader = new PDFTextStripper();
      // Vertical text is otherwise extracted as one letter per line.
      reader.setSortByPosition(true);
      return reader.getText(document);
    }
  }
}
