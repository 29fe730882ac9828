package org.kernelscope.ui.classify;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import org.kernelscope.api.export.ResultCommands;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.classify.readout.PooledReadout;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.experiment.evaluation.MethodComparison;
import org.kernelscope.experiment.evaluation.RepeatedSplit;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.controls.JobProgressBar;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.models.ModelControls;
import org.kernelscope.ui.parameters.ParameterPanel;
import org.kernelscope.ui.parameters.ParameterRow;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.WindowServices;

/** The controls for scoring and for the comparison, and the buttons that start them. */
final class ClassifyPanel {
  private ClassifyPanel() {}

  static ParameterPanel of(ClassifyModel model) {
    SettingsModel settings = model.kernels().getSettingsModel();
    ComparisonModel comparison = model.comparison();
    var panel = new ParameterPanel("Current kernels", settings);
    panel.bindTitle(
        settings
            .valueProperty(LayerParameters.LAYERS)
            .map(depth -> "Current kernels" + (depth == 1 ? "" : " · " + depth + " layers")));
    panel.add(ClassifyParameters.CLASSIFIER);
    panel.add(ClassifyParameters.READOUT);
    panel
        .add(ClassifyParameters.CELL)
        .withPrompt(
            model
                .kernels()
                .getDatasetModel()
                .loadedDatasetProperty()
                .map(loaded ->
                    Integer.toString(
                        PooledReadout.computeDefaultCellSize(loaded.dataset().images().extent()))));
    panel.add(
        createActionButton(
            "score-test",
            "Score test images",
            "Classify the images that the kernels have never seen",
            model::scoreTestImages,
            model.testJob()));

    panel.add(new ModelControls(model.predictions()).createSection());

    panel.add(Widgets.createLabel("Comparison", "heading"));

    panel.add(RepeatedSplit.SPLITS);
    panel.add(RepeatedSplit.REPEATS);
    panel.add(MethodComparison.TUNE);
    panel.add(
        createActionButton(
            "compare",
            "Compare",
            "Fit every method on each split, and score it on the test images",
            comparison::compare,
            comparison.table().job()));
    panel.add(createCommandMenu(model));
    panel.addCollapsedSection(
        "classifiers and baselines",
        () ->
            Stream.concat(
                    Stream.<Parameter<?>>of(
                        ClassifyParameters.ENERGY,
                        ClassifyParameters.UNIT_RESPONSE,
                        ClassifyParameters.AUGMENT,
                        ClassifyParameters.RIDGE,
                        ClassifyParameters.SVM_C),
                    ClassifyParameters.BASELINE_PARAMETERS.stream())
                .<Node>map(parameter -> new ParameterRow(settings, parameter))
                .toList());
    return panel;
  }

  private static Node createCommandMenu(ClassifyModel model) {
    WindowServices services = model.services();
    var menu =
        new MenuButton(
            "Copy as Command",
            null,
            createCommandItem(
                services,
                "Validation Score",
                model.validation().scoresProperty().map(Optional::isPresent),
                model::formatValidationCommand),
            createCommandItem(
                services,
                "Test Score",
                model
                    .testRecordProperty()
                    .map(record -> record.filter(last -> !last.banks().isEmpty()).isPresent()),
                model::formatTestCommand),
            createCommandItem(services, "Comparison", model.comparison().table()),
            createCommandItem(services, "Training Size", model.comparison().curve()));
    menu.setId("copy-score-command");
    return Widgets.addTooltip(
        Widgets.addStyles(menu, "quiet"), "Copy a shell command that gives the same numbers");
  }

  private static MenuItem createCommandItem(
      WindowServices services, String text, ComparisonModel.ComparisonJob job) {
    return createCommandItem(
        services,
        text,
        job.recordProperty().map(Optional::isPresent),
        commands -> commands.formatComparison(job.recordProperty().getValue().orElseThrow()));
  }

  private static MenuItem createCommandItem(
      WindowServices services,
      String text,
      ObservableValue<Boolean> hasResult,
      Function<ResultCommands, String> formatter) {
    MenuItem item = Widgets.createMenuItem(text, "", () -> services.copyCommand(formatter));
    item.disableProperty().bind(hasResult.map(isPresent -> !isPresent));
    return item;
  }

  /** Returns a button that is replaced by the progress of {@code job} while that runs. */
  private static Node createActionButton(
      String id, String text, String help, Runnable action, LatestTaskExecutor job) {
    Button button = Widgets.createButton(text, help, action, "accent");
    button.setId(id);
    button.setMaxWidth(Double.MAX_VALUE);
    return Widgets.addStyles(
        new VBox(
            Widgets.bindVisible(job.busyProperty().map(busy -> !busy), button),
            new JobProgressBar(job)),
        "action");
  }
}
