package org.kernelscope.figure.page;

import java.awt.Font;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.HorizontalMetricsTable;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.kernelscope.figure.paint.Typeface;

/**
 * One weight of a typeface, with metrics in ems read from its file, so that text layout is
 * identical on every computer. System fonts supply only the scripts that Inter lacks.
 */
public final class EmbeddedFont {
  private static final Map<String, EmbeddedFont> CACHE = new ConcurrentHashMap<>();
  private static final int FALLBACK_FONT_SIZE = 1000;

  private final String name;
  private final TrueTypeFont font;
  private final CmapLookup glyphs;
  private final HorizontalMetricsTable metrics;
  private final double emsPerUnit;

  /**
   * A substring of a line in one font.
   *
   * @param embedded whether the embedded font has all of its characters
   */
  public record TextRun(String text, boolean embedded, double start, double width) {}

  private record ShapedText(Shape outline, double width) {}

  private EmbeddedFont(String name) {
    this.name = name;
    try {
      font = open();
      glyphs = font.getUnicodeCmapLookup();
      metrics = font.getHorizontalMetrics();
      emsPerUnit = 1.0 / font.getUnitsPerEm();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static EmbeddedFont of(Typeface typeface, boolean bold) {
    return CACHE.computeIfAbsent(
        switch (typeface) {
          case SANS -> bold ? "Inter-SemiBold" : "Inter-Regular";
          case SERIF -> bold ? "LiberationSerif-Bold" : "LiberationSerif-Regular";
        },
        EmbeddedFont::new);
  }

  /**
   * Parses a new instance for one writer to embed, because {@link TrueTypeFont} is not thread-safe.
   */
  public TrueTypeFont open() throws IOException {
    try (var in =
        Objects.requireNonNull(getClass().getResourceAsStream("/fonts/" + name + ".ttf"))) {
      TrueTypeFont parsed = new TTFParser().parse(new RandomAccessReadBuffer(in.readAllBytes()));
      parsed.setEnableGsub(false);
      return parsed;
    }
  }

  public boolean hasGlyph(int character) {
    return glyphs.getGlyphId(character) != 0;
  }

  public double measureWidth(String text) {
    return splitRuns(text).stream().mapToDouble(TextRun::width).sum();
  }

  /** Keeps the first to the last missing glyph in one run, which preserves bidirectional order. */
  public List<TextRun> splitRuns(String text) {
    var missingIndices =
        IntStream.range(0, text.length())
            .filter(i -> Character.isSurrogate(text.charAt(i)) || !hasGlyph(text.charAt(i)))
            .summaryStatistics();
    int from = Math.min(missingIndices.getMin(), text.length());
    int to = Math.max(from, missingIndices.getMax() + 1);
    List<String> parts =
        List.of(text.substring(0, from), text.substring(from, to), text.substring(to));
    List<TextRun> runs = new ArrayList<>();
    double start = 0;
    for (int i = 0; i < parts.size(); i++) {
      String part = parts.get(i);
      if (!part.isEmpty()) {
        double width = i == 1 ? shapeWithFallbackFont(part).width() : measureAdvance(part);
        runs.add(new TextRun(part, i != 1, start, width));
        start += width;
      }
    }
    return runs;
  }

  /** Returns the outline with y down from the baseline and x from the start of the line. */
  public Shape createOutline(TextRun run) {
    return AffineTransform.getTranslateInstance(run.start(), 0)
        .createTransformedShape(
            run.embedded()
                ? createOutline(run.text())
                : shapeWithFallbackFont(run.text()).outline());
  }

  private double measureAdvance(String text) {
    return emsPerUnit
        * text.codePoints().map(glyphs::getGlyphId).map(metrics::getAdvanceWidth).sum();
  }

  private synchronized Shape createOutline(String text) {
    var path = new Path2D.Double();
    var transform = AffineTransform.getScaleInstance(emsPerUnit, -emsPerUnit);
    try {
      for (int glyph : text.codePoints().map(glyphs::getGlyphId).toArray()) {
        path.append(font.getGlyph().getGlyph(glyph).getPath().getPathIterator(transform), false);
        transform.translate(metrics.getAdvanceWidth(glyph), 0);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return path;
  }

  private ShapedText shapeWithFallbackFont(String text) {
    try {
      var layout =
          new TextLayout(
              text,
              new Font(Font.SANS_SERIF, Font.PLAIN, FALLBACK_FONT_SIZE),
              new FontRenderContext(null, true, true));
      double scale = 1.0 / FALLBACK_FONT_SIZE;
      return new ShapedText(
          layout.getOutline(AffineTransform.getScaleInstance(scale, scale)),
          layout.getAdvance() * scale);
    } catch (RuntimeException | InternalError | LinkageError _) {
      // A server may have no system fonts. Fall back to Inter's missing-glyph symbol.
      return new ShapedText(createOutline(text), measureAdvance(text));
    }
  }
}
