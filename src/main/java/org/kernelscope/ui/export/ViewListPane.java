package org.kernelscope.ui.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import org.kernelscope.api.figures.DrawnView;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.figure.page.Subfigure;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.ui.controls.Widgets;

/** The composer's list of views, with the buttons that add, reorder and remove them. */
final class ViewListPane extends VBox {
  private static final int MAX_VISIBLE_ROWS = 6;

  ViewListPane(CompositionModel composition, List<SavedFigure> savedFigures) {
    getStyleClass().add("runs-list");
    var list = new ListView<String>();
    list.setId("export-views");
    list.setAccessibleText("Views of the figure");
    composition
        .viewsProperty()
        .subscribe(views -> {
          List<String> titles = formatTitles(views);
          if (!titles.equals(list.getItems())) {
            list.getItems().setAll(titles);
            list.getSelectionModel()
                .select(composition.selectedIndexProperty().getValue().intValue());
            list.setStyle(
                "-fx-pref-height: " + (0.3 + 2 * Math.min(MAX_VISIBLE_ROWS, views.size())) + "em");
          }
        });
    composition
        .selectedIndexProperty()
        .subscribe(index -> list.getSelectionModel().select(index.intValue()));
    list.getSelectionModel()
        .selectedIndexProperty()
        .subscribe((_, index) -> {
          if (index.intValue() >= 0) {
            composition.selectView(index.intValue());
          }
        });
    ObservableValue<Boolean> isComposite =
        composition.viewsProperty().map(views -> views.size() > 1);
    Node editButtons =
        Widgets.createRow(
            createButton(
                "Up", "Move the selected view earlier", () -> composition.moveSelectedView(-1)),
            createButton(
                "Down", "Move the selected view later", () -> composition.moveSelectedView(1)),
            createButton("Remove", "Remove the selected view", composition::removeSelectedView));
    getChildren()
        .addAll(
            Widgets.bindVisible(isComposite, list),
            Widgets.createRow(
                createAddMenu(composition, savedFigures),
                Widgets.createSpacer(),
                Widgets.bindVisible(isComposite, editButtons)));
  }

  private static Button createButton(String text, String help, Runnable action) {
    return Widgets.createButton(text, help, action, "quiet");
  }

  private static MenuButton createAddMenu(
      CompositionModel composition, List<SavedFigure> savedFigures) {
    Map<String, Menu> menus = new LinkedHashMap<>();
    for (FigureKind kind : FigureKind.values()) {
      menus
          .computeIfAbsent(getGroupName(kind), name -> new Menu(name))
          .getItems()
          .add(
              Widgets.createMenuItem(
                  kind.getDisplayName(),
                  "",
                  () -> composition.addViews(SavedFigure.of(kind).listStyledViews())));
    }
    savedFigures.forEach(saved ->
        menus
            .computeIfAbsent("Saved Figures", name -> new Menu(name))
            .getItems()
            .add(
                Widgets.createMenuItem(
                    saved.getFileName(), "", () -> composition.addViews(saved.listStyledViews()))));
    var button = new MenuButton("Add View", null, menus.values().toArray(MenuItem[]::new));
    button.setId("export-add-view");
    button.setMinWidth(USE_PREF_SIZE);
    return Widgets.addTooltip(button, "Adds a lettered panel to the figure");
  }

  private static String getGroupName(FigureKind kind) {
    if (!kind.isSingleRun()) {
      return "Results";
    }
    return switch (FigureSpec.of(kind).getLearnerType()) {
      case TransformLearnerType _ -> "Kernels";
      case TreeLearnerType _ -> "Trees";
    };
  }

  /** Returns titles such as "(b–c) Cost #1 #2". */
  private static List<String> formatTitles(List<DrawnView> views) {
    List<String> titles = new ArrayList<>();
    int first = 0;
    for (DrawnView view : views) {
      int last = first + view.figure().panels().size() - 1;
      titles.add(
          "(%s%s) %s%s"
              .formatted(
                  Subfigure.formatLetter(first),
                  last > first ? "–" + Subfigure.formatLetter(last) : "",
                  view.spec().kind().getDisplayName(),
                  view.spec().runs().stream().map(id -> " #" + id).collect(Collectors.joining())));
      first = last + 1;
    }
    return titles;
  }
}
