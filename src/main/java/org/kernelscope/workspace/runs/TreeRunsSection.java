package org.kernelscope.workspace.runs;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.tree.TreeInputs;
import org.kernelscope.experiment.tree.TreeRunConfigFactory;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.design.SharingPoint;
import org.kernelscope.tree.learn.SolverComparison;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.tree.solve.TreeProblem;
import org.kernelscope.workspace.format.ArchiveReadContext;
import org.kernelscope.workspace.format.ArchiveWriteContext;
import tools.jackson.core.type.TypeReference;

/** The runs of convolutional trees. */
public final class TreeRunsSection
    extends RunHistorySection<TreeRunResult, TreeRunsSection.ResultDto> {
  public static final TreeRunsSection SECTION = new TreeRunsSection();

  private static final double SNR_TOLERANCE_DB = 0.01;

  /** Relative to the norm of the image, which is reconstructed in single precision. */
  private static final double RESIDUAL_TOLERANCE = 1e-4;

  /**
   * One result in JSON.
   *
   * @param inputs the problem; format 1 omitted it if the settings alone determined it
   */
  public record ResultDto(
      @JsonProperty("data") Optional<ArchiveWriteContext.DatasetReferenceDto> data,
      @JsonProperty("settings") Map<String, String> settings,
      @JsonProperty("inputs") Optional<ProblemDto> inputs,
      @JsonProperty("run") TreeSnapshotDto run,
      @JsonProperty("rival") Optional<TreeSnapshotDto> comparisonRun) {}

  /** The grids of one array entry, which all runs that name it share. */
  private record SharedGrids(List<CenteredGrid> grids) {}

  /**
   * A run's problem, resolved settings and initial trees.
   *
   * @param targets an array entry, or {@code curvelets} for those atoms, which a formula defines
   */
  public record ProblemDto(
      @JsonProperty("settings") Map<String, String> settings,
      @JsonProperty("height") int height,
      @JsonProperty("width") int width,
      @JsonProperty("targets") String targets,
      @JsonProperty("images") String images,
      @JsonProperty("codes") List<String> codes,
      @JsonProperty("starts") List<TreeSnapshotDto.TreeWeightsDto> starts,
      @JsonProperty("scales") List<Double> scales,
      @JsonProperty("fromSeed") boolean fromSeed,
      @JsonProperty("sharingCurve") Optional<List<SharingPoint>> sharingCurve) {
    static ProblemDto of(TreeRunConfig config, String entryPrefix, ArchiveWriteContext context) {
      TreeProblem problem = config.problem();
      return new ProblemDto(
          context.encodeSettings(config.settings(), TreeRunResult.PARAMETERS),
          problem.grid().height(),
          problem.grid().width(),
          TreeParameters.isCurvelets(config.settings())
              ? TreeParameters.CURVELETS
              : addGrids(problem.targets(), context),
          addGrids(problem.codedImages().stream().map(CodedImage::image).toList(), context),
          TreeSnapshotDto.addCodes(problem, context),
          IntStream.range(0, config.initialTrees().size())
              .mapToObj(i ->
                  TreeSnapshotDto.TreeWeightsDto.of(
                      config.initialTrees().get(i), entryPrefix + "/start" + (i + 1), context))
              .toList(),
          config.scales(),
          config.fromSeed(),
          Optional.of(config.sharingCurve()).filter(curve -> !curve.isEmpty()));
    }

    private static String addGrids(List<CenteredGrid> grids, ArchiveWriteContext context) {
      return context.addSharedArray("planes", grids, () -> CenteredGrid.concatenate(grids));
    }

    private static List<CenteredGrid> readGrids(
        String name, Size2D size, ArchiveReadContext context) {
      List<CenteredGrid> grids =
          context
              .readSharedArray(
                  name,
                  SharedGrids.class,
                  values -> new SharedGrids(CenteredGrid.split(size, values)))
              .grids();
      if (!grids.stream().allMatch(grid -> grid.extent().equals(size))) {
        throw new InvalidInputException(name + " does not match its grid.");
      }
      return grids;
    }

    boolean hasStoredTargets() {
      return !TreeParameters.CURVELETS.equals(targets);
    }

    TreeRunConfig read(Settings requestedSettings, ArchiveReadContext context) {
      var grid = new Size2D(height, width);
      List<ConvolutionalTree> trees =
          starts.stream().map(start -> start.read(grid, context)).toList();
      int leafCount = trees.getFirst().leaves().size();
      List<CenteredGrid> atoms =
          hasStoredTargets()
              ? readGrids(targets, grid, context)
              : context
                  .computeShared(
                      List.of(targets, grid, leafCount),
                      SharedGrids.class,
                      () ->
                          new SharedGrids(
                              TreeRunConfigFactory.createCurveletTargets(trees.getFirst(), grid)))
                  .grids();
      if (!atoms.isEmpty() && atoms.size() != leafCount) {
        throw new InvalidInputException(targets + " does not match its tree.");
      }
      var problem =
          new TreeProblem(
              atoms,
              TreeSnapshotDto.readCodedImages(
                  readGrids(images, grid, context), codes, leafCount, context));
      return new TreeRunConfig(
          requestedSettings,
          context.decodeSettings(settings, TreeRunResult.PARAMETERS),
          problem,
          trees,
          scales,
          fromSeed,
          sharingCurve.orElse(List.of()));
    }
  }

  private TreeRunsSection() {
    super("trees", new TypeReference<>() {});
  }

  @Override
  ResultDto writeResult(TreeRunResult result, String entryPrefix, ArchiveWriteContext context) {
    return new ResultDto(
        result.data().map(context::encodeDataset),
        context.encodeSettings(result.getSettings(), TreeRunResult.PARAMETERS),
        Optional.of(ProblemDto.of(result.config(), entryPrefix, context)),
        TreeSnapshotDto.of(result.snapshot(), entryPrefix, context),
        result
            .comparison()
            .alternative()
            .map(comparisonRun ->
                TreeSnapshotDto.of(comparisonRun, entryPrefix + "/rival", context)));
  }

  @Override
  TreeRunResult readResult(ResultDto dto, ArchiveReadContext context) {
    Settings requestedSettings = context.decodeSettings(dto.settings(), TreeRunResult.PARAMETERS);
    TreeRunConfig config =
        dto.inputs()
            .map(inputs -> inputs.read(requestedSettings, context))
            .orElseGet(() -> regenerateConfig(requestedSettings, context));
    if (TreeParameters.isClustered(requestedSettings)
        && !dto.settings().containsKey(TreeParameters.SHARING.key())) {
      // In files that predate clustered trees, the default for a user's atoms was a branch each.
      config = config.with(TreeParameters.TREE, Optional.of(TreeParameters.BRANCH));
    }
    TreeSnapshot run = dto.run().read(config, context);
    if (dto.inputs().filter(ProblemDto::hasStoredTargets).isEmpty() && !matchesStoredScores(run)) {
      context.addWarning(
          "The targets of a tree were not saved, and this version cannot reproduce them. Its weights and curves are as saved, but its targets, differences and SNR by atom are not.");
    }
    return new TreeRunResult(
        new SolverComparison(
            run,
            dto.comparisonRun()
                .map(comparisonRun ->
                    comparisonRun.read(SolverComparison.withOtherSolver(run.config()), context))),
        dto.data().map(context::decodeDataset));
  }

  private static TreeRunConfig regenerateConfig(Settings settings, ArchiveReadContext context) {
    try (var workers = new WorkerPool(1)) {
      TreeRunConfig config =
          TreeRunConfigFactory.create(settings, TreeInputs.NONE, workers, CancellationToken.NEVER);
      List<CenteredGrid> targets =
          context.intern(new SharedGrids(config.problem().targets()), SharedGrids.class).grids();
      return new TreeRunConfig(
          config.requestedSettings(),
          config.settings(),
          new TreeProblem(targets, config.problem().codedImages()),
          config.initialTrees(),
          config.scales(),
          config.fromSeed(),
          config.sharingCurve());
    }
  }

  /** Whether the stored tree has its stored SNR and cost on the problem of {@code run}. */
  private static boolean matchesStoredScores(TreeSnapshot run) {
    if (run.history().isEmpty()) {
      return true;
    }
    TreeSnapshot.IterationStats stored = run.history().getLast();
    double snr =
        Arrays.stream(new AtomComposer(run.tree()).computeSnr(run.problem().targets()))
            .average()
            .orElseThrow();
    return !(Math.abs(snr - stored.snrMean()) > SNR_TOLERANCE_DB)
        && run.problem().codedImages().stream()
            .allMatch(coded -> {
              double residual =
                  coded.image().plus(-1, coded.reconstruct(run.tree())).norm()
                      / coded.image().norm();
              return Math.abs(residual - Math.sqrt(Math.max(0, stored.cost())))
                  <= RESIDUAL_TOLERANCE;
            });
  }
}
