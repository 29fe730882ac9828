package org.kernelscope.ui.kernels;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.parameters.Effect;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TrainingDataCache;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.services.WindowServices;

/**
 * The view model that keeps a live transform learning run synchronised with the settings and the
 * dataset.
 */
public final class KernelsModel {

  /** Throttles the first run, which would otherwise converge before the user sees it. */
  private static final Duration FIRST_RUN_STEP_INTERVAL = Duration.ofMillis(30);

  private final WindowServices services;
  private final DatasetModel datasets;
  private final TrainingDataCache trainingDataCache = new TrainingDataCache();
  private final SettingsModel settings =
      new SettingsModel(Settings.DEFAULTS, KernelMask::applyChange);
  private final ObservableRunner<TransformRun> run;
  private final ObjectProperty<KernelIndex> selectedKernel =
      new SimpleObjectProperty<>(KernelIndex.NONE);
  private final ObjectProperty<Optional<FeatureMaps>> features =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Duration> minStepInterval =
      new SimpleObjectProperty<>(Duration.ZERO);
  private final LatestTaskExecutor featureExecutor;
  private final LayerFigureModel layerFigures;

  private final LayerSelection layers = new LayerSelection(settings);
  private TrainingFingerprints initialFingerprints = TrainingFingerprints.EMPTY;
  private final ObjectProperty<Optional<NamedBank>> importedKernels =
      new SimpleObjectProperty<>(Optional.empty());
  private final PreviousRunModel previousRun;
  private boolean isRestoring;

  public KernelsModel(WindowServices services, DatasetModel datasets) {
    run =
        new ObservableRunner<>(
            services.executor(),
            "kernels",
            current -> current.stack().formatStatus(),
            this::restartRun);
    featureExecutor = new LatestTaskExecutor(services.executor(), "features");
    this.services = services;
    this.datasets = datasets;
    previousRun = new PreviousRunModel(settings, run, layers.selectedLayerProperty());
    settings.settingsProperty().subscribe(this::handleSettingsChange);
    datasets.loadedDatasetProperty().subscribe(this::handleDatasetChange);
    datasets.loadedDatasetProperty().subscribe(previousRun::clear);
    minStepInterval.subscribe(run.getRunner()::setMinStepInterval);
    run.errorMessageProperty().subscribe(settings::reportError);
    run.snapshotProperty()
        .subscribe(current -> current.map(TransformRun::stack).ifPresent(layers::display));
    layers.selectedLayerProperty().subscribe((_, _) -> selectedKernel.set(KernelIndex.NONE));
    run.snapshotProperty().subscribe(_ -> updateFeatures());
    datasets.selectedImageProperty().subscribe(_ -> updateFeatures());
    layerFigures = new LayerFigureModel(services, this);
  }

  /** Starts the first run, throttled so that it can be watched. */
  public void startFirstRun() {
    run.getRunner().setMinStepInterval(FIRST_RUN_STEP_INTERVAL);
    run.getRunner().restart(createSolverFactory(Optional.empty()));
  }

  /** Starts a run from the seed's random initialisation. */
  public void restartRun() {
    runWithoutRestart(() -> settings.replace(LayerParameters.withFrozenLayers(settings.get(), 0)));
    importedKernels.set(Optional.empty());
    initialFingerprints = TrainingFingerprints.EMPTY;
    run.getRunner().setMinStepInterval(minStepInterval.get());
    run.getRunner().restart(createSolverFactory(Optional.empty()));
  }

  /** Starts a run from {@code bank}, and sets the size and kernel count to its shape. */
  public void startFromKernels(KernelBank bank) {
    startFromKernels(
        new InitialKernels(bank, initialFingerprints, Optional.empty(), List.of()), false);
    importedKernels.set(Optional.empty());
  }

  /** Starts a stack's first layers from {@code banks}. Frozen layers stay frozen. */
  public void startStack(List<KernelBank> banks) {
    importedKernels.set(Optional.empty());
    run.getRunner()
        .restart(
            createSolverFactory(
                InitialKernels.ofBanks(banks).map(kernels -> kernels.forSettings(settings.get()))));
  }

  public PreviousRunModel getPreviousRun() {
    return previousRun;
  }

  private void startFromKernels(InitialKernels kernels, boolean frozen) {
    runWithoutRestart(() -> settings.replace(kernels.applyTo(settings.get(), frozen)));
    initialFingerprints = kernels.fingerprints();
    run.getRunner().restart(createSolverFactory(Optional.of(kernels.forSettings(settings.get()))));
  }

  /**
   * Starts a run from kernels that were read from a file, which comparisons then start from too.
   */
  public void importKernels(NamedBank imported, boolean frozen) {
    runWithoutRestart(() -> settings.replace(KernelMask.clear(settings.get())));
    startFromKernels(imported.kernels(), frozen);
    importedKernels.set(Optional.of(imported));
  }

  /** The imported kernels that the current run descends from, if any. */
  public ObservableValue<Optional<NamedBank>> importedKernelsProperty() {
    return importedKernels;
  }

  /** Displays a saved run on its dataset, without training. */
  public void displaySavedRun(
      LoadedDataset loaded,
      TransformRun saved,
      TrainingFingerprints fingerprints,
      Optional<NamedBank> imported) {
    runWithoutRestart(() -> {
      settings.replace(
          settings.get().withValuesFrom(TransformRunResult.PARAMETERS, saved.settings()));
      if (!loaded.equals(datasets.loadedDatasetProperty().getValue())) {
        datasets.setLoadedDataset(loaded);
      }
    });
    importedKernels.set(imported);
    initialFingerprints = fingerprints;
    run.getRunner().restore(Optional.of(saved), saved.createReplayFactory(services.workers()));
  }

  /**
   * Displays a saved run whose dataset is unavailable. Any change then restarts on the loaded
   * dataset.
   */
  public void displayWithoutDataset(StackSnapshot saved) {
    runWithoutRestart(() ->
        settings.replace(
            settings.get().withValuesFrom(TransformRunResult.PARAMETERS, saved.settings())));
    layers.display(saved);
    featureExecutor.cancel();
    features.set(Optional.empty());
    initialFingerprints = TrainingFingerprints.EMPTY;
    run.getRunner().restore(Optional.empty(), createSolverFactory(Optional.empty()));
  }

  /** The selected layer of the live run, or of a saved run whose dataset is unavailable. */
  public ObservableValue<Optional<TransformSnapshot>> displayedSnapshotProperty() {
    return layers.snapshotProperty();
  }

  /** The number of the layer that the cards and the panel show, from 1. */
  public ObservableValue<Integer> selectedLayerProperty() {
    return layers.selectedLayerProperty();
  }

  public LayerSelection getLayerSelection() {
    return layers;
  }

  /**
   * Returns the fingerprints of the images that the current run's initial kernels were trained on.
   */
  public TrainingFingerprints getInitialFingerprints() {
    return initialFingerprints;
  }

  LayerFigureModel getLayerFigures() {
    return layerFigures;
  }

  TrainingDataCache getTrainingDataCache() {
    return trainingDataCache;
  }

  public DatasetModel getDatasetModel() {
    return datasets;
  }

  public SettingsModel getSettingsModel() {
    return settings;
  }

  public ObservableRunner<TransformRun> getRun() {
    return run;
  }

  /** The minimum time between iterations. */
  public ObjectProperty<Duration> minStepIntervalProperty() {
    return minStepInterval;
  }

  public ObjectProperty<KernelIndex> selectedKernelProperty() {
    return selectedKernel;
  }

  /** The selected image's feature maps under the first layer's latest kernels. */
  public ObservableValue<Optional<FeatureMaps>> featuresProperty() {
    return features;
  }

  private void runWithoutRestart(Runnable changes) {
    isRestoring = true;
    changes.run();
    isRestoring = false;
  }

  private void handleSettingsChange(Settings previous, Settings current) {
    if (isRestoring) {
      return;
    }
    List<Parameter<?>> restarting =
        TransformRun.listParameters(1).stream()
            .filter(parameter -> parameter.effects().contains(Effect.RESTARTS_RUN))
            .toList();
    if (current.differsIn(previous, restarting)) {
      restartRun();
    } else if (current.differsIn(previous, TransformRun.listParameters(current))) {
      run.getRunner().setMinStepInterval(minStepInterval.get());
      run.getRunner().warmStart(createSolverFactory(Optional.empty()));
    }
  }

  private void handleDatasetChange(LoadedDataset previous, LoadedDataset current) {
    if (isRestoring) {
      return;
    }
    ImageStack images = current.dataset().images();
    Optional<NamedBank> frozenImport =
        importedKernels
            .get()
            .filter(imported ->
                settings.get().get(TransformParameters.FREEZE)
                    && imported.kernels().bank().shape().fitsImages(images)
                    && images.isOneDimensional() == previous.dataset().images().isOneDimensional());
    boolean isSizeValid =
        images.isOneDimensional() == previous.dataset().images().isOneDimensional()
            && settings
                .get()
                .get(TransformParameters.SIZE)
                .map(size -> size.width() <= images.width())
                .orElse(true);
    if (!isSizeValid) {
      settings.set(TransformParameters.SIZE, Optional.empty());
    }
    if (images.isOneDimensional() != previous.dataset().images().isOneDimensional()) {
      for (int layer = 2; layer <= LayerParameters.MAX_LAYERS; layer++) {
        settings.set(LayerParameters.forLayer(TransformParameters.SIZE, layer), Optional.empty());
      }
    }
    if (!current.source().equals(previous.source())
        || !images.extent().equals(previous.dataset().images().extent())) {
      // These are chosen from the data unless set, and a value that suits one dataset can ruin
      // another.
      settings.replace(
          settings
              .get()
              .withValuesFrom(
                  List.of(ClassifyParameters.CELL, ClassifyParameters.RIDGE), Settings.DEFAULTS));
    }
    runWithoutRestart(() -> settings.replace(KernelMask.clear(settings.get())));
    settings.clearLastChanged();
    frozenImport.ifPresentOrElse(imported -> importKernels(imported, true), this::restartRun);
  }

  private SolverRunner.SolverFactory<TransformRun> createSolverFactory(
      Optional<InitialKernels> initialKernels) {
    LoadedDataset loaded = datasets.loadedDatasetProperty().getValue();
    Settings current = settings.get();

    return (warmStart, cancellation) -> {
      if (warmStart.isPresent()) {
        return warmStart.get().continueWith(current, services.workers());
      }
      TrainingData training =
          trainingDataCache.get(
              loaded.dataset(), loaded.options(), services.workers(), cancellation);
      return TransformRun.createSolver(
          training,
          current,
          initialKernels
              .map(initial -> initial.adaptTo(training.preparedImages().scale()))
              .orElse(List.of()),
          services.workers());
    };
  }

  private void updateFeatures() {
    int imageIndex = datasets.selectedImageProperty().get();
    run.getSnapshot()
        .filter(current ->
            current
                .training()
                .dataset()
                .equals(datasets.loadedDatasetProperty().getValue().dataset()))
        .ifPresent(current ->
            featureExecutor.enqueue(
                () -> Optional.of(FeatureMaps.of(current, imageIndex)),
                features::set,
                services.notifications()::showError));
  }
}
