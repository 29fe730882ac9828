package org.kernelscope.ui.parameters;

import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** A bounded stack of edits, each with an undo and a redo action. */
public final class UndoStack implements Undoable {
  private static final int MAX_EDITS = 200;

  private final ObservableList<Edit> undoEdits = FXCollections.observableArrayList();
  private final ObservableList<Edit> redoEdits = FXCollections.observableArrayList();
  private final ObservableValue<Boolean> canUndo = Bindings.isNotEmpty(undoEdits);
  private final ObservableValue<Boolean> canRedo = Bindings.isNotEmpty(redoEdits);

  private record Edit(Runnable undo, Runnable redo) {}

  /** Records an edit that has already been applied. */
  public void add(Runnable undo, Runnable redo) {
    undoEdits.add(new Edit(undo, redo));
    undoEdits.remove(0, Math.max(0, undoEdits.size() - MAX_EDITS));
    redoEdits.clear();
  }

  public void clear() {
    undoEdits.clear();
    redoEdits.clear();
  }

  @Override
  public ObservableValue<Boolean> canUndoProperty() {
    return canUndo;
  }

  @Override
  public ObservableValue<Boolean> canRedoProperty() {
    return canRedo;
  }

  @Override
  public void undo() {
    if (!undoEdits.isEmpty()) {
      redoEdits.add(undoEdits.removeLast());
      redoEdits.getLast().undo().run();
    }
  }

  @Override
  public void redo() {
    if (!redoEdits.isEmpty()) {
      undoEdits.add(redoEdits.removeLast());
      undoEdits.getLast().redo().run();
    }
  }
}
