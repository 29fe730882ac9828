package org.kernelscope.data.csv;

import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;
import org.kernelscope.core.parameters.ParameterType;

/** Parses the numbers of one table, and detects ambiguous decimal and thousands separators. */
final class CsvNumberParser {
  private static final ParameterType.DoubleType LENIENT_PARSER =
      new ParameterType.DoubleType(0, 0, 0, 0);
  private static final Pattern COMMA_GROUPS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}((,\\d{3})+\\.\\d+|(,\\d{3}){2,})");
  private static final Pattern POINT_GROUPS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}((\\.\\d{3})+,\\d+|(\\.\\d{3}){2,})");
  private static final Pattern SPACE_GROUPS =
      Pattern.compile("(?<=\\d)[ \u202f'’](?=\\d{3}(\\D|$))");
  private static final Pattern AMBIGUOUS = Pattern.compile("[-+]?[1-9]\\d{0,2}[,.]\\d{3}");
  private static final Pattern MISSING = Pattern.compile("(?i)|[-+]?nan|#?n/?a|null|none|[-?]");
  private static final int MAX_FAST_PATH_LENGTH = 15;

  private boolean decimalComma;
  private String ambiguousComma = "";
  private String ambiguousPoint = "";

  static boolean isNumber(String cell) {
    return !Double.isNaN(new CsvNumberParser().parse(cell)) || "-inf".equalsIgnoreCase(cell);
  }

  static boolean isMissing(String cell) {
    return MISSING.matcher(cell).matches();
  }

  static boolean isWord(String cell) {
    return !isNumber(cell) && !isMissing(cell);
  }

  /** NaN for anything that is not a number. */
  double parse(String cell) {
    long digits = 0;
    long scale = 0;
    int start = cell.startsWith("-") ? 1 : 0;
    for (int i = start; i < cell.length(); i++) {
      char character = cell.charAt(i);
      if (character == '.' && scale == 0) {
        scale = 1;
      } else if (character < '0' || character > '9' || i >= MAX_FAST_PATH_LENGTH) {
        return parseLocalized(cell);
      } else {
        digits = 10 * digits + character - '0';
        scale *= 10;
      }
    }
    if (scale == 1000 && ambiguousPoint.isEmpty() && AMBIGUOUS.matcher(cell).matches()) {
      ambiguousPoint = cell;
    }
    boolean blank = cell.length() == start + (scale == 1 ? 1 : 0);
    return blank ? Double.NaN : (double) (start == 0 ? digits : -digits) / Math.max(1, scale);
  }

  /** A cell such as "1,234" that is a thousand or one, where no other cell settles which. */
  Optional<String> findAmbiguousNumber() {
    return Optional.of(decimalComma ? ambiguousPoint : ambiguousComma)
        .filter(cell -> !cell.isEmpty());
  }

  private double parseLocalized(String cell) {
    if (cell.chars()
        .allMatch(character ->
            (character >= '0' && character <= '9') || "+-.eE".indexOf(character) >= 0)) {
      try {
        return Double.parseDouble(cell);
      } catch (NumberFormatException _) {
        return Double.NaN;
      }
    }
    String text =
        SPACE_GROUPS
            .matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC))
            .replaceAll("")
            .replace('−', '-');
    if (COMMA_GROUPS.matcher(text).matches()) {
      return Double.parseDouble(text.replace(",", ""));
    }
    text = POINT_GROUPS.matcher(text).matches() ? text.replace(".", "") : text;
    double value = LENIENT_PARSER.parse(text.replace(',', '.')).orElse(Double.NaN);
    if (text.contains(",") && !Double.isNaN(value)) {
      boolean ambiguous = AMBIGUOUS.matcher(text).matches();
      decimalComma |= !ambiguous;
      ambiguousComma = ambiguous && ambiguousComma.isEmpty() ? cell : ambiguousComma;
    }
    return value;
  }
}
