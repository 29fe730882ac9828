package org.kernelscope.data.directory;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.ParsedName;

/** Separates each file's directories into a partition, such as "train", and a class path. */
final class DirectoryLayout {
  /** A directory with such a name only holds images, and is no class. */
  static final Pattern CONTAINER = Pattern.compile("(?i)(jpeg)?(images?|imgs?)");

  private final Map<String, DataPartition> partitionsByName = new HashMap<>();
  private final Map<String, List<String>> classPaths = new HashMap<>();
  private final boolean hasClasses;

  DirectoryLayout(List<FileEntry> files, LoadContext context) {
    files.forEach(file -> classPaths.computeIfAbsent(getDirectory(file), DirectoryLayout::split));
    classPaths.values().stream()
        .flatMap(List::stream)
        .distinct()
        .filter(name -> name.length() > 2)
        .forEach(name -> partitionsByName.put(name, ParsedName.of(name).partition()));
    partitionsByName.values().removeIf(DataPartition.UNSTATED::equals);
    // Beside directories named just "train" and "test", one named "test tube" is a class.
    Predicate<String> isPhrase = name -> DataPartition.fromName(name) == DataPartition.UNSTATED;
    if (partitionsByName.keySet().stream().filter(isPhrase.negate()).count() > 1) {
      partitionsByName.keySet().removeIf(isPhrase);
    }
    if (!partitionsByName.containsValue(DataPartition.TRAINING)
        || Set.copyOf(partitionsByName.values()).size() < 2) {
      partitionsByName.clear();
    }
    classPaths.replaceAll((_, path) ->
        path.stream()
            .filter(name ->
                !partitionsByName.containsKey(name)
                    && (context.isLegacy() || !CONTAINER.matcher(name).matches()))
            .toList());
    while (classPaths.values().stream()
            .filter(path -> !path.isEmpty())
            .map(List::getFirst)
            .distinct()
            .count()
        == 1) {
      classPaths.replaceAll((_, path) -> path.isEmpty() ? path : path.subList(1, path.size()));
    }
    hasClasses =
        3 * files.stream().filter(file -> !getClassPath(file).isEmpty()).count()
            >= Math.max(1, files.size());
  }

  static String getDirectory(FileEntry file) {
    return file.name().substring(0, file.name().lastIndexOf('/') + 1);
  }

  static List<String> split(String directory) {
    return directory.isEmpty() ? List.of() : List.of(directory.split("/"));
  }

  /** Returns true if at least a third of the files are in class directories. */
  boolean hasClasses() {
    return hasClasses;
  }

  /** Returns the directories of a data file that are neither partitions nor shared by all files. */
  List<String> getClassPath(FileEntry file) {
    return classPaths.getOrDefault(getDirectory(file), List.of());
  }

  DataPartition getPartition(FileEntry file) {
    return partitionsByName.isEmpty()
        ? DataPartition.UNSTATED
        : split(getDirectory(file)).stream()
            .map(partitionsByName::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(DataPartition.UNSTATED);
  }

  /** Returns the names of the directories that may be classes. */
  Set<String> listClassNames() {
    return classPaths.values().stream()
        .filter(path -> !path.isEmpty())
        .map(List::getFirst)
        .collect(Collectors.toSet());
  }
}
