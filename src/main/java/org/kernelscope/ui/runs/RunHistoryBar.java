package org.kernelscope.ui.runs;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Orientation;
import javafx.geometry.Side;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextInputDialog;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.Theme;
import org.kernelscope.ui.services.WindowServices;

/** The bar below a learner's view that lists its runs. */
public final class RunHistoryBar<S, O extends RunResult<O>> extends HBox {
  private final HistoryModel<S, O> model;
  private final WindowServices services;

  private final ListView<Integer> list = new ListView<>();

  public RunHistoryBar(HistoryModel<S, O> model, WindowServices services) {
    this.model = model;
    this.services = services;
    getStyleClass().add("run-strip");
    getStylesheets().add(Theme.getStylesheetUrl("runs"));
    list.setId("runs");
    list.setAccessibleText("Runs");
    list.setOrientation(Orientation.HORIZONTAL);
    // A placeholder until the stylesheet applies: with zero-width cells, ListView creates one per
    // pixel.
    list.setFixedCellSize(200);
    list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    list.setCellFactory(_ -> createCell());
    list.setContextMenu(new ContextMenu(createMenuItems()));
    list.addEventHandler(KeyEvent.KEY_PRESSED, this::handleKeyPress);
    model
        .historyProperty()
        .map(history -> history.runs().stream().map(RunEntry::id).toList())
        .subscribe(this::setRunIds);
    model.historyProperty().map(RunHistory::currentRunId).subscribe(this::selectRun);

    var compareButton =
        Widgets.createButton(
            "Compare",
            "The selected runs, or else this one with those pinned or the one before",
            this::compareRuns,
            "quiet");
    compareButton.disableProperty().bind(Bindings.size(list.getItems()).lessThan(2));
    var actionsButton = Widgets.addStyles(new MenuButton("More", null, createMenuItems()), "quiet");
    actionsButton.getItems().addFirst(createCompareVariantsItem());
    actionsButton.setId("run-actions");
    actionsButton.setPopupSide(Side.TOP);
    var slider = new IterationSlider<>(services.executor(), model, services.notifications());
    setHgrow(slider, Priority.ALWAYS);
    var header =
        new VBox(
            Widgets.createRow(
                Widgets.createLabel("Runs", "heading"),
                Widgets.createSpacer(),
                compareButton,
                actionsButton),
            Widgets.createRow(Widgets.createLabel("Iteration", "hint"), slider));
    setHgrow(list, Priority.ALWAYS);
    getChildren().addAll(Widgets.addStyles(header, "head"), list);
  }

  private RunCell<O> createCell() {
    var cell =
        new RunCell<>(
            model.historyProperty(), model.getAdapter().getSettingsModel().settingsProperty());
    cell.setOnMouseClicked(click -> {
      if (click.getButton() == MouseButton.PRIMARY
          && !click.isShortcutDown()
          && !click.isShiftDown()) {
        model.restoreRun(cell.getItem());
      }
    });
    // Makes the clicked run the selection model's lead item, keeping a selection that includes it.
    cell.setOnContextMenuRequested(_ -> {
      if (cell.isSelected()) {
        list.getSelectionModel().select(cell.getIndex());
      } else {
        list.getSelectionModel().clearAndSelect(cell.getIndex());
      }
    });
    return cell;
  }

  private MenuItem createCompareVariantsItem() {
    MenuItem compareVariants =
        Widgets.createMenuItem(
            "Compare γ or Solvers…",
            "",
            () ->
                applyToLeadRun(run ->
                    fireEvent(new CompareRequest(dialogs -> dialogs.createForVariants(run)))));
    compareVariants
        .visibleProperty()
        .bind(
            model
                .historyProperty()
                .map(history ->
                    history
                        .findCurrentRun()
                        .filter(run -> run.result() instanceof TransformRunResult)
                        .isPresent()));
    return compareVariants;
  }

  private MenuItem[] createMenuItems() {
    return new MenuItem[] {
      Widgets.createMenuItem(
          "Pin or Unpin",
          "",
          () -> getSelectedRuns().forEach(run -> model.setPinned(run.id(), !run.pinned()))),
      Widgets.createMenuItem("Rename…", "", () -> applyToLeadRun(this::promptForName)),
      Widgets.createMenuItem("Copy as Command", "", () -> applyToLeadRun(this::copyCommand)),
      new SeparatorMenuItem(),
      Widgets.createMenuItem("Delete", "", this::deleteSelectedRuns)
    };
  }

  private void handleKeyPress(KeyEvent event) {
    switch (event.getCode()) {
      case ENTER, SPACE -> applyToLeadRun(run -> model.restoreRun(run.id()));
      case DELETE, BACK_SPACE -> deleteSelectedRuns();
      case F2 -> applyToLeadRun(this::promptForName);
      default -> {}
    }
  }

  private void setRunIds(List<Integer> ids) {
    list.getItems().setAll(ids);
    selectRun(model.historyProperty().getValue().currentRunId());
  }

  private void selectRun(Integer id) {
    int index = list.getItems().indexOf(id);
    if (index >= 0 && !list.getSelectionModel().isSelected(index)) {
      list.getSelectionModel().clearAndSelect(index);
      list.scrollTo(index);
    }
  }

  private List<RunEntry<O>> getSelectedRuns() {
    RunHistory<O> history = model.historyProperty().getValue();
    List<RunEntry<O>> runs =
        list.getSelectionModel().getSelectedItems().stream()
            .map(history::findRun)
            .flatMap(Optional::stream)
            .toList();
    return runs.isEmpty() ? history.findCurrentRun().stream().toList() : runs;
  }

  /** Applies {@code action} to the run that was last clicked or reached by the keyboard. */
  private void applyToLeadRun(Consumer<RunEntry<O>> action) {
    RunHistory<O> history = model.historyProperty().getValue();
    Optional.ofNullable(list.getSelectionModel().getSelectedItem())
        .flatMap(history::findRun)
        .or(history::findCurrentRun)
        .ifPresent(action);
  }

  private void deleteSelectedRuns() {
    model.deleteRuns(getSelectedRuns().stream().map(RunEntry::id).toList());
  }

  private void promptForName(RunEntry<O> run) {
    var dialog = new TextInputDialog(run.name());
    dialog.setTitle("Rename Run #" + run.id());
    dialog.setHeaderText(null);
    dialog.setGraphic(null);
    dialog.setContentText("Name");
    dialog.setOnHidden(_ ->
        Optional.ofNullable(dialog.getResult())
            .filter(name -> !name.isBlank())
            .ifPresent(name -> model.renameRun(run.id(), name.strip())));
    services.dialogs().show(dialog);
  }

  private void copyCommand(RunEntry<O> run) {
    services.copyCommand(_ -> model.getAdapter().formatCommand(run.result()));
  }

  private void compareRuns() {
    List<RunEntry<O>> runs = getSelectedRuns();
    if (runs.size() == 1) {
      RunEntry<O> selectedRun = runs.getFirst();
      List<RunEntry<O>> allRuns = model.historyProperty().getValue().runs();
      List<RunEntry<O>> pinned =
          allRuns.stream().filter(run -> run.pinned() && !run.equals(selectedRun)).toList();
      int index = allRuns.indexOf(selectedRun);
      List<RunEntry<O>> others =
          pinned.isEmpty() ? List.of(allRuns.get(index == 0 ? 1 : index - 1)) : pinned;
      runs = Stream.concat(others.stream(), Stream.of(selectedRun)).toList();
    }
    List<RunEntry<O>> compared = runs;
    fireEvent(new CompareRequest(dialogs -> dialogs.createForRuns(compared)));
  }
}
