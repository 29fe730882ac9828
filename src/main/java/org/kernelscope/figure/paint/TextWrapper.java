package org.kernelscope.figure.paint;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Greedy line breaking. */
public final class TextWrapper {
  private TextWrapper() {}

  /**
   * Breaks {@code text} at spaces, except before a per cent sign, into lines that {@code fits}
   * accepts or that have one word.
   */
  public static List<String> wrapWords(String text, Predicate<String> fits) {
    List<String> lines = new ArrayList<>();
    for (String word : text.split(" (?!%)", -1)) {
      lines.add(
          !lines.isEmpty() && fits.test(lines.getLast() + " " + word)
              ? lines.removeLast() + " " + word
              : word);
    }
    return text.isEmpty() ? List.of() : lines;
  }
}
