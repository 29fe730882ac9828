package org.kernelscope.ui.controls;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/**
 * A row of toggle buttons bound to a value. The style classes "boxed", "modes" and "tabs" select
 * its appearance.
 */
public final class SegmentedButtons extends HBox {
  private final Runnable resetAction;

  public <T> SegmentedButtons(
      List<T> options,
      Function<T, String> formatter,
      ObservableValue<T> value,
      Consumer<T> onSelect) {
    getStyleClass().add("segments");
    T initialValue = value.getValue();
    resetAction =
        () -> {
          if (initialValue != null && !initialValue.equals(value.getValue())) {
            onSelect.accept(initialValue);
          }
        };
    for (T option : options) {
      var button = new ToggleButton(formatter.apply(option));
      button.setMinWidth(USE_PREF_SIZE);
      button.setMaxWidth(Double.MAX_VALUE);
      setHgrow(button, Priority.ALWAYS);
      value.subscribe(selected -> button.setSelected(option.equals(selected)));
      button.setOnAction(_ -> {
        onSelect.accept(option);
        button.setSelected(option.equals(value.getValue()));
      });
      getChildren().add(button);
    }
  }

  /** Selects the option that was selected at construction. */
  public void resetSelection() {
    resetAction.run();
  }

  public List<ToggleButton> getButtons() {
    return getChildren().stream().map(ToggleButton.class::cast).toList();
  }

  /** Creates a button for each constant of the enum of {@code choice}. */
  public static <E extends Enum<E>> SegmentedButtons of(Property<E> choice) {
    List<E> constants = List.of(choice.getValue().getDeclaringClass().getEnumConstants());
    return new SegmentedButtons(constants, Widgets::formatEnum, choice, choice::setValue);
  }
}
