package org.kernelscope.data.csv;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.kernelscope.data.format.NdArray;
import org.kernelscope.data.source.LoadContext;

/** Gives each label one spelling. Labels are text, so 1.1 and 1.10 differ. */
public final class LabelNormalizer {
  /** Case distinguishes labels as short as this: letters of an alphabet, or genotypes. */
  private static final int MAX_CASE_SENSITIVE_LENGTH = 2;

  private LabelNormalizer() {}

  /** Returns true if some entries differ, some repeat, and none is a fraction. */
  public static boolean looksLikeClasses(List<String> entries) {
    Set<String> distinct = new HashSet<>(entries);
    return distinct.size() > 1
        && distinct.size() < entries.size()
        && distinct.stream().noneMatch(entry -> entry.matches("-?\\d*[.,]\\d+([eE].*)?"));
  }

  /** Reads a column as labels. A missing number becomes an empty string. */
  static List<String> readLabels(CsvTable table, int column, LoadContext context) {
    List<String> cells = table.getCells(column);
    Map<String, Integer> counts = new LinkedHashMap<>();
    cells.forEach(cell -> counts.merge(cell, 1, Integer::sum));
    if (counts.keySet().stream().anyMatch(cell -> cell.indexOf('\ufffd') >= 0)) {
      throw createError(
          "%s has letters that are not in UTF-8: save it as “CSV UTF-8”.", table.name());
    }
    Map<String, String> spellings =
        table.isText(column)
            ? normalizeWords(counts, context)
            : normalizeNumbers(counts.keySet(), context);
    return cells.stream().map(cell -> spellings.getOrDefault(cell, cell)).toList();
  }

  /** Only a float's notation is removed: 3e0 is 3, and so is 3.0 if no label has a fraction. */
  private static Map<String, String> normalizeNumbers(Set<String> cells, LoadContext context) {
    var parser = new CsvNumberParser();
    boolean hasFraction = cells.stream().anyMatch(cell -> Math.abs(parser.parse(cell) % 1) > 0);
    Pattern verbatim = Pattern.compile(hasFraction ? "-?\\d+([.,]\\d+)?" : "\\d+");
    return cells.stream()
        .filter(cell ->
            !CsvNumberParser.isWord(cell)
                && (context.isLegacy() || !verbatim.matcher(cell).matches()))
        .collect(Collectors.toMap(cell -> cell, cell -> NdArray.formatLabel(parser.parse(cell))));
  }

  /** Words that differ only in case, width or a final full stop take the most frequent spelling. */
  private static Map<String, String> normalizeWords(
      Map<String, Integer> counts, LoadContext context) {
    Map<String, String> spellingsByKey = new HashMap<>();
    var moreFrequent =
        BinaryOperator.<String>maxBy(Comparator.comparing(cell -> counts.getOrDefault(cell, 0)));
    counts.keySet().forEach(cell -> spellingsByKey.merge(getKey(cell), cell, moreFrequent));
    Map<String, String> spellings = new HashMap<>();
    for (String cell : counts.keySet()) {
      String canonical = spellingsByKey.getOrDefault(getKey(cell), cell);
      spellings.put(cell, Normalizer.normalize(canonical, Normalizer.Form.NFC));
      if (!canonical.equals(cell)) {
        context.addWarning("“%s” is read as “%s”", cell, canonical);
      }
    }
    return spellings;
  }

  private static String getKey(String cell) {
    String plain = Normalizer.normalize(cell, Normalizer.Form.NFKC);
    return plain.length() <= MAX_CASE_SENSITIVE_LENGTH
        ? plain
        : plain.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
  }
}
