package org.kernelscope.cli.support;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** A command's result, as text and as JSON. */
public final class CommandOutput {
  private final Map<String, Object> json = new LinkedHashMap<>();
  private final List<List<String>> fields = new ArrayList<>();
  private final List<String> paragraphs = new ArrayList<>();

  /** Sets a key of the JSON object to a number, string, list, map or record. */
  public CommandOutput putJson(String key, Object value) {
    json.put(key, value);
    return this;
  }

  CommandOutput putJsonIfAbsent(String key, Object value) {
    json.putIfAbsent(key, value);
    return this;
  }

  /** Adds a name and a value to the text summary. */
  public CommandOutput addField(String name, String value) {
    fields.add(List.of(name, value));
    return this;
  }

  /** Adds a text table below the fields. The first row is the header. */
  public CommandOutput addTable(List<List<String>> rows) {
    return addParagraph(formatColumns(rows));
  }

  public CommandOutput addParagraph(String text) {
    paragraphs.add(text);
    return this;
  }

  public String toJson() {
    return JsonMapper.shared().writeValueAsString(json);
  }

  public String toText() {
    List<String> parts = new ArrayList<>(paragraphs);
    if (!fields.isEmpty()) {
      parts.addFirst(formatColumns(fields));
    }
    return String.join(System.lineSeparator().repeat(2), parts);
  }

  private static String formatColumns(List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    return rows.stream()
        .map(row ->
            IntStream.range(0, row.size())
                .mapToObj(c -> row.get(c) + " ".repeat(widths[c] - row.get(c).length()))
                .collect(Collectors.joining("  "))
                .stripTrailing())
        .collect(Collectors.joining(System.lineSeparator()));
  }
}
