package org.kernelscope.figure.tree;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.Size2D;
import org.kernelscope.experiment.transform.KernelSpectra;
import org.kernelscope.figure.paint.HitRegion;
import org.kernelscope.figure.paint.Rect;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.learn.FlopCounts;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.tree.solve.TreeProblem;

/**
 * Data shared by a snapshot's figures, computed once off the JavaFX thread.
 *
 * @param compositions by edge, wrapped onto the periodic grid
 * @param windows by edge, the size of the central crop to display, chosen from the targets if there
 *     are any
 * @param snr by leaf, or empty for a dictionary
 * @param estimate Dx for the first image, if there is one
 */
public record TreeRenderData(
    TreeSnapshot snapshot,
    List<CenteredGrid> compositions,
    List<Size2D> windows,
    List<Double> snr,
    Optional<CenteredGrid> estimate,
    ImageStack atomSpectra,
    FlopCounts operations) {
  /** The fraction of a target's energy that its window contains. */
  private static final double WINDOW_ENERGY_FRACTION = 0.95;

  private static final int MIN_RADIUS = 6;

  public static TreeRenderData of(TreeSnapshot run) {
    ConvolutionalTree tree = run.tree();
    TreeProblem problem = run.problem();
    var composer = new AtomComposer(tree);
    List<CenteredGrid> compositions =
        IntStream.range(0, tree.edgeCount())
            .mapToObj(e ->
                composer.getComposition(e).wrapped(tree.supportRadius(e).window(problem.grid())))
            .toList();
    Size2D maxWindow = tree.supportRadius().window(problem.grid());
    return new TreeRenderData(
        run,
        compositions,
        computeWindows(tree, problem, compositions),
        Arrays.stream(composer.computeSnr(problem.targets())).boxed().toList(),
        problem.codedImages().stream().findFirst().map(image -> image.reconstruct(tree)),
        KernelSpectra.of(
            CenteredGrid.toImageStack(
                tree.leaves().stream()
                    .map(leaf ->
                        compositions
                            .get(leaf)
                            .cropped(withMinHeight(maxWindow, problem))
                            .normalized())
                    .toList())),
        FlopCounts.of(run));
  }

  private static List<Size2D> computeWindows(
      ConvolutionalTree tree, TreeProblem problem, List<CenteredGrid> compositions) {
    int[] radii = new int[tree.edgeCount()];
    for (int f = 0; f < tree.leaves().size(); f++) {
      int leaf = tree.leaves().get(f);
      Size2D fullSize = compositions.get(leaf).extent();
      CenteredGrid atom =
          problem.isDictionary()
              ? compositions.get(leaf)
              : problem.targets().get(f).cropped(fullSize);
      int radius = Math.max(MIN_RADIUS, atom.computeEnergyRadius(WINDOW_ENERGY_FRACTION) + 1);
      tree.path(leaf).forEach(e -> radii[e] = Math.max(radii[e], radius));
    }
    return IntStream.range(0, radii.length)
        .mapToObj(e -> {
          Size2D fullSize = compositions.get(e).extent();
          int radius =
              Math.min(radii[e], Math.max(1, Math.max(fullSize.height(), fullSize.width()) / 2));
          return new Offset(radius, radius).window(problem.grid());
        })
        .toList();
  }

  public ConvolutionalTree getTree() {
    return snapshot.tree();
  }

  /** A node's composition in its window, with its largest magnitude 1. */
  public ImageStack getSpatialImage(int edge) {
    return CenteredGrid.toImageStack(
        List.of(compositions.get(edge).cropped(windows.get(edge)).normalized()));
  }

  /** The magnitude of a node's spectrum. */
  public ImageStack computeSpectrum(int edge) {
    CenteredGrid grid = compositions.get(edge);
    return KernelSpectra.of(
        CenteredGrid.toImageStack(
            List.of(grid.cropped(withMinHeight(grid.extent(), snapshot.problem())).normalized())));
  }

  /**
   * Pads the height, so that a one-row kernel of a two-dimensional tree is not drawn as a signal.
   */
  private static Size2D withMinHeight(Size2D size, TreeProblem problem) {
    return new Size2D(Math.max(size.height(), Math.min(3, problem.grid().height())), size.width());
  }

  /** "Atom 3" or "Node 12", counting from 1. */
  public String getNodeName(int edge) {
    int atom = getTree().leaves().indexOf(edge);
    return atom < 0 ? "Node " + (edge + 1) : "Atom " + (atom + 1);
  }

  /** A leaf's SNR, such as "24.1 dB", if it has a target. */
  public Optional<String> formatSnr(int edge) {
    int atom = getTree().leaves().indexOf(edge);
    return atom < 0 || snr.isEmpty()
        ? Optional.empty()
        : Optional.of(formatDecibels(snr.get(atom)));
  }

  public static String formatDecibels(double ratio) {
    return String.format(Locale.ROOT, "%.1f dB", ratio).replace('-', '−');
  }

  /** Returns a node's name, size, kernel count and SNR. */
  public String describeNode(int edge) {
    return getNodeName(edge)
        + ": "
        + compositions.get(edge).extent()
        + " from "
        + NumberFormats.formatCount(getTree().path(edge).size(), "kernel")
        + formatSnr(edge).map(", "::concat).orElse("");
  }

  HitRegion createHitRegion(Rect box, int edge) {
    return new HitRegion(box, new TreeNode(edge), describeNode(edge));
  }
}
