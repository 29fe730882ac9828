package org.kernelscope.figure.export;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentInformation;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.util.Matrix;
import org.kernelscope.figure.page.DrawCommand;
import org.kernelscope.figure.page.EmbeddedFont;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.paint.Rect;

/** Writes a page as PDF 1.4, which every TeX engine accepts, with an embedded font subset. */
final class PdfWriter {
  private static final int ROUND_JOIN = 1;

  private final Page page;
  private final PDDocument document;
  private final PDPageContentStream content;
  private final Map<EmbeddedFont, PDType0Font> fonts = new HashMap<>();

  private PdfWriter(Page page, PDDocument document, PDPageContentStream content) {
    this.page = page;
    this.document = document;
    this.content = content;
  }

  static void write(Page page, FigureMetadata metadata, OutputStream out) throws IOException {
    try (var document = new PDDocument()) {
      var pdfPage = new PDPage(new PDRectangle((float) page.width(), (float) page.height()));
      document.addPage(pdfPage);
      try (var content = new PDPageContentStream(document, pdfPage)) {
        new PdfWriter(page, document, content).paint();
      }
      PDDocumentInformation information = document.getDocumentInformation();
      metadata.entries().forEach(information::setCustomMetadataValue);
      information.setCreator(metadata.entries().get("Software"));
      // The default document ID depends on the clock, which would make the output
      // non-deterministic.
      document.setDocumentId((long) metadata.toLines().hashCode());
      document.save(out, CompressParameters.NO_COMPRESSION);
    }
  }

  private void paint() throws IOException {
    content.transform(new Matrix(1, 0, 0, -1, 0, (float) page.height()));
    content.setLineJoinStyle(ROUND_JOIN);
    boolean usesRectangles = RasterUpscaler.usesRectangles(page);
    for (DrawCommand command : page.commands()) {
      switch (command) {
        case DrawCommand.Fill shape -> fill(shape);
        case DrawCommand.Line line -> {
          content.setStrokingColor(new Color(line.rgb()));
          content.setLineWidth((float) line.width());
          content.setLineDashPattern(PageRasterizer.toDashArray(line), 0);
          appendPath(line.shape());
          content.stroke();
        }
        case DrawCommand.DrawRaster raster when usesRectangles -> {
          for (DrawCommand.Fill cell : RasterUpscaler.toRectangles(raster)) {
            fill(cell);
          }
        }
        case DrawCommand.DrawRaster raster -> {
          Rect box = raster.box();
          content.drawImage(
              LosslessFactory.createFromImage(document, RasterUpscaler.upscale(raster, page)),
              new Matrix(
                  new AffineTransform(box.width(), 0, 0, -box.height(), box.x(), box.bottom())));
        }
        case DrawCommand.Text text -> {
          content.setNonStrokingColor(new Color(text.rgb()));
          for (EmbeddedFont.TextRun run : text.getFont().splitRuns(text.text())) {
            if (run.embedded()) {
              drawText(text, run.text(), run.start(), 1);
            } else {
              drawFallbackText(text, run);
            }
          }
        }
      }
    }
  }

  private void fill(DrawCommand.Fill fill) throws IOException {
    content.setNonStrokingColor(new Color(fill.rgb()));
    appendPath(fill.shape());
    content.fill();
  }

  private void drawText(DrawCommand.Text text, String part, double start, double horizontalScale)
      throws IOException {
    if (!fonts.containsKey(text.getFont())) {
      fonts.put(text.getFont(), PDType0Font.load(document, text.getFont().open(), true));
    }
    AffineTransform transform = text.getBaselineTransform();
    transform.translate(start, 0);
    transform.scale(horizontalScale / text.size(), -1 / text.size());
    content.beginText();
    content.setFont(fonts.get(text.getFont()), (float) text.size());
    content.setTextMatrix(new Matrix(transform));
    content.showText(part);
    content.endText();
  }

  /** Draws system-font outlines over an invisible glyph whose ActualText makes them selectable. */
  // Poppler reads ActualText only as an inline property list, which only a deprecated call writes.
  @SuppressWarnings("deprecation")
  private void drawFallbackText(DrawCommand.Text text, EmbeddedFont.TextRun run)
      throws IOException {
    Shape outline =
        text.getBaselineTransform().createTransformedShape(text.getFont().createOutline(run));
    if (!outline.getBounds2D().isEmpty()) {
      fill(new DrawCommand.Fill(outline, text.rgb()));
    }
    String actualTextHex = HexFormat.of().formatHex(run.text().getBytes(StandardCharsets.UTF_16));
    content.saveGraphicsState();
    content.setRenderingMode(RenderingMode.NEITHER);
    content.appendRawCommands("/Span <</ActualText <" + actualTextHex + ">>> BDC\n");
    drawText(text, "?", run.start(), Math.max(0.1, run.width() / text.getFont().measureWidth("?")));
    content.endMarkedContent();
    content.restoreGraphicsState();
  }

  private void appendPath(Shape shape) throws IOException {
    if (shape instanceof Rectangle2D box) {
      content.addRect(
          (float) box.getX(), (float) box.getY(), (float) box.getWidth(), (float) box.getHeight());
      return;
    }
    float[] point = new float[6];
    for (PathIterator path = shape.getPathIterator(null, 0.005); !path.isDone(); path.next()) {
      switch (path.currentSegment(point)) {
        case PathIterator.SEG_MOVETO -> content.moveTo(point[0], point[1]);
        case PathIterator.SEG_LINETO -> content.lineTo(point[0], point[1]);
        default -> content.closePath();
      }
    }
  }
}
