package org.kernelscope.experiment.tree;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.CommandLineBuilder;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.tree.inputs.TreeJsonCodec;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.learn.SolverComparison;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.tree.solve.TreeProblem;

/**
 * A tree's run as the history keeps it. It holds its own problem, so it needs no file to be shown.
 *
 * @param data where a dictionary's crops came from
 */
public record TreeRunResult(SolverComparison comparison, Optional<DatasetReference> data)
    implements RunResult<TreeRunResult> {
  public static final List<Parameter<?>> PARAMETERS =
      Stream.concat(TreeParameters.ALL.stream(), Stream.of(Parameter.SEED)).toList();

  /** The fraction of an atom's energy that its thumbnail contains. */
  private static final double THUMBNAIL_ENERGY_FRACTION = 0.95;

  private static final int BYTES_PER_ITERATION = 60;

  public TreeSnapshot snapshot() {
    return comparison.run();
  }

  public TreeRunConfig config() {
    return snapshot().config();
  }

  /**
   * The command that gives this tree.
   *
   * @param directory takes a bank's kernels or a continued run's start, which the command then
   *     reads
   */
  public CommandLineBuilder buildCommand(Path directory) {
    Settings settings = getSettings();
    String name = java.util.HexFormat.of().toHexDigits(config().hashCode());
    if (TreeParameters.KERNELS.equalsIgnoreCase(settings.get(TreeParameters.TARGET))) {
      Path file = directory.resolve(name + ".npy");
      List<CenteredGrid> targets = config().problem().targets();
      TreeResultWriter.writeGrids(
          file,
          IntStream.range(0, targets.size())
              .mapToObj(f -> targets.get(f).times(config().scales().get(f))));
      // A branch's defaults depend on the atoms' size, which the file does not preserve.
      settings =
          (TreeParameters.isClustered(config().settings()) ? settings : config().settings())
              .with(TreeParameters.TARGET, file.toString());
    }
    if (!isRandomlyInitialized()) {
      Path file = directory.resolve(name + ".json");
      AtomicFileWriter.write(
          file,
          out -> TreeJsonCodec.write(config().initialTrees().getFirst(), config().scales(), out));
      settings = settings.with(TreeParameters.TREE, Optional.of(file.toString()));
    }
    var command = new CommandLineBuilder("tree");
    data.ifPresent(command::addDataset);
    Settings commandSettings = settings;
    return command
        .addNonDefaultOptions(
            commandSettings,
            PARAMETERS.stream()
                .filter(p ->
                    TreeParameters.isApplicable(p, commandSettings)
                        && !(data.isPresent() && p.equals(TreeParameters.TARGET)))
                .toList())
        .addOption("out", "results");
  }

  @Override
  public Settings getSettings() {
    return config().requestedSettings();
  }

  @Override
  public List<Parameter<?>> getParameters() {
    return PARAMETERS;
  }

  @Override
  public TreeRunResult withRelocatedDataset(DatasetReference moved, String path) {
    return new TreeRunResult(
        comparison,
        data.map(reference ->
            reference.source().equals(moved.source()) ? reference.withSource(path) : reference));
  }

  @Override
  public int getIterationCount() {
    return snapshot().iterationCount();
  }

  @Override
  public double[] getCostHistory() {
    return snapshot().history().stream().mapToDouble(TreeSnapshot.IterationStats::cost).toArray();
  }

  @Override
  public List<CostPoint> getCostCurve() {
    return snapshot().history().stream()
        .map(stats -> new CostPoint(stats.iteration(), stats.cost()))
        .toList();
  }

  @Override
  public ImageStack getLearnedImages() {
    return pictures(snapshot());
  }

  /** The atoms, cropped to their energy. */
  public static ImageStack pictures(TreeSnapshot run) {
    List<CenteredGrid> atoms = new AtomComposer(run.tree()).atoms();
    int radius =
        1
            + atoms.stream()
                .mapToInt(atom -> atom.computeEnergyRadius(THUMBNAIL_ENERGY_FRACTION))
                .max()
                .orElseThrow();
    Size2D window = new Offset(radius, radius).window(run.config().problem().grid());
    return CenteredGrid.toImageStack(
        atoms.stream().map(atom -> atom.cropped(window).normalized()).toList());
  }

  @Override
  public String formatScore() {
    return snapshot()
        .lastStats()
        .map(stats -> NumberFormats.formatRounded(stats.snrMean(), 3) + " dB")
        .orElse("");
  }

  @Override
  public boolean isSameRun(TreeRunResult other) {
    return config().equals(other.config());
  }

  @Override
  public boolean hasSameObjective(TreeRunResult other) {
    return config().problem().equals(other.config().problem())
        && !(config().problem().isDictionary()
            && getSettings().differsIn(other.getSettings(), List.of(TreeParameters.SPARSITY)));
  }

  @Override
  public boolean isRandomlyInitialized() {
    return config().fromSeed();
  }

  @Override
  public long estimateBytes() {
    TreeProblem problem = snapshot().problem();
    long values =
        problem.grid().area() * problem.codedImages().size()
            + 2L
                * problem.codedImages().stream()
                    .mapToInt(codedImage -> codedImage.codes().nonZeroCount())
                    .sum()
            + (2L + config().initialTrees().size()) * snapshot().tree().tapCount();
    return Double.BYTES * values + 2L * BYTES_PER_ITERATION * snapshot().history().size();
  }

  @Override
  public List<CenteredGrid> listTargets() {
    return snapshot().problem().targets();
  }
}
