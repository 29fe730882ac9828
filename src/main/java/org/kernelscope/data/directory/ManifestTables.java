package org.kernelscope.data.directory;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.array.AnnotationColumns;
import org.kernelscope.data.csv.ColumnRoles;
import org.kernelscope.data.csv.CsvTable;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileLister;
import org.kernelscope.data.source.FileType;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.ParsedName;
import org.kernelscope.data.source.ReadErrors;

/** The tables that list a directory's files with their labels, groups or partitions. */
final class ManifestTables {
  private static final int MAX_SEARCHED_COLUMNS = 12;

  private final List<FileEntry> files;
  private final LoadContext context;
  private final Set<FileEntry> usedTables = new HashSet<>();
  private final Map<FileEntry, Annotation> annotations = new HashMap<>();

  /** The files for each spelling: any suffix of the path, with or without the extension. */
  private final Map<String, List<FileEntry>> filesByKey = new HashMap<>();

  /** Reads the tables that the options name, and those of {@code tables} that list the files. */
  ManifestTables(List<FileEntry> files, List<FileEntry> tables, LoadContext context) {
    this.files = files;
    this.context = context;
    Map<Role, FileEntry> requested = context.getRequestedRoles().getFiles();
    requested.forEach((role, file) -> {
      if (context.detectType(file) == FileType.TEXT) {
        read(file, CsvTable.read(file, context), role);
      }
    });
    for (FileEntry file : requested.containsKey(Role.LABEL) ? List.<FileEntry>of() : tables) {
      readIfTable(file).ifPresent(table -> read(file, table, Role.LABEL));
    }
  }

  boolean isUsed(FileEntry table) {
    return usedTables.contains(table);
  }

  boolean hasLabels() {
    return annotations.values().stream().anyMatch(annotation -> !annotation.label().isEmpty());
  }

  boolean hasGroups() {
    return annotations.values().stream().anyMatch(annotation -> !annotation.group().isEmpty());
  }

  Annotation get(FileEntry file) {
    return annotations.getOrDefault(file, Annotation.EMPTY);
  }

  private Optional<CsvTable> readIfTable(FileEntry file) {
    try {
      return Optional.of(CsvTable.read(file, context));
    } catch (InvalidInputException e) {
      if (ParsedName.of(file.getFileName()).partition() != DataPartition.UNSTATED
          && !"txt".equals(file.getExtension())) {
        throw e;
      }
      context.addSkippedFile(file.name(), ReadErrors.describeCause(e));
      return Optional.empty();
    }
  }

  private void read(FileEntry file, CsvTable table, Role purpose) {
    int fileColumn = findFileColumn(table);
    DataPartition partition = ParsedName.of(file.getFileName()).partition();
    // A bare list of files, such as test.txt, states only their partition.
    if (fileColumn < 0
        || (table.listColumns().size() < 2
            && (partition == DataPartition.UNSTATED || context.isLegacy()))) {
      return;
    }
    var columns =
        new AnnotationColumns(
            ColumnRoles.ofAnnotations(table, fileColumn, purpose, context).readAnnotations());
    if (purpose == Role.GROUP) {
      columns.columns().remove(Role.LABEL);
    }
    List<String> names = table.getCells(fileColumn);
    for (int row = 0; row < names.size(); row++) {
      annotate(
          table,
          names.get(row),
          columns.getAnnotation(row).withDefaults(new Annotation("", "", partition)));
    }
    usedTables.add(file);
    columns.columns().keySet().stream()
        .filter(role -> role != Role.IDENTIFIER)
        .forEach(
            role -> context.addNote("%s from “%s”", AnnotationColumns.describe(role), file.name()));
  }

  private void annotate(CsvTable table, String name, Annotation annotation) {
    List<FileEntry> matches = findFiles(name);
    if (matches.isEmpty()) {
      context.addSkippedFile(
          name, "it is listed in " + table.name() + ", but is missing or unreadable");
      return;
    }
    if (matches.size() > 1) {
      matches =
          matches.stream()
              .filter(file ->
                  ParsedName.of(DirectoryLayout.getDirectory(file)).partition()
                      == annotation.partition())
              .toList();
    }
    if (matches.size() != 1) {
      throw createError(
          "%s lists “%s”, and several files have that name: list it with its directory.",
          table.name(), name);
    }
    Annotation earlier = get(matches.getFirst());
    if (!earlier.label().isEmpty()
        && !annotation.label().isEmpty()
        && !earlier.label().equals(annotation.label())) {
      throw createError(
          "%s is listed as both “%s” and “%s”.", name, earlier.label(), annotation.label());
    }
    annotations.put(matches.getFirst(), earlier.withDefaults(annotation));
  }

  /** Returns the column that names most files, if it names half as many as it could, or else −1. */
  private int findFileColumn(CsvTable table) {
    for (FileEntry file : filesByKey.isEmpty() ? files : List.<FileEntry>of()) {
      listSuffixes(file.name())
          .flatMap(suffix -> Stream.of(suffix, suffix.replaceFirst("\\.[^./]*$", "")))
          .distinct()
          .forEach(key -> filesByKey.computeIfAbsent(key, _ -> new ArrayList<>()).add(file));
    }
    int best = -1;
    long bestCount = Math.max(1, Math.ceilDiv(Math.min(table.rowCount(), files.size()), 2));
    for (int column : table.listColumns().stream().limit(MAX_SEARCHED_COLUMNS).toList()) {
      long count =
          table.getCells(column).stream()
              .distinct()
              .filter(name -> !findFiles(name).isEmpty())
              .count();
      if (count > bestCount
          || (count == bestCount && (best < 0 || (table.isText(column) && !table.isText(best))))) {
        best = column;
        bestCount = count;
      }
    }
    return best;
  }

  private List<FileEntry> findFiles(String name) {
    List<FileEntry> matches =
        listSuffixes(FileLister.normalizePath(name))
            .map(filesByKey::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(List.of());
    return matches.stream()
        .filter(file -> file.name().equals(name))
        .findFirst()
        .map(List::of)
        .orElse(matches);
  }

  /** Returns a lower-case path, then the path without its first directory, and so on. */
  private static Stream<String> listSuffixes(String path) {
    return Stream.iterate(
        path.toLowerCase(Locale.ROOT),
        suffix -> !suffix.isEmpty(),
        suffix -> suffix.contains("/") ? suffix.substring(suffix.indexOf('/') + 1) : "");
  }
}
