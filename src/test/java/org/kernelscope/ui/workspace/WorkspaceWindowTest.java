package org.kernelscope.ui.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.ui.WindowFixture;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.classify.ClassifierSettingsSection;

class WorkspaceWindowTest extends WindowFixture {
  @Test
  void savingOverChangedFileAsksFirst() throws IOException {
    Path file = tempDirectory.resolve("shared.kscope");
    waitForRun();
    saveWorkspace(file);
    Files.writeString(file, "saved by another window");

    var actions =
        new WorkspaceActions(window.getModels().services(), window.getModels().workspace());
    interact(() -> actions.save());
    waitForText("has changed on disk");
    assertThat(file).hasContent("saved by another window");

    interact(lookup("Overwrite").queryButton()::fire);
    waitUntil(window.getModels().services().pendingWrites()::isEmpty);
    assertThat(WorkspaceFile.read(file).get(ClassifierSettingsSection.SECTION))
        .isEqualTo(Settings.DEFAULTS);
  }

  @Test
  void closingWaitsForPendingExport() {
    Path file = tempDirectory.resolve("slow.txt");
    var release = new CompletableFuture<byte[]>();
    requestCloseWhileWriting(file, release);
    assertThat(callOnFxThread(stage::isShowing)).isTrue();

    release.complete(new byte[] {'x'});
    waitUntil(() -> !stage.isShowing());
    assertThat(file).hasContent("x");
  }

  @Test
  void failedExportKeepsWindowOpen() throws IOException {
    Path file = Files.createFile(tempDirectory.resolve("file")).resolve("slow.txt");
    var release = new CompletableFuture<byte[]>();
    requestCloseWhileWriting(file, release);

    release.complete(new byte[0]);
    waitForText("cannot be written");
    assertThat(callOnFxThread(stage::isShowing)).isTrue();
  }

  private void requestCloseWhileWriting(Path file, CompletableFuture<byte[]> content) {
    interact(() -> {
      window
          .getModels()
          .services()
          .writeFile(
              file,
              _ -> {
                byte[] bytes = content.join();
                AtomicFileWriter.write(file, out -> out.write(bytes));
              });
      stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST));
    });
  }
}
