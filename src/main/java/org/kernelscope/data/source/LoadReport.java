package org.kernelscope.data.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.Role;

/**
 * What a load read and assumed.
 *
 * @param notes every assumption and warning, as short sentences with no full stop
 * @param warnings the notes on changes to the data that the user did not request
 * @param roles the role of each column, variable or set of files, by its name
 * @param classOrder the order in which the source lists its classes, or empty
 * @param resolvedSettings the given options, plus the detected values of the automatic ones
 */
public record LoadReport(
    List<String> notes,
    List<String> warnings,
    List<SkippedFile> skipped,
    Map<String, Role> roles,
    List<String> classOrder,
    Settings resolvedSettings,
    SourceFormat format) {
  private static final int MAX_WARNINGS = 3;

  /** A file that was not read. The reason is a lower-case clause with no full stop. */
  public record SkippedFile(String file, String reason) {}

  /** Returns the report of a dataset that was created in memory. */
  public static LoadReport of(List<String> classOrder) {
    return new LoadReport(
        List.of(),
        List.of(),
        List.of(),
        Map.of(),
        classOrder,
        Settings.DEFAULTS,
        SourceFormat.UNKNOWN);
  }

  /** Returns the sentences that every front end shows: modified images and skipped files. */
  public List<String> summarizeWarnings() {
    List<String> summary = new ArrayList<>(warnings.stream().limit(MAX_WARNINGS).toList());
    if (!skipped.isEmpty()) {
      String others = " and " + NumberFormats.formatInteger(skipped.size() - 1L) + " more";
      summary.add(
          "Skipped "
              + skipped.getFirst().file().replaceFirst(".*/", "")
              + (skipped.size() > 1 ? others : ""));
    }
    return summary.stream().map(warning -> warning + ".").toList();
  }

  /** Returns every assumption and warning, as complete sentences. */
  public List<String> listSentences() {
    return Stream.concat(notes.stream().map(note -> note + "."), summarizeWarnings().stream())
        .distinct()
        .toList();
  }
}
