package org.kernelscope.api;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.format.Workspace;

/**
 * An output directory whose result files are replaced all together or not at all. Other files in it
 * are left. It is locked while open, so that two computations cannot overwrite each other.
 */
public final class ResultDirectory implements AutoCloseable {
  private static final String HIDDEN_PREFIX = ".kernelscope-";
  private static final String LOCK_FILE = HIDDEN_PREFIX + "lock";

  private final Path directory;
  private final List<String> fileNames;
  private final FileChannel lockChannel;

  /** The directories that {@link #open} created, innermost first. */
  private final List<Path> createdDirectories;

  private Path destination;
  private Optional<Path> backup = Optional.empty();

  private ResultDirectory(Path directory, List<String> fileNames) throws IOException {
    this.directory = directory;
    this.fileNames = fileNames;
    destination = directory;
    createdDirectories =
        Stream.iterate(
                directory.toAbsolutePath(),
                path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS),
                Path::getParent)
            .toList();
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    lockChannel =
        FileChannel.open(
            directory.resolve(LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock(lockChannel)) {
      lockChannel.close();
      throw new InvalidInputException(
          directory
              + " is in use by another command. Wait for it to finish, or choose another --out.");
    }
  }

  /**
   * Checks and locks a directory. Call it before the computation, so that no result is wasted.
   *
   * @param directory the output directory, which is created if necessary
   * @param fileNames the result's files; the first must be one that no other kind of result has
   * @param overwrite whether an earlier result may be replaced
   * @return the locked directory
   * @throws InvalidInputException if it is unwritable or in use, or if one of {@code fileNames}
   *     exists and {@code overwrite} is false
   */
  public static ResultDirectory open(Path directory, List<String> fileNames, boolean overwrite) {
    ResultDirectory result;
    try {
      result = new ResultDirectory(directory, fileNames);
    } catch (IOException e) {
      throw AtomicFileWriter.createWriteError(directory, e);
    }
    try {
      fileNames.forEach(name -> checkFile(directory.resolve(name), overwrite));
    } catch (InvalidInputException e) {
      result.close();
      throw e;
    }
    return result;
  }

  /**
   * Checks that one output file can be written, by creating a temporary file beside it.
   *
   * @param file the output file, whose directory need not exist
   * @param overwrite whether an existing file may be replaced
   * @throws InvalidInputException if it is unwritable, or exists and {@code overwrite} is false
   */
  public static void checkFile(Path file, boolean overwrite) {
    if (Files.isDirectory(file)) {
      throw new InvalidInputException(
          file + " is a directory, so a file cannot be written under that name.");
    }
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !overwrite) {
      throw new InvalidInputException(
          file + " already exists. Add --force to replace it, or choose another --out.");
    }
    Path ancestor =
        Stream.iterate(file.toAbsolutePath(), Path::getParent)
            .skip(1)
            .filter(Files::exists)
            .findFirst()
            .orElseThrow();
    try {
      if (Files.exists(file)) {
        AtomicFileWriter.checkReplaceable(file);
      }
      Files.delete(Files.createTempFile(ancestor, HIDDEN_PREFIX, ".part"));
    } catch (IOException e) {
      throw AtomicFileWriter.createWriteError(file, e);
    }
  }

  /** Declares the result incomplete. It then goes to a subdirectory if it would replace a file. */
  public void markIncomplete() {
    if (fileNames.stream().map(directory::resolve).anyMatch(Files::exists)) {
      destination = findUnusedPath("interrupted-%d");
    }
  }

  /**
   * Writes a result to a staging directory, and then moves it into place. An earlier workspace is
   * kept as a backup, unless it is the unmodified output of the same kind of computation.
   *
   * @param workspace the result's workspace
   * @param obsoleteFileNames files of an earlier result of this kind that the new one may lack
   * @param fileWriter writes the other files to the directory that it receives
   * @throws InvalidInputException if a file cannot be written, in which case none has changed
   */
  public void write(
      Workspace workspace, List<String> obsoleteFileNames, Consumer<Path> fileWriter) {
    String id = HIDDEN_PREFIX + UUID.randomUUID();
    Path staging = destination.resolve(id + ".new");
    Path replaced = destination.resolve(id + ".old");
    // A workspace stores paths relative to its own directory, so it is not written in the staging
    // one.
    Path stagedWorkspace = destination.resolve(id + WorkspaceFile.EXTENSION);
    try {
      Files.createDirectories(staging);
      fileWriter.accept(staging);
      WorkspaceFile.write(workspace, stagedWorkspace, fileNames.getFirst());
      AtomicFileWriter.rename(stagedWorkspace, staging.resolve(WorkspaceFile.DEFAULT_FILE_NAME));
      Files.createDirectory(replaced);
      replaceFiles(staging, replaced, obsoleteFileNames);
      deleteWithFiles(replaced);
    } catch (IOException e) {
      throw AtomicFileWriter.createWriteError(destination, e);
    } finally {
      deleteWithFiles(staging);
      stagedWorkspace.toFile().delete();
      // Fails, as it should, if a rollback could not restore the earlier files.
      replaced.toFile().delete();
    }
  }

  /**
   * Returns where {@link #write} puts the result.
   *
   * @return the directory, or its subdirectory for an incomplete result
   */
  public Path getDestination() {
    return destination;
  }

  /**
   * Returns the backup that {@link #write} made.
   *
   * @return the new path of the earlier workspace, or empty if it needed no backup
   */
  public Optional<Path> getBackup() {
    return backup;
  }

  /** Releases the lock, and removes the directories that it created if they are still empty. */
  @Override
  public void close() {
    try (lockChannel) {
      directory.resolve(LOCK_FILE).toFile().delete();
    } catch (IOException e) {
      throw AtomicFileWriter.createWriteError(directory, e);
    }
    createdDirectories.forEach(path -> path.toFile().delete());
  }

  /** Moves every old file out before any new one in, so that not even a crash mixes them. */
  private void replaceFiles(Path staging, Path replaced, List<String> obsoleteFileNames)
      throws IOException {
    Path workspace = destination.resolve(WorkspaceFile.DEFAULT_FILE_NAME);
    Optional<Path> backupPath =
        Optional.of(workspace)
            .filter(file -> Files.exists(file) && !isUnmodifiedOutput(file))
            .map(_ -> findUnusedPath("workspace-backup-%d" + WorkspaceFile.EXTENSION));
    boolean hasEarlierResult = Files.exists(destination.resolve(fileNames.getFirst()));
    SequencedMap<Path, Path> moves = new LinkedHashMap<>();
    Stream.concat(
            fileNames.stream(), hasEarlierResult ? obsoleteFileNames.stream() : Stream.empty())
        .filter(name -> Files.isRegularFile(destination.resolve(name)))
        .forEach(name -> moves.put(destination.resolve(name), replaced.resolve(name)));
    backupPath.ifPresent(path -> moves.put(workspace, path));
    Stream.concat(
            fileNames.stream(),
            obsoleteFileNames.stream().filter(name -> Files.exists(staging.resolve(name))))
        .forEach(name -> moves.put(staging.resolve(name), destination.resolve(name)));

    Deque<Map.Entry<Path, Path>> completed = new ArrayDeque<>();
    try {
      for (var move : moves.entrySet()) {
        AtomicFileWriter.rename(move.getKey(), move.getValue());
        completed.push(move);
      }
    } catch (IOException e) {
      for (var move : completed) {
        AtomicFileWriter.rename(move.getValue(), move.getKey());
      }
      throw e;
    }
    backup = backupPath;
  }

  /** The archive's comment names the kind of result. Saving from the window drops it. */
  private boolean isUnmodifiedOutput(Path workspace) {
    try (var zip = new ZipFile(workspace.toFile())) {
      return fileNames.getFirst().equals(zip.getComment());
    } catch (IOException _) {
      return false;
    }
  }

  private Path findUnusedPath(String nameFormat) {
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> directory.resolve(String.format(Locale.ROOT, nameFormat, number)))
        .filter(path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS))
        .findFirst()
        .orElseThrow();
  }

  private static boolean tryLock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    } catch (IOException _) {
      // Some cluster file systems have no locks, and must remain usable.
      return true;
    }
  }

  private static void deleteWithFiles(Path flatDirectory) {
    Stream.ofNullable(flatDirectory.toFile().listFiles()).flatMap(Stream::of).forEach(File::delete);
    flatDirectory.toFile().delete();
  }
}
