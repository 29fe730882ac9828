package org.kernelscope.core.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.kernelscope.core.error.InvalidInputException;

/**
 * Writes a temporary file and renames it over the target, so that a failure leaves the target
 * unchanged.
 */
public final class AtomicFileWriter {
  private static final int MAX_RENAME_ATTEMPTS = 8;
  private static final Duration FIRST_RETRY_DELAY = Duration.ofMillis(10);

  private AtomicFileWriter() {}

  /** Writes a file's content. */
  @FunctionalInterface
  public interface ContentWriter {
    void writeTo(OutputStream out) throws IOException;
  }

  @FunctionalInterface
  interface FileOperation {
    void run() throws IOException;
  }

  /**
   * Creates missing directories, writes through a link, and keeps the old file's permissions.
   * Throws an {@link InvalidInputException} that gives the system's reason.
   */
  public static void write(Path file, ContentWriter content) {
    try {
      replace(Files.exists(file) ? checkReplaceable(file) : file.toAbsolutePath(), content);
    } catch (IOException e) {
      throw createWriteError(file, e);
    } catch (RuntimeException e) {
      // Libraries wrap what their stream throws.
      throw e.getCause() instanceof IOException cause && !(e instanceof InvalidInputException)
          ? createWriteError(file, cause)
          : e;
    }
  }

  /**
   * {@code Files.move} ignores the target's write permission, so checks for a writable regular
   * file.
   */
  public static Path checkReplaceable(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(
          Files.isDirectory(file) ? "it is a directory" : "it is not a regular file");
    }
    if (!Files.isWritable(file)) {
      throw new IOException("it is read-only");
    }
    return file.toRealPath();
  }

  private static void replace(Path file, ContentWriter content) throws IOException {
    Path temporaryFile = file.resolveSibling(".kernelscope-" + UUID.randomUUID() + ".part");
    Path directory = Objects.requireNonNull(temporaryFile.getParent());
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    // Unlike a shutdown hook, this runs after the hook that saves an interrupted result.
    temporaryFile.toFile().deleteOnExit();
    try {
      try (var out = new BufferedOutputStream(Files.newOutputStream(temporaryFile))) {
        content.writeTo(out);
      }
      // Without fsync, a power failure could leave the renamed file incomplete.
      try (var channel = FileChannel.open(temporaryFile, StandardOpenOption.WRITE)) {
        channel.force(false);
      }
      var targetAttributes = Files.getFileAttributeView(file, PosixFileAttributeView.class);
      if (targetAttributes != null && Files.exists(file)) {
        var permissions = targetAttributes.readAttributes().permissions();
        // A file system without permissions, such as FAT, may reject any change.
        if (!permissions.equals(Files.getPosixFilePermissions(temporaryFile))) {
          Files.setPosixFilePermissions(temporaryFile, permissions);
        }
      }
      rename(temporaryFile, file);
    } finally {

      deleteQuietly(temporaryFile);
    }
  }

  /**
   * Renames atomically. On Windows a virus scanner or indexer that has either file open briefly
   * makes the rename fail, so it is retried for about a second.
   */
  public static void rename(Path source, Path target) throws IOException {
    retryWhileLocked(() -> Files.move(source, target, StandardCopyOption.ATOMIC_MOVE));
  }

  static void retryWhileLocked(FileOperation operation) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        operation.run();
        return;
      } catch (FileSystemException e) {
        // A sharing violation has no subclass of its own.
        boolean possiblyLocked =
            e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
        if (!possiblyLocked || attempt == MAX_RENAME_ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(FIRST_RETRY_DELAY.toNanos() << (attempt - 1));
      }
    }
  }

  private static void deleteQuietly(Path temporaryFile) {
    try {
      Files.deleteIfExists(temporaryFile);
    } catch (IOException ignored) {
      // A leftover temporary file is harmless, and must not mask the original failure.
    }
  }

  /** Converts {@code failure} to an error that names {@code file} and the reason. */
  public static InvalidInputException createWriteError(Path file, IOException failure) {
    return new InvalidInputException(
        file + " cannot be written: " + describeCause(failure) + ".", failure);
  }

  private static String describeCause(IOException failure) {
    return switch (failure) {
      case AccessDeniedException _ -> "permission denied";
      case NoSuchFileException _ -> "no such file or directory";
      case FileAlreadyExistsException e -> e.getFile() + " is a file, not a directory";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      case IOException e when e.getCause() instanceof IOException cause -> describeCause(cause);
      default -> String.valueOf(failure.getMessage());
    };
  }
}
