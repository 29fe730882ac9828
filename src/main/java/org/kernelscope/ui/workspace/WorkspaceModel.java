package org.kernelscope.ui.workspace;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.workspace.Autosave;
import org.kernelscope.workspace.FileVersion;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.format.WorkspaceSection;

/** Combines the views' state into one workspace, which it saves, opens and autosaves. */
public final class WorkspaceModel {
  private static final Duration AUTOSAVE_DELAY = Duration.ofMillis(1500);

  private final WindowServices services;
  private final Autosave autosave;
  private final List<Consumer<Workspace>> loaders = new ArrayList<>();
  private final List<BooleanSupplier> userWorkChecks = new ArrayList<>();
  private final ObjectProperty<Optional<Path>> file = new SimpleObjectProperty<>(Optional.empty());
  private final BooleanProperty unsaved = new SimpleBooleanProperty();
  private Optional<Subscription> autosaveTimer = Optional.empty();
  private final LatestTaskExecutor autosaveExecutor;
  private final LatestTaskExecutor fileExecutor;
  private final FileOperationQueue queue;
  private final List<Runnable> resetListeners = new ArrayList<>();

  /** The version of {@code file} that this window last read or wrote. */
  private Optional<FileVersion> fileVersion = Optional.empty();

  /** Counts the times that the whole workspace has been replaced. */
  private int generation;

  private Workspace current = Workspace.EMPTY;
  private Workspace lastSaved = Workspace.EMPTY;
  private boolean autosaveFailing;
  private boolean hasRead;

  private record LoadedWorkspace(
      Workspace workspace, Optional<FileVersion> version, List<String> warnings) {}

  public WorkspaceModel(WindowServices services) {
    autosaveExecutor = new LatestTaskExecutor(services.executor(), "autosave");
    fileExecutor = services.pendingWrites().createExecutor("workspace");
    queue = new FileOperationQueue(fileExecutor);
    this.services = services;
    autosave = new Autosave(services.userDirectory());
  }

  /**
   * Binds a value to a section of the workspace.
   *
   * @param load receives the section's value whenever a workspace is opened
   * @param isUserWork false for a value that a new window would reproduce
   */
  public <T> void track(
      WorkspaceSection<T, ?> section,
      ObservableValue<T> value,
      Consumer<T> load,
      Predicate<T> isUserWork) {
    loaders.add(workspace -> load.accept(workspace.get(section)));
    userWorkChecks.add(() -> isUserWork.test(value.getValue()));
    value.subscribe(changed -> {
      current = current.with(section, changed);
      handleChange();
    });
  }

  /** Adds a listener that resets the state outside the sections, for {@link #createNew}. */
  public void addResetListener(Runnable listener) {
    resetListeners.add(listener);
  }

  public Workspace getWorkspace() {
    return current;
  }

  /** Returns the content of {@link #fileProperty}'s file, or an empty workspace. */
  public Workspace getLastSaved() {
    return lastSaved;
  }

  /** Where it was opened from or last saved. */
  public ObservableValue<Optional<Path>> fileProperty() {
    return file;
  }

  /** True while a workspace file is being read or written. */
  public ObservableValue<Boolean> busyProperty() {
    return fileExecutor.busyProperty();
  }

  public ObservableValue<Boolean> unsavedProperty() {
    return unsaved;
  }

  public List<Autosave.RecoveryFile> listRecoveryFiles() {
    return autosave.listRecoveryFiles();
  }

  /**
   * Opens a file, after moving unsaved work to a recovery file. An unreadable file changes nothing.
   */
  public void open(Path path) {
    read(path, Optional.of(path), _ -> {});
  }

  public void recover(Autosave.RecoveryFile recoveryFile) {
    services.notifications().clear();
    read(
        recoveryFile.file(),
        Optional.empty(),
        workspace ->
            queue.add(() ->
                queue.start(
                    () -> {
                      autosave.write(workspace);
                      autosave.discard(recoveryFile);
                    },
                    () -> {},
                    services.notifications()::showError)));
  }

  /**
   * Starts an empty workspace on the loaded dataset, after moving unsaved work to a recovery file.
   */
  public void createNew() {
    services.notifications().clear();
    replaceWorkspace(
        new LoadedWorkspace(Workspace.EMPTY, Optional.empty(), List.of()),
        Optional.empty(),
        _ -> resetListeners.forEach(Runnable::run));
  }

  /**
   * Saves in the background. A failure leaves the old file intact.
   *
   * @param onFailure receives a {@link FileVersion.ConflictException} if the file has changed on
   *     disk
   */
  public void save(Path path, Runnable onSaved, Consumer<Throwable> onFailure) {
    int requestGeneration = generation;
    queue.add(() -> {
      // If the workspace was replaced meanwhile, the one to save is in a recovery file.
      if (generation == requestGeneration) {
        startSave(path, onSaved, onFailure);
      }
    });
  }

  /** Lets the next save replace the file, even though it has changed on disk. */
  void allowOverwrite() {
    fileVersion = Optional.empty();
  }

  /** Moves unsaved work to a recovery file, in the background. */
  void flushAutosave(Runnable onFlushed, Consumer<Throwable> onFailure) {
    queue.add(() ->
        queue.start(
            createFlushTask(),
            () -> {
              unsaved.set(false);
              onFlushed.run();
            },
            onFailure));
  }

  /** As {@link #flushAutosave}, but blocks. For a window that is already closing. */
  void flushAutosaveNow() {
    createFlushTask().run();
    unsaved.set(false);
  }

  private Runnable createFlushTask() {
    autosaveTimer.ifPresent(Subscription::unsubscribe);
    autosaveTimer = Optional.empty();
    autosaveExecutor.cancel();
    Workspace snapshot = current;
    return unsaved.get() ? () -> autosave.writeRecoveryFile(snapshot) : autosave::discard;
  }

  private void startSave(Path path, Runnable onSaved, Consumer<Throwable> onFailure) {
    Workspace snapshot = current;
    Optional<FileVersion> expected = fileVersion;
    queue.start(
        () -> {
          WorkspaceFile.writeIfUnchanged(snapshot, path, expected);
          return FileVersion.of(path);
        },
        version -> {
          services.notifications().clear();
          lastSaved = snapshot;
          fileVersion = version;
          file.set(Optional.of(path));
          handleChange();
          onSaved.run();
        },
        onFailure);
  }

  private void read(Path path, Optional<Path> sourceFile, Consumer<Workspace> onReplaced) {
    // Opening a file at launch must not clear the offer to recover from a crash.
    if (hasRead) {
      services.notifications().clear();
    }
    hasRead = true;
    queue.add(() ->
        queue.start(
            () -> {
              // The version is taken first, so that a change during the read counts as a conflict.
              Optional<FileVersion> version = sourceFile.flatMap(FileVersion::of);
              List<String> warnings = new ArrayList<>();
              return new LoadedWorkspace(
                  WorkspaceFile.read(path, warnings::add), version, warnings);
            },
            loaded -> replaceWorkspace(loaded, sourceFile, onReplaced),
            services.notifications()::showError));
  }

  private void replaceWorkspace(
      LoadedWorkspace loaded, Optional<Path> sourceFile, Consumer<Workspace> onReplaced) {
    List<String> messages = new ArrayList<>(loaded.warnings());
    if (unsaved.get()) {
      messages.add("Your unsaved work is kept under File ▸ Recover.");
    }
    flushAutosave(
        () -> {
          if (!messages.isEmpty()) {
            services.notifications().showMessage(String.join(" ", messages));
          }
          generation++;
          fileVersion = loaded.version();
          file.set(sourceFile);
          lastSaved = sourceFile.isPresent() ? loaded.workspace() : Workspace.EMPTY;
          current = loaded.workspace();
          loaders.forEach(loader -> loader.accept(loaded.workspace()));
          handleChange();
          onReplaced.accept(loaded.workspace());
        },
        failure ->
            services
                .notifications()
                .showError(
                    new InvalidInputException(
                        ErrorMessages.formatMessage(failure) + " Save your work first.", failure)));
  }

  private void handleChange() {
    unsaved.set(
        !current.equals(lastSaved)
            && (file.get().isPresent()
                || userWorkChecks.stream().anyMatch(BooleanSupplier::getAsBoolean)));
    if (autosaveTimer.isEmpty()) {
      autosaveTimer =
          Optional.of(services.executor().schedule(AUTOSAVE_DELAY, this::writeAutosave));
    }
  }

  private void writeAutosave() {
    autosaveTimer = Optional.empty();
    Optional<Workspace> unsavedWork = Optional.of(current).filter(_ -> unsaved.get());
    autosaveExecutor.enqueue(
        () -> {
          unsavedWork.ifPresentOrElse(autosave::write, autosave::discard);
          return false;
        },
        failing -> autosaveFailing = failing,
        failure -> {
          if (!autosaveFailing) {
            services
                .notifications()
                .showError(
                    new InvalidInputException(
                        "Autosave is not working, so save your work yourself. "
                            + ErrorMessages.formatMessage(failure),
                        failure));
          }
          autosaveFailing = true;
        });
  }
}
