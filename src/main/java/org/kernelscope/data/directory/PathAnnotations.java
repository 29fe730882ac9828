package org.kernelscope.data.directory;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.Annotation;
import org.kernelscope.data.source.DataPartition;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;
import org.kernelscope.data.source.ParsedName;
import org.kernelscope.data.source.RequestedRoles;

/** Finds each file's label, group and partition: in a manifest, or else in its path. */
record PathAnnotations(List<FileEntry> files, DirectoryLayout layout, LoadContext context) {
  private static final String FOLDERS = "folders";
  private static final String SUBFOLDERS = "subfolders";
  private static final String PREFIX = "prefix";
  private static final Pattern SUBJECT =
      Pattern.compile("(?i)(?<![a-z])(" + ParsedName.SUBJECT_WORDS + ")[-_ ]?\\d+");
  private static final Pattern EXTENSION = Pattern.compile("\\.\\p{Alpha}\\p{Alnum}{1,3}$");
  private static final Pattern SERIAL = Pattern.compile("[ ._-]*\\(?\\d+\\)?$");
  private static final Pattern AFTER_PREFIX = Pattern.compile("[ ._-].*");
  private static final Pattern CAMERA =
      Pattern.compile(
          "(?i)|(img|dsc[fn]?|pxl|image|photo|screenshot|p)([ ._-].*)?|\\d{6,}.*|\\d{4}-.*");

  /** Returns the annotations in the order of the files, without those that alone lack a label. */
  Map<FileEntry, Annotation> resolve(ManifestTables manifests) {
    List<String> labels = manifests.hasLabels() ? completeLabels(manifests) : findLabels();
    List<String> groups = manifests.hasGroups() ? map(_ -> "") : findGroups(labels);
    List<DataPartition> partitions = findPartitions();
    boolean isLabeled = labels.stream().anyMatch(label -> !label.isEmpty());
    Map<FileEntry, Annotation> annotations = new HashMap<>();
    for (int i = 0; i < files.size(); i++) {
      if (isLabeled && labels.get(i).isEmpty()) {
        context.addSkippedFile(files.get(i).name(), "it has no class, and the others do");
      } else {
        annotations.put(
            files.get(i),
            manifests
                .get(files.get(i))
                .withDefaults(new Annotation(labels.get(i), groups.get(i), partitions.get(i))));
      }
    }
    return annotations;
  }

  /** A manifest may list only one partition, while the other is in class directories. */
  private List<String> completeLabels(ManifestTables manifests) {
    Set<String> classes =
        context.isLegacy() ? Set.of() : Set.copyOf(map(file -> manifests.get(file).label()));
    return map(file ->
        manifests.get(file).label().isEmpty() && classes.contains(getLevel(file, 0))
            ? getLevel(file, 0)
            : manifests.get(file).label());
  }

  private List<String> findLabels() {
    RequestedRoles requests = context.getRequestedRoles();
    boolean isAutomatic = requests.isAutomatic(Role.LABEL);
    if (isRequested(SUBFOLDERS, Role.LABEL) || (isAutomatic && hasClassesInSubjects())) {
      return report(
          SUBFOLDERS,
          Role.LABEL,
          "Class labels from the subfolders",
          map(file -> getLevel(file, 1)));
    }
    if (layout.hasClasses()
        && (isRequested(FOLDERS, Role.LABEL)
            || (isAutomatic && !isRequested(FOLDERS, Role.IGNORED)))) {
      return report(
          FOLDERS, Role.LABEL, "Class labels from the folders", map(file -> getLevel(file, 0)));
    }
    boolean usesPrefix =
        isRequested(PREFIX, Role.LABEL) || (isAutomatic && !isRequested(PREFIX, Role.IGNORED));
    return Optional.of(usesPrefix)
        .filter(used -> used)
        .flatMap(_ -> findPrefixLabels())
        .map(labels ->
            report(PREFIX, Role.LABEL, "Class labels from the start of the file names", labels))
        .orElse(map(_ -> ""));
  }

  /** Many directories that share a few subdirectory names may be subjects that hold classes. */
  private boolean hasClassesInSubjects() {
    Set<String> outer = layout.listClassNames();
    Set<String> inner =
        outer.size() < 4 || context.isLegacy()
            ? Set.of()
            : Set.copyOf(map(file -> getLevel(file, 1)));
    if (inner.size() < 2
        || inner.contains("")
        || inner.size() >= outer.size()
        || inner.stream().allMatch(SUBJECT.asPredicate())) {
      return false;
    }
    if (outer.stream().allMatch(SUBJECT.asPredicate()) || isRequested(FOLDERS, Role.GROUP)) {
      return true;
    }
    throw context.createQuestion(
        "Either level of directories could be the classes",
        DataParameters.LABELS,
        List.of(FOLDERS, SUBFOLDERS),
        level -> "classes such as " + Collections.min(FOLDERS.equals(level) ? outer : inner));
  }

  /** Subjects that the paths name, or else the directories that subdivide the classes. */
  private List<String> findGroups(List<String> labels) {
    boolean labelsAreInner =
        !labels.isEmpty()
            && !labels.getFirst().equals(getLevel(files.getFirst(), 0))
            && labels.getFirst().equals(getLevel(files.getFirst(), 1));
    if (isRequested(PREFIX, Role.GROUP)) {
      return report(
          PREFIX,
          Role.GROUP,
          "Groups from the start of the file names",
          map(file -> AFTER_PREFIX.matcher(file.getFileName()).replaceFirst("")));
    }
    if (isRequested(FOLDERS, Role.GROUP) && !labelsAreInner) {
      context.addNote("Groups from the folders");
      return map(file -> String.join("/", layout.getClassPath(file)) + "/");
    }
    boolean isAutomatic =
        context.getRequestedRoles().isAutomatic(Role.GROUP) && !context.isLegacy();
    if (isAutomatic && files.stream().allMatch(file -> SUBJECT.matcher(file.name()).find())) {
      List<String> subjects =
          map(file ->
              SUBJECT
                  .matcher(file.name())
                  .results()
                  .findFirst()
                  .map(MatchResult::group)
                  .orElse(""));
      if (subdivides(subjects, labels)) {
        context.addNote(
            "Groups from the subjects that the paths name, such as %s; --groups none ignores them",
            subjects.getFirst());
        return subjects;
      }
    }
    String source = labelsAreInner ? FOLDERS : SUBFOLDERS;
    boolean usesDirectories =
        isRequested(source, Role.GROUP)
            || (isAutomatic && !isRequested(source, Role.IGNORED) && layout.hasClasses());
    int depth = files.stream().mapToInt(file -> layout.getClassPath(file).size()).max().orElse(0);
    for (int level :
        IntStream.range(labelsAreInner ? 0 : 1, usesDirectories ? depth : 0).toArray()) {
      List<String> groups =
          map(file ->
              getLevel(file, level).isEmpty()
                  ? ""
                  : getLevel(file, level)
                      + (layout.getPartition(file) == DataPartition.UNSTATED
                          ? ""
                          : " ("
                              + layout.getPartition(file).name().toLowerCase(Locale.ROOT)
                              + ")"));
      if (subdivides(groups, labels)) {
        return report(
            source,
            Role.GROUP,
            "Groups from the " + source + "; --groups none ignores them",
            groups);
      }
    }
    return map(_ -> "");
  }

  /** Returns true if some class has several groups, and some group has several files. */
  private static boolean subdivides(List<String> groups, List<String> labels) {
    long pairCount =
        IntStream.range(0, groups.size())
            .mapToObj(i -> List.of(groups.get(i), labels.get(i)))
            .distinct()
            .count();
    return pairCount > Set.copyOf(labels).size() && Set.copyOf(groups).size() < groups.size();
  }

  /** File names give the split if all of them state one, or if there are few, as with batches. */
  private List<DataPartition> findPartitions() {
    List<DataPartition> partitions = map(layout::getPartition);
    boolean namesCount =
        !context.isLegacy()
            && !files.isEmpty()
            && Set.copyOf(partitions).size() == 1
            && ((files.size() <= DirectoryDatasetReader.MAX_BATCH_FILES && !layout.hasClasses())
                || ParsedName.of(files.getFirst().getFileName()).partition()
                    != DataPartition.UNSTATED);
    List<DataPartition> named =
        namesCount ? map(file -> ParsedName.of(file.getFileName()).partition()) : partitions;
    Set<DataPartition> distinct = Set.copyOf(named);
    boolean isSplit =
        distinct.size() > 1
            && Collections.max(distinct).compareTo(DataPartition.TRAINING) > 0
            && (files.size() <= DirectoryDatasetReader.MAX_BATCH_FILES
                || !namesCount
                || !distinct.contains(DataPartition.UNSTATED));
    if (isSplit) {
      context.addNote(
          "The split is from the names of the %s", namesCount ? "files" : "directories");
    }
    return isSplit ? named : partitions;
  }

  /** Takes "great_dane" from great_dane_12.jpg, or else "subject02" from subject02.happy. */
  private Optional<List<String>> findPrefixLabels() {
    List<String> stems = map(file -> EXTENSION.matcher(file.getFileName()).replaceFirst(""));
    List<String> unnumbered =
        stems.stream().map(stem -> SERIAL.matcher(stem).replaceFirst("")).toList();
    List<String> starts =
        stems.stream().map(stem -> AFTER_PREFIX.matcher(stem).replaceFirst("")).toList();
    boolean hasDigits =
        unnumbered.stream().flatMapToInt(String::chars).anyMatch(Character::isDigit);
    return (hasDigits ? Stream.of(starts, unnumbered) : Stream.of(unnumbered, starts))
        .filter(PathAnnotations::areClasses)
        .findFirst();
  }

  private static boolean areClasses(List<String> prefixes) {
    Set<String> distinct = Set.copyOf(prefixes);
    return distinct.size() > 1
        && 2 * distinct.size() <= prefixes.size()
        && distinct.stream()
            .noneMatch(prefix ->
                CAMERA.matcher(prefix).matches()
                    || DataPartition.fromName(prefix) != DataPartition.UNSTATED);
  }

  private boolean isRequested(String name, Role role) {
    Optional<Role> requested = context.getRequestedRoles().findRole(name);
    requested.filter(Role.IGNORED::equals).ifPresent(ignored -> context.recordRole(name, ignored));
    return requested.equals(Optional.of(role));
  }

  private List<String> report(String name, Role role, String note, List<String> entries) {
    context.recordRole(name, role);
    context.addNote("%s", note);
    return entries;
  }

  private String getLevel(FileEntry file, int level) {
    List<String> path = layout.getClassPath(file);
    return level < path.size() ? path.get(level) : "";
  }

  private <T> List<T> map(Function<FileEntry, T> function) {
    return files.stream().map(function).toList();
  }
}
