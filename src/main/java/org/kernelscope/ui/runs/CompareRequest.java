package org.kernelscope.ui.runs;

import java.util.function.Function;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.scene.control.Dialog;
import org.kernelscope.ui.concurrent.TaskExecutor;

/**
 * An event that asks the main window, which has the workspace's figures, to open a comparison of
 * runs.
 */
public final class CompareRequest extends Event {
  public static final EventType<CompareRequest> COMPARE = new EventType<>(ANY, "COMPARE");
  private static final long serialVersionUID = 1;

  private final transient Function<CompareDialog, Dialog<?>> dialogFactory;

  CompareRequest(Function<CompareDialog, Dialog<?>> dialogFactory) {
    super(COMPARE);
    this.dialogFactory = dialogFactory;
  }

  public Dialog<?> createDialog(FigureServiceSource figures, TaskExecutor executor) {
    return dialogFactory.apply(new CompareDialog(figures, executor));
  }
}
