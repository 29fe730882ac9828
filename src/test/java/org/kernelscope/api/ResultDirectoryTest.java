package org.kernelscope.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.format.Workspace;

class ResultDirectoryTest {
  private static final String WORKSPACE = WorkspaceFile.DEFAULT_FILE_NAME;
  private static final List<String> FILE_NAMES = List.of("a.txt", "b.txt", WORKSPACE);

  @TempDir Path directory;

  @Test
  void replacesItsOwnFilesAndLeavesOthers() throws IOException {
    write(FILE_NAMES, "old");
    Files.writeString(directory.resolve("notes.txt"), "mine");

    write(List.of("a.txt", WORKSPACE), "new");

    assertThat(directory.toFile().list())
        .containsExactlyInAnyOrder("a.txt", "notes.txt", WORKSPACE);
    assertThat(directory.resolve("a.txt")).hasContent("new");
  }

  @Test
  void failureWhileWritingOrMovingLeavesTheEarlierResult() {
    write(FILE_NAMES, "old");

    try (var output = ResultDirectory.open(directory, FILE_NAMES, true)) {
      assertThatThrownBy(() ->
              output.write(
                  Workspace.EMPTY,
                  List.of(),
                  staging -> {
                    writeText(staging.resolve("a.txt"), "new");
                    throw new InvalidInputException("disk full");
                  }))
          .hasMessage("disk full");
      // b.txt is missing, so its move fails after a.txt has been replaced.
      assertThatThrownBy(() ->
              output.write(
                  Workspace.EMPTY,
                  List.of(),
                  staging -> writeText(staging.resolve("a.txt"), "new")))
          .hasMessageContaining("cannot be written");
    }

    assertThat(directory.toFile().list()).containsExactlyInAnyOrderElementsOf(FILE_NAMES);
    assertThat(directory.resolve("a.txt")).hasContent("old");
  }

  @Test
  void backsUpAWorkspaceThatTheUserSavedOrAnotherCommandWrote() throws IOException {
    write(FILE_NAMES, "old");
    WorkspaceFile.write(Workspace.EMPTY, directory.resolve(WORKSPACE));
    byte[] saved = Files.readAllBytes(directory.resolve(WORKSPACE));

    write(FILE_NAMES, "new");
    write(List.of("c.txt", WORKSPACE), "other");

    assertThat(directory.resolve("workspace-backup-1.kscope")).hasBinaryContent(saved);
    assertThat(directory.resolve("workspace-backup-2.kscope")).exists();
    assertThat(directory.resolve("b.txt")).hasContent("new");
  }

  @Test
  void rejectsADirectoryThatIsInUseOrUnwritable() throws IOException {
    try (var _ = ResultDirectory.open(directory, FILE_NAMES, false)) {
      assertThatThrownBy(() -> ResultDirectory.open(directory, FILE_NAMES, true))
          .hasMessageContaining("in use");
    }
    assertThat(directory).isEmptyDirectory();

    Path file = Files.createFile(directory.resolve("file"));
    assertThatThrownBy(() -> ResultDirectory.open(file.resolve("out"), FILE_NAMES, true))
        .hasMessageContaining("cannot be written");
  }

  @Test
  void incompleteResultNeverReplacesAnEarlierOne() {
    write(FILE_NAMES, "old");

    try (var output = ResultDirectory.open(directory, List.of("a.txt", WORKSPACE), true)) {
      output.markIncomplete();
      output.write(
          Workspace.EMPTY, FILE_NAMES, staging -> writeText(staging.resolve("a.txt"), "partial"));
    }

    assertThat(directory.resolve("a.txt")).hasContent("old");
    assertThat(directory.resolve("interrupted-1/a.txt")).hasContent("partial");
  }

  private void write(List<String> fileNames, String text) {
    try (var output = ResultDirectory.open(directory, fileNames, true)) {
      output.write(
          Workspace.EMPTY,
          FILE_NAMES,
          staging -> fileNames.forEach(name -> writeText(staging.resolve(name), text)));
    }
  }

  private static void writeText(Path file, String text) {
    AtomicFileWriter.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }
}
