package org.kernelscope.ui.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.split.DatasetSummary;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.ui.browser.ControlNames;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.TaskExecutor;
import org.kernelscope.ui.parameters.SettingsModel;

/** The dataset's load options, its split, and the displayed partition. */
final class DataModel {
  private final DatasetModel datasets;

  private final SettingsModel options;
  private final LatestTaskExecutor splitExecutor;
  private final ObjectProperty<PartitionFilter> partitionFilter =
      new SimpleObjectProperty<>(PartitionFilter.ALL);
  private final ObjectProperty<SplitState> splitState;
  private boolean updating;

  /** The filter on the split. */
  enum PartitionFilter {
    ALL,
    TRAINING,
    TEST
  }

  /** A dataset with its split, published together so that they are always consistent. */
  record SplitState(
      LoadedDataset loaded,
      Optional<TrainTestSplit> split,
      List<DatasetSummary.SummaryField> summaryFields) {
    static SplitState of(LoadedDataset loaded, Optional<TrainTestSplit> split) {
      return new SplitState(loaded, split, DatasetSummary.of(loaded.dataset(), split));
    }

    boolean contains(int image, PartitionFilter filter) {
      return filter == PartitionFilter.ALL
          || split
              .map(trainTest ->
                  filter == PartitionFilter.TRAINING
                      ? trainTest.isTraining(image)
                      : trainTest.isTest(image))
              .orElse(true);
    }
  }

  DataModel(TaskExecutor taskExecutor, DatasetModel datasets) {
    splitExecutor = new LatestTaskExecutor(taskExecutor, "splitting");
    this.datasets = datasets;

    LoadedDataset initial = datasets.loadedDatasetProperty().getValue();
    options = new SettingsModel(initial.options(), Settings::with);
    splitState = new SimpleObjectProperty<>(SplitState.of(initial, Optional.empty()));
    options.settingsProperty().subscribe((_, newOptions) -> reloadDataset(newOptions));
    datasets.loadedDatasetProperty().subscribe(_ -> recomputeSplit());
    datasets
        .loadedDatasetProperty()
        .subscribe(_ -> taskExecutor.runLater(this::synchronizeOptions));

    datasets.loadErrorProperty().subscribe(_ -> taskExecutor.runLater(this::synchronizeOptions));
    datasets
        .getLoadExecutor()
        .busyProperty()
        .subscribe(_ -> taskExecutor.runLater(this::synchronizeOptions));
  }

  DatasetModel datasets() {
    return datasets;
  }

  SettingsModel options() {
    return options;
  }

  ObjectProperty<PartitionFilter> partitionFilterProperty() {
    return partitionFilter;
  }

  ObservableValue<SplitState> splitStateProperty() {
    return splitState;
  }

  /** The source that failed to open, if it is not the open one. Options then apply to it. */
  ObservableValue<Optional<String>> failedSourceProperty() {
    return datasets
        .loadErrorProperty()
        .map(loadError ->
            loadError
                .map(DatasetModel.LoadError::source)
                .filter(source ->
                    !source.equals(datasets.loadedDatasetProperty().getValue().source())));
  }

  /** Reloads the data with {@code name} in {@code role}, replacing options that contradict that. */
  void assignRole(String name, Role role) {
    Settings settings = datasets.loadedDatasetProperty().getValue().options();
    Map<String, Role> roles =
        new LinkedHashMap<>(
            settings.get(DataParameters.ROLES).map(Role::parseAssignments).orElse(Map.of()));
    roles.values().removeIf(other -> other == role && role.isExclusive());
    roles.put(name, role);
    for (var option :
        Map.of(
                Role.LABEL,
                DataParameters.LABELS,
                Role.GROUP,
                DataParameters.GROUPS,
                Role.VALUE,
                DataParameters.IMAGES)
            .entrySet()) {
      if (option.getKey() == role || settings.toText(option.getValue()).equalsIgnoreCase(name)) {
        settings = settings.with(option.getValue(), Optional.empty());
      }
    }
    List<String> assignments = roles.entrySet().stream().map(String::valueOf).toList();
    options.replace(settings.withText(DataParameters.ROLES, String.join(",", assignments)));
  }

  private void reloadDataset(Settings newOptions) {
    if (!updating) {
      options.reportError("");
      datasets.reloadWithOptions(newOptions);
    }
  }

  /** After a load ends, successfully or not, shows the effective options in the controls. */
  private void synchronizeOptions() {
    if (datasets.getLoadExecutor().busyProperty().get()) {
      return;
    }
    Optional<DatasetModel.LoadError> loadError = datasets.loadErrorProperty().getValue();
    Settings effectiveOptions =
        loadError
            .map(DatasetModel.LoadError::options)
            .orElse(datasets.loadedDatasetProperty().getValue().options());
    if (!effectiveOptions.equals(options.get())) {
      updating = true;
      options.replace(effectiveOptions);
      updating = false;
    }
    loadError.ifPresent(error -> options.reportError(error.message()));
  }

  private void recomputeSplit() {
    LoadedDataset loaded = datasets.loadedDatasetProperty().getValue();
    options.reportError("");
    splitState.set(SplitState.of(loaded, Optional.empty()));
    Settings settings = loaded.options();
    splitExecutor.start(
        (_, _) ->
            SplitState.of(loaded, SplitResolver.resolveDefaultSplit(loaded.dataset(), settings)),
        splitState::set,
        failure ->
            options.reportError(ControlNames.replaceOptions(ErrorMessages.formatMessage(failure))));
  }
}
