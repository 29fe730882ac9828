package org.kernelscope.figure.paint;

import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Subscripts, superscripts and Greek letters in the text that a user types for a figure.
 *
 * <p>{@link #parse} encodes scripts with Unicode noncharacters, and only those are interpreted when
 * text is drawn. Class names and file names are never parsed, so they are drawn literally.
 */
public final class TextMarkup {
  private static final String SUBSCRIPT_START = "\uFDD0";
  private static final String SUPERSCRIPT_START = "\uFDD1";
  private static final String SCRIPT_END = "\uFDD2";

  private static final Pattern TYPED_SCRIPT = Pattern.compile("([_^])\\{([^{}]*)}");
  private static final Pattern ENCODED_SPAN =
      Pattern.compile("([\uFDD0\uFDD1]?)([^\uFDD0-\uFDD2]+)");
  private static final Pattern UNICODE_SCRIPT = Pattern.compile("([₀-₋]+)|[⁰¹²³⁴-⁻]+");
  private static final Pattern COMMAND = Pattern.compile("\\\\([a-zA-Z]+)");

  private static final String SYMBOLS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ±×∞≤≥≈·ℓ";
  private static final List<String> SYMBOL_NAMES =
      List.of(
          """
          alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho \
          sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi \
          Omega pm times infty leq geq approx cdot ell\
          """
              .split(" "));

  /** The vertical position of a {@link Span}. */
  public enum Script {
    NORMAL,
    SUBSCRIPT,
    SUPERSCRIPT
  }

  /** A substring at one vertical position. */
  public record Span(String text, Script script) {}

  private TextMarkup() {}

  /** Encodes {@code x_{1}} and {@code x^{2}}, and replaces LaTeX's names of symbols. */
  public static String parse(String typedText) {
    String text =
        COMMAND
            .matcher(typedText)
            .replaceAll(command -> {
              int index =
                  Math.max(
                      SYMBOL_NAMES.indexOf(command.group(1)),
                      SYMBOL_NAMES.indexOf("var" + command.group(1)));
              return Matcher.quoteReplacement(
                  index < 0 ? command.group() : SYMBOLS.substring(index, index + 1));
            });
    return TYPED_SCRIPT
        .matcher(text)
        .replaceAll(
            script -> encodeScript("_".equals(script.group(1)), script.group(2).replace('-', '−')));
  }

  /** Encodes characters such as ₁ and ⁻³ as scripts, for a font that lacks some of them. */
  public static String encodeUnicodeScripts(String text) {
    return UNICODE_SCRIPT
        .matcher(text)
        .replaceAll(script ->
            encodeScript(
                script.group(1) != null,
                Normalizer.normalize(script.group(), Normalizer.Form.NFKC)));
  }

  /** Splits encoded text where its vertical position changes. */
  public static List<Span> splitSpans(String text) {
    return ENCODED_SPAN
        .matcher(text)
        .results()
        .map(span ->
            new Span(
                span.group(2),
                switch (span.group(1)) {
                  case SUBSCRIPT_START -> Script.SUBSCRIPT;
                  case SUPERSCRIPT_START -> Script.SUPERSCRIPT;
                  default -> Script.NORMAL;
                }))
        .toList();
  }

  /** Returns the LaTeX command of a Greek letter or a mathematical symbol. */
  public static Optional<String> findLatexCommand(int character) {
    int index = SYMBOLS.indexOf(character);
    return index < 0 ? Optional.empty() : Optional.of("\\" + SYMBOL_NAMES.get(index));
  }

  private static String encodeScript(boolean subscript, String text) {
    return Matcher.quoteReplacement(
        (subscript ? SUBSCRIPT_START : SUPERSCRIPT_START) + text + SCRIPT_END);
  }
}
