package org.kernelscope.ui.lessons;

import java.nio.file.Path;
import java.util.Optional;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.ui.services.DialogService;
import org.kernelscope.ui.services.Notifications;

/** The actions that save a window's state as a step of a lesson file. */
final class LessonAuthoring {
  private final LessonController controller;
  private final DialogService dialogs;
  private final Notifications notifications;
  private Optional<Path> lastEditedFile = Optional.empty();

  LessonAuthoring(LessonController controller) {
    this.controller = controller;
    dialogs = controller.getContext().services().dialogs();
    notifications = controller.getContext().services().notifications();
  }

  void createLesson() {
    dialogs
        .chooseFileToSave("New Lesson", "lesson" + LessonFile.EXTENSION, LessonControls.FILE_FILTER)
        .ifPresent(file -> saveStep(file, true));
  }

  void addToLesson() {
    dialogs
        .chooseFileToOpen("Add a Step to a Lesson", LessonControls.FILE_FILTER)
        .ifPresent(file -> saveStep(file, false));
  }

  void addToLastLesson() {
    lastEditedFile.ifPresentOrElse(file -> saveStep(file, false), this::createLesson);
  }

  /** Opens the step editor on the window's current state, and saves the step in {@code file}. */
  void saveStep(Path file, boolean newLesson) {
    notifications.runReportingErrors(() ->
        StepEditor.addStep(
            controller.getContext(),
            file,
            newLesson,
            position -> {
              lastEditedFile = Optional.of(file);
              notifications.showAction(
                  "Saved as step " + (position.index() + 1) + " of " + file.getFileName() + ".",
                  "Show",
                  () -> controller.open(file, position.index()));
            }));
  }
}
