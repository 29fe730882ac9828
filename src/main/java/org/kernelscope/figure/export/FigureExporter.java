package org.kernelscope.figure.export;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.paint.FigureStyleParameters;

/** Exports a figure in a style and a format. Equal inputs give identical bytes. */
public record FigureExporter(ExportableFigure figure, Settings style, ExportFormat format) {
  /** The resolution to which coordinates in a vector file are rounded. */
  private static final int VECTOR_DPI = 1200;

  /**
   * Validates the format.
   *
   * @throws InvalidInputException if the figure does not support it
   */
  public FigureExporter {
    if (!format.supports(figure)) {
      throw new InvalidInputException(
          "The figure “%s” cannot be written as %s. Use one of %s."
              .formatted(
                  figure.name(),
                  format.getDisplayName(),
                  Stream.of(ExportFormat.values())
                      .filter(other -> other.supports(figure))
                      .map(ExportFormat::getExtension)
                      .collect(Collectors.joining(", "))));
    }
  }

  public Page layOutPage() {
    return Page.of(
        figure.panels(),
        style,
        format == ExportFormat.PNG ? style.get(FigureStyleParameters.DPI) : VECTOR_DPI);
  }

  /** Renders at the style's dpi, regardless of the format. */
  public BufferedImage renderImage() {
    int dpi = style.get(FigureStyleParameters.DPI);
    return PageRasterizer.of(Page.of(figure.panels(), style, dpi), dpi);
  }

  /** The file's content, for a format that is text. */
  public String renderText() {
    var out = new ByteArrayOutputStream();
    try {
      write(out, CancellationToken.NEVER);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(StandardCharsets.UTF_8);
  }

  /** Writes the file atomically, and returns the {@link Page#warnings}. */
  public List<String> save(Path file, CancellationToken cancellation) {
    List<String> warnings = new ArrayList<>();
    AtomicFileWriter.write(file, out -> warnings.addAll(write(out, cancellation)));
    return warnings;
  }

  /** Writes the file's content, and returns the {@link Page#warnings}. */
  public List<String> write(OutputStream out, CancellationToken cancellation) throws IOException {
    FigureMetadata metadata = createMetadata();
    Optional<Page> page = format.isText() ? Optional.empty() : Optional.of(layOutPage());
    int dpi = style.get(FigureStyleParameters.DPI);
    switch (format) {
      case PDF -> PdfWriter.write(page.orElseThrow(), metadata, out);
      case SVG -> SvgWriter.write(page.orElseThrow(), metadata, out);
      case PNG ->
          RasterWriter.writePng(PageRasterizer.of(page.orElseThrow(), dpi), dpi, metadata, out);
      case GIF ->
          RasterWriter.writeGif(
              PageRasterizer.rasterizeFrames(
                  figure.animation().orElseThrow().createFrames(cancellation),
                  getFirstPanelStyle(),
                  cancellation),
              metadata,
              out);
      case CSV -> CsvTableWriter.write(figure.toDataTable(), metadata, out);
      case TEX ->
          LatexTableWriter.write(
              figure
                  .toDisplayTable()
                  .withHeaders(getFirstPanelStyle().get(FigureStyleParameters.HEADERS)),
              metadata,
              out);
    }
    return page.map(Page::warnings).orElse(List.of());
  }

  private Settings getFirstPanelStyle() {
    return FigureStyleParameters.mergeStyles(style, figure.panels().getFirst().style());
  }

  private FigureMetadata createMetadata() {
    return figure
        .metadata()
        .with("Title", style.get(FigureStyleParameters.TITLE).orElse(figure.name()))
        .with(
            "Style",
            format.isText()
                ? ""
                : FigureMetadata.formatNonDefaults(
                    figure.panels().size() == 1 ? getFirstPanelStyle() : style,
                    FigureStyleParameters.ALL))
        .withSoftwareVersion();
  }
}
