package org.kernelscope.ui.services;

import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.error.InvalidInputException;

/** The current message that applies to the whole window. {@link NotificationBar} displays it. */
public final class Notifications {
  private final ObjectProperty<Notification> current =
      new SimpleObjectProperty<>(new Notification("", false, "", () -> {}));

  /** A message, with a button that runs {@code action} unless {@code actionText} is empty. */
  public record Notification(String message, boolean error, String actionText, Runnable action) {}

  public ObservableValue<Notification> currentProperty() {
    return current;
  }

  public void showMessage(String message) {
    showAction(message, "", () -> {});
  }

  /** Shows {@code message} with a button that dismisses it and runs {@code onAction}. */
  public void showAction(String message, String actionText, Runnable onAction) {
    Runnable action =
        () -> {
          clear();
          onAction.run();
        };
    current.set(new Notification(message, false, actionText, action));
  }

  public void showError(Throwable failure) {
    current.set(new Notification(ErrorMessages.formatMessage(failure), true, "", () -> {}));
  }

  /** Runs {@code action}, and shows an {@link InvalidInputException} instead of throwing it. */
  public void runReportingErrors(Runnable action) {
    try {
      action.run();
    } catch (InvalidInputException e) {
      showError(e);
    }
  }

  public void clear() {
    showMessage("");
  }
}
