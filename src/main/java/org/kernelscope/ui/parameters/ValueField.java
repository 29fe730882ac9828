package org.kernelscope.ui.parameters;

import java.util.Optional;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;

/**
 * A text field for a parameter. It commits on Enter and on focus loss. Invalid text sets an error
 * message and leaves the value unchanged.
 */
final class ValueField<T> extends TextField {
  private static final PseudoClass DANGER = PseudoClass.getPseudoClass("danger");

  private final SettingsModel model;
  private final Parameter<T> parameter;
  private final StringProperty parseError;

  ValueField(SettingsModel model, Parameter<T> parameter, StringProperty parseError) {
    this.model = model;
    this.parameter = parameter;
    this.parseError = parseError;
    setId(parameter.key());
    getStyleClass().add("value-field");
    if (parameter.type() instanceof ParameterType.OptionalType<?>(ParameterType.StringType _)
        || parameter.type() instanceof ParameterType.StringType) {
      getStyleClass().add("long");
    }
    setAccessibleText(parameter.getDisplayName());
    model.valueProperty(parameter).subscribe(_ -> revert());
    parseError.subscribe(message -> pseudoClassStateChanged(DANGER, !message.isEmpty()));
    setOnAction(_ -> commit());
    focusedProperty()
        .subscribe((_, focused) -> {
          if (!focused) {
            commit();
            setText(formatValue());
          }
        });
    addEventFilter(KeyEvent.KEY_PRESSED, this::handleKey);
  }

  private void commit() {
    if (getText().equals(formatValue())) {
      return;
    }
    try {
      model.set(parameter, parameter.parse(getText()));
      revert();
      selectAll();
    } catch (InvalidInputException e) {
      parseError.set(e.getMessage());
    }
  }

  private void revert() {
    parseError.set("");
    setText(formatValue());
  }

  /**
   * Formats the value. An automatic value is blank, so that the prompt can show its resolved value.
   */
  private String formatValue() {
    T value = model.get().get(parameter);
    boolean automatic =
        parameter.type() instanceof ParameterType.OptionalType && value.equals(Optional.empty());
    String text = parameter.type().format(value);
    return automatic ? "" : "Infinity".equals(text) ? "∞" : text;
  }

  private void handleKey(KeyEvent key) {
    if (key.getCode() == KeyCode.ESCAPE && !getText().equals(formatValue())) {
      revert();
      key.consume();
    } else if (key.getCode() == KeyCode.UP || key.getCode() == KeyCode.DOWN) {
      String text = getText().isEmpty() ? getPromptText() : getText();
      if (!parameter.type().isReal() && text.matches("\\d{1,9}")) {
        setText(Integer.toString(Integer.parseInt(text) + (key.getCode() == KeyCode.UP ? 1 : -1)));
        commit();
        key.consume();
      }
    }
  }
}
