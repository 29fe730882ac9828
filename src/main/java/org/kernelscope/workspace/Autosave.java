package org.kernelscope.workspace;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.workspace.format.Workspace;

/**
 * One window's autosave file. Its name contains the process ID and start time, so windows never
 * share a file, and the file of a process that has ended can be recovered.
 */
public final class Autosave {
  /** The oldest recovery files beyond this count are deleted. */
  public static final int MAX_RECOVERY_FILES = 30;

  private static final Pattern FILE_NAME_PATTERN =
      Pattern.compile("(\\d{1,18})-(\\d{1,18})-[0-9a-f-]+\\.kscope");

  /** Replaces the process ID and start time in the name of a recovery file. */
  private static final String NO_PROCESS_PREFIX = "0-0-";

  /** Start times are derived from the clock, so two readings may differ by this much. */
  private static final long START_TIME_TOLERANCE_SECONDS = 5;

  private final Path directory;
  private final Path autosavePath;

  /** An autosave file that no running window uses. */
  public record RecoveryFile(Path file, Instant time) {}

  public Autosave(Path userDataDirectory) {
    directory = userDataDirectory.resolve("autosave");
    ProcessHandle process = ProcessHandle.current();
    autosavePath = createUniquePath(process.pid() + "-" + getStartTime(process).orElse(0L) + "-");
  }

  /**
   * Writes the autosave file atomically.
   *
   * @throws InvalidInputException if it cannot be written
   */
  public synchronized void write(Workspace workspace) {
    WorkspaceFile.write(workspace, autosavePath);
  }

  /** Writes unsaved work to a new recovery file, and deletes this window's autosave file. */
  public synchronized void writeRecoveryFile(Workspace workspace) {
    WorkspaceFile.write(workspace, createUniquePath(NO_PROCESS_PREFIX));
    discard();
    listRecoveryFiles().stream().skip(MAX_RECOVERY_FILES).forEach(this::discard);
  }

  /** Deletes this window's autosave file. */
  public synchronized void discard() {
    delete(autosavePath);
  }

  public void discard(RecoveryFile recoveryFile) {
    delete(recoveryFile.file());
  }

  /** Returns the recovery files, newest first. */
  public List<RecoveryFile> listRecoveryFiles() {
    return Stream.ofNullable(directory.toFile().listFiles())
        .flatMap(Stream::of)
        .filter(Autosave::isAbandoned)
        .map(file -> new RecoveryFile(file.toPath(), Instant.ofEpochMilli(file.lastModified())))
        .sorted(Comparator.comparing(RecoveryFile::time).reversed())
        .toList();
  }

  private Path createUniquePath(String processPrefix) {
    return directory.resolve(processPrefix + UUID.randomUUID() + WorkspaceFile.EXTENSION);
  }

  private static boolean isAbandoned(File file) {
    Matcher name = FILE_NAME_PATTERN.matcher(file.getName());
    return name.matches()
        && ProcessHandle.of(Long.parseLong(name.group(1)))
            .flatMap(Autosave::getStartTime)
            .filter(start ->
                Math.abs(start - Long.parseLong(name.group(2))) <= START_TIME_TOLERANCE_SECONDS)
            .isEmpty();
  }

  private static Optional<Long> getStartTime(ProcessHandle process) {
    return process.info().startInstant().map(Instant::getEpochSecond);
  }

  private static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException ignored) {
      // A leftover autosave file loses no data.
    }
  }
}
