package org.kernelscope.core.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.core.error.InvalidInputException;

class AtomicFileWriterTest {
  @TempDir private Path directory;

  @Test
  void wrappedIoExceptionPreservesOldFileAndReportsReason() throws IOException {
    Path file = Files.writeString(directory.resolve("a.csv"), "old");

    assertThatThrownBy(() ->
            AtomicFileWriter.write(
                file,
                out -> {
                  out.write('n');
                  throw new UncheckedIOException(new IOException("No space left"));
                }))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageEndingWith("a.csv cannot be written: No space left.");
    assertThat(file).hasContent("old");
    assertThat(directory.toFile().list()).containsExactly("a.csv");
  }

  @Test
  void renameIsRetriedWhileTheTargetIsLocked() throws IOException {
    var attemptCount = new AtomicInteger();
    AtomicFileWriter.retryWhileLocked(() -> {
      if (attemptCount.incrementAndGet() < 3) {
        throw new AccessDeniedException("a.csv");
      }
    });
    assertThat(attemptCount).hasValue(3);
    assertThatThrownBy(
            () -> AtomicFileWriter.rename(directory.resolve("a"), directory.resolve("b")))
        .isInstanceOf(NoSuchFileException.class);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void preservesSymbolicLinkAndPermissions() throws IOException {
    Path file = Files.writeString(directory.resolve("real"), "old");
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(file, ownerOnly);
    Path link = Files.createSymbolicLink(directory.resolve("link"), file);

    AtomicFileWriter.write(link, out -> out.write('n'));

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("n");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(ownerOnly);
  }
}
