package org.kernelscope.data.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lists files in natural order, without hidden and system files. */
public final class FileLister {
  private static final Set<String> IGNORED_FILE_NAMES =
      Set.of("__macosx", "thumbs.db", "desktop.ini", "@eadir", "$recycle.bin", "__pycache__");

  private FileLister() {}

  /** Returns the path that {@code pathText} names, if it exists. */
  public static Optional<Path> findExistingPath(String pathText) {
    return new File(pathText).exists() ? Optional.of(Path.of(pathText)) : Optional.empty();
  }

  /** Lists files recursively. A {@code depth} of 1 lists only the directory's own files. */
  public static List<FileEntry> listDirectory(Path directory, int depth, LoadContext context) {
    List<FileEntry> files = new ArrayList<>();
    var visitor =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            return !path.equals(directory) && isIgnored(String.valueOf(path.getFileName()))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            context.throwIfCancelled();
            if (attributes.isRegularFile() || attributes.isSymbolicLink()) {
              files.add(FileEntry.of(getRelativeName(directory, path), attributes.size(), path));
              SizeLimits.checkLimit(
                  directory.toString(), files.size(), SizeLimits.MAX_IMAGES, "files or more");
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException failure) {
            String name = getRelativeName(directory, path);
            if (name.isEmpty() || ParsedName.of(name).partition() != DataPartition.UNSTATED) {
              throw ReadErrors.wrapFailure(path.toString(), failure);
            }
            context.addSkippedFile(name, ReadErrors.describeCause(failure));
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(directory, Set.of(FileVisitOption.FOLLOW_LINKS), depth, visitor);
    } catch (IOException e) {
      throw ReadErrors.wrapFailure(directory.toString(), e);
    }
    return filterAndSort(files.stream());
  }

  /** Lists the files in the parent directory of {@code file}, or none if it cannot be listed. */
  public static List<FileEntry> listSiblings(Path file) {
    File[] files = file.toAbsolutePath().resolveSibling(".").toFile().listFiles(File::isFile);
    return files == null
        ? List.of()
        : filterAndSort(Stream.of(files).map(File::toPath).map(FileEntry::of));
  }

  /** Normalises a path to forward slashes and Unicode NFC, because macOS stores NFD. */
  public static String normalizePath(String path) {
    String name = Normalizer.normalize(path.replace('\\', '/'), Normalizer.Form.NFC);
    return name.startsWith("./") ? name.substring(2) : name;
  }

  static List<FileEntry> filterAndSort(Stream<FileEntry> files) {
    return files
        .filter(file -> !isIgnored(file.name()))
        .sorted((first, second) -> NaturalOrder.compare(first.name(), second.name()))
        .toList();
  }

  private static String getRelativeName(Path directory, Path file) {
    String name = directory.relativize(file).toString();
    // With no locale set, Java replaces non-ASCII characters in a path, but not in its URI.
    return normalizePath(
        name.indexOf('\uFFFD') < 0 ? name : directory.toUri().relativize(file.toUri()).getPath());
  }

  private static boolean isIgnored(String path) {
    for (String name : path.toLowerCase(Locale.ROOT).split("/", -1)) {
      if (name.startsWith(".") || IGNORED_FILE_NAMES.contains(name)) {
        return true;
      }
    }
    return path.isEmpty() || path.endsWith("/");
  }
}
