package org.kernelscope.ui.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Lists the Tab stops that have no accessible name, or look the same with keyboard focus. */
public final class FocusAudit {
  private static final List<PseudoClass> FOCUS_STATES =
      Stream.of("focused", "focus-visible").map(PseudoClass::getPseudoClass).toList();

  private FocusAudit() {}

  /** Call on the JavaFX thread. */
  public static List<String> findFaults(Scene scene) {
    scene.getRoot().requestFocus();
    List<String> faults = new ArrayList<>();
    for (Node stop : listTabStops(scene.getRoot()).toList()) {
      String name = getAccessibleName(stop);
      if (name.codePoints().noneMatch(Character::isLetterOrDigit)) {
        faults.add("no accessible name: " + stop);
      }
      if (Arrays.equals(render(stop, true), render(stop, false))) {
        faults.add("no focus indicator: " + name + " " + stop.getStyleClass());
      }
    }
    return faults;
  }

  private static Stream<Node> listTabStops(Node node) {
    if (!node.isVisible() || node.isDisabled()) {
      return Stream.empty();
    }
    return Stream.concat(
        Stream.of(node).filter(Node::isFocusTraversable),
        node instanceof Parent parent
            ? parent.getChildrenUnmodifiable().stream().flatMap(FocusAudit::listTabStops)
            : Stream.empty());
  }

  /** The text of a field or a combo box is its value, not its name. */
  private static String getAccessibleName(Node node) {
    if (node.getAccessibleText() != null) {
      return node.getAccessibleText();
    }
    if (node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) instanceof Labeled label) {
      return label.getText();
    }
    return !(node instanceof TextInputControl || node instanceof ComboBoxBase<?>)
            && node.queryAccessibleAttribute(AccessibleAttribute.TEXT) instanceof String text
        ? text
        : "";
  }

  private static int[] render(Node node, boolean focused) {
    FOCUS_STATES.forEach(state -> node.pseudoClassStateChanged(state, focused));
    WritableImage image = node.snapshot(null, null);
    int width = (int) image.getWidth();
    int height = (int) image.getHeight();
    int[] pixels = new int[width * height];
    image
        .getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    return pixels;
  }
}
