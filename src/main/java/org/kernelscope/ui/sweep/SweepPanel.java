package org.kernelscope.ui.sweep;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.ui.controls.JobProgressBar;
import org.kernelscope.ui.controls.SegmentedButtons;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.ParameterPanel;

/** The panel that defines and starts a sweep, and selects a stored one. */
final class SweepPanel {
  private SweepPanel() {}

  static ParameterPanel of(SweepModel model) {
    SweepForm form = model.getForm();
    var panel = new ParameterPanel("Sweep", form.repeats);
    panel.add(
        Widgets.addStyles(
            new SegmentedButtons(
                LearnerType.ALL,
                LearnerType::getDisplayName,
                form.learnerType,
                form.learnerType::set),
            "boxed"));
    var xValues = new TextField();
    var yValues = new TextField();
    panel.add(createAxisRow(model, "Vary", "across", form.xAxis, xValues, false));
    panel.add(createAxisRow(model, "Against", "up", form.yAxis, yValues, true));
    panel.add(
        Widgets.createMessage(
            new SimpleStringProperty(
                "A range, as in 0.03..3:8 for eight values, or a list. All else is as the learner’s own view has it."),
            "hint"));
    panel.add(Widgets.createMessage(model.warningProperty(), "remark"));
    panel.add(ParameterGrid.REPEATS);
    panel.add(Widgets.createMessage(model.errorMessageProperty(), "problem"));
    var startButton =
        Widgets.createButton(
            "Start sweep",
            "Cells that this same sweep has finished are kept",
            model::startSweep,
            "accent");
    startButton.setMaxWidth(Double.MAX_VALUE);
    startButton.disableProperty().bind(model.getExecutor().busyProperty());
    xValues.setOnAction(_ -> (yValues.isVisible() ? yValues : startButton).requestFocus());
    yValues.setOnAction(_ -> startButton.fire());
    panel.add(startButton);
    panel.add(new JobProgressBar(model.getExecutor()));
    panel.add(createSweepSelector(model));
    var copyButton =
        Widgets.createButton(
            "Copy as Command",
            "Copy a shell command that repeats the displayed sweep",
            model::copyCommand,
            "quiet");
    copyButton.setId("copy-sweep-command");
    panel.add(
        Widgets.bindVisible(
            model
                .displayedSweepProperty()
                .map(sweep -> sweep.filter(result -> !result.cells().isEmpty()).isPresent()),
            copyButton));
    return panel;
  }

  private static Node createAxisRow(
      SweepModel model,
      String title,
      String id,
      SweepForm.AxisInput input,
      TextField values,
      boolean isOptional) {
    ComboBox<Optional<Parameter<?>>> comboBox =
        createComboBox(title, option -> option.map(Parameter::getDisplayName).orElse("Nothing"));
    comboBox.setId(id + "-parameter");
    model
        .variableParametersProperty()
        .subscribe(parameters -> {
          Optional<Parameter<?>> selected = input.parameter.get();
          Stream<Optional<Parameter<?>>> options = parameters.stream().map(Optional::of);
          comboBox
              .getItems()
              .setAll(
                  Stream.concat(
                          isOptional ? Stream.of(Optional.<Parameter<?>>empty()) : Stream.empty(),
                          options)
                      .toList());
          comboBox.setValue(selected);
        });
    input.parameter.subscribe(comboBox::setValue);
    comboBox
        .valueProperty()
        .subscribe(selection -> Optional.ofNullable(selection).ifPresent(input.parameter::set));

    values.setId(id + "-values");
    values.setAccessibleText(title + ": values");
    values.textProperty().bindBidirectional(input.values);

    return Widgets.addStyles(
        new VBox(
            Widgets.createLabel(title),
            comboBox,
            Widgets.bindVisible(input.parameter.map(Optional::isPresent), values)),
        "parameter");
  }

  private static Node createSweepSelector(SweepModel model) {
    ComboBox<ParameterGrid> comboBox =
        createComboBox(
            "Displayed sweep",
            grid -> (listGrids(model).indexOf(grid) + 1) + ". " + grid.formatTitle());
    comboBox.setId("sweeps");
    model
        .sweepsProperty()
        .map(_ -> listGrids(model))
        .subscribe(grids -> comboBox.getItems().setAll(grids));
    model
        .displayedSweepProperty()
        .subscribe(sweep ->
            comboBox.setValue(
                sweep.map(SweepResult::grid).filter(comboBox.getItems()::contains).orElse(null)));
    comboBox.setOnAction(_ ->
        model.sweepsProperty().getValue().stream()
            .filter(sweep -> sweep.grid().equals(comboBox.getValue()))
            .findFirst()
            .ifPresent(sweep -> model.displayedSweepProperty().set(Optional.of(sweep))));
    comboBox.disableProperty().bind(model.getExecutor().busyProperty());
    return Widgets.bindVisible(
        model.sweepsProperty().map(options -> options.size() > 1),
        Widgets.addStyles(new VBox(Widgets.createLabel("On show"), comboBox), "parameter"));
  }

  private static List<ParameterGrid> listGrids(SweepModel model) {
    return model.sweepsProperty().getValue().stream().map(SweepResult::grid).toList();
  }

  private static <T> ComboBox<T> createComboBox(String name, Function<T, String> formatter) {
    var comboBox = new ComboBox<T>();
    comboBox.setAccessibleText(name);
    comboBox.setMaxWidth(Double.MAX_VALUE);
    comboBox.setConverter(
        new StringConverter<>() {
          @Override
          public String toString(T item) {
            return Optional.ofNullable(item).map(formatter).orElse("");
          }

          @Override
          public T fromString(String text) {
            return comboBox.getValue();
          }
        });
    return comboBox;
  }
}
