package org.kernelscope.figure.export;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** PNG and animated GIF, with their metadata. */
public final class RasterWriter {
  private static final double INCHES_PER_METER = 1000 / 25.4;

  // In hundredths of a second.
  private static final String FRAME_DELAY = "12";
  private static final String LAST_FRAME_DELAY = "250";

  private RasterWriter() {}

  public static void writePng(
      BufferedImage image, double dpi, FigureMetadata metadata, OutputStream out)
      throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    String density = Long.toString(Math.round(dpi * INCHES_PER_METER));
    IIOMetadataNode size =
        createNode("pHYs", "pixelsPerUnitXAxis", density, "pixelsPerUnitYAxis", density);
    size.setAttribute("unitSpecifier", "meter");
    IIOMetadataNode texts = createNode("iTXt");
    metadata.entries().forEach((key, value) -> texts.appendChild(createPngText(key, value)));
    try (var stream = new MemoryCacheImageOutputStream(out)) {
      writer.setOutput(stream);
      writer.write(attachMetadata(writer, image, size, texts));
    }
  }

  /** Writes an endlessly looping animation that pauses on its last frame. */
  static void writeGif(Stream<BufferedImage> frames, FigureMetadata metadata, OutputStream out)
      throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
    try (var stream = new MemoryCacheImageOutputStream(out)) {
      writer.setOutput(stream);
      writer.prepareWriteSequence(null);
      Iterator<BufferedImage> remaining = frames.map(ColorQuantizer::quantize).iterator();
      for (boolean first = true; remaining.hasNext(); first = false) {
        BufferedImage frame = remaining.next();
        IIOMetadataNode delay =
            createGifDelay(remaining.hasNext() ? FRAME_DELAY : LAST_FRAME_DELAY);
        writer.writeToSequence(
            first
                ? attachMetadata(writer, frame, delay, createGifLoop(), createGifComment(metadata))
                : attachMetadata(writer, frame, delay),
            null);
      }
      writer.endWriteSequence();
    }
  }

  private static IIOMetadataNode createPngText(String key, String value) {
    IIOMetadataNode entry = createNode("iTXtEntry", "keyword", key, "text", value);
    entry.setAttribute("compressionFlag", "FALSE");
    entry.setAttribute("compressionMethod", "0");
    entry.setAttribute("languageTag", "");
    entry.setAttribute("translatedKeyword", "");
    return entry;
  }

  private static IIOMetadataNode createGifDelay(String delay) {
    IIOMetadataNode control =
        createNode("GraphicControlExtension", "delayTime", delay, "disposalMethod", "none");
    control.setAttribute("userInputFlag", "FALSE");
    control.setAttribute("transparentColorFlag", "FALSE");
    control.setAttribute("transparentColorIndex", "0");
    return control;
  }

  private static IIOMetadataNode createGifLoop() {
    IIOMetadataNode loop =
        createNode(
            "ApplicationExtension", "applicationID", "NETSCAPE", "authenticationCode", "2.0");
    loop.setUserObject(new byte[] {1, 0, 0});
    return createParentNode("ApplicationExtensions", loop);
  }

  /** The writer takes a comment's bytes as Latin-1 text. */
  private static IIOMetadataNode createGifComment(FigureMetadata metadata) {
    byte[] bytes = String.join("\n", metadata.toLines()).getBytes(StandardCharsets.UTF_8);
    return createParentNode(
        "CommentExtensions",
        createNode("CommentExtension", "value", new String(bytes, StandardCharsets.ISO_8859_1)));
  }

  private static IIOImage attachMetadata(
      ImageWriter writer, BufferedImage image, IIOMetadataNode... nodes) throws IOException {
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
    String format = metadata.getNativeMetadataFormatName();
    metadata.mergeTree(format, createParentNode(format, nodes));
    return new IIOImage(image, null, metadata);
  }

  private static IIOMetadataNode createParentNode(String name, IIOMetadataNode... children) {
    IIOMetadataNode parent = createNode(name);
    Stream.of(children).forEach(parent::appendChild);
    return parent;
  }

  private static IIOMetadataNode createNode(String name, String... namesAndValues) {
    var node = new IIOMetadataNode(name);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      node.setAttribute(namesAndValues[i], namesAndValues[i + 1]);
    }
    return node;
  }
}
