package org.kernelscope.ui.services;

import java.util.Optional;
import javafx.scene.Node;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.parameters.Undoable;

/** One tab of the window, created when first selected. */
public interface View {
  Node getNode();

  /** Returns the learner whose results the view displays. */
  default LearnerType getLearnerType() {
    return LearnerType.KERNELS;
  }

  /** Returns the target of Run, Step and Restart while this view is selected. */
  default Optional<ObservableRunner<?>> getRunner() {
    return Optional.empty();
  }

  /** Returns the settings that the view's panel edits. */
  default Optional<SettingsModel> getSettings() {
    return Optional.empty();
  }

  /** Returns the target of Undo and Redo while this view is selected. */
  default Optional<Undoable> getUndoable() {
    return getSettings().map(SettingsModel::getUndoable);
  }

  /**
   * Runs the view's action for a presentation remote's action key. Returns false if it has none.
   */
  default boolean advance() {
    return false;
  }

  /** Called when the tab is selected or deselected. */
  default void setActive(boolean active) {}
}
