package org.kernelscope.ui.sweep;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.ParameterSweep;
import org.kernelscope.api.export.ResultCommands;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.sweep.ParameterGrid;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.ui.browser.ControlNames;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.TaskExecutor;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.runs.DatasetLocator;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.ui.trees.TreesModel;

/** Runs sweeps in the background, and stores them. */
public final class SweepModel {
  static final int NO_CELL = -1;

  private static final long POLL_INTERVAL_NANOS = Duration.ofMillis(5).toNanos();

  private final WindowServices services;
  private final KernelsModel kernels;
  private final TreesModel trees;
  private final DatasetLocator locator;
  private final SweepForm form = new SweepForm();
  private final LatestTaskExecutor executor;
  private final Consumer<SweepResult> partialResults;
  private final ObjectProperty<List<SweepResult>> sweeps = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Optional<SweepResult>> displayedSweep =
      new SimpleObjectProperty<>(Optional.empty());
  private final IntegerProperty selectedCell = new SimpleIntegerProperty(NO_CELL);
  private final StringProperty errorMessage = new SimpleStringProperty("");
  private final StringProperty warning = new SimpleStringProperty("");
  private final AtomicBoolean isLearnerRunning = new AtomicBoolean();

  /** The kernels that each of this session's sweeps could take as a tree's target. */
  private final Map<ParameterGrid, KernelBank> targetBanks = new HashMap<>();

  private Optional<KernelBank> latestTargetBank = Optional.empty();

  public SweepModel(
      WindowServices services, KernelsModel kernels, TreesModel trees, DatasetLocator locator) {
    this.services = services;
    TaskExecutor taskExecutor = services.executor();
    executor = new LatestTaskExecutor(taskExecutor, "sweep");
    partialResults = taskExecutor.coalesce(this::acceptPartialResult);
    this.trees = trees;
    this.kernels = kernels;
    this.locator = locator;
    kernels
        .getRun()
        .stateProperty()
        .subscribe(state -> isLearnerRunning.set(state == SolverRunner.RunState.RUNNING));
    displayedSweep
        .map(sweep -> sweep.map(SweepResult::grid))
        .subscribe(_ -> selectedCell.set(NO_CELL));
    for (SweepForm.AxisInput input : List.of(form.xAxis, form.yAxis)) {
      input.parameter.subscribe(this::updatePreview);
      input.values.subscribe(this::updatePreview);
    }
    locator.addRelocationListener((data, newSource) ->
        loadSweeps(
            sweeps.get().stream()
                .map(sweep -> sweep.withRelocatedDataset(data, newSource))
                .toList()));
  }

  public ObservableValue<List<SweepResult>> sweepsProperty() {
    return sweeps;
  }

  /** Replaces the stored sweeps, and displays the last. */
  public void loadSweeps(List<SweepResult> loadedSweeps) {
    executor.cancel();
    sweeps.set(loadedSweeps);
    if (loadedSweeps.isEmpty()) {
      updatePreview();
    } else {
      displayedSweep.set(Optional.of(loadedSweeps.getLast()));
    }
  }

  /** The parameters that an axis can vary, without those of layers that the stack lacks. */
  ObservableValue<List<Parameter<?>>> variableParametersProperty() {
    return getForm()
        .learnerType
        .flatMap(type ->
            kernels
                .getSettingsModel()
                .valueProperty(LayerParameters.LAYERS)
                .map(depth ->
                    type.getSweepParameters().stream()
                        .filter(parameter -> parameter.getLayer() <= depth)
                        .toList()));
  }

  /** Starts a sweep around the current settings. Finished cells of an equal grid are reused. */
  public void startSweep() {
    LoadedDataset loaded = kernels.getDatasetModel().loadedDatasetProperty().getValue();
    List<SweepResult> previousSweeps = sweeps.get();

    Optional<KernelBank> bank = kernels.getRun().getSnapshot().map(TransformRun::bank);
    latestTargetBank = bank;
    tryCreateGrid()
        .ifPresent(grid ->
            executor.start(
                (cancellation, progress) -> {

                  // A separate pool, because its threads block while the live learner runs.
                  try (WorkerPool workers = WorkerPool.forAllProcessors()) {
                    var context = new ExecutionContext(workers, yieldToLiveLearner(cancellation));
                    return new ParameterSweep(
                            grid, Optional.of(loaded.toDataSource()), bank, context)
                        .run(previousSweeps, progress, partialResults);
                  }
                },
                this::storeSweep,
                cause ->
                    errorMessage.set(
                        ControlNames.replaceOptions(ErrorMessages.formatMessage(cause)))));
  }

  /** Selects a cell, and applies its settings to the learner. */
  public void selectCell(int cell) {
    selectedCell.set(cell);
    ParameterGrid grid = displayedSweep.get().orElseThrow().grid();
    Settings settings = grid.createSettings(cell, 0);
    Consumer<LoadedDataset> onLoaded =
        switch (grid.learnerType()) {
          case TransformLearnerType _ -> loaded -> applyKernelCell(loaded, settings);
          case TreeLearnerType _ -> {
            trees.getSettingsModel().replace(settings);
            yield kernels.getDatasetModel()::setLoadedDataset;
          }
        };
    grid.data()
        .ifPresent(
            data -> locator.locateDataset(data, DatasetLocator.LocatedDataset::loaded, onLoaded));
  }

  /** Evaluates the selected cell, or else the best, on the test set. Allowed once per sweep. */
  public void evaluateOnTestSet() {
    SweepResult sweep = displayedSweep.get().orElseThrow();
    int cell = findSelectedOrBestCell().orElseThrow();
    DatasetReference data = sweep.grid().data().orElseThrow();
    locator.locateDataset(
        data,
        located -> {
          try (WorkerPool workers = WorkerPool.forAllProcessors()) {
            var context = new ExecutionContext(workers, located.cancellation());
            DataSource source = located.loaded().toDataSource();
            return new ParameterSweep(sweep.grid(), Optional.of(source), Optional.empty(), context)
                .evaluateOnTestSet(sweep, cell);
          }
        },
        this::storeSweep);
  }

  /** Returns the command that reproduces the displayed sweep, which must have been started. */
  public String formatCommand(ResultCommands commands) {
    ParameterGrid grid = displayedSweep.get().orElseThrow().grid();
    return commands.formatSweep(grid, Optional.ofNullable(targetBanks.get(grid)));
  }

  void copyCommand() {
    services.copyCommand(this::formatCommand);
  }

  public LatestTaskExecutor getExecutor() {
    return executor;
  }

  /** The displayed sweep: a stored one, or the empty grid that the form describes. */
  public ObjectProperty<Optional<SweepResult>> displayedSweepProperty() {
    return displayedSweep;
  }

  /** Returns the selected cell if it is finished, or else the best so far. */
  Optional<Integer> findSelectedOrBestCell() {
    return displayedSweep
        .get()
        .flatMap(sweep ->
            sweep
                .findCell(selectedCell.get())
                .map(_ -> selectedCell.get())
                .or(sweep::findBestCell));
  }

  SweepForm getForm() {
    return form;
  }

  IntegerProperty selectedCellProperty() {
    return selectedCell;
  }

  ObservableValue<String> warningProperty() {
    return warning;
  }

  ObservableValue<String> errorMessageProperty() {
    return errorMessage;
  }

  /** Displays the form's empty grid, unless a sweep with results is displayed. */
  void updatePreview() {
    Optional<ParameterGrid> grid = tryCreateGrid();
    if (grid.isPresent()
        && !executor.busyProperty().get()
        && displayedSweep.get().filter(sweep -> !sweep.cells().isEmpty()).isEmpty()) {
      displayedSweep.set(grid.map(SweepResult::of));
    }
  }

  private Optional<ParameterGrid> tryCreateGrid() {
    try {
      errorMessage.set("");
      ParameterGrid grid =
          form.createGrid(
              switch (form.learnerType.get()) {
                case TreeLearnerType _ -> trees.getSettingsModel().get();
                case TransformLearnerType _ ->
                    kernels
                        .getSettingsModel()
                        .get()
                        .withValuesFrom(
                            TransformLearnerType.PREPROCESSING_PARAMETERS,
                            kernels.getDatasetModel().loadedDatasetProperty().getValue().options());
              });
      warning.set(grid.findWarning());
      return Optional.of(grid);
    } catch (InvalidInputException e) {
      errorMessage.set(e.getMessage());
      return Optional.empty();
    }
  }

  /** Ignores a late result of a cancelled sweep, since another workspace may have been opened. */
  private void acceptPartialResult(SweepResult sweep) {
    if (executor.busyProperty().get()) {
      storeSweep(sweep);
    }
  }

  private void storeSweep(SweepResult sweep) {
    List<SweepResult> updated = new ArrayList<>(sweeps.get());
    int index = updated.stream().map(SweepResult::grid).toList().indexOf(sweep.grid());
    if (index >= 0 && updated.get(index).cells().size() > sweep.cells().size()) {
      return;
    }
    if (index >= 0) {
      updated.set(index, sweep);
    } else if (!sweep.cells().isEmpty()) {
      updated.add(sweep);
      latestTargetBank.ifPresent(bank -> targetBanks.put(sweep.grid(), bank));
    }
    sweeps.set(List.copyOf(updated));
    displayedSweep.set(Optional.of(sweep));
  }

  private void applyKernelCell(LoadedDataset loaded, Settings cellSettings) {
    Settings options =
        loaded
            .options()
            .withValuesFrom(TransformLearnerType.PREPROCESSING_PARAMETERS, cellSettings);
    List<Parameter<?>> learnerParameters =
        LearnerType.KERNELS.getSweepParameters().stream()
            .filter(p -> !TransformLearnerType.PREPROCESSING_PARAMETERS.contains(p))
            .toList();
    kernels
        .getSettingsModel()
        .replace(kernels.getSettingsModel().get().withValuesFrom(learnerParameters, cellSettings));
    if (!options.equals(loaded.options())) {
      kernels.getDatasetModel().open(loaded.source(), options);
      return;
    }
    kernels.getDatasetModel().setLoadedDataset(loaded);
    kernels.restartRun();
  }

  private CancellationToken yieldToLiveLearner(CancellationToken cancellation) {
    return () -> {
      while (isLearnerRunning.get() && !cancellation.isCancelled()) {
        LockSupport.parkNanos(POLL_INTERVAL_NANOS);
      }
      return cancellation.isCancelled();
    };
  }
}
