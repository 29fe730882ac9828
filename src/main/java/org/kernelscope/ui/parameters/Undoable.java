package org.kernelscope.ui.parameters;

import javafx.beans.value.ObservableValue;

/** The target of the Edit menu. */
public interface Undoable {
  ObservableValue<Boolean> canUndoProperty();

  ObservableValue<Boolean> canRedoProperty();

  void undo();

  void redo();
}
