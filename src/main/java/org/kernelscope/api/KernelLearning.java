package org.kernelscope.api;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.api.export.KernelExporter;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.data.split.TrainTestSplit;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.transform.CostCsvWriter;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.model.kernels.InitialKernels;
import org.kernelscope.model.kernels.KernelMetadata;
import org.kernelscope.model.kernels.LayerFiles;
import org.kernelscope.model.kernels.NamedBank;
import org.kernelscope.model.kernels.TrainingFingerprints;
import org.kernelscope.transform.CostHistory;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.runs.TransformRunsSection;

/** Learns banks of convolution kernels from one training set. */
public final class KernelLearning {
  private static final String KERNELS_FILE = "kernels.npy";
  private static final String COST_FILE = "cost.csv";

  /** The files that {@link #save} writes. */
  public static final List<String> FILE_NAMES =
      List.of(
          KERNELS_FILE,
          KERNELS_FILE + KernelMetadata.SUFFIX,
          COST_FILE,
          WorkspaceFile.DEFAULT_FILE_NAME);

  private final TrainingData training;
  private final DatasetReference reference;
  private final TrainingFingerprints fingerprints;

  /**
   * Uses a training set that is already prepared, and hashes its images.
   *
   * @param data the dataset, whose options name the split of {@code training}
   * @param training the prepared training set
   */
  public KernelLearning(DataSource data, TrainingData training) {
    this.training = training;
    // Both hashes read every image, so they run concurrently.
    var pendingFingerprints = CompletableFuture.supplyAsync(training::computeFingerprints);
    Optional<String> split =
        data.options().get(DataParameters.SPLIT).or(() -> Optional.of(DataParameters.NONE));
    reference = data.withOptions(data.options().with(DataParameters.SPLIT, split)).toReference();
    fingerprints = pendingFingerprints.join();
  }

  /**
   * Prepares the training set of the split in the data's options, or all images if there is none.
   *
   * @param data the dataset
   * @param context the threads and the cancellation token
   * @return an instance that can learn any number of banks
   * @throws InvalidInputException if the split is invalid or the images are constant
   */
  public static KernelLearning of(DataSource data, ExecutionContext context) {
    Optional<TrainTestSplit> split =
        SplitResolver.findRequestedSplit(data.dataset(), data.options());
    return new KernelLearning(
        data, TrainingData.of(data.dataset(), split, context.workers(), context.cancellation()));
  }

  /**
   * Runs the solver until it converges or reaches its iteration limit.
   *
   * @param settings values for {@link TransformParameters} and the seed
   * @param initialKernels the warm start, or empty for the seed's random initialisation
   * @param context the threads and the cancellation token
   * @param onIteration receives the result so far after each iteration
   * @return the kernels, the cost history and their provenance
   * @throws InvalidInputException if {@code settings} do not suit the images
   * @throws CancellationException if {@code context} is cancelled
   */
  public TransformRunResult learn(
      Settings settings,
      Optional<InitialKernels> initialKernels,
      ExecutionContext context,
      Consumer<TransformRunResult> onIteration) {
    Optional<NamedBank> imported =
        initialKernels.map(initial -> new NamedBank("imported", initial));
    return TransformRun.createSolver(
            training,
            settings,
            initialKernels
                .map(initial ->
                    initial.forSettings(settings).adaptTo(training.preparedImages().scale()))
                .orElse(List.of()),
            context.workers())
        .map(run -> toResult(run.stack(), TrainingFingerprints.EMPTY, imported))
        .runToCompletion(context.cancellation(), onIteration);
  }

  /**
   * Adds provenance to a snapshot of a solver that the caller steps itself.
   *
   * @param snapshot the state of a solver on this training set
   * @param initialFingerprints the images that its initial kernels were trained on
   * @param imported the imported kernels that the run descends from, if any
   * @return the result to store
   */
  public TransformRunResult toResult(
      StackSnapshot snapshot,
      TrainingFingerprints initialFingerprints,
      Optional<NamedBank> imported) {
    Supplier<TrainingFingerprints> learnedFrom = () -> fingerprints.union(initialFingerprints);
    return new TransformRunResult(
        reference,
        snapshot,
        imported
            .map(bank -> bank.kernels().resolveFingerprints(snapshot.listBanks(), learnedFrom))
            .orElseGet(learnedFrom),
        Optional.empty(),
        imported);
  }

  /**
   * Names the files of a stack.
   *
   * @param layerCount the depth of the stack
   * @return {@link #FILE_NAMES}, and the kernels and costs of each later layer
   */
  public static List<String> listFileNames(int layerCount) {
    return Stream.concat(
            FILE_NAMES.stream(),
            IntStream.rangeClosed(2, layerCount)
                .boxed()
                .flatMap(layer ->
                    Stream.of(KERNELS_FILE, COST_FILE)
                        .map(name -> LayerFiles.getName(name, layer))))
        .toList();
  }

  /**
   * Writes {@link #listFileNames}, and removes those of an earlier, deeper result.
   *
   * @param result a result of this instance
   * @param directory a directory opened for those files
   * @throws InvalidInputException if a file cannot be written
   */
  public void save(TransformRunResult result, ResultDirectory directory) {
    directory.write(
        Workspace.EMPTY.with(TransformRunsSection.SECTION, RunHistory.of(result)),
        listFileNames(LayerParameters.MAX_LAYERS),
        staging -> {
          KernelExporter.writeKernels(
              staging.resolve(KERNELS_FILE),
              new TransformRun(training, result.stack()),
              result.fingerprints());
          for (int layer = 1; layer <= result.stack().depth(); layer++) {
            CostHistory history = result.stack().getLayer(layer).history();
            AtomicFileWriter.write(
                staging.resolve(LayerFiles.getName(COST_FILE, layer)),
                out -> CostCsvWriter.write(history, out));
          }
        });
  }

  /**
   * Returns the training set.
   *
   * @return the images that the kernels see, with their split and scale
   */
  public TrainingData getTrainingData() {
    return training;
  }

  /**
   * Returns the dataset's identity.
   *
   * @return the reference that every result of this instance holds
   */
  public DatasetReference getReference() {
    return reference;
  }
}
