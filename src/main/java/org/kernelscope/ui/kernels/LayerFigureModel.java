package org.kernelscope.ui.kernels;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.inspection.LayerMaps;
import org.kernelscope.experiment.inspection.LayerPatches;
import org.kernelscope.experiment.inspection.Pipeline;
import org.kernelscope.experiment.transform.FeatureMaps;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.kernels.KernelBankFigures;
import org.kernelscope.transform.BankShape;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.services.WindowServices;

/**
 * Computes, in the background, what the Kernels view shows of the pipeline and the selected layer.
 */
final class LayerFigureModel {
  /** While a layer learns, its patches are searched at most this often, so that learning leads. */
  private static final long PATCH_INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

  private final WindowServices services;
  private final KernelsModel model;
  private final LatestTaskExecutor mapExecutor;
  private final LatestTaskExecutor patchExecutor;
  private final LatestTaskExecutor pipelineExecutor;
  private final ObjectProperty<Optional<FeatureMaps>> laterMaps =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<LayerPatches>> patches =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Pipeline>> pipeline =
      new SimpleObjectProperty<>(Optional.empty());
  private Optional<PipelineKey> pipelineKey = Optional.empty();
  private List<KernelBank> searchedBanks = List.of();
  private long lastSearchNanos;
  private boolean wasRunning;

  /** What a pipeline's stages depend on. */
  private record PipelineKey(TrainingData training, List<BankShape> shapes, Settings scoring) {}

  LayerFigureModel(WindowServices services, KernelsModel model) {
    this.services = services;
    this.model = model;
    mapExecutor = new LatestTaskExecutor(services.executor(), "layer-maps");
    patchExecutor = new LatestTaskExecutor(services.executor(), "layer-patches");
    pipelineExecutor = new LatestTaskExecutor(services.executor(), "pipeline");
    model.selectedLayerProperty().subscribe(this::reload);
    model.getDatasetModel().loadedDatasetProperty().subscribe((_, _) -> reload());
    model.getDatasetModel().selectedImageProperty().subscribe(_ -> updateMaps());
    model.getSettingsModel().settingsProperty().subscribe(_ -> updatePipeline());

    model.getRun().statusProperty().subscribe(_ -> updatePatches());
    model
        .getRun()
        .snapshotProperty()
        .subscribe(run -> {
          if (run.isEmpty()) {
            reload();
          }
          updateMaps();
          updatePipeline();
        });
  }

  /** The selected image's maps in the selected layer. */
  ObservableValue<Optional<FeatureMaps>> mapsProperty() {
    return model
        .selectedLayerProperty()
        .flatMap(layer -> layer == 1 ? model.featuresProperty() : laterMaps);
  }

  /** The strongest patches of the selected layer's kernels; empty for the first layer. */
  ObservableValue<Optional<LayerPatches>> patchesProperty() {
    return patches;
  }

  /** The last pipeline in which every layer had started; empty without the run's dataset. */
  ObservableValue<Optional<Pipeline>> pipelineProperty() {
    return pipeline;
  }

  /**
   * Returns a figure of the selected image's scored features, kept current while {@code isVisible}.
   */
  ObservableValue<Drawable> bindScoredFeatures(ObservableValue<Boolean> isVisible) {
    var figure = new SimpleObjectProperty<>(Drawable.BLANK);
    var executor = new LatestTaskExecutor(services.executor(), "scored-features");
    ObservableValue<Optional<FeatureMaps>> selectedMaps = mapsProperty();
    Runnable update =
        () -> {
          Settings scoring = model.getSettingsModel().get();
          selectedMaps
              .getValue()
              .filter(_ -> isVisible.getValue())
              .ifPresentOrElse(
                  maps ->
                      executor.<Drawable>enqueue(
                          () -> KernelBankFigures.createScoredFigure(maps, scoring),
                          figure::set,
                          services.notifications()::showError),
                  () -> {
                    executor.cancel();
                    figure.set(Drawable.BLANK);
                  });
        };
    Stream.of(isVisible, selectedMaps, model.getSettingsModel().settingsProperty())
        .forEach(source -> source.subscribe((_, _) -> update.run()));
    return figure;
  }

  private void reload() {
    mapExecutor.cancel();
    patchExecutor.cancel();
    laterMaps.set(Optional.empty());
    patches.set(Optional.empty());
    searchedBanks = List.of();
    lastSearchNanos = System.nanoTime();
    updateMaps();
    updatePatches();
  }

  private void updateMaps() {
    int layer = model.selectedLayerProperty().getValue();
    int image = model.getDatasetModel().selectedImageProperty().get();
    findRunWithLaterLayer(layer)
        .ifPresent(run ->
            mapExecutor.enqueue(
                () ->
                    Optional.of(LayerMaps.compute(run, layer, image, ExecutionContext.SEQUENTIAL)),
                laterMaps::set,
                services.notifications()::showError));
  }

  private void updatePatches() {
    int layer = model.selectedLayerProperty().getValue();
    boolean isRunning =
        model.getRun().statusProperty().getValue().state() == SolverRunner.RunState.RUNNING;
    if (isRunning && !wasRunning) {
      // A run that ends within the interval is searched only once.
      lastSearchNanos = System.nanoTime();
    }
    wasRunning = isRunning;
    boolean isDue = !isRunning || System.nanoTime() - lastSearchNanos > PATCH_INTERVAL_NANOS;
    findRunWithLaterLayer(layer)
        .filter(run -> isDue && !run.stack().listBanks().subList(0, layer).equals(searchedBanks))
        .ifPresent(run -> {
          searchedBanks = run.stack().listBanks().subList(0, layer);
          lastSearchNanos = System.nanoTime();
          patchExecutor.enqueue(
              () -> Optional.of(LayerPatches.find(run, layer, ExecutionContext.SEQUENTIAL)),
              patches::set,
              services.notifications()::showError);
        });
  }

  private void updatePipeline() {
    Optional<TransformRun> current = findRun();
    if (current.isEmpty()) {
      pipelineExecutor.cancel();
      pipelineKey = Optional.empty();
      pipeline.set(Optional.empty());
      return;
    }
    TransformRun run = current.get();
    Settings scoring =
        Settings.DEFAULTS.withValuesFrom(
            ValidationScore.PARAMETERS, model.getSettingsModel().get());
    var key =
        Optional.of(
            new PipelineKey(
                run.training(),
                run.stack().listBanks().stream().map(KernelBank::shape).toList(),
                scoring.withValueFrom(KernelMask.PARAMETER, run.settings())));
    if (run.stack().depth() == run.settings().get(LayerParameters.LAYERS)
        && !key.equals(pipelineKey)) {
      pipelineKey = key;
      // The Classification card reports a read-out that cannot be built.
      pipelineExecutor.enqueue(
          () -> Optional.of(Pipeline.of(run, scoring, ExecutionContext.SEQUENTIAL)),
          pipeline::set,
          _ -> pipeline.set(Optional.empty()));
    }
  }

  private Optional<TransformRun> findRunWithLaterLayer(int layer) {
    return findRun().filter(run -> layer > 1 && layer <= run.stack().depth());
  }

  private Optional<TransformRun> findRun() {
    Dataset loaded = model.getDatasetModel().loadedDatasetProperty().getValue().dataset();
    return model.getRun().getSnapshot().filter(run -> run.training().dataset().equals(loaded));
  }
}
