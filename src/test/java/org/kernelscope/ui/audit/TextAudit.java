package org.kernelscope.ui.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Slider;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.ui.controls.Card;

/**
 * Walks a scene graph, and lists the text that is truncated, clipped or overlapping. It includes
 * the text that figures paint on canvases. Text may leave a scrolling area in the direction of
 * scrolling.
 */
public final class TextAudit {
  private final List<String> faults = new ArrayList<>();
  private final List<TextBox> boxes = new ArrayList<>();

  private TextAudit() {}

  /** Call on the JavaFX thread. */
  public static List<String> findFaults(Scene scene) {
    // Wrapped text changes its height in the first pass, and its neighbours follow in the next.
    for (int pass = 0; pass < 3; pass++) {
      scene.getRoot().applyCss();
      scene.getRoot().layout();
    }
    var audit = new TextAudit();
    audit.visit(scene.getRoot());
    audit.checkOverlaps();
    return audit.faults.stream().distinct().toList();
  }

  private void visit(Node node) {
    // Notices float above the view on purpose.
    if (!node.isVisible() || node.getOpacity() == 0 || node.getStyleClass().contains("notices")) {
      return;
    }
    switch (node) {
      case DrawableView view -> visitFigure(view);
      case TextField field -> visitField(field);
      case TextArea _ -> addBox(node, "a text area", node.getLayoutBounds());
      case Slider slider ->
          addBox(node, "the slider " + slider.getAccessibleText(), node.getLayoutBounds());
      case Text text -> visitText(text);
      case Parent icon when icon.getStyleClass().contains("icon") ->
          addBox(icon, icon.getStyleClass().toString(), icon.getLayoutBounds());
      case Parent parent -> parent.getChildrenUnmodifiable().forEach(this::visit);
      default -> {}
    }
  }

  private void visitText(Text text) {
    if (text.getParent() instanceof Labeled label
        && label.getText() != null
        && !text.getText().replace("_", "").equals(label.getText().replace("_", ""))) {
      addFault(text, "truncated", label.getText());
    }
    // The pieces of a paragraph share lines, so their rectangles overlap.
    if (!text.getText().isBlank() && !(text.getParent() instanceof TextFlow)) {
      Bounds line = text.getLayoutBounds();
      double leading = 0.2 * text.getFont().getSize();
      addBox(
          text,
          text.getText(),
          new BoundingBox(
              line.getMinX(),
              line.getMinY() + leading,
              line.getWidth(),
              line.getHeight() - 2 * leading));
    } else if (!text.getText().isBlank()
        && text.equals(text.getParent().getChildrenUnmodifiable().getFirst())) {
      addBox(text.getParent(), text.getText(), text.getParent().getLayoutBounds());
    }
  }

  private void visitField(TextField field) {
    var content = new Text(field.getText().isEmpty() ? field.getPromptText() : field.getText());
    content.setFont(field.getFont());
    double available =
        field.getWidth() - field.getInsets().getLeft() - field.getInsets().getRight();
    if (content.getLayoutBounds().getWidth() > available + 1) {
      addFault(field, "truncated", content.getText());
    }
    addBox(field, "the field " + content.getText(), field.getLayoutBounds());
  }

  private void visitFigure(DrawableView view) {
    var collector = new TextCollector(((Text) view.lookup(".probe")).getFont().getSize());
    Rect area = new Rect(0, 0, view.getWidth(), view.getHeight()).inset(4);
    if (area.width() > 0 && area.height() > 0) {
      view.getDrawable().paint(collector, area);
    }
    collector.truncatedTexts.forEach(text -> addFault(view, "truncated", text));
    for (TextBox box : collector.boxes) {
      if (box.exceedsWidthOf(view.getLayoutBounds())
          || box.exceedsHeightOf(view.getLayoutBounds())) {
        addFault(view, "clipped", box.description());
      }
      addBox(view, box.description(), box.bounds());
    }
  }

  private void addBox(Node node, String description, Bounds localBounds) {
    var box = new TextBox(describe(node, description), node.localToScene(localBounds));
    boolean scrollsVertically = false;
    boolean scrollsHorizontally = false;
    for (Node ancestor : listAncestors(node)) {
      Bounds container = ancestor.localToScene(ancestor.getLayoutBounds());
      boolean scrolls = ancestor instanceof ScrollPane || ancestor instanceof VirtualFlow<?>;
      if (ancestor instanceof VirtualFlow<?> flow && !flow.isVertical()) {
        scrollsHorizontally = true;
      } else if (scrolls) {
        scrollsVertically = !(ancestor instanceof ScrollPane pane && pane.isFitToHeight());
      }
      if (scrolls
          || ancestor instanceof Card
          || ancestor instanceof ListView<?>
          || ancestor.getParent() == null) {
        if ((!scrollsHorizontally && box.exceedsWidthOf(container))
            || (!scrollsVertically && box.exceedsHeightOf(container))) {
          addFault(node, "clipped", description);
        }
        box = box.cropTo(container);
        if (box.bounds().isEmpty()) {
          return;
        }
      }
    }
    boxes.add(box);
  }

  private void checkOverlaps() {
    for (int i = 0; i < boxes.size(); i++) {
      for (TextBox earlier : boxes.subList(0, i)) {
        if (earlier.overlaps(boxes.get(i))) {
          faults.add(
              "overlapping: " + earlier.description() + " and " + boxes.get(i).description());
        }
      }
    }
  }

  private void addFault(Node node, String kind, String text) {
    faults.add(kind + ": " + describe(node, text));
  }

  private static String describe(Node node, String text) {
    Optional<String> card =
        listAncestors(node).stream()
            .filter(Card.class::isInstance)
            .map(ancestor -> " in " + ((Card) ancestor).getName())
            .findFirst();
    return "“" + text + "”" + card.orElse("");
  }

  private static List<Parent> listAncestors(Node node) {
    return Stream.iterate(node.getParent(), Objects::nonNull, Node::getParent).toList();
  }
}
