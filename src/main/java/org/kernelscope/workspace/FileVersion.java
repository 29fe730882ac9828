package org.kernelscope.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.kernelscope.core.error.InvalidInputException;

/**
 * Identifies the content of a file without reading it, to detect that another window or program has
 * replaced it.
 *
 * @param fileKey the inode or its equivalent, which every atomic write changes
 */
public record FileVersion(Path realPath, long size, FileTime modified, Optional<Object> fileKey) {
  /** Thrown in place of overwriting a file that has changed. */
  public static final class ConflictException extends InvalidInputException {
    private static final long serialVersionUID = 1;

    ConflictException(Path file) {
      super(file.getFileName() + " has changed on disk since this window opened or saved it.");
    }
  }

  /** Returns empty if {@code file} does not exist or is inaccessible. */
  public static Optional<FileVersion> of(Path file) {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(
          new FileVersion(
              file.toRealPath(),
              attributes.size(),
              attributes.lastModifiedTime(),
              Optional.ofNullable(attributes.fileKey())));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Throws a {@link ConflictException} if {@code file} is another version of this file. */
  void checkUnchanged(Path file) {
    if (of(file)
        .filter(current -> current.realPath.equals(realPath) && !equals(current))
        .isPresent()) {
      throw new ConflictException(file);
    }
  }
}
