package org.kernelscope.stress;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Cell;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.robot.Robot;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.kernelscope.ui.canvas.FigureView;

/**
 * Random mouse and keyboard actions on the topmost window. Each runs on the JavaFX thread and
 * returns its description.
 */
final class RandomUiActions {
  private static final List<String> TEXTS =
      List.of(
          "0",
          "1",
          "2",
          "3",
          "4",
          "5",
          "7",
          "9",
          "12",
          "16",
          "31",
          "0.01",
          "0,5",
          "1e-9",
          "1e30",
          "-1",
          "3x5",
          "1x1",
          "100",
          "2147483647",
          "inf",
          "NaN",
          "",
          "auto",
          "1..4:3",
          "1..4",
          "..0",
          "gamma=1,2",
          "x_{1};\\gamma",
          "2,3",
          "50%",
          "İı ß <&\\{");
  private static final List<KeyCode> KEYS =
      List.of(
          KeyCode.SPACE,
          KeyCode.ENTER,
          KeyCode.ESCAPE,
          KeyCode.TAB,
          KeyCode.DELETE,
          KeyCode.LEFT,
          KeyCode.RIGHT,
          KeyCode.UP,
          KeyCode.DOWN,
          KeyCode.HOME,
          KeyCode.END,
          KeyCode.PAGE_DOWN,
          KeyCode.B);
  private static final List<KeyCode> SHORTCUTS =
      List.of(KeyCode.Z, KeyCode.Z, KeyCode.Z, KeyCode.A, KeyCode.R, KeyCode.E);

  private final Random random;
  private final Robot robot = new Robot();

  RandomUiActions(Random random) {
    this.random = random;
  }

  /** Returns the newest dialog or popup, or else the main window. */
  static Window getTopWindow() {
    return Window.getWindows().stream()
        .filter(window -> !(window instanceof Tooltip) && window.getWidth() > 2)
        .toList()
        .getLast();
  }

  static void closeAllExcept(Window retained) {
    while (!getTopWindow().equals(retained)) {
      closeTopWindow();
    }
  }

  /**
   * Fires a close request first, as a window manager does: hiding a dialog does not notify its
   * listeners.
   */
  static void closeTopWindow() {
    Window topWindow = getTopWindow();
    topWindow.fireEvent(new WindowEvent(topWindow, WindowEvent.WINDOW_CLOSE_REQUEST));
    topWindow.hide();
  }

  static Stream<Node> listVisibleNodes(Node node) {
    if (!node.isVisible()) {
      return Stream.empty();
    }
    return node instanceof Parent parent
        ? Stream.concat(
            Stream.of(node),
            parent.getChildrenUnmodifiable().stream().flatMap(RandomUiActions::listVisibleNodes))
        : Stream.of(node);
  }

  String clickControl() {
    return chooseNode(node ->
            node instanceof ButtonBase
                || node instanceof ComboBoxBase
                || node instanceof ChoiceBox
                || (node instanceof Cell<?> cell && !cell.isEmpty())
                || Stream.of("menu-item", "title", "run").anyMatch(node.getStyleClass()::contains))
        .filter(node -> !node.getStyleClass().contains("menu"))
        .map(node -> clickNode(node, 1))
        .orElse("");
  }

  String clickFigure() {
    return chooseNode(RandomUiActions::isFigure)
        .map(node -> clickNode(node, 1 + random.nextInt(2)))
        .orElse("");
  }

  String startDrag() {
    boolean slider = random.nextInt(3) > 0;
    return chooseNode(node -> slider ? node.getStyleClass().contains("thumb") : isFigure(node))
        .map(node -> {
          moveMouseTo(node);
          robot.mousePress(MouseButton.PRIMARY);
          for (int i = 0; i < 3; i++) {
            robot.mouseMove(choosePointIn(slider ? node.getParent() : node));
          }
          return "drag " + (slider ? node.getParent() : node);
        })
        .orElse("");
  }

  /** Ends a drag, at least one frame after it began. */
  String releaseMouse() {
    robot.mouseRelease(MouseButton.PRIMARY);
    return "release";
  }

  void moveMouseToTopWindow() {
    moveMouseTo(getTopWindow().getScene().getRoot());
    robot.keyType(KeyCode.SHIFT);
  }

  String scrollFigure() {
    return chooseNode(RandomUiActions::isFigure)
        .map(node -> {
          moveMouseTo(node);
          robot.mouseWheel(random.nextInt(-6, 7));
          return "scroll " + node;
        })
        .orElse("");
  }

  String typeText() {
    return chooseNode(node -> node instanceof TextField field && field.isEditable())
        .map(node -> {
          String text = chooseRandom(TEXTS);
          clickNode(node, 1);
          node.requestFocus();
          ((TextField) node).setText(text);
          robot.keyType(random.nextInt(5) > 0 ? KeyCode.ENTER : KeyCode.TAB);
          return "type “" + text + "” in " + node;
        })
        .orElse("");
  }

  String pressKey() {
    return pressKey(chooseRandom(KEYS));
  }

  String pressKey(KeyCode key) {
    robot.keyType(key);
    return "key " + key;
  }

  String pressShortcut() {
    return pressShortcut(chooseRandom(SHORTCUTS), random.nextInt(4) == 0);
  }

  String selectTab() {
    return selectTab(random.nextInt(1, 7));
  }

  String selectTab(int tabNumber) {
    return pressShortcut(KeyCode.valueOf("DIGIT" + tabNumber), false);
  }

  /** Fires a random item of the menu bar, at any depth. */
  String fireMenuItem() {
    List<MenuItem> items =
        listVisibleNodes(getTopWindow().getScene().getRoot())
            .flatMap(node -> node instanceof MenuBar bar ? bar.getMenus().stream() : Stream.empty())
            .flatMap(RandomUiActions::listMenuItems)
            .filter(item -> !List.of("Quit", "Full Screen").contains(item.getText()))
            .toList();
    if (items.isEmpty()) {
      return "";
    }
    MenuItem item = chooseRandom(items);
    if (item instanceof CheckMenuItem check) {
      check.setSelected(!check.isSelected());
    }
    item.fire();
    return "menu " + item.getText();
  }

  /** Fires a random item of a menu button, such as the composer's Add View or the runs' More. */
  String fireMenuButtonItem() {
    return chooseNode(node -> node instanceof MenuButton && !node.getStyleClass().contains("menu"))
        .map(node ->
            ((MenuButton) node)
                .getItems().stream()
                    .flatMap(RandomUiActions::listMenuItems)
                    .filter(MenuItem::isVisible)
                    .toList())
        .filter(items -> !items.isEmpty())
        .map(items -> {
          MenuItem item = chooseRandom(items);
          item.fire();
          return "menu button " + item.getText();
        })
        .orElse("");
  }

  private static Stream<MenuItem> listMenuItems(MenuItem item) {
    if (item instanceof Menu menu && !menu.isDisable()) {
      Event.fireEvent(menu, new Event(Menu.ON_SHOWING));
      return menu.getItems().stream().flatMap(RandomUiActions::listMenuItems);
    }
    return Stream.of(item).filter(leaf -> !leaf.isDisable() && leaf.getText() != null);
  }

  private String pressShortcut(KeyCode key, boolean shifted) {
    List<KeyCode> modifiers =
        shifted ? List.of(KeyCode.CONTROL, KeyCode.SHIFT) : List.of(KeyCode.CONTROL);
    modifiers.forEach(robot::keyPress);
    robot.keyType(key);
    modifiers.forEach(robot::keyRelease);
    return "keys " + modifiers + " " + key;
  }

  private static boolean isFigure(Node node) {
    return node instanceof FigureView
        || node instanceof Canvas
        || node instanceof ImageView
        || node.getStyleClass().contains("run");
  }

  private String clickNode(Node node, int clickCount) {
    moveMouseTo(node);
    MouseButton button = random.nextInt(12) == 0 ? MouseButton.SECONDARY : MouseButton.PRIMARY;
    for (int i = 0; i < clickCount; i++) {
      robot.mouseClick(button);
    }
    return "click " + button + " " + node;
  }

  /** Scrolls {@code node} into view and moves the pointer over it. */
  private void moveMouseTo(Node node) {
    for (Node ancestor = node; ancestor != null; ancestor = ancestor.getParent()) {
      if (ancestor instanceof ScrollPane pane && !ancestor.equals(node)) {
        Node content = pane.getContent();
        double y = content.sceneToLocal(node.localToScene(0, 0)).getY();
        pane.setVvalue(Math.clamp(y / (content.getLayoutBounds().getHeight() + 1), 0, 1));
        pane.layout();
      }
    }
    robot.mouseMove(choosePointIn(node));
  }

  private Point2D choosePointIn(Node node) {
    Bounds bounds = node.getLayoutBounds();
    Window window = getTopWindow();
    Point2D point =
        Objects.requireNonNullElse(
            node.localToScreen(
                bounds.getMinX() + bounds.getWidth() * random.nextDouble(),
                bounds.getMinY() + bounds.getHeight() * random.nextDouble()),
            Point2D.ZERO);
    return new Point2D(
        Math.clamp(point.getX(), window.getX() + 1, window.getX() + window.getWidth() - 1),
        Math.clamp(point.getY(), window.getY() + 1, window.getY() + window.getHeight() - 1));
  }

  private Optional<Node> chooseNode(Predicate<Node> filter) {
    List<Node> nodes =
        listVisibleNodes(getTopWindow().getScene().getRoot())
            .filter(filter)
            .filter(n -> !n.isDisabled())
            .toList();
    return nodes.isEmpty() ? Optional.empty() : Optional.of(chooseRandom(nodes));
  }

  private <T> T chooseRandom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
