package org.kernelscope.ui.services;

import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.Notifications.Notification;

/** A dismissible bar that displays the window's current notification. */
public final class NotificationBar extends HBox {
  private static final PseudoClass DANGER = PseudoClass.getPseudoClass("danger");

  public NotificationBar(Notifications notifications) {
    getStyleClass().add("notice");
    var current = notifications.currentProperty();
    Label label = Widgets.createMessage(current.map(Notification::message));
    label.setId("notice");
    setHgrow(label, Priority.ALWAYS);
    Button action = Widgets.createButton("", "", () -> current.getValue().action().run(), "small");
    action.textProperty().bind(current.map(Notification::actionText));
    action.getTooltip().textProperty().bind(action.textProperty());
    getChildren()
        .addAll(
            label,
            Widgets.bindVisible(action.textProperty().isNotEmpty(), action),
            Widgets.createButton("Close", "Hide this message", notifications::clear, "quiet"));
    current.subscribe(notification -> pseudoClassStateChanged(DANGER, notification.error()));
    Widgets.bindVisible(label.visibleProperty(), this);
  }
}
