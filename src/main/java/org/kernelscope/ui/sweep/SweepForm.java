package org.kernelscope.ui.sweep;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.ui.parameters.SettingsModel;

/** The editable definition of the next sweep, with defaults for each learner type. */
final class SweepForm {
  final ObjectProperty<LearnerType> learnerType = new SimpleObjectProperty<>(LearnerType.KERNELS);
  final AxisInput xAxis = new AxisInput();
  final AxisInput yAxis = new AxisInput();
  final SettingsModel repeats = new SettingsModel(Settings.DEFAULTS, Settings::with);

  /** A parameter, or none, and the text of its values. */
  static final class AxisInput {
    final ObjectProperty<Optional<Parameter<?>>> parameter =
        new SimpleObjectProperty<>(Optional.empty());
    final StringProperty values = new SimpleStringProperty("");

    AxisInput() {
      parameter.subscribe(
          selected -> values.set(selected.map(SweepAxis::suggestValues).orElse("")));
    }

    void set(Parameter<?> selected, String text) {
      parameter.set(Optional.of(selected));
      values.set(text);
    }
  }

  SweepForm() {
    learnerType.subscribe(selected -> {
      switch (selected) {
        case TreeLearnerType _ -> {
          xAxis.set(TreeParameters.SPIKES, "2, 5, 10, 20, 40");
          yAxis.set(TreeParameters.NOISE, "10, 20, 30, Infinity");
        }
        case TransformLearnerType _ -> {
          xAxis.set(TransformParameters.BETA, "0.03..3:8");
          yAxis.set(TransformParameters.ETA, "0, 0.003, 0.01, 0.03, 0.1, 0.3");
        }
      }
    });
  }

  /**
   * Returns the grid, without a dataset. Throws an {@code InvalidInputException} if an axis cannot
   * be parsed.
   */
  ParameterGrid createGrid(Settings baseSettings) {
    List<SweepAxis> axes =
        Stream.of(xAxis, yAxis)
            .flatMap(input ->
                input.parameter.get().map(p -> SweepAxis.of(p, input.values.get())).stream())
            .toList();
    return new ParameterGrid(
        learnerType.get(),
        Optional.empty(),
        baseSettings,
        axes,
        repeats.get().get(ParameterGrid.REPEATS));
  }
}
