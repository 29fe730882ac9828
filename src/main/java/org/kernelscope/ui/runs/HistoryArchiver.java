package org.kernelscope.ui.runs;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.format.WorkspaceSection;

/**
 * Bounds a history's memory without losing a run: it writes the excess runs to a workspace in the
 * user directory, removes them only after that has succeeded, and tells the user.
 */
public final class HistoryArchiver<O extends RunResult<O>> {
  private static final DateTimeFormatter TIME_FORMAT =
      DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss-SSS", Locale.ROOT);

  private final WindowServices services;
  private final WorkspaceSection<RunHistory<O>, ?> section;
  private final HistoryModel<?, O> model;
  private final LatestTaskExecutor executor;

  private HistoryArchiver(
      WindowServices services,
      WorkspaceSection<RunHistory<O>, ?> section,
      HistoryModel<?, O> model) {
    this.services = services;
    this.section = section;
    this.model = model;
    executor = new LatestTaskExecutor(services.executor(), "archiving");
  }

  /** Checks {@code model} after each new run. The runs of {@code lastSaved} are never archived. */
  public static <O extends RunResult<O>> void attach(
      WindowServices services,
      WorkspaceSection<RunHistory<O>, ?> section,
      HistoryModel<?, O> model,
      Supplier<Workspace> lastSaved) {
    var archiver = new HistoryArchiver<>(services, section, model);
    model
        .historyProperty()
        .map(RunHistory::lastRunId)
        .subscribe((_, _) -> archiver.archiveExcessRuns(lastSaved.get().get(section).lastRunId()));
  }

  private void archiveExcessRuns(int lastSavedRunId) {
    List<RunEntry<O>> excess = model.historyProperty().getValue().findExcessRuns(lastSavedRunId);
    if (excess.isEmpty() || executor.busyProperty().get()) {
      return;
    }
    int lastId = excess.getLast().id();
    Workspace archive = Workspace.EMPTY.with(section, new RunHistory<>(excess, lastId, lastId));
    String name =
        section.getKey() + "-" + LocalDateTime.now(ZoneId.systemDefault()).format(TIME_FORMAT);
    Path file = services.userDirectory().resolve("archive").resolve(name + WorkspaceFile.EXTENSION);
    executor.start(
        (_, _) -> {
          WorkspaceFile.write(archive, file);
          return file;
        },
        _ ->
            services
                .notifications()
                .showMessage(
                    "The history is full. Moved its %s to the workspace %s."
                        .formatted(
                            NumberFormats.formatCount(
                                model.removeArchivedRuns(excess), "oldest unsaved run"),
                            file)),
        services.notifications()::showError);
  }
}
