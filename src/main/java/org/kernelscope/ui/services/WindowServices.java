package org.kernelscope.ui.services;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import org.kernelscope.api.export.ResultCommands;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.ui.concurrent.PendingWrites;
import org.kernelscope.ui.concurrent.TaskExecutor;

/** The services that all views of one window share. */
public record WindowServices(
    WorkerPool workers,
    TaskExecutor executor,
    PendingWrites pendingWrites,
    Path userDirectory,
    UserPreferences preferences,
    DialogService dialogs,
    Notifications notifications) {
  /**
   * Writes {@code file} in a cancellable background task, and shows the result as a notification.
   */
  public void writeFile(Path file, Consumer<ExecutionContext> writer) {
    var task = pendingWrites.createExecutor("writing");
    notifications.showAction("Writing " + file + "…", "Cancel", task::cancel);
    task.start(
        (cancellation, _) -> {
          writer.accept(new ExecutionContext(workers, cancellation));
          return file;
        },
        _ -> notifications.showMessage("Wrote " + file + "."),
        notifications::showError);
  }

  /** Puts {@code text} on the clipboard, and shows it as a notification. */
  public void copyText(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    notifications.showMessage("Copied: " + text);
  }

  /** Copies the command that {@code formatter} returns, or shows its error. */
  public void copyCommand(Function<ResultCommands, String> formatter) {
    notifications.runReportingErrors(() -> copyText(formatter.apply(createResultCommands())));
  }

  /** The kernels that copied commands read are stored in the user data directory. */
  public ResultCommands createResultCommands() {
    return new ResultCommands(userDirectory.resolve("starts"));
  }
}
