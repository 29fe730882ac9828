package org.kernelscope.figure.export;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.figure.page.RecordingSurface;
import org.kernelscope.figure.paint.TextMarkup;

/** Makes arbitrary text safe for pdfLaTeX, XeLaTeX and LuaLaTeX, in any font encoding. */
final class LatexText {

  /** The characters that LaTeX defines in T1 but not in its default encoding, OT1. */
  private static final String T1_CHARACTERS = "«»ÐÞðþĄąĐđĘęĮįŊŋŲųǪǫ˛‚„‹›";

  /**
   * Defines a character (#1) for pdfLaTeX, which stops at one that is undefined or that the current
   * font encoding lacks. It is set in an encoding (#2), if the document has that, and is otherwise
   * printed as its code (#3). Unicode engines ignore these definitions.
   */
  private static final String DEFINE_CHARACTER =
      """
      \\def\\KsChar#1#2#3{\\ifcsname u8:\\detokenize{#1}\\endcsname
      \\expandafter\\let\\csname Ks#3\\expandafter\\endcsname\\csname u8:\\detokenize{#1}\\endcsname
      \\else\\expandafter\\def\\csname Ks#3\\endcsname{#3}\\fi
      \\expandafter\\def\\csname u8:\\detokenize{#1}\\endcsname{{\\def\\TextSymbolUnavailable####1{#3}%
      \\ifcsname T@#2\\endcsname\\fontencoding{#2}\\selectfont\\fi\\csname Ks#3\\endcsname}}}%\
      """;

  private LatexText() {}

  /** Returns the lines that must precede {@code escaped} text, inside a group. */
  static List<String> defineCharacters(String escaped) {
    List<String> definitions =
        escaped
            .codePoints()
            .filter(character -> character > Byte.MAX_VALUE)
            .distinct()
            .mapToObj(character ->
                String.format(
                    Locale.ROOT,
                    "\\KsChar{%c}{%s}{[U+%04X]}%%",
                    character,
                    selectEncoding(character),
                    character))
            .toList();
    return definitions.isEmpty()
        ? definitions
        : Stream.concat(DEFINE_CHARACTER.lines(), definitions.stream()).toList();
  }

  /** Escapes {@code text}, and converts the scripts that {@link TextMarkup} has encoded. */
  static String escape(String text) {
    return TextMarkup.splitSpans(TextMarkup.encodeUnicodeScripts(text)).stream()
        .map(span ->
            switch (span.script()) {
              case NORMAL -> escapeSpan(span.text());
              case SUBSCRIPT -> "\\textsubscript{" + escapeSpan(span.text()) + "}";
              case SUPERSCRIPT -> "\\textsuperscript{" + escapeSpan(span.text()) + "}";
            })
        .collect(Collectors.joining());
  }

  private static String escapeSpan(String text) {
    return RecordingSurface.toPrintable(text)
        .codePoints()
        .mapToObj(LatexText::escape)
        .collect(Collectors.joining())
        // Doubled, these would become ligatures.
        .replaceAll("([-',])(?=\\1)", "$1{}");
  }

  private static String escape(int character) {
    String literal = Character.toString(character);
    return switch (character) {
      case '%', '&', '#', '$', '_', '{', '}' -> "\\" + literal;
      case '\\' -> "\\textbackslash{}";
      case '~' -> "\\textasciitilde{}";
      case '^' -> "\\textasciicircum{}";
      case '<' -> "\\textless{}";
      case '>' -> "\\textgreater{}";
      case '|' -> "\\textbar{}";
      case '"' -> "\\texttt{\\char34}";
      // After a line's end or a rule, these would be read as its options.
      case '[', '*', '`' -> "{" + literal + "}";
      case '−' -> "$-$";
      default ->
          TextMarkup.findLatexCommand(character)
              .map(command -> "$" + command + "$")
              .orElse(literal);
    };
  }

  private static String selectEncoding(int character) {
    if (T1_CHARACTERS.indexOf(character) >= 0) {
      return "T1";
    }
    return Character.UnicodeScript.of(character) == Character.UnicodeScript.CYRILLIC ? "T2A" : "";
  }
}
