package org.kernelscope.api;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.tree.ImageReconstructor;
import org.kernelscope.experiment.tree.TreeInputs;
import org.kernelscope.experiment.tree.TreeResultWriter;
import org.kernelscope.experiment.tree.TreeRunConfigFactory;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.tree.learn.SolverComparison;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.runs.TreeRunsSection;

/**
 * Fits a convolutional tree to target atoms, or learns one as a sparse dictionary of a dataset.
 *
 * @param settings values for {@link TreeParameters} and the seed
 * @param data the dataset of a dictionary, which crops only the training set of a requested split
 * @param bank the kernels that the target {@code kernels} refers to
 */
public record TreeFitting(Settings settings, Optional<DataSource> data, Optional<KernelBank> bank) {
  private static final long MAX_RECONSTRUCTED_PIXELS = 1_000_000;

  /** Discards {@code data} unless the settings select a dictionary. */
  public TreeFitting {
    data = data.filter(_ -> TreeParameters.isDictionary(settings));
  }

  /**
   * Builds the problem and the initial trees, for a caller that steps the solver itself.
   *
   * @param context the threads and the cancellation token
   * @return the solver's configuration
   * @throws InvalidInputException if the settings are inconsistent or an input is missing
   */
  public TreeRunConfig createConfig(ExecutionContext context) {
    return TreeRunConfigFactory.create(
        settings,
        new TreeInputs(selectTrainingImages(), bank),
        context.workers(),
        context.cancellation());
  }

  /**
   * Runs the solver until it converges or reaches its iteration limit.
   *
   * @param context the threads and the cancellation token
   * @param onIteration receives the result so far after each iteration
   * @return the tree, its problem and its cost history
   * @throws InvalidInputException if the settings are inconsistent or an input is missing
   * @throws CancellationException if {@code context} is cancelled
   */
  public TreeRunResult fit(ExecutionContext context, Consumer<TreeRunResult> onIteration) {
    Optional<DatasetReference> reference = data.map(DataSource::toReference);
    return new TreeLearner(createConfig(context), context.workers())
        .map(snapshot ->
            new TreeRunResult(new SolverComparison(snapshot, Optional.empty()), reference))
        .runToCompletion(context.cancellation(), onIteration);
  }

  /**
   * Reconstructs whole images with a dictionary: the first training images, one per crop, up to a
   * million pixels in total and at least one image.
   *
   * @param result a result of {@link #fit}
   * @param context the threads and the cancellation token
   * @return grey images in the data's units, or empty if the run is not a dictionary
   * @throws InvalidInputException if {@code result} was learned from another dataset
   * @throws CancellationException if {@code context} is cancelled
   */
  public Optional<ImageStack> reconstructImages(TreeRunResult result, ExecutionContext context) {
    Optional<String> hash = data.map(source -> source.toReference().hash());
    Optional<DatasetReference> otherData =
        result.data().filter(reference -> !hash.equals(Optional.of(reference.hash())));
    if (otherData.isPresent()) {
      throw new InvalidInputException(
          "This dictionary was learned from “%s”. Open that dataset to reconstruct its images."
              .formatted(otherData.get().name()));
    }
    return selectTrainingImages()
        .map(images ->
            new ImageReconstructor(
                    result.snapshot().tree(),
                    createConfig(context).scales().getFirst(),
                    settings.get(TreeParameters.SPARSITY))
                .reconstruct(images, countReconstructedImages(images, result), context));
  }

  private static int countReconstructedImages(ImageStack images, TreeRunResult result) {
    int cropCount = result.snapshot().problem().codedImages().size();
    return Math.clamp(
        MAX_RECONSTRUCTED_PIXELS / images.extent().area(), 1, Math.min(cropCount, images.count()));
  }

  private Optional<ImageStack> selectTrainingImages() {
    return data.map(
        source -> TreeLearnerType.selectTrainingImages(source.dataset(), source.options()));
  }

  /**
   * Writes the files of {@link #listFileNames}, except a dictionary's reconstruction.
   *
   * @param result a result of {@link #fit}
   * @param directory a directory opened for those files
   * @throws InvalidInputException if a file cannot be written
   */
  public static void save(TreeRunResult result, ResultDirectory directory) {
    save(result, Optional.empty(), directory);
  }

  /**
   * Writes the files of {@link #listFileNames}.
   *
   * @param result a result of {@link #fit}
   * @param reconstruction a result of {@link #reconstructImages}
   * @param directory a directory opened for those files
   * @throws InvalidInputException if a file cannot be written
   */
  public static void save(
      TreeRunResult result, Optional<ImageStack> reconstruction, ResultDirectory directory) {
    directory.write(
        Workspace.EMPTY.with(TreeRunsSection.SECTION, RunHistory.of(result)),
        TreeResultWriter.ALL_FILE_NAMES,
        staging -> {
          TreeResultWriter.write(result.snapshot(), staging);
          reconstruction.ifPresent(images -> TreeResultWriter.writeReconstruction(images, staging));
        });
  }

  /**
   * Lists the output files.
   *
   * @param settings the settings of a run
   * @return the names of the files that {@link #save} writes for it
   */
  public static List<String> listFileNames(Settings settings) {
    return Stream.concat(
            TreeResultWriter.getFileNames(settings).stream(),
            Stream.of(WorkspaceFile.DEFAULT_FILE_NAME))
        .toList();
  }
}
