package org.kernelscope.ui.export;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.figure.spec.StyledView;
import org.kernelscope.ui.controls.Widgets;

/** The File menu's figures: the papers', those kept in the workspace, and screenshots. */
public record FigureMenu(Stage stage, ExportController exports) {
  public List<MenuItem> createItems() {
    var savedMenu = new Menu("Saved Figures");
    var removeMenu = new Menu("Remove a Saved Figure");
    var figures = new Menu("Figures");
    figures
        .getItems()
        .addAll(
            Widgets.createMenuItem(
                "Compose a Figure…",
                "",
                () -> exports.open(SavedFigure.of(List.of(FigureKind.KERNELS, FigureKind.COST)))),
            new SeparatorMenuItem());
    FigureKind.PRESETS.forEach(kind ->
        figures.getItems().add(createItem("From the Papers: " + kind.getDisplayName(), kind)));
    figures
        .getItems()
        .addAll(
            createItem("The Tree’s Atoms", FigureKind.ATOMS),
            new SeparatorMenuItem(),
            savedMenu,
            removeMenu);
    figures.setOnShowing(_ -> {
      populate(savedMenu, exports::open);
      populate(removeMenu, exports::removeSavedFigure);
    });
    var screenshot = new Menu("Save Screenshot");
    Stream.of(1, 2, 3)
        .map(factor ->
            Widgets.createMenuItem(
                factor + " × the Window’s Size…", "", () -> saveScreenshot(factor)))
        .forEach(screenshot.getItems()::add);
    return List.of(figures, screenshot);
  }

  private MenuItem createItem(String text, FigureKind kind) {
    return Widgets.createMenuItem(
        text + "…",
        "",
        () ->
            exports.open(
                SavedFigure.of(kind)
                    .withViews(
                        List.of(StyledView.of(exports.bindToCurrentRun(FigureSpec.of(kind)))))));
  }

  private void populate(Menu menu, Consumer<SavedFigure> action) {
    menu.getItems()
        .setAll(
            exports.getSavedFigures().stream()
                .map(saved ->
                    Widgets.createMenuItem(saved.getFileName(), "", () -> action.accept(saved)))
                .toList());
    menu.setDisable(menu.getItems().isEmpty());
  }

  private void saveScreenshot(int factor) {
    Screenshot screenshot = Screenshot.of(stage.getScene(), factor);
    FigureMetadata metadata = exports.createCurrentMetadata();
    exports
        .getServices()
        .dialogs()
        .chooseFileToSave(
            "Save Screenshot", "window.png", new FileChooser.ExtensionFilter("PNG", "*.png"))
        .ifPresent(
            file -> exports.getServices().writeFile(file, _ -> screenshot.save(file, metadata)));
  }
}
