package org.kernelscope.ui.lessons;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.Region;
import javafx.stage.FileChooser.ExtensionFilter;
import org.kernelscope.lesson.Lesson;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.services.DialogService;

/** Creates the buttons and menu items for lessons and presentation mode. */
public final class LessonControls {
  static final ExtensionFilter FILE_FILTER =
      new ExtensionFilter("Kernelscope lesson", "*" + LessonFile.EXTENSION);

  /** A narrower window, in em, hides the buttons. The Help menu has the same actions. */
  private static final double MIN_WIDTH_FOR_BUTTONS = 97;

  private final LessonController controller;
  private final LessonAuthoring authoring;
  private final PresentationMode presentation;
  private final DialogService dialogs;

  public LessonControls(LessonController controller) {
    this.controller = controller;
    authoring = new LessonAuthoring(controller);
    presentation = controller.getPresentation();
    dialogs = controller.getContext().services().dialogs();
  }

  /** Creates the Lessons and Present buttons, for the top bar of {@code root}. */
  public Node createButtons(Region root) {
    var lessons = new MenuButton("Lessons");
    lessons.setId("lessons");
    lessons.setMinWidth(Region.USE_PREF_SIZE);
    populateMenu(lessons.getItems(), lessons.showingProperty(), false);
    Button present =
        Widgets.createButton(
            "", "Full screen, with large type and only what matters (F5)", presentation::toggle);
    present.textProperty().bind(presentation.enabledProperty().map(on -> on ? "Exit" : "Present"));
    return Widgets.bindVisible(
        Bindings.createBooleanBinding(
                () -> root.getWidth() > MIN_WIDTH_FOR_BUTTONS * present.getFont().getSize(),
                root.widthProperty(),
                present.fontProperty())
            .or(presentation.enabledProperty()),
        Widgets.addStyles(Widgets.createRow(lessons, present), "lesson-buttons"));
  }

  /** Creates the title label that replaces the tabs while a lesson is presented. */
  public Node createHeading() {
    var heading = Widgets.addStyles(new Label(), "heading", "lesson-title");
    heading.textProperty().bind(controller.lessonTitleProperty());
    return heading;
  }

  /** Adds Lessons, Present and Keyboard Shortcuts to the Help menu, the last of {@code bar}. */
  public void addMenuItems(MenuBar bar) {
    Menu help = bar.getMenus().getLast();
    var lessons = new Menu("Lessons");
    populateMenu(lessons.getItems(), help.showingProperty(), true);
    MenuItem present = Widgets.createMenuItem("Present", "F5", presentation::toggle);
    MenuItem shortcuts =
        Widgets.createMenuItem(
            "Keyboard Shortcuts",
            "F1",
            () -> dialogs.show(ShortcutsDialog.createDialog(bar.getMenus())));
    help.getItems().addAll(0, List.of(lessons, present, shortcuts, new SeparatorMenuItem()));
  }

  private void populateMenu(
      List<MenuItem> items, ObservableValue<Boolean> showing, boolean withShortcuts) {
    // The bundled lessons are loaded when the menu first opens, to keep startup fast.
    showing.subscribe(() -> {
      if (items.getFirst() instanceof SeparatorMenuItem) {
        int lessonCount = Lesson.listBundled().size();
        items.addAll(0, IntStream.range(0, lessonCount).mapToObj(this::createLessonItem).toList());
      }
    });
    items.addAll(
        List.of(
            new SeparatorMenuItem(),
            Widgets.createMenuItem(
                "Open Lesson…", withShortcuts ? "Shortcut+L" : "", this::chooseLesson),
            Widgets.createMenuItem("New Lesson from This State…", "", authoring::createLesson),
            Widgets.createMenuItem("Add This State to a Lesson…", "", authoring::addToLesson),
            Widgets.createMenuItem(
                "Add Another Step…",
                withShortcuts ? "Shortcut+Shift+L" : "",
                authoring::addToLastLesson)));
  }

  private void chooseLesson() {
    dialogs
        .chooseFileToOpen("Open Lesson", FILE_FILTER)
        .ifPresent(file -> controller.open(file, 0));
  }

  private MenuItem createLessonItem(int index) {
    Lesson lesson = Lesson.listBundled().get(index);
    return Widgets.createMenuItem(
        (index + 1) + ".  " + lesson.title(),
        "",
        () -> controller.play(new LessonPlayer.LessonPosition(lesson, Optional.empty(), 0)));
  }
}
