package org.kernelscope.ui;

import java.io.File;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kernelscope.ui.controls.JobProgressBar;
import org.kernelscope.ui.controls.Widgets;

/**
 * Replaces the views by a progress message until the file that the program was started with is
 * open, so that the built-in sample does not appear first.
 */
final class StartupOpener {
  private final WindowModels models;
  private final ObjectProperty<@Nullable Node> placeholder = new SimpleObjectProperty<>();

  StartupOpener(WindowModels models) {
    this.models = models;
    // Later, because one task's completion may start the next.
    models.workspace().busyProperty().subscribe(() -> Platform.runLater(this::finishIfIdle));
    models
        .datasets()
        .getLoadExecutor()
        .busyProperty()
        .subscribe(() -> Platform.runLater(this::finishIfIdle));
  }

  /** The message, or null once the file is open or has failed to open. */
  ObservableValue<@Nullable Node> placeholderProperty() {
    return placeholder;
  }

  /** Opens a dataset or a workspace. */
  void open(String source) {
    placeholder.set(
        Widgets.addStyles(
            new VBox(
                Widgets.createLabel("Opening " + new File(source).getName(), "heading"),
                new JobProgressBar(models.datasets().getLoadExecutor())),
            "opening"));
    models.datasets().open(source);
  }

  private void finishIfIdle() {
    if (placeholder.get() == null
        || models.workspace().busyProperty().getValue()
        || models.datasets().getLoadExecutor().busyProperty().get()) {
      return;
    }
    placeholder.set(null);
    if (!models.kernels().getRun().getRunner().hasRequest()) {
      models.kernels().startFirstRun();
    }
  }
}
