package org.kernelscope.ui.kernels;

import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.api.KernelLearning;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.runs.DatasetLocator;
import org.kernelscope.ui.runs.HistoryAdapter;
import org.kernelscope.ui.services.WindowServices;

/** Adapts live transform learning to its run history. */
public final class TransformHistoryAdapter
    implements HistoryAdapter<TransformRun, TransformRunResult> {
  private final WindowServices services;
  private final KernelsModel model;
  private final DatasetLocator locator;
  private final ObjectProperty<Optional<TransformRunResult>> result =
      new SimpleObjectProperty<>(Optional.empty());
  private final LatestTaskExecutor provenanceExecutor;
  private Optional<Provenance> cachedProvenance = Optional.empty();
  private Optional<TrainingData> pendingTrainingData = Optional.empty();

  /** Identifies the training images of the live run. Computing it hashes them all. */
  private record Provenance(LoadedDataset loaded, KernelLearning learning) {}

  public TransformHistoryAdapter(
      WindowServices services, KernelsModel model, DatasetLocator locator) {
    provenanceExecutor = new LatestTaskExecutor(services.executor(), "identifying");
    this.services = services;
    this.model = model;
    this.locator = locator;
    model.getRun().statusProperty().subscribe(_ -> updateResult());
    model.getDatasetModel().getLoadExecutor().busyProperty().subscribe(_ -> updateResult());
    model
        .getDatasetModel()
        .loadedDatasetProperty()
        .subscribe(_ -> pendingTrainingData = Optional.empty());
  }

  @Override
  public ObservableRunner<TransformRun> getRun() {
    return model.getRun();
  }

  @Override
  public SettingsModel getSettingsModel() {
    return model.getSettingsModel();
  }

  @Override
  public ObservableValue<Optional<TransformRunResult>> resultProperty() {
    return result;
  }

  @Override
  public void restoreResult(TransformRunResult saved) {
    result.set(Optional.empty());
    model.getDatasetModel().getLoadExecutor().cancel();
    saved
        .validation()
        .flatMap(ValidationScore::settings)
        .map(
            scoring -> getSettingsModel().get().withValuesFrom(ValidationScore.PARAMETERS, scoring))
        .ifPresent(getSettingsModel()::replace);
    Optional<Provenance> reusable =
        cachedProvenance.filter(cached ->
            cached.loaded().equals(model.getDatasetModel().loadedDatasetProperty().getValue())
                && cached.learning().getReference().isSameData(saved.dataset()));
    if (reusable.isPresent()) {
      displaySavedRun(reusable.get(), saved);
      return;
    }
    model.displayWithoutDataset(saved.stack());
    locator.locateDataset(
        saved.dataset(),
        located -> {
          LoadedDataset loaded = located.loaded();

          return computeProvenance(
              loaded,
              model
                  .getTrainingDataCache()
                  .get(
                      loaded.dataset(),
                      loaded.options(),
                      services.workers(),
                      located.cancellation()));
        },
        provenance -> displaySavedRun(provenance, saved));
  }

  @Override
  public SolverRunner.SolverFactory<TransformRun> createReplayFactory(TransformRun run) {
    return run.createReplayFactory(services.workers());
  }

  @Override
  public double getLastCost(TransformRun run) {
    return run.stack().getLastCost();
  }

  /** For a warm-started run, writes the initial kernels to the user data directory. */
  @Override
  public String formatCommand(TransformRunResult run) {
    return services.createResultCommands().formatRun(run);
  }

  private void displaySavedRun(Provenance provenance, TransformRunResult saved) {
    cachedProvenance = Optional.of(provenance);
    model.displaySavedRun(
        provenance.loaded(),
        new TransformRun(provenance.learning().getTrainingData(), saved.stack()),
        saved.fingerprints(),
        saved.imported());
    result.set(Optional.of(saved));
  }

  private void updateResult() {
    LoadedDataset loaded = model.getDatasetModel().loadedDatasetProperty().getValue();
    SolverRunner.Status<TransformRun> status = model.getRun().statusProperty().getValue();
    Optional<TransformRun> liveRun =
        status
            .snapshot()
            .filter(run ->
                status.upToDate()
                    && !model.getDatasetModel().getLoadExecutor().busyProperty().get())
            .filter(run -> run.training().dataset().equals(loaded.dataset()));
    Optional<Provenance> provenance =
        liveRun.flatMap(run ->
            cachedProvenance.filter(cached ->
                cached.learning().getTrainingData().equals(run.training())
                    && cached.loaded().equals(loaded)));
    result.set(
        provenance.map(cached ->
            cached
                .learning()
                .toResult(
                    liveRun.orElseThrow().stack(),
                    model.getInitialFingerprints(),
                    model.importedKernelsProperty().getValue())));
    if (liveRun.isPresent()
        && provenance.isEmpty()
        && !pendingTrainingData.equals(liveRun.map(TransformRun::training))) {
      TransformRun run = liveRun.get();
      pendingTrainingData = Optional.of(run.training());
      provenanceExecutor.start(
          (_, _) -> computeProvenance(loaded, run.training()),
          located -> {
            cachedProvenance = Optional.of(located);
            pendingTrainingData = Optional.empty();
            updateResult();
          },
          services.notifications()::showError);
    }
  }

  private static Provenance computeProvenance(LoadedDataset loaded, TrainingData training) {
    Settings options = SplitResolver.withDefaultSplit(loaded.dataset(), loaded.options());
    return new Provenance(
        loaded, new KernelLearning(loaded.toDataSource().withOptions(options), training));
  }
}
