package org.kernelscope.ui.controls;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.ui.canvas.CssColors;

/** An objective function with one colour per term, and its current value. */
public final class ObjectiveLabel extends HBox {
  public ObjectiveLabel() {
    getStyleClass().add("formula");
    setMinWidth(0);
  }

  public ObjectiveLabel addText(String text) {
    getChildren().add(Widgets.createLabel(text, "term"));
    return this;
  }

  public ObjectiveLabel addTerm(String text, ThemedColor color, ObservableValue<String> help) {
    getChildren().add(createTerm(text, color, help));
    return this;
  }

  public static Label createTerm(String text, ThemedColor color, ObservableValue<String> help) {
    Label term = Widgets.addTooltip(Widgets.createLabel(text, "term"), "");
    term.getTooltip().textProperty().bind(help);
    term.setStyle("-fx-text-fill: " + CssColors.toCss(color));
    return term;
  }

  /** Scales the terms down together if they do not fit. */
  @Override
  protected void layoutChildren() {
    List<Node> terms = getManagedChildren();
    double naturalWidth = computePrefWidth(-1) - snappedLeftInset() - snappedRightInset();
    double availableWidth = getWidth() - snappedLeftInset() - snappedRightInset();
    double scale = Math.min(1, availableWidth / naturalWidth);
    double x = snappedLeftInset() + (availableWidth - scale * naturalWidth) / 2;
    for (Node term : terms) {
      term.autosize();
      Bounds size = term.getLayoutBounds();
      term.setScaleX(scale);
      term.setScaleY(scale);
      term.relocate(
          snapPositionX(x - (1 - scale) * size.getWidth() / 2),
          snapPositionY((getHeight() - size.getHeight()) / 2));
      x += scale * (size.getWidth() + getSpacing());
    }
  }

  /** Adds the value, at a fixed width so that the formula does not move. */
  public ObjectiveLabel addValue(ObservableValue<String> text) {
    var value = Widgets.addStyles(new Label(), "muted", "value");
    value.textProperty().bind(text);
    getChildren().add(value);
    return this;
  }
}
