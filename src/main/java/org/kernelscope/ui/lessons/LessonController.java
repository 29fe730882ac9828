package org.kernelscope.ui.lessons;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.kernelscope.lesson.Lesson;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.ui.services.Notifications;

/**
 * Controls one window's presentation mode and lessons. A lesson plays in a separate window with
 * separate view models, so it cannot modify the user's data, runs, tasks or undo history.
 */
public final class LessonController {
  private final LessonContext context;
  private final BorderPane root;
  private final Supplier<LessonController> lessonWindowFactory;
  private final PresentationMode presentation;
  private final CardSlideshow slideshow;
  private final ObjectProperty<Optional<LessonPlayer>> player =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObservableValue<String> lessonTitle =
      player
          .map(current -> current.orElse(null))
          .flatMap(LessonPlayer::positionProperty)
          .map(position -> position.lesson().title());
  private Optional<LessonController> lessonWindow = Optional.empty();

  /**
   * Installs the key handlers.
   *
   * @param root receives the lesson bar as its bottom node
   * @param lessonWindowFactory creates a hidden second window and returns its controller
   */
  public LessonController(
      LessonContext context, BorderPane root, Supplier<LessonController> lessonWindowFactory) {
    this.context = context;
    this.root = root;
    this.lessonWindowFactory = lessonWindowFactory;
    presentation = new PresentationMode(context.stage(), root);
    slideshow = new CardSlideshow(context);
    var keyHandler =
        new PresentationKeyHandler(context, presentation.enabledProperty(), this::findNavigator);
    context.stage().addEventFilter(KeyEvent.KEY_PRESSED, keyHandler::handleKey);
    context.stage().addEventFilter(KeyEvent.KEY_TYPED, keyHandler::handleTypedKey);
    context
        .stage()
        .addEventHandler(
            WindowEvent.WINDOW_HIDING,
            _ -> lessonWindow.ifPresent(other -> other.context.stage().close()));
    presentation.enabledProperty().subscribe(this::updateVisibleCards);
    // Deferred until the selected view is attached to the scene.
    context.selectedTab().subscribe((_, _) -> Platform.runLater(this::updateVisibleCards));
  }

  /**
   * Returns true if this window has loaded only lesson datasets. Its runs are then excluded from
   * autosave.
   */
  public boolean hasOnlyLessonData() {
    return player.get().filter(LessonPlayer::hasOnlyLessonData).isPresent();
  }

  public ObservableValue<Boolean> presentingProperty() {
    return presentation.enabledProperty();
  }

  /** The title of the lesson that this window plays, or null. */
  public ObservableValue<String> lessonTitleProperty() {
    return lessonTitle;
  }

  /** Plays {@code file} from {@code stepIndex}. A read error is reported and changes no state. */
  public void open(Path file, int stepIndex) {
    Notifications notifications = context.services().notifications();
    notifications.runReportingErrors(() -> {
      Lesson lesson = LessonFile.read(file);
      int index = Math.min(stepIndex, lesson.steps().size() - 1);
      play(new LessonPlayer.LessonPosition(lesson, Optional.of(file), index));
    });
  }

  LessonContext getContext() {
    return context;
  }

  PresentationMode getPresentation() {
    return presentation;
  }

  void play(LessonPlayer.LessonPosition position) {
    if (player.get().isPresent()) {
      player.get().get().goTo(position);
      return;
    }
    LessonController other = lessonWindow.orElseGet(lessonWindowFactory);
    Stage stage = other.context.stage();
    if (lessonWindow.isEmpty()) {
      lessonWindow = Optional.of(other);
      other.installPlayer(position);
      stage.setX(context.stage().getX());
      stage.setY(context.stage().getY());
      stage.setWidth(context.stage().getWidth());
      stage.setHeight(context.stage().getHeight());
      stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> lessonWindow = Optional.empty());
    }
    other.play(position);
    stage.show();
    stage.toFront();
    if (presentation.enabledProperty().get()) {
      presentation.enabledProperty().set(false);
      other.presentation.enabledProperty().set(true);
    }
  }

  private void installPlayer(LessonPlayer.LessonPosition initialPosition) {
    var lessonPlayer = new LessonPlayer(context, initialPosition, presentingProperty());
    player.set(Optional.of(lessonPlayer));
    root.getStyleClass().add("in-lesson");
    root.setBottom(
        new LessonBar(
            context,
            lessonPlayer,
            () ->
                StepEditor.editStep(
                    context, lessonPlayer.positionProperty().getValue(), lessonPlayer::goTo)));
  }

  private Optional<StepNavigator> findNavigator() {
    return player
        .get()
        .map(StepNavigator.class::cast)
        .or(() ->
            Optional.<StepNavigator>of(slideshow)
                .filter(_ -> presentation.enabledProperty().get()));
  }

  private void updateVisibleCards() {
    if (player.get().isPresent()) {
      player.get().get().applyHighlights();
    } else if (presentation.enabledProperty().get()) {
      slideshow.start();
    } else {
      slideshow.stop();
    }
  }
}
