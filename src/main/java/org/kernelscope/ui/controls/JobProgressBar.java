package org.kernelscope.ui.controls;

import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;

/** A task's activity text, progress bar and Cancel button, visible only while it runs. */
public final class JobProgressBar extends VBox {
  public JobProgressBar(LatestTaskExecutor executor) {
    getStyleClass().add("job");
    var activity = Widgets.addStyles(new Label(), "muted");
    activity
        .textProperty()
        .bind(executor.activityProperty().map(text -> text.isEmpty() ? "Working" : text));
    var bar = Widgets.addStyles(new ProgressBar(), "small");
    // Never indeterminate: that animation would take CPU time from the task.
    bar.progressProperty()
        .bind(executor.progressProperty().map(fraction -> Math.max(0, fraction.doubleValue())));
    bar.accessibleTextProperty().bind(activity.textProperty());
    bar.setMaxWidth(Double.MAX_VALUE);
    var cancel =
        Widgets.createButton("Cancel", "Stop, and keep what was there", executor::cancel, "quiet");
    getChildren().addAll(Widgets.createRow(activity, Widgets.createSpacer(), cancel), bar);
    Widgets.bindVisible(executor.busyProperty(), this);
  }
}
