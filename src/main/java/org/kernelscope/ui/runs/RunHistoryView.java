package org.kernelscope.ui.runs;

import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.parameters.Undoable;
import org.kernelscope.ui.services.View;
import org.kernelscope.ui.services.WindowServices;

/** Decorates a learner's view with its run history bar, and with undo that restores runs. */
public final class RunHistoryView implements View {
  private final View view;
  private final HistoryModel<?, ?> history;
  private final BorderPane pane;

  public RunHistoryView(View view, HistoryModel<?, ?> history, WindowServices services) {
    this.view = view;
    this.history = history;
    pane = new BorderPane(view.getNode());
    pane.setBottom(new RunHistoryBar<>(history, services));
  }

  @Override
  public Node getNode() {
    return pane;
  }

  @Override
  public Optional<ObservableRunner<?>> getRunner() {
    return view.getRunner();
  }

  @Override
  public Optional<SettingsModel> getSettings() {
    return view.getSettings();
  }

  @Override
  public Optional<Undoable> getUndoable() {
    return Optional.of(history);
  }

  @Override
  public boolean advance() {
    return view.advance();
  }

  @Override
  public void setActive(boolean active) {
    view.setActive(active);
  }

  @Override
  public LearnerType getLearnerType() {
    return view.getLearnerType();
  }
}
