package org.kernelscope.data.directory;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.source.FileEntry;
import org.kernelscope.data.source.LoadContext;

/** Recognises segmentation masks that are stored beside their images. */
final class MaskFiles {
  /** The name under which the options and the report refer to the masks. */
  private static final String NAME = "masks";

  private static final Pattern MASK_WORD =
      Pattern.compile("[-_. ]?(?<![a-z])(masks?|seg|segmentation|gt|labels?)(?![a-z])");
  private static final Pattern MASK_DIRECTORY =
      Pattern.compile(
          "(?i)(.*/)?(masks?|labels?|annotations?|segmentation\\w*|ground.?truth|gt|trimaps)/.*");

  /** A quick test, which spares most directories the patterns. */
  private static final List<String> MASK_HINTS =
      List.of("mask", "seg", "gt", "label", "annotation", "truth", "trimap");

  private MaskFiles() {}

  /**
   * Returns {@code files} without the masks. A mask is named like another file plus a word such as
   * "mask", or is in a directory such as "masks" where others are in one such as "images".
   */
  static List<FileEntry> remove(List<FileEntry> files, LoadContext context) {
    if (context.isLegacy()
        || files.stream()
            .map(file -> file.name().toLowerCase(Locale.ROOT))
            .noneMatch(name -> MASK_HINTS.stream().anyMatch(name::contains))) {
      return files;
    }
    Set<String> stems =
        files.stream()
            .map(file -> file.getStem().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    boolean hasContainer =
        files.stream()
            .map(DirectoryLayout::getDirectory)
            .distinct()
            .flatMap(directory -> DirectoryLayout.split(directory).stream())
            .anyMatch(DirectoryLayout.CONTAINER.asMatchPredicate());
    Map<Boolean, List<FileEntry>> byMask =
        files.stream()
            .collect(
                Collectors.partitioningBy(file ->
                    (hasContainer && MASK_DIRECTORY.matcher(file.name()).matches())
                        || hasImage(file.getStem().toLowerCase(Locale.ROOT), stems)));
    List<FileEntry> masks = byMask.getOrDefault(true, List.of());
    if (masks.isEmpty() || masks.size() == files.size()) {
      return files;
    }
    if (context.getRequestedRoles().findRole(NAME).equals(Optional.of(Role.VALUE))) {
      context.recordRole(NAME, Role.VALUE);
      return files;
    }
    context.recordRole(NAME, Role.IGNORED);
    masks.forEach(
        file -> context.addSkippedFile(file.name(), "it is a mask; --roles masks=value reads it"));
    return byMask.getOrDefault(false, List.of());
  }

  /** Matches "a_mask" and "a_mask_2" to "a", and "mask_1" to "image_1". */
  private static boolean hasImage(String stem, Set<String> stems) {
    Matcher word = MASK_WORD.matcher(stem);
    if (stem.length() < 4 || !word.find()) {
      return false;
    }
    String before = stem.substring(0, word.start());
    String after = stem.substring(word.end());
    return before.isEmpty()
        ? stems.contains("image" + after) || stems.contains("img" + after)
        : stems.contains(before) || stems.contains(before + after);
  }
}
