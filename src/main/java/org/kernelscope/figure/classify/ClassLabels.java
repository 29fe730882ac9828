package org.kernelscope.figure.classify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kernelscope.figure.paint.DrawingSurface;
import org.kernelscope.figure.paint.TextStyle;

/** Shortens class names so that they stay distinct. */
public final class ClassLabels {
  /** Each pass resolves one more level of a hierarchy such as site/subject/session. */
  private static final int MAX_PASSES = 3;

  private ClassLabels() {}

  /**
   * Fits each name to {@code maxWidth} by cutting its end. Names that this makes equal keep the
   * part where they first differ instead, and any that are still equal get their class number.
   */
  public static List<String> abbreviate(
      DrawingSurface surface, List<String> names, double maxWidth) {
    return abbreviate(names, name -> surface.truncateText(name, TextStyle.LABEL, maxWidth));
  }

  public static double measureMaxWidth(DrawingSurface surface, List<String> labels) {
    return labels.stream()
        .mapToDouble(label -> surface.measureText(label, TextStyle.LABEL))
        .max()
        .orElse(0);
  }

  static List<String> abbreviate(List<String> names, UnaryOperator<String> truncate) {
    List<String> labels = new ArrayList<>(names.stream().map(truncate).toList());
    for (int pass = 0; pass < MAX_PASSES; pass++) {
      for (List<Integer> group : findDuplicates(labels)) {
        int start = findFirstDifference(group.stream().map(names::get).toList());
        group.forEach(c -> labels.set(c, truncate.apply("…" + names.get(c).substring(start))));
      }
    }
    for (List<Integer> group : findDuplicates(labels)) {
      group.forEach(c -> labels.set(c, truncate.apply((c + 1) + " " + labels.get(c))));
    }
    return labels;
  }

  private static List<List<Integer>> findDuplicates(List<String> labels) {
    return IntStream.range(0, labels.size())
        .boxed()
        .collect(Collectors.groupingBy(labels::get))
        .values()
        .stream()
        .filter(group -> group.size() > 1)
        .toList();
  }

  /** Returns the length of the common prefix, without splitting a number or a surrogate pair. */
  private static int findFirstDifference(List<String> names) {
    char[] first = names.getFirst().toCharArray();
    int length =
        names.stream()
            .mapToInt(name -> Arrays.mismatch(first, name.toCharArray()))
            .filter(index -> index >= 0)
            .min()
            .orElse(0);
    while (length > 0
        && (Character.isDigit(first[length - 1]) || Character.isHighSurrogate(first[length - 1]))) {
      length--;
    }
    return length;
  }
}
