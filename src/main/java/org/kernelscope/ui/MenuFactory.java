package org.kernelscope.ui;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.manual.ManualDialog;
import org.kernelscope.ui.parameters.Undoable;
import org.kernelscope.ui.services.DialogService;
import org.kernelscope.ui.services.Theme;
import org.kernelscope.ui.workspace.WorkspaceActions;

/** Builds the menu bar's menus. */
record MenuFactory(Stage stage, ViewRegistry views) {
  Menu createFileMenu(
      DatasetModel datasets,
      WorkspaceActions workspace,
      Runnable importKernels,
      List<MenuItem> modelItems,
      List<MenuItem> exportItems,
      List<MenuItem> figureItems) {
    var samples = new Menu("Open Sample");
    Arrays.stream(BuiltInDataset.values())
        .map(sample ->
            Widgets.createMenuItem(sample.title(), "", () -> datasets.open(sample.source())))
        .forEach(samples.getItems()::add);
    var recent = new Menu("Open Recent");
    datasets
        .recentFilesProperty()
        .subscribe(sources -> {
          recent
              .getItems()
              .setAll(
                  sources.stream()
                      .map(
                          source -> Widgets.createMenuItem(source, "", () -> datasets.open(source)))
                      .toList());
          recent.setDisable(sources.isEmpty());
        });
    var recover = new Menu("Recover");
    var export = new Menu("Export Data");
    export.getItems().addAll(exportItems);
    var menu =
        new Menu(
            "_File",
            null,
            Widgets.createMenuItem("Open…", "Shortcut+O", datasets::chooseFile),
            Widgets.createMenuItem(
                "Open Directory…", "Shortcut+Shift+O", datasets::chooseDirectory),
            samples,
            recent,
            new SeparatorMenuItem(),
            Widgets.createMenuItem("New Workspace", "Shortcut+N", workspace.model()::createNew),
            Widgets.createMenuItem("Open Workspace…", "", workspace::open),
            Widgets.createMenuItem("Save Workspace", "Shortcut+S", workspace::save),
            Widgets.createMenuItem("Save Workspace As…", "Shortcut+Shift+S", workspace::saveAs),
            recover,
            new SeparatorMenuItem(),
            Widgets.createMenuItem("Import Kernels…", "", importKernels),
            export,
            new SeparatorMenuItem(),
            Widgets.createMenuItem(
                "Quit",
                "Shortcut+Q",
                () -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST))));
    menu.getItems().addAll(menu.getItems().indexOf(export), modelItems);
    menu.getItems().addAll(menu.getItems().indexOf(export) + 1, figureItems);
    menu.setOnShowing(_ -> workspace.populateRecoveryMenu(recover));
    return menu;
  }

  Menu createEditMenu() {
    return new Menu(
        "_Edit",
        null,
        createEditItem("Undo", "Shortcut+Z", Undoable::undo, Undoable::canUndoProperty),
        createEditItem("Redo", "Shortcut+Shift+Z", Undoable::redo, Undoable::canRedoProperty));
  }

  Menu createViewMenu(ObjectProperty<Theme> theme, WindowScale scale) {
    var menu = new Menu("_View");
    for (String title : views.getTitles()) {
      menu.getItems()
          .add(
              Widgets.createMenuItem(
                  title,
                  "Shortcut+" + (menu.getItems().size() + 1),
                  () -> views.selectedTitleProperty().set(title)));
    }
    menu.getItems().add(new SeparatorMenuItem());
    menu.getItems().addAll(scale.createMenuItems());
    var dark = new CheckMenuItem("Dark Theme");
    dark.setAccelerator(KeyCombination.valueOf("Shortcut+D"));
    theme.subscribe(current -> dark.setSelected(current == Theme.DARK));
    dark.setOnAction(_ -> theme.set(dark.isSelected() ? Theme.DARK : Theme.LIGHT));
    menu.getItems()
        .addAll(
            new SeparatorMenuItem(),
            dark,
            Widgets.createMenuItem(
                "Full Screen", "F11", () -> stage.setFullScreen(!stage.isFullScreen())));
    return menu;
  }

  Menu createHelpMenu(DialogService dialogs) {
    return new Menu(
        "_Help",
        null,
        Widgets.createMenuItem("Manual", "Shift+F1", () -> dialogs.show(new ManualDialog())),
        Widgets.createMenuItem(
            "About Kernelscope", "", () -> dialogs.show(AboutDialog.createDialog())));
  }

  private MenuItem createEditItem(
      String text,
      String shortcut,
      Consumer<Undoable> action,
      Function<Undoable, ObservableValue<Boolean>> enabled) {
    MenuItem item =
        Widgets.createMenuItem(
            text,
            shortcut,
            () -> views.selectedViewProperty().getValue().getUndoable().ifPresent(action));
    item.disableProperty()
        .bind(
            views
                .selectedViewProperty()
                .flatMap(
                    view -> view.getUndoable().map(enabled).orElseGet(SimpleBooleanProperty::new))
                .map(isEnabled -> !isEnabled));
    // A focused text field consumes the shortcut even if its own undo history is empty.
    stage.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (item.getAccelerator().match(key)
              && key.getTarget() instanceof TextInputControl field
              && !field.isUndoable()
              && !field.isRedoable()) {
            item.fire();
            key.consume();
          }
        });
    return item;
  }
}
