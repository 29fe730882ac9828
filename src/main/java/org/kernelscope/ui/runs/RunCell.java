package org.kernelscope.ui.runs;

import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.figure.runs.BankThumbnail;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.controls.Widgets;

/**
 * One run in the history bar. Its item is the run's id, so that the entry can be updated in place.
 */
final class RunCell<O extends RunResult<O>> extends ListCell<Integer> {
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

  private final ObservableValue<RunHistory<O>> history;
  private final ObservableValue<Settings> settings;
  private final DrawableView thumbnail = new DrawableView();
  private final Label idLabel = Widgets.createLabel("", "heading");
  private final Label nameLabel = new Label();
  private final Label scoreLabel = Widgets.createLabel("");
  private final Region pinIcon = Widgets.createIcon("pin");
  private final VBox content;
  private Optional<RunEntry<O>> displayedRun = Optional.empty();

  RunCell(ObservableValue<RunHistory<O>> history, ObservableValue<Settings> settings) {
    this.history = history;
    this.settings = settings;
    nameLabel.setMinWidth(0);
    pinIcon.managedProperty().bind(pinIcon.visibleProperty());
    thumbnail.setPrefSize(0, 0);
    thumbnail.setMouseTransparent(true);
    VBox.setVgrow(thumbnail, Priority.ALWAYS);
    content =
        Widgets.addStyles(
            new VBox(
                thumbnail,
                Widgets.createRow(idLabel, pinIcon, nameLabel, Widgets.createSpacer(), scoreLabel)),
            "run");
    Widgets.addTooltip(this, "");
    ObservableValue<Boolean> isInScene = sceneProperty().map(_ -> true).orElse(false);
    history.when(isInScene).subscribe(_ -> refresh());
    settings.when(isInScene).subscribe(_ -> refresh());
  }

  @Override
  protected void updateItem(@Nullable Integer item, boolean empty) {
    super.updateItem(item, empty);
    refresh();
  }

  private void refresh() {
    Optional<RunEntry<O>> run = Optional.ofNullable(getItem()).flatMap(history.getValue()::findRun);
    pseudoClassStateChanged(
        CURRENT, run.filter(r -> r.id() == history.getValue().currentRunId()).isPresent());
    setGraphic(run.isPresent() ? content : null);
    setMouseTransparent(run.isEmpty());
    if (!run.equals(displayedRun)) {
      displayedRun = run;
      run.ifPresent(this::displayRun);
    }
    run.ifPresent(this::displayScore);
  }

  private void displayRun(RunEntry<O> run) {
    thumbnail.setDrawable(new BankThumbnail(run.result().getLearnedImages(), false));
    idLabel.setText("#" + run.id());
    nameLabel.setText(run.name());
    pinIcon.setVisible(run.pinned());
  }

  /** Marks a score with an asterisk if it was computed with other settings than the window's. */
  private void displayScore(RunEntry<O> run) {
    Optional<ValidationScore> validation = run.result().findValidation();
    boolean isStale = validation.filter(score -> score.isStale(settings.getValue())).isPresent();
    scoreLabel.setText(run.result().formatScore() + (isStale ? "*" : ""));
    setAccessibleText(
        run.formatTitle()
            + (run.pinned() ? ", pinned, " : ", ")
            + run.result().formatScore()
            + validation.map(score -> " with " + score.describeSettings()).orElse("")
            + (isStale ? " (* not the current scoring settings)" : ""));
    getTooltip()
        .setText(
            getAccessibleText()
                + "\nClick to restore; Ctrl-click several to compare; right-click for more");
  }
}
