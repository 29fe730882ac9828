package org.kernelscope.ui.controls;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.text.Text;

/**
 * A label that replaces its text by a shorter wording where an ordinary label would truncate it.
 */
public final class AdaptiveLabel extends Label {
  private final Text measuringText = new Text();
  private List<String> wordings = List.of("");

  /** {@code alternatives} are the wordings from the longest, which is also the tooltip. */
  public AdaptiveLabel(ObservableValue<List<String>> alternatives) {
    setMinWidth(0);
    Widgets.addTooltip(this, "");
    alternatives.subscribe(current -> {
      wordings = current;
      getTooltip().setText(current.getFirst());
      setAccessibleText(current.getFirst());
      setText(current.getFirst());
      requestLayout();
    });
  }

  @Override
  protected double computePrefWidth(double height) {
    return measureWidth(wordings.getFirst());
  }

  @Override
  protected void layoutChildren() {
    setText(
        wordings.stream().filter(text -> measureWidth(text) <= getWidth()).findFirst().orElse(""));
    super.layoutChildren();
  }

  private double measureWidth(String text) {
    measuringText.setFont(getFont());
    measuringText.setText(text);
    double graphicWidth =
        getGraphic() == null ? 0 : getGraphic().getLayoutBounds().getWidth() + getGraphicTextGap();
    double contentWidth = measuringText.getLayoutBounds().getWidth() + graphicWidth;
    return Math.ceil(contentWidth) + 1 + snappedLeftInset() + snappedRightInset();
  }
}
