package org.kernelscope.ui.data;

import java.io.File;
import java.util.Set;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.controls.Widgets;
import org.kernelscope.ui.parameters.ParameterPanel;
import org.kernelscope.ui.parameters.ParameterRow;

/**
 * The controls for {@link DataParameters}. An empty field shows the detected value as its prompt.
 */
final class LoadOptionsPanel {
  private static final Set<Parameter<?>> PARAMETERS_WITH_HINT =
      Set.of(
          DataParameters.SHAPE, DataParameters.RESIZE, DataParameters.TILE, DataParameters.SPLIT);

  private LoadOptionsPanel() {}

  static Node of(DataModel model) {
    DatasetModel datasets = model.datasets();
    var panel = new ParameterPanel("Reading", model.options());
    panel.addTool(
        Widgets.createButton(
            "Reset",
            "Read the data again with no options",
            () -> model.options().replace(Settings.DEFAULTS),
            "quiet"));
    ObservableValue<String> failedSourceMessage =
        model
            .failedSourceProperty()
            .map(source ->
                source
                    .map(path ->
                        "These options are now for "
                            + new File(path).getName()
                            + ", which did not open.")
                    .orElse(""));
    panel.add(
        Widgets.bindVisible(
            failedSourceMessage.map(text -> !text.isEmpty()),
            Widgets.addStyles(
                new VBox(
                    Widgets.createMessage(failedSourceMessage, "remark"),
                    Widgets.createButton(
                        "Give up on it",
                        "Go back to the options of the open dataset",
                        datasets::cancelLoad)),
                "reading")));
    for (Parameter<?> parameter : DataParameters.ALL) {
      ParameterRow row =
          panel
              .add(parameter)
              .withPrompt(
                  datasets.loadedDatasetProperty().map(loaded -> formatPrompt(loaded, parameter)));
      if (PARAMETERS_WITH_HINT.contains(parameter)) {
        row.withHint(new SimpleStringProperty(parameter.help()));
      }
      if (parameter.equals(DataParameters.ROLES)) {
        panel.add(new RolesPane(model));
      }
    }
    return panel;
  }

  private static String formatPrompt(LoadedDataset loaded, Parameter<?> parameter) {
    Settings resolved = loaded.dataset().resolvedSettings();
    boolean isDefault =
        resolved.get(parameter).equals(parameter.defaultValue())
            || parameter.equals(DataParameters.SPLIT);
    return isDefault && parameter.equals(DataParameters.TILE)
        ? "none"
        : isDefault ? "auto" : resolved.toText(parameter);
  }
}
