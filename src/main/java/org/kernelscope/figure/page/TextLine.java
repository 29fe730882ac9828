package org.kernelscope.figure.page;

import java.util.ArrayList;
import java.util.List;
import org.kernelscope.figure.paint.TextMarkup;
import org.kernelscope.figure.paint.TextStyle;
import org.kernelscope.figure.paint.Typeface;

/** A line of text, split wherever its typeface or its vertical position changes. */
record TextLine(List<Segment> segments, TextStyle textStyle) {
  // Relative to the line's font size.
  private static final double SCRIPT_SIZE = 0.72;
  private static final double SUBSCRIPT_OFFSET = 0.3;
  private static final double SUPERSCRIPT_OFFSET = -0.26;

  /** A substring with one typeface and one vertical position. */
  record Segment(String text, Typeface typeface, TextMarkup.Script script) {
    double getRelativeSize() {
      return script == TextMarkup.Script.NORMAL ? 1 : SCRIPT_SIZE;
    }
  }

  /** Characters that the serif font lacks are set in the sans-serif font. */
  static TextLine of(String text, TextStyle textStyle, Typeface typeface) {
    EmbeddedFont font = EmbeddedFont.of(typeface, textStyle.bold());
    List<Segment> segments = new ArrayList<>();
    for (TextMarkup.Span span :
        TextMarkup.splitSpans(
            typeface == Typeface.SERIF ? TextMarkup.encodeUnicodeScripts(text) : text)) {
      if (typeface == Typeface.SANS) {
        segments.add(new Segment(span.text(), typeface, span.script()));
      } else {
        font.splitRuns(span.text())
            .forEach(run ->
                segments.add(
                    new Segment(
                        run.text(), run.embedded() ? typeface : Typeface.SANS, span.script())));
      }
    }
    return new TextLine(segments, textStyle);
  }

  /** Returns the width in units of the line's font size. */
  double measureWidth() {
    return segments.stream().mapToDouble(this::measureWidth).sum();
  }

  /**
   * Positions the segments around the anchor point ({@code x}, {@code y}). {@code size} is in
   * points.
   */
  List<DrawCommand> toCommands(double x, double y, double size, int rgb) {
    // A single segment keeps its anchor, so that it stays aligned if a viewer substitutes the font.
    boolean anchored = segments.size() == 1;
    TextStyle segmentStyle =
        anchored
            ? textStyle
            : new TextStyle(
                textStyle.color(), textStyle.size(), textStyle.bold(), 0, textStyle.vertical());
    double advance = anchored ? 0 : -textStyle.anchor() * measureWidth() * size;
    List<DrawCommand> commands = new ArrayList<>();
    for (Segment segment : segments) {
      double offset =
          size
              * switch (segment.script()) {
                case NORMAL -> 0;
                case SUBSCRIPT -> SUBSCRIPT_OFFSET;
                case SUPERSCRIPT -> SUPERSCRIPT_OFFSET;
              };
      commands.add(
          new DrawCommand.Text(
              segment.text(),
              x + (textStyle.vertical() ? offset : advance),
              y + (textStyle.vertical() ? -advance : offset),
              segmentStyle,
              segment.typeface(),
              size * segment.getRelativeSize(),
              rgb));
      advance += size * measureWidth(segment);
    }
    return commands;
  }

  private double measureWidth(Segment segment) {
    return segment.getRelativeSize()
        * EmbeddedFont.of(segment.typeface(), textStyle.bold()).measureWidth(segment.text());
  }
}
