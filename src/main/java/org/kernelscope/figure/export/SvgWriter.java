package org.kernelscope.figure.export;

import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.fontbox.ttf.TTFSubsetter;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.figure.page.DrawCommand;
import org.kernelscope.figure.page.EmbeddedFont;
import org.kernelscope.figure.page.LengthUnits;
import org.kernelscope.figure.page.Page;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.Typeface;

/** Writes a page as SVG, with selectable text and an embedded font subset. */
final class SvgWriter {
  /** What browsers require of a font, and its hinting. */
  private static final List<String> FONT_TABLES =
      List.of("cmap head hhea hmtx maxp name OS/2 post glyf loca prep gasp".split(" "));

  /** The fallbacks are for programs that ignore embedded fonts; none is wider than Inter. */
  private static final String FONT_FAMILIES = "Inter, Helvetica, Arial, sans-serif";

  private static final String SERIF_FAMILY = "'Liberation Serif'";
  private static final String SERIF_FAMILIES = SERIF_FAMILY + ", 'Times New Roman', Times, serif";
  private static final String SEMIBOLD = "600";

  private final Page page;
  private final XMLStreamWriter xml;

  private SvgWriter(Page page, XMLStreamWriter xml) {
    this.page = page;
    this.xml = xml;
  }

  static void write(Page page, FigureMetadata metadata, OutputStream out) throws IOException {
    try {
      new SvgWriter(page, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8"))
          .writeDocument(metadata);
    } catch (XMLStreamException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
  }

  private void writeDocument(FigureMetadata metadata) throws IOException, XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    startElement(
        "svg",
        "width",
        formatNumber(page.width()) + "pt",
        "height",
        formatNumber(page.height()) + "pt");
    xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
    xml.writeNamespace("xlink", "http://www.w3.org/1999/xlink");
    writeAttributes(
        "viewBox", "0 0 " + formatNumber(page.width()) + " " + formatNumber(page.height()));
    writeAttributes(
        "font-family", FONT_FAMILIES, "stroke-linejoin", "round", "xml:space", "preserve");
    writeAttributes("text-rendering", "geometricPrecision");
    writeTextElement("title", metadata.entries().getOrDefault("Title", ""));
    writeTextElement("metadata", String.join("\n", metadata.toLines()));
    writeTextElement(
        "style",
        "text{white-space:pre}"
            + createFontFace(Typeface.SANS, false)
            + createFontFace(Typeface.SANS, true)
            + createFontFace(Typeface.SERIF, false)
            + createFontFace(Typeface.SERIF, true));
    writeEmptyElement("rect", "width", "100%", "height", "100%", "fill", "#fff");
    boolean usesRectangles = RasterUpscaler.usesRectangles(page);
    for (DrawCommand command : page.commands()) {
      switch (command) {
        case DrawCommand.Fill fill -> writeFill(fill);
        case DrawCommand.Line line -> writeLine(line);
        case DrawCommand.DrawRaster raster when usesRectangles -> writeRectangles(raster);
        case DrawCommand.DrawRaster raster -> writeImage(raster);
        case DrawCommand.Text text -> writeText(text);
      }
    }
    xml.writeEndDocument();
    xml.flush();
  }

  private void writeFill(DrawCommand.Fill fill) throws XMLStreamException {
    writeEmptyElement("path", "d", formatPath(fill.shape()), "fill", formatColor(fill.rgb()));
  }

  private void writeRectangles(DrawCommand.DrawRaster raster) throws XMLStreamException {
    startElement("g", "shape-rendering", "crispEdges");
    for (DrawCommand.Fill cell : RasterUpscaler.toRectangles(raster)) {
      writeFill(cell);
    }
    xml.writeEndElement();
  }

  private void writeLine(DrawCommand.Line line) throws XMLStreamException {
    writeEmptyElement(
        "path", "d", formatPath(line.shape()), "fill", "none", "stroke", formatColor(line.rgb()));
    writeAttributes("stroke-width", formatNumber(line.width()));
    if (!line.dashes().isEmpty()) {
      writeAttributes(
          "stroke-dasharray",
          line.dashes().stream().map(SvgWriter::formatNumber).collect(Collectors.joining(" ")));
    }
  }

  private void writeImage(DrawCommand.DrawRaster raster) throws IOException, XMLStreamException {
    var png = new ByteArrayOutputStream();
    BufferedImage image = RasterUpscaler.upscale(raster, page);
    boolean fitsPalette =
        IntStream.of(raster.raster().copyColors()).distinct().count() <= ColorQuantizer.MAX_COLORS;
    RasterWriter.writePng(
        fitsPalette ? ColorQuantizer.quantize(image) : image,
        LengthUnits.INCH,
        FigureMetadata.EMPTY,
        png);
    Rect box = raster.box();
    writeEmptyElement(
        "image",
        "x",
        formatNumber(box.x()),
        "y",
        formatNumber(box.y()),
        "preserveAspectRatio",
        "none");
    writeAttributes("width", formatNumber(box.width()), "height", formatNumber(box.height()));
    writeAttributes("image-rendering", "optimizeSpeed", "style", "image-rendering:pixelated");
    writeAttributes("xlink:href", toDataUri("image/png", png));
  }

  private void writeText(DrawCommand.Text text) throws XMLStreamException {
    Point2D point = text.getAnchorTransform().transform(new Point2D.Double(), null);
    String x = formatNumber(point.getX());
    String y = formatNumber(point.getY());
    startElement(
        "text",
        "x",
        x,
        "y",
        y,
        "font-size",
        formatNumber(text.size()),
        "fill",
        formatColor(text.rgb()));
    TextStyle textStyle = text.textStyle();
    if (textStyle.anchor() > 0) {
      writeAttributes("text-anchor", textStyle.anchor() == 1 ? "end" : "middle");
    }
    if (text.typeface() == Typeface.SERIF) {
      writeAttributes("font-family", SERIF_FAMILIES);
    }
    if (textStyle.bold()) {
      writeAttributes("font-weight", SEMIBOLD);
    }
    if (textStyle.vertical()) {
      writeAttributes("transform", "rotate(-90 " + x + " " + y + ")");
    }
    xml.writeCharacters(text.text());
    xml.writeEndElement();
  }

  private String createFontFace(Typeface typeface, boolean bold) throws IOException {
    EmbeddedFont embeddedFont = EmbeddedFont.of(typeface, bold);
    String usedCharacters =
        page.commands().stream()
            .map(m ->
                m instanceof DrawCommand.Text text && text.getFont().equals(embeddedFont)
                    ? text.text()
                    : "")
            .collect(Collectors.joining());
    if (usedCharacters.isEmpty()) {
      return "";
    }
    var subset = new ByteArrayOutputStream();
    try (var font = embeddedFont.open()) {
      var subsetter = new TTFSubsetter(font, FONT_TABLES);
      (usedCharacters + " ").chars().filter(embeddedFont::hasGlyph).forEach(subsetter::add);
      subsetter.writeToStream(subset);
    }
    return "@font-face{font-family:%s;font-weight:%s;src:url(%s)}"
        .formatted(
            typeface == Typeface.SANS ? "Inter" : SERIF_FAMILY,
            bold ? SEMIBOLD : "400",
            toDataUri("font/ttf", subset));
  }

  private void writeTextElement(String name, String content) throws XMLStreamException {
    startElement(name);
    xml.writeCharacters(content);
    xml.writeEndElement();
  }

  private void startElement(String name, String... namesAndValues) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(name);
    writeAttributes(namesAndValues);
  }

  private void writeEmptyElement(String name, String... namesAndValues) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeEmptyElement(name);
    writeAttributes(namesAndValues);
  }

  private void writeAttributes(String... namesAndValues) throws XMLStreamException {
    for (int i = 0; i < namesAndValues.length; i += 2) {
      xml.writeAttribute(namesAndValues[i], namesAndValues[i + 1]);
    }
  }

  private static String formatPath(Shape shape) {
    if (shape instanceof Rectangle2D box) {
      String left = formatNumber(box.getX());
      return "M%s %sH%sV%sH%sz"
          .formatted(
              left,
              formatNumber(box.getY()),
              formatNumber(box.getMaxX()),
              formatNumber(box.getMaxY()),
              left);
    }
    var pathData = new StringBuilder();
    double[] point = new double[6];
    for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
      int segmentType = path.currentSegment(point);
      pathData.append(
          segmentType == PathIterator.SEG_CLOSE
              ? "z"
              : (segmentType == PathIterator.SEG_MOVETO ? "M" : "L")
                  + formatNumber(point[0])
                  + " "
                  + formatNumber(point[1]));
    }
    return pathData.toString();
  }

  private static String toDataUri(String mimeType, ByteArrayOutputStream bytes) {
    return "data:"
        + mimeType
        + ";base64,"
        + Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static String formatColor(int rgb) {
    return "#" + HexFormat.of().toHexDigits(rgb, 6);
  }

  private static String formatNumber(double points) {
    return NumberFormats.formatExact(Math.round(points * 100) / 100.0);
  }
}
