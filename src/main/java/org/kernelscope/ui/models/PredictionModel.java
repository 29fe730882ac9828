package org.kernelscope.ui.models;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.stage.FileChooser.ExtensionFilter;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.models.PredictionCsvWriter;
import org.kernelscope.api.models.Predictor;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.preprocess.Preprocessing;
import org.kernelscope.model.TrainedModel;
import org.kernelscope.model.file.ModelExporter;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.services.DialogService;
import org.kernelscope.ui.services.WindowServices;

/** Saves the current kernels as a model, and classifies new data with them or with a model file. */
public final class PredictionModel {
  private static final ExtensionFilter MODEL =
      new ExtensionFilter("Kernelscope model", "*" + ModelFile.EXTENSION);
  private static final ExtensionFilter NPZ = new ExtensionFilter("NumPy archive", "*.npz");

  /** A model that was read from {@code file}. */
  public record OpenedModel(Path file, TrainedModel model) {}

  private final WindowServices services;
  private final Supplier<ModelSource> currentKernels;
  private final LatestTaskExecutor job;
  private final LatestTaskExecutor openJob;
  private final ObjectProperty<Optional<OpenedModel>> opened =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<PredictionResult>> result =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Throwable>> failure =
      new SimpleObjectProperty<>(Optional.empty());
  private final BooleanProperty showing = new SimpleBooleanProperty();
  private List<String> sources = List.of();

  /**
   * Creates the view model.
   *
   * @param currentKernels returns the model of the kernels at that moment, or throws an {@link
   *     InvalidInputException} if there are none
   */
  public PredictionModel(WindowServices services, Supplier<ModelSource> currentKernels) {
    this.services = services;
    this.currentKernels = currentKernels;
    job = new LatestTaskExecutor(services.executor(), "predicting");
    openJob = new LatestTaskExecutor(services.executor(), "opening-model");
    showing.subscribe((_, isShowing) -> {
      if (!isShowing) {
        job.cancel();
        result.set(Optional.empty());
      }
    });
  }

  /** Asks for a file, and writes the current kernels' model in the format of its extension. */
  public void promptToSave() {
    services
        .dialogs()
        .chooseFileToSave(
            "Save Model",
            ModelFile.DEFAULT_FILE_NAME,
            MODEL,
            new ExtensionFilter("ONNX model", "*.onnx"),
            NPZ,
            DialogService.MAT)
        .ifPresent(file ->
            writeWithCurrentModel(
                file,
                (model, _) -> {
                  if (ModelFile.hasExtension(file.toString())) {
                    ModelFile.write(model, file);
                  } else {
                    ModelExporter.export(model, file);
                  }
                }));
  }

  /** Asks for a file, and writes the features that the current kernels give {@code data}. */
  public void promptToExportFeatures(DataSource data) {
    chooseFeatureFile()
        .ifPresent(file ->
            writeWithCurrentModel(
                file,
                (model, context) ->
                    new Predictor(model, context)
                        .writeFeatures(
                            List.of(data.source()),
                            data.options()
                                .withValuesFrom(
                                    Preprocessing.INHERITED_PARAMETERS,
                                    model.preprocessing().options()),
                            file)));
  }

  public void promptToOpen() {
    services.dialogs().chooseFileToOpen("Open Model", MODEL).ifPresent(this::open);
  }

  /** Reads a model file, which then classifies new data in place of the current kernels. */
  public void open(Path file) {
    open(file, () -> {});
  }

  /** Returns to the current kernels. */
  public void closeModel() {
    openJob.cancel();
    opened.set(Optional.empty());
  }

  public void promptForFile() {
    services
        .dialogs()
        .chooseFileToOpen("Classify a File")
        .ifPresent(file -> acceptFiles(List.of(file)));
  }

  public void promptForDirectory() {
    services
        .dialogs()
        .chooseDirectory("Classify a Directory")
        .ifPresent(directory -> acceptFiles(List.of(directory)));
  }

  /** Opens any model among {@code files}, and classifies the others. */
  public void acceptFiles(List<Path> files) {
    List<String> data =
        files.stream()
            .filter(file -> !ModelFile.hasExtension(file.toString()))
            .map(Path::toString)
            .toList();
    Runnable classify =
        () -> {
          if (!data.isEmpty()) {
            sources = data;
            predict(Optional.empty());
          }
        };
    files.stream()
        .filter(file -> ModelFile.hasExtension(file.toString()))
        .findFirst()
        .ifPresentOrElse(file -> open(file, classify), classify);
  }

  /** Classifies the last data again, read as {@code choice} specifies. */
  public void resolveAmbiguity(AmbiguousInputException.Choice choice) {
    predict(Optional.of(choice.settings()));
  }

  /** Asks for a file, and writes every image's prediction. */
  public void promptToExportPredictions() {
    result
        .get()
        .ifPresent(current ->
            services
                .dialogs()
                .chooseFileToSave("Export Predictions", "predictions.csv", DialogService.CSV)
                .ifPresent(file ->
                    services.writeFile(
                        file,
                        context ->
                            AtomicFileWriter.write(
                                file,
                                out ->
                                    new Predictor(current.model(), context)
                                        .predict(
                                            current.sources(),
                                            current.options(),
                                            ProgressListener.NONE,
                                            new PredictionCsvWriter(
                                                current.model().classNames(), out))))));
  }

  /** Asks for a file, and writes the features of the classified images. */
  public void promptToExportPredictedFeatures() {
    result
        .get()
        .ifPresent(current ->
            chooseFeatureFile()
                .ifPresent(file ->
                    services.writeFile(
                        file,
                        context ->
                            new Predictor(current.model(), context)
                                .writeFeatures(current.sources(), current.options(), file))));
  }

  /** Cancels every job. */
  public void close() {
    openJob.cancel();
    showing.set(false);
  }

  public LatestTaskExecutor job() {
    return job;
  }

  public ObservableValue<Optional<OpenedModel>> openedProperty() {
    return opened;
  }

  public ObservableValue<Optional<PredictionResult>> resultProperty() {
    return result;
  }

  /** Why the last data could not be classified. */
  public ObservableValue<Optional<Throwable>> failureProperty() {
    return failure;
  }

  /** Whether the predictions are displayed. Clearing it cancels and discards them. */
  public BooleanProperty showingProperty() {
    return showing;
  }

  private void open(Path file, Runnable onOpened) {
    openJob.start(
        (_, _) -> ModelFile.read(file),
        model -> {
          opened.set(Optional.of(new OpenedModel(file, model)));
          services
              .notifications()
              .showMessage(
                  "Opened %s: %s. Drop new data on Classify to apply it."
                      .formatted(file.getFileName(), model.describe()));
          onOpened.run();
        },
        services.notifications()::showError);
  }

  private void predict(Optional<Settings> options) {
    services
        .notifications()
        .runReportingErrors(() -> {
          ModelSource source =
              opened.get().<ModelSource>map(file -> _ -> file.model()).orElseGet(currentKernels);
          List<String> data = sources;
          result.set(Optional.empty());
          failure.set(Optional.empty());
          showing.set(true);
          job.start(
              (cancellation, progress) -> {
                var context = new ExecutionContext(services.workers(), cancellation);
                progress.report("Fitting the classifier", -1);
                var predictor = new Predictor(source.getModel(context), context);
                return PredictionResult.compute(
                    predictor, data, options.orElseGet(predictor::getDefaultOptions), progress);
              },
              computed -> result.set(Optional.of(computed)),
              cause -> failure.set(Optional.of(cause)));
        });
  }

  private void writeWithCurrentModel(Path file, BiConsumer<TrainedModel, ExecutionContext> writer) {
    services
        .notifications()
        .runReportingErrors(() -> {
          ModelSource source = currentKernels.get();
          services.writeFile(file, context -> writer.accept(source.getModel(context), context));
        });
  }

  private Optional<Path> chooseFeatureFile() {
    return services
        .dialogs()
        .chooseFileToSave(
            "Export Scored Features", "features.npz", NPZ, DialogService.NPY, DialogService.MAT);
  }
}
