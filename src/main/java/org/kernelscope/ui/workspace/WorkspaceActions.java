package org.kernelscope.ui.workspace;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Menu;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.Notifications;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.workspace.Autosave;
import org.kernelscope.workspace.FileVersion;
import org.kernelscope.workspace.WorkspaceFile;

/** The dialogs for opening, saving, recovering and closing a workspace. */
public record WorkspaceActions(WindowServices services, WorkspaceModel model) {
  private static final FileChooser.ExtensionFilter EXTENSION_FILTER =
      new FileChooser.ExtensionFilter("Kernelscope workspace", "*" + WorkspaceFile.EXTENSION);
  private static final DateTimeFormatter TIME_FORMAT =
      DateTimeFormatter.ofPattern("d MMMM, HH:mm:ss", Locale.ENGLISH);
  private static final String OFFERED_RECOVERY_KEY = "recovery-offered";

  public void open() {
    services.dialogs().chooseFileToOpen("Open Workspace", EXTENSION_FILTER).ifPresent(model::open);
  }

  public void save() {
    save(() -> {});
  }

  private void save(Runnable onSaved) {
    model
        .fileProperty()
        .getValue()
        .ifPresentOrElse(path -> saveTo(path, onSaved), () -> saveAs(onSaved));
  }

  public void saveAs() {
    saveAs(() -> {});
  }

  private void saveAs(Runnable onSaved) {
    String name =
        model
            .fileProperty()
            .getValue()
            .map(Path::getFileName)
            .map(Path::toString)
            .orElse(WorkspaceFile.DEFAULT_FILE_NAME);
    services
        .dialogs()
        .chooseFileToSave("Save Workspace", name, EXTENSION_FILTER)
        .ifPresent(path -> saveTo(path, onSaved));
  }

  private void saveTo(Path path, Runnable onSaved) {
    model.save(
        path,
        onSaved,
        failure -> {
          if (failure instanceof FileVersion.ConflictException) {
            confirmOverwrite(path, failure, onSaved);
          } else {
            services.notifications().showError(failure);
          }
        });
  }

  private void confirmOverwrite(Path path, Throwable conflict, Runnable onSaved) {
    var saveAs = new ButtonType("Save As…", ButtonBar.ButtonData.YES);
    var overwrite = new ButtonType("Overwrite", ButtonBar.ButtonData.NO);
    showQuestion(
        "Save Workspace",
        conflict.getMessage() + " Overwriting it discards those changes.",
        Map.of(
            saveAs,
            () -> saveAs(onSaved),
            overwrite,
            () -> {
              model.allowOverwrite();
              saveTo(path, onSaved);
            }));
  }

  /** Offers the newest unsaved work, once. It stays in the Recover menu. */
  public void offerRecovery() {
    model.listRecoveryFiles().stream()
        .findFirst()
        .filter(recoveryFile ->
            !services
                .preferences()
                .getString(OFFERED_RECOVERY_KEY)
                .equals(Optional.of(recoveryFile.file().toString())))
        .ifPresent(recoveryFile -> {
          services.preferences().put(OFFERED_RECOVERY_KEY, recoveryFile.file());
          services
              .notifications()
              .showAction(
                  "Your work of " + formatTime(recoveryFile) + " was not saved.",
                  "Restore",
                  () -> model.recover(recoveryFile));
        });
  }

  /** Fills {@code menu} with the current recovery files. */
  public void populateRecoveryMenu(Menu menu) {
    List<Autosave.RecoveryFile> recoveryFiles = model.listRecoveryFiles();
    menu.getItems()
        .setAll(
            recoveryFiles.stream()
                .map(recoveryFile ->
                    Widgets.createMenuItem(
                        formatTime(recoveryFile), "", () -> model.recover(recoveryFile)))
                .toList());
    menu.setDisable(recoveryFiles.isEmpty());
  }

  /**
   * Lets pending writes finish before the window closes. Asks only if a file would be left out of
   * date, or work would be lost.
   */
  public void installCloseHandler(Stage stage) {
    stage.addEventFilter(
        WindowEvent.WINDOW_CLOSE_REQUEST,
        request -> {
          if (!services.pendingWrites().isEmpty()) {
            request.consume();
            closeAfterWrites(stage);
          } else if (model.unsavedProperty().getValue()) {
            request.consume();
            model
                .fileProperty()
                .getValue()
                .ifPresentOrElse(
                    path -> confirmClose(stage, path.getFileName() + " has unsaved changes."),
                    () ->
                        model.flushAutosave(
                            stage::close,
                            failure ->
                                confirmClose(
                                    stage,
                                    "Your work cannot be kept for next time. "
                                        + ErrorMessages.formatMessage(failure))));
          }
        });
    stage.addEventHandler(
        WindowEvent.WINDOW_HIDING,
        _ -> services.notifications().runReportingErrors(model::flushAutosaveNow));
  }

  /** Leaves the window open if a write fails, so that the error can be read. */
  private void closeAfterWrites(Stage stage) {
    Notifications notifications = services.notifications();
    notifications.showAction(
        "The window will close when its files are written.", "Don’t Wait", stage::close);
    services
        .pendingWrites()
        .runWhenEmpty(() -> {
          if (stage.isShowing() && !notifications.currentProperty().getValue().error()) {
            stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST));
          }
        });
  }

  private void confirmClose(Stage stage, String message) {
    var save = new ButtonType("Save", ButtonBar.ButtonData.YES);
    var discard = new ButtonType("Don’t Save", ButtonBar.ButtonData.NO);
    showQuestion(
        "Close Kernelscope",
        message,
        Map.of(
            save,
            () -> save(stage::close),
            discard,
            () -> model.flushAutosave(stage::close, _ -> stage.close())));
  }

  /** Shows a button for each of {@code actions}, and Cancel. */
  private void showQuestion(String title, String message, Map<ButtonType, Runnable> actions) {
    var alert = new Alert(Alert.AlertType.NONE, message, ButtonType.CANCEL);
    alert.getButtonTypes().addAll(actions.keySet());
    alert.setTitle(title);
    alert.setOnHidden(
        _ -> Optional.ofNullable(alert.getResult()).map(actions::get).ifPresent(Runnable::run));
    services.dialogs().show(alert);
  }

  private static String formatTime(Autosave.RecoveryFile recoveryFile) {
    return TIME_FORMAT.format(recoveryFile.time().atZone(ZoneId.systemDefault()));
  }
}
