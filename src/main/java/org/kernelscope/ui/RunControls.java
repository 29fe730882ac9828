package org.kernelscope.ui;

import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.Region;
import org.kernelscope.core.concurrent.SolverRunner.RunState;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.controls.AdaptiveLabel;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.View;

/**
 * The Run, Pause, Step, Replay and Restart buttons and menu items, which act on the selected view's
 * runner.
 */
final class RunControls {
  private final ObservableValue<View> view;

  /** The value is null while the selected view has no runner. */
  private final ObservableValue<ObservableRunner<?>> runner;

  private final ObservableValue<Boolean> hasRunner;
  private final ObservableValue<String> playText;

  /** False once the run has ended, so that a late click on Pause does nothing. */
  private final ObservableValue<Boolean> canPlay;

  RunControls(ObservableValue<View> view) {
    this.view = view;
    hasRunner = view.map(selected -> selected.getRunner().isPresent());
    runner =
        view.flatMap(selected ->
            new SimpleObjectProperty<ObservableRunner<?>>(selected.getRunner().orElse(null)));
    playText = stateProperty().map(state -> state == RunState.PAUSED ? "Run" : "Pause");
    canPlay = stateProperty().map(state -> state == RunState.RUNNING || state == RunState.PAUSED);
  }

  Node createToolBar() {
    Region indicator = Widgets.createIcon("lamp");
    var status =
        Widgets.addStyles(
            new AdaptiveLabel(
                runner
                    .flatMap(ObservableRunner::statusTextProperty)
                    .orElse("")
                    .map(RunControls::listStatusWordings)),
            "muted");
    status.setGraphic(indicator);
    status.setId("status");

    Button play =
        Widgets.createButton("", "Pause or resume the run", this::playOrPause, "accent", "play");
    play.setId("play");
    play.textProperty().bind(playText);
    playText.subscribe(
        text -> play.setGraphic(Widgets.createIcon("Run".equals(text) ? "start" : "pause")));
    stateProperty()
        .subscribe(state -> indicator.getStyleClass().setAll("icon", "lamp", "lamp-" + state));
    Button step = Widgets.createButton("Step", "Take one iteration", this::step);
    play.disableProperty().bind(canPlay.map(enabled -> !enabled));
    step.disableProperty().bind(stateProperty().map(RunState.FAILED::equals));
    Button replay =
        Widgets.createButton(
            "Replay", "Play the finished run again from its own start", this::replay);
    replay.setId("replay");
    replay.disableProperty().bind(stateProperty().map(state -> state != RunState.FINISHED));
    Button restart =
        Widgets.createButton(
            "Restart", "Start again from the seed", () -> applyToRunner(ObservableRunner::restart));
    return Widgets.bindVisible(hasRunner, Widgets.createRow(status, play, step, replay, restart));
  }

  Menu createMenu() {
    MenuItem play = Widgets.createMenuItem("", "Shortcut+Enter", this::playOrPause);
    play.textProperty().bind(playText);
    var menu =
        new Menu(
            "_Run",
            null,
            play,
            Widgets.createMenuItem("Step", "Shortcut+T", this::step),
            Widgets.createMenuItem("Replay", "Shortcut+Shift+Enter", this::replay),
            Widgets.createMenuItem(
                "Restart", "Shortcut+R", () -> applyToRunner(ObservableRunner::restart)));
    menu.getItems()
        .forEach(item -> item.disableProperty().bind(hasRunner.map(available -> !available)));
    return menu;
  }

  private ObservableValue<RunState> stateProperty() {
    return runner.flatMap(ObservableRunner::stateProperty).orElse(RunState.PAUSED);
  }

  /** The status, and its shorter forms without the leading parts or the iteration count. */
  private static List<String> listStatusWordings(String status) {
    String withoutCount = status.replaceAll("( after| at the limit| · Iteration) .*", "");
    return List.of(status, withoutCount, withoutCount.replaceAll(".* · ", ""));
  }

  private void playOrPause() {
    if (canPlay.getValue()) {
      applyToRunner(ObservableRunner::playOrPause);
    }
  }

  private void replay() {
    if (stateProperty().getValue() == RunState.FINISHED) {
      applyToRunner(current -> current.getRunner().play());
    }
  }

  private void step() {
    applyToRunner(current -> current.getRunner().step());
  }

  private void applyToRunner(Consumer<ObservableRunner<?>> action) {
    view.getValue().getRunner().ifPresent(action);
  }
}
