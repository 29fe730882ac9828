package org.kernelscope.tree.design;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.solve.LbfgsTreeSolver;
import org.kernelscope.tree.solve.TreeProblem;

/**
 * A family of trees for given targets, from one branch per atom to a single trunk. The topology
 * comes from clustering the targets' spectra, and the supports from short trial fits. It does not
 * depend on a seed.
 */
public final class TreeDesign {
  /** The amounts of sharing on the curve. */
  private static final List<Double> SHARING_LEVELS = List.of(0.0, 0.15, 0.3, 0.6, 1.0);

  /** The amount at which chain templates are compared. */
  private static final double TEMPLATE_SHARING = 0.3;

  private static final int TEMPLATE_ITERATIONS = 80;
  private static final int CURVE_ITERATIONS = 150;
  private static final double START_NOISE = 0.1;

  /** The cheapest tree with this SNR over all atoms is selected: an error of 10 %. */
  private static final double SUFFICIENT_SNR_DB = 20;

  /** If no tree is sufficient, the cheapest within this margin of the best is selected. */
  private static final double SNR_MARGIN_DB = 1;

  /** The fraction of each target's energy that the tree must reach. */
  private static final double COVERED_ENERGY_FRACTION = 0.999;

  private static final int MAX_IMAGE_RADIUS = 128;

  private final SpectralDendrogram dendrogram;
  private final ChainTemplate template;
  private final List<Trial> curve;

  /** A fit of one tree. {@code pooledSnr} is that of all atoms together, in dB. */
  private record Trial(ChainTemplate template, SharingPoint point, double pooledSnr) {}

  /**
   * Runs the trial fits.
   *
   * @param targets nonzero atoms of equal norm, on one grid
   * @param support the taps per axis of every kernel, or empty to select it
   * @param limitCheck throws for a tree that is too large to fit
   */
  public TreeDesign(
      List<CenteredGrid> targets,
      Optional<Integer> support,
      Consumer<ConvolutionalTree> limitCheck,
      ExecutionContext context) {
    Size2D grid = targets.getFirst().extent();
    boolean signals = grid.height() == 1;
    int radius =
        Math.clamp(
            targets.stream()
                .mapToInt(target -> target.computeEnergyRadius(COVERED_ENERGY_FRACTION))
                .max()
                .orElseThrow(),
            1,
            signals ? 4 * MAX_IMAGE_RADIUS : MAX_IMAGE_RADIUS);
    dendrogram = new SpectralDendrogram(targets, new Offset(radius, radius).window(grid));
    var problem = new TreeProblem(targets, List.of());
    List<ChainTemplate> candidates = ChainTemplate.listCandidates(radius, signals, support);
    candidates.forEach(candidate -> limitCheck.accept(candidate.createTree(dendrogram, 0)));

    Trial[] trials = new Trial[candidates.size()];
    context
        .workers()
        .forEach(
            trials.length,
            context.cancellation(),
            i ->
                trials[i] =
                    runTrial(
                        problem,
                        candidates.get(i),
                        TEMPLATE_SHARING,
                        TEMPLATE_ITERATIONS,
                        context));
    ChainTemplate selected = selectCheapestSufficient(List.of(trials)).template;
    template = selected;

    Trial[] points = new Trial[SHARING_LEVELS.size()];
    context
        .workers()
        .forEach(
            points.length,
            context.cancellation(),
            i ->
                points[i] =
                    runTrial(problem, selected, SHARING_LEVELS.get(i), CURVE_ITERATIONS, context));
    curve = List.of(points);
  }

  /** Returns SNR against operations, in ascending order of sharing. */
  public List<SharingPoint> getCurve() {
    return curve.stream().map(Trial::point).toList();
  }

  /** Returns the sharing of the cheapest sufficiently accurate tree on the curve. */
  public double getDefaultSharing() {
    return selectCheapestSufficient(curve).point.sharing();
  }

  /** Returns the taps per axis of every kernel. */
  public int getKernelSize() {
    return template.taps().width();
  }

  /** Builds the tree for any {@code sharing} from 0 to 1, with an impulse on every edge. */
  public ConvolutionalTree createTree(double sharing) {
    return template.createTree(dendrogram, sharing);
  }

  private Trial runTrial(
      TreeProblem problem,
      ChainTemplate candidate,
      double sharing,
      int iterationCount,
      ExecutionContext context) {
    ConvolutionalTree tree =
        candidate
            .createTree(dendrogram, sharing)
            .withRandomWeights(
                problem.targets().getFirst().norm(), START_NOISE, new SplittableRandom(0));
    var solver = new LbfgsTreeSolver(problem, tree);
    for (int i = 0; i < iterationCount && !solver.isStalled(); i++) {
      solver.step(context.cancellation());
    }
    var snrs = Arrays.stream(solver.computeSnrs()).summaryStatistics();
    return new Trial(
        candidate,
        new SharingPoint(sharing, 2L * tree.tapCount(), snrs.getAverage(), snrs.getMin()),
        -10 * Math.log10(solver.cost()));
  }

  private static Trial selectCheapestSufficient(List<Trial> trials) {
    double bestSnr = trials.stream().mapToDouble(Trial::pooledSnr).max().orElseThrow();
    double minSnr = bestSnr >= SUFFICIENT_SNR_DB ? SUFFICIENT_SNR_DB : bestSnr - SNR_MARGIN_DB;
    return trials.stream()
        .filter(trial -> trial.pooledSnr >= minSnr)
        .min(
            Comparator.<Trial>comparingLong(trial -> trial.point.operations())
                .thenComparingDouble(trial -> -trial.pooledSnr))
        .orElseThrow();
  }
}
