package org.kernelscope.ui.parameters;

import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kernelscope.core.parameters.HasDisplayName;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;
import org.kernelscope.experiment.teaching.ParameterEquations;
import org.kernelscope.figure.paint.ThemedColor;
import org.kernelscope.ui.canvas.CssColors;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;

/** The editor for a parameter's type, with its label, help text and error message. */
public final class ParameterRow extends VBox {
  private static final int MAX_SEGMENTS = 3;

  private final SettingsModel settings;
  private final Parameter<?> rowParameter;
  private final HBox header;
  private final Label name;
  private final StringProperty hint = new SimpleStringProperty("");
  private final StringProperty prompt = new SimpleStringProperty("auto");
  private final StringProperty parseError = new SimpleStringProperty("");

  public <T> ParameterRow(SettingsModel model, Parameter<T> parameter) {
    settings = model;
    rowParameter = parameter;
    getStyleClass().add("parameter");
    name =
        Widgets.addTooltip(
            new Label(parameter.name()),
            ParameterEquations.appendEquation(parameter.help(), parameter));
    header = Widgets.createRow(name, Widgets.createSpacer());
    if (!parameter.symbol().isEmpty()) {
      header.getChildren().addFirst(Widgets.createLabel(parameter.symbol(), "symbol"));
    }
    getChildren().add(header);
    switch (parameter.type()) {
      case ParameterType.DoubleType range -> {
        addField(model, parameter);
        Parameter<Double> real = parameter.cast(range);
        getChildren()
            .add(new LogSlider(model, real, range, model.valueProperty(real), value -> value));
        hint.set(parameter.help());
      }
      case ParameterType.BooleanType booleanType -> addCheckBox(model, parameter.cast(booleanType));
      case ParameterType.EnumType<?> _ -> addChoice(model, parameter);
      case ParameterType.IntegerType _,
          ParameterType.SizeType _,
          ParameterType.StringType _,
          ParameterType.ParsedType<?> _ ->
          addField(model, parameter);
      case ParameterType.OptionalType<?> _ -> {
        if (parameter.type().choices().isEmpty()) {
          addField(model, parameter);
        } else {
          addChoice(model, parameter);
        }
      }
    }
    var runError = model.errorProperty(Optional.of(parameter));
    var error =
        Bindings.createStringBinding(
            () -> parseError.get().isEmpty() ? runError.getValue() : parseError.get(),
            parseError,
            runError);
    getChildren()
        .addAll(Widgets.createMessage(hint, "hint"), Widgets.createMessage(error, "problem"));
    withColor(ThemedColor.MUTED);
  }

  public Parameter<?> getParameter() {
    return rowParameter;
  }

  /** Sets the colour of the symbol and the slider. */
  public ParameterRow withColor(ThemedColor color) {
    setStyle("-ink: " + CssColors.toCss(color));
    return this;
  }

  /** Binds the hint below the control. */
  public ParameterRow withHint(ObservableValue<String> text) {
    hint.bind(text);
    return this;
  }

  /** Binds the tooltip. */
  public ParameterRow withHelp(ObservableValue<String> text) {
    name.getTooltip()
        .textProperty()
        .bind(text.map(help -> ParameterEquations.appendEquation(help, rowParameter)));
    return this;
  }

  /** Binds the empty field's prompt, which shows the resolved automatic value. */
  public ParameterRow withPrompt(ObservableValue<String> text) {
    prompt.bind(text);
    return this;
  }

  /** Adds a slider to the row of an optional real number, whose default is {@code automatic}. */
  public ParameterRow withSlider(ObservableValue<Double> automatic) {
    if (!(rowParameter.type()
        instanceof ParameterType.OptionalType<?>(ParameterType.DoubleType range))) {
      throw new IllegalStateException(rowParameter.key() + " is not an optional real number");
    }
    var parameter = rowParameter.cast(new ParameterType.OptionalType<>(range));
    var value =
        settings.valueProperty(parameter).flatMap(current -> automatic.map(current::orElse));
    hint.set(parameter.help());
    return withPrompt(automatic.map(range::format))
        .withControl(new LogSlider(settings, parameter, range, value, Optional::of));
  }

  /** Adds {@code control}, such as preset buttons, below the label. */
  public ParameterRow withControl(Node control) {
    getChildren().add(1, control);
    return this;
  }

  private <T> void addField(SettingsModel model, Parameter<T> parameter) {
    var field = new ValueField<>(model, parameter, parseError);
    field.promptTextProperty().bind(prompt);
    field.setTooltip(name.getTooltip());
    name.setLabelFor(field);
    header.getChildren().add(field);
  }

  private void addCheckBox(SettingsModel model, Parameter<Boolean> parameter) {
    var box = new CheckBox();
    box.setId(parameter.key());
    box.setTooltip(name.getTooltip());
    name.setLabelFor(box);
    name.setOnMouseClicked(_ -> box.fire());
    model.valueProperty(parameter).subscribe(box::setSelected);
    box.setOnAction(_ -> model.set(parameter, box.isSelected()));
    header.getChildren().add(box);
  }

  private <T> void addChoice(SettingsModel model, Parameter<T> parameter) {
    List<T> options = parameter.type().choices();
    ObservableValue<T> value = model.valueProperty(parameter);
    if (options.size() <= MAX_SEGMENTS) {
      var segments =
          new SegmentedButtons(
              options,
              option -> formatOption(parameter, option),
              value,
              option -> model.set(parameter, option));
      segments.setId(parameter.key());
      getChildren().add(Widgets.addStyles(segments, "boxed"));
      return;
    }
    var comboBox =
        new ComboBox<>(
            FXCollections.observableList(
                options.stream().map(option -> formatOption(parameter, option)).toList()));
    comboBox.setId(parameter.key());
    comboBox.setTooltip(name.getTooltip());
    name.setLabelFor(comboBox);
    value.subscribe(selected -> comboBox.getSelectionModel().select(options.indexOf(selected)));
    comboBox.setOnAction(
        _ -> model.set(parameter, options.get(comboBox.getSelectionModel().getSelectedIndex())));
    header.getChildren().add(comboBox);
  }

  private static <T> String formatOption(Parameter<T> parameter, T option) {
    return option instanceof HasDisplayName named
        ? named.getDisplayName()
        : Widgets.capitalize(parameter.type().format(option));
  }
}
