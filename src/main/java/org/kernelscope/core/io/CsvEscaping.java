package org.kernelscope.core.io;

import java.util.regex.Pattern;

/** Keeps users' text as text in a spreadsheet. */
public final class CsvEscaping {
  private static final Pattern FORMULA = Pattern.compile("\\s*[-+=@].*", Pattern.DOTALL);
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*([eE][-+]?\\d+)?|Infinity)");

  private CsvEscaping() {}

  /** Puts an apostrophe before text that a spreadsheet would evaluate as a formula. */
  public static String escapeFormula(String text) {
    return FORMULA.matcher(text).matches() && !NUMBER.matcher(text).matches() ? "'" + text : text;
  }
}
