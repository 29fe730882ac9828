package org.kernelscope.data.directory;

import static org.kernelscope.data.source.ReadErrors.createError;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kernelscope.data.array.ArrayDatasetReader;
import org.kernelscope.data.image.ImageBatchReader;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.FileType;
import org.kernelscope.data.source.FileType.Kind;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.LoadedImage;
import org.kernelscope.data.source.ParsedName;

/**
 * Reads the files of a directory or an archive as one dataset, of the kind that most files have.
 */
public final class DirectoryDatasetReader {
  /** Up to this many files may be the variables, batches or manifests of one dataset. */
  static final int MAX_BATCH_FILES = 12;

  private static final Pattern TABLE_NAME =
      Pattern.compile(
          "(?i)(?!(.*/)?(readme|licen[cs]e|sources|credits))[^\\n]*(\\.(csv|tsv|tab|txt|dat|data)|(?-i:_TRAIN|_TEST))(\\.gz)?");

  private final String source;
  private final List<FileEntry> files;
  private final LoadContext context;
  private final ImageBatchReader probes;

  private DirectoryDatasetReader(String source, List<FileEntry> files, LoadContext context) {
    this.source = source;
    this.files = files;
    this.context = context;
    probes = new ImageBatchReader(files, context);
  }

  public static List<LoadedImage> read(String source, List<FileEntry> files, LoadContext context) {
    return new DirectoryDatasetReader(source, files, context).read();
  }

  private List<LoadedImage> read() {
    List<FileEntry> tables =
        filter(
            files,
            file -> getKind(file) == Kind.TABLE && TABLE_NAME.matcher(file.name()).matches());
    List<FileEntry> data = selectDataFiles(tables);
    if (data.isEmpty()) {
      skipFiles(_ -> true);
      return List.of();
    }
    Kind kind = getKind(data.getFirst());
    if ((kind == Kind.ARRAY || kind == Kind.TABLE) && areVariables(data)) {
      requireCompleteSplit(data, data);
      skipFiles(file -> !data.contains(file));
      return ArrayDatasetReader.read(source, data, context);
    }
    return readItems(
        kind == Kind.TABLE ? selectSplitTables(data) : MaskFiles.remove(data, context),
        kind,
        kind == Kind.TABLE ? List.of() : tables);
  }

  private List<LoadedImage> readItems(List<FileEntry> data, Kind kind, List<FileEntry> tables) {
    var layout = new DirectoryLayout(data, context);
    // A table inside a class directory, such as one of bounding boxes, is no manifest.
    Set<String> classNames = layout.listClassNames();
    List<FileEntry> outer =
        filter(
            tables,
            table ->
                Collections.disjoint(
                    classNames, DirectoryLayout.split(DirectoryLayout.getDirectory(table))));
    var manifests =
        new ManifestTables(data, outer.size() > MAX_BATCH_FILES ? List.of() : outer, context);
    Map<FileEntry, Annotation> annotations =
        new PathAnnotations(data, layout, context).resolve(manifests);
    List<FileEntry> annotated = filter(data, annotations::containsKey);
    var arrays = new PerFileArrayReader(annotated, context);
    boolean mayBeOneTable = !context.isLegacy() && !manifests.hasLabels() && !layout.hasClasses();
    Map<FileEntry, List<LoadedImage>> itemsByFile =
        switch (kind) {
          case IMAGE -> probes.read(source, annotated);
          case AUDIO -> WavReader.read(annotated, context);
          case TABLE ->
              (mayBeOneTable
                      ? arrays.readAsOneTable()
                      : Optional.<Map<FileEntry, List<LoadedImage>>>empty())
                  .orElseGet(() -> arrays.read(source));
          case ARRAY, ARCHIVE, UNSUPPORTED -> arrays.read(source);
        };
    List<LoadedImage> items = new ArrayList<>();
    for (FileEntry file : annotated) {
      Annotation outside = Objects.requireNonNull(annotations.get(file));
      for (LoadedImage item : itemsByFile.getOrDefault(file, List.of())) {
        // The file's own label and partition come first, and its own group last.
        items.add(
            item.withAnnotation(
                new Annotation("", outside.group(), DataPartition.UNSTATED)
                    .withDefaults(item.annotation())
                    .withDefaults(outside)));
      }
    }
    requireCompleteSplit(
        data,
        filter(
            data,
            file ->
                !annotations.containsKey(file)
                    || !itemsByFile.getOrDefault(file, List.of()).isEmpty()));
    skipFiles(file -> !annotations.containsKey(file) && !manifests.isUsed(file));
    Map<Role, FileEntry> lists = new HashMap<>(context.getRequestedRoles().getFiles());
    lists.values().removeIf(manifests::isUsed);
    return lists.isEmpty() || items.isEmpty()
        ? items
        : ArrayDatasetReader.readExternalColumns(lists, context).applyTo(items, context);
  }

  /** Tables are the data only if there is nothing else, but for one or two preview images. */
  private List<FileEntry> selectDataFiles(List<FileEntry> tables) {
    List<FileEntry> images = filter(files, probes::isImage);
    List<FileEntry> allArrays = filter(files, file -> getKind(file) == Kind.ARRAY);
    // Arrays in a deeper directory than others, such as split files, are not the data.
    long depth = allArrays.stream().mapToLong(DirectoryDatasetReader::getDepth).min().orElse(0);
    List<FileEntry> arrays = filter(allArrays, file -> getDepth(file) == depth);
    List<FileEntry> data =
        Collections.max(
            List.of(images, filter(files, file -> getKind(file) == Kind.AUDIO), arrays),
            Comparator.comparingInt(List::size));
    return data.isEmpty()
            || (data.equals(images) && images.size() <= 2 && tables.size() > images.size())
        ? tables
        : data;
  }

  /** Beside a training and a test table, other tables and copies in other formats are not data. */
  private static List<FileEntry> selectSplitTables(List<FileEntry> tables) {
    Map<String, FileEntry> named = new LinkedHashMap<>();
    filter(tables, file -> ParsedName.of(file.getFileName()).partition() != DataPartition.UNSTATED)
        .forEach(
            file -> named.putIfAbsent(DirectoryLayout.getDirectory(file) + file.getStem(), file));
    Set<DataPartition> partitions =
        named.values().stream()
            .map(DirectoryDatasetReader::getPartition)
            .collect(Collectors.toSet());
    return partitions.size() > 1 && partitions.contains(DataPartition.TRAINING)
        ? List.copyOf(named.values())
        : tables;
  }

  /** Returns true for one file, or for files such as X_train.npy and y_train.npy. */
  private static boolean areVariables(List<FileEntry> data) {
    return data.size() == 1
        || (data.size() <= MAX_BATCH_FILES
            && Stream.of(Role.LABEL, Role.VALUE)
                .allMatch(role ->
                    data.stream()
                        .anyMatch(file -> ParsedName.of(file.getFileName()).hasRole(role))));
  }

  /**
   * Throws if a file of a published split was not read. Single corrupt images are only skipped,
   * unless their partition has no other.
   */
  private void requireCompleteSplit(List<FileEntry> data, List<FileEntry> readFiles) {
    Set<FileEntry> selected = new HashSet<>(readFiles);
    List<FileEntry> unread =
        filter(
            files,
            file ->
                !selected.contains(file) && (getKind(file) != Kind.TABLE || data.contains(file)));
    if (unread.isEmpty()
        || context.isLegacy()
        || (getKind(data.getFirst()) == Kind.IMAGE
            && data.stream().allMatch(file -> getPartition(file) == DataPartition.UNSTATED))) {
      return;
    }
    Set<DataPartition> present =
        readFiles.stream().map(DirectoryDatasetReader::getPartition).collect(Collectors.toSet());
    Set<String> series =
        readFiles.stream()
            .map(file -> file.name().replaceAll("\\d", ""))
            .collect(Collectors.toSet());
    boolean isPublished = present.size() > 1 || !present.contains(DataPartition.UNSTATED);
    for (FileEntry file : unread) {
      DataPartition partition = getPartition(file);
      boolean isLikeData = file.getExtension().equals(data.getFirst().getExtension());
      boolean failed = data.contains(file) || getKind(file) == Kind.UNSUPPORTED;
      boolean losesPartition =
          partition != DataPartition.UNSTATED
              && !present.contains(partition)
              && (isLikeData
                  ? failed || getKind(file) == Kind.IMAGE
                  : isPublished
                      && probes.getType(file) != FileType.UNKNOWN
                      && getKind(file) != Kind.IMAGE);
      boolean losesBatch =
          isPublished
              && failed
              && isLikeData
              && getKind(data.getFirst()) != Kind.IMAGE
              && (partition != DataPartition.UNSTATED
                  || series.contains(file.name().replaceAll("\\d", "")));
      if (losesPartition || losesBatch) {
        throw createError(
            "%s belongs to the published split, but cannot be read: %s.", file.name(), skip(file));
      }
    }
  }

  private void skipFiles(Predicate<FileEntry> test) {
    filter(files, test).forEach(this::skip);
  }

  private String skip(FileEntry file) {
    return context.addSkippedFile(file.name(), probes.getType(file).getSkipReason());
  }

  private Kind getKind(FileEntry file) {
    return probes.getType(file).getKind();
  }

  private static DataPartition getPartition(FileEntry file) {
    return ParsedName.of(file.name()).partition();
  }

  private static long getDepth(FileEntry file) {
    return file.name().chars().filter(character -> character == '/').count();
  }

  private static List<FileEntry> filter(List<FileEntry> entries, Predicate<FileEntry> test) {
    return entries.stream().filter(test).toList();
  }
}
