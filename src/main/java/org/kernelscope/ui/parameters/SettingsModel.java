package org.kernelscope.ui.parameters;

import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;

/**
 * The settings that a panel edits, with undo. Attributes a run error to the last changed parameter.
 */
public final class SettingsModel {
  private final Settings.UpdateRule rule;
  private final ObjectProperty<Settings> settings;
  private final UndoStack undoStack = new UndoStack();
  private final ObjectProperty<ValidationError> error =
      new SimpleObjectProperty<>(new ValidationError(Optional.empty(), ""));
  private Optional<Parameter<?>> lastChanged = Optional.empty();

  /** The settings before the current drag, or empty if there is no drag. */
  private final ObjectProperty<Optional<Settings>> beforeDrag =
      new SimpleObjectProperty<>(Optional.empty());

  private record ValidationError(Optional<Parameter<?>> cause, String message) {}

  /** Creates the model. With {@code Settings::with} as {@code rule}, parameters are independent. */
  public SettingsModel(Settings initial, Settings.UpdateRule rule) {
    this.rule = rule;
    settings = new SimpleObjectProperty<>(initial);
  }

  public ObservableValue<Settings> settingsProperty() {
    return settings;
  }

  public Settings get() {
    return settings.get();
  }

  public <T> ObservableValue<T> valueProperty(Parameter<T> parameter) {
    return settings.map(current -> current.get(parameter));
  }

  /**
   * Sets {@code parameter} as one undo step. Throws an {@code InvalidInputException} if {@code
   * value} is out of range.
   */
  public <T> void set(Parameter<T> parameter, T value) {
    endDrag();
    drag(parameter, value);
    endDrag();
  }

  /** Like {@link #set}, but merges all changes until {@link #endDrag} into one undo step. */
  public <T> void drag(Parameter<T> parameter, T value) {
    Settings changed = rule.apply(get(), parameter, value);
    if (!changed.equals(get())) {
      beforeDrag.set(beforeDrag.get().or(() -> Optional.of(get())));
      lastChanged = Optional.of(parameter);
      settings.set(changed);
    }
  }

  public void endDrag() {
    beforeDrag.get().ifPresent(this::recordUndo);
    beforeDrag.set(Optional.empty());
  }

  public ObservableValue<Boolean> draggingProperty() {
    return beforeDrag.map(Optional::isPresent);
  }

  /** Replaces all settings as one undo step. */
  public void replace(Settings newSettings) {
    Settings before = get();
    applySettings(newSettings);
    recordUndo(before);
  }

  public Undoable getUndoable() {
    return undoStack;
  }

  /**
   * Attributes {@code message} to the last changed parameter. An empty message clears the error.
   */
  public void reportError(String message) {
    if (!message.isEmpty() && message.equals(error.get().message())) {
      return;
    }
    error.set(new ValidationError(lastChanged, message));
  }

  /** Records that the last change was not to a parameter, for example to the dataset. */
  public void clearLastChanged() {
    lastChanged = Optional.empty();
  }

  /**
   * The error message attributed to {@code cause}, or to no parameter if {@code cause} is empty.
   */
  public ObservableValue<String> errorProperty(Optional<Parameter<?>> cause) {
    return error.map(current -> current.cause().equals(cause) ? current.message() : "");
  }

  private void recordUndo(Settings before) {
    Settings after = get();
    if (!after.equals(before)) {
      undoStack.add(() -> applySettings(before), () -> applySettings(after));
    }
  }

  private void applySettings(Settings newSettings) {
    endDrag();
    clearLastChanged();
    settings.set(newSettings);
  }
}
