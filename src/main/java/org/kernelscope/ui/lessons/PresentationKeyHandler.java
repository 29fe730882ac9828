package org.kernelscope.ui.lessons;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Slider;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.services.View;

/**
 * Handles the navigation keys of presentation mode and lessons, as sent by presentation remotes.
 */
record PresentationKeyHandler(
    LessonContext context,
    ObservableValue<Boolean> presenting,
    Supplier<Optional<StepNavigator>> navigatorSupplier) {
  /** The descriptions and keys listed in the shortcuts dialog. */
  static final List<Map.Entry<String, String>> SHORTCUTS =
      List.of(
          Map.entry("Next step, or next cards", "Page Down  or  →"),
          Map.entry("Previous step, or cards", "Page Up  or  ←"),
          Map.entry("Show me; run or pause", "B  or  ."),
          Map.entry("Back to the step’s start", "Home"),
          Map.entry("Speaker notes", "N"),
          Map.entry("Stop presenting", "Esc"));

  /** Keeps the character of a remote's B key out of a focused field. */
  void handleTypedKey(KeyEvent key) {
    if ("b".equalsIgnoreCase(key.getCharacter())
        && navigatorSupplier.get().isPresent()
        && overridesField(key)) {
      key.consume();
    }
  }

  void handleKey(KeyEvent key) {
    if (!key.isShortcutDown() && !key.isAltDown() && !isHandledByTarget(key)) {
      navigatorSupplier
          .get()
          .flatMap(navigator -> findAction(key.getCode(), navigator))
          .ifPresent(action -> {
            key.consume();
            action.run();
          });
    }
  }

  /** Runs the first available of: the step's demonstration, the view's action, and Run or Pause. */
  void runPrimaryAction(StepNavigator navigator) {
    View view = context.selectedView().getValue();
    if (!navigator.demonstrate() && (navigator.hasRunAction() || !view.advance())) {
      view.getRunner()
          .filter(run -> run.stateProperty().getValue() != SolverRunner.RunState.FINISHED)
          .ifPresent(ObservableRunner::playOrPause);
    }
  }

  private Optional<Runnable> findAction(KeyCode code, StepNavigator navigator) {
    return switch (code) {
      case PAGE_DOWN, RIGHT -> Optional.of(() -> navigator.move(1));
      case PAGE_UP, LEFT -> Optional.of(() -> navigator.move(-1));
      case N -> Optional.of(navigator::toggleNotes);
      case HOME -> Optional.of(navigator::reset);
      case B, PERIOD -> Optional.of(() -> runPrimaryAction(navigator));
      default -> Optional.empty();
    };
  }

  /** Returns true if B is the action key although the target of {@code key} is a text field. */
  private boolean overridesField(KeyEvent key) {
    return (key.getTarget() instanceof TextInputControl field
            && field.getStyleClass().contains("value-field"))
        || presenting.getValue();
  }

  private boolean isHandledByTarget(KeyEvent key) {
    boolean paging = key.getCode() == KeyCode.PAGE_DOWN || key.getCode() == KeyCode.PAGE_UP;
    return switch (key.getTarget()) {
      case TextInputControl _ -> !paging && !(key.getCode() == KeyCode.B && overridesField(key));
      case Slider _, DrawableView _ -> key.getCode().isArrowKey();
      default -> false;
    };
  }
}
