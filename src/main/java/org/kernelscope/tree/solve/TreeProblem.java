package org.kernelscope.tree.solve;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;

/**
 * The data that a tree is fitted to. With targets and a coded image it is the paper's experiment,
 * in which a solver sees only the image. With targets alone, the atoms are fitted directly. With
 * images alone, the codes are learned too.
 */
public record TreeProblem(List<CenteredGrid> targets, List<CodedImage> codedImages) {
  /** Equal targets are held once, however many runs use them: on a 1024 grid they take 200 MB. */
  private static final Map<CenteredGrid, WeakReference<CenteredGrid>> INTERNED_TARGETS =
      new WeakHashMap<>();

  public TreeProblem {
    targets = targets.stream().map(TreeProblem::intern).toList();
    codedImages = List.copyOf(codedImages);
  }

  public Size2D grid() {
    return (targets.isEmpty() ? codedImages.getFirst().image() : targets.getFirst()).extent();
  }

  public boolean isDictionary() {
    return targets.isEmpty();
  }

  /** The cost of a tree of zeros, by which every cost is divided. */
  public double energy() {
    return (codedImages.isEmpty() ? targets.stream() : codedImages.stream().map(CodedImage::image))
        .mapToDouble(CenteredGrid::energy)
        .sum();
  }

  /** The exact cost, for trees of this shape whose atoms stay within {@code radius}. */
  BlockCoordinateObjective createBlockObjective(ConvolutionalTree shape, Offset radius) {
    return codedImages.isEmpty()
        ? new AtomObjective(shape, radius.window(grid()), targets)
        : new ImageObjective(shape, codedImages.getFirst());
  }

  /**
   * Hessian blocks as if the codes were white noise, which is exact for a direct fit. Their cost is
   * independent of the image size.
   */
  BlockCoordinateObjective createApproximateHessian(ConvolutionalTree shape) {
    double[] energies = new double[shape.leaves().size()];
    Arrays.setAll(
        energies,
        f ->
            codedImages.isEmpty()
                ? 1
                : codedImages.stream().mapToDouble(s -> s.codes().energy(f)).sum());
    return new AtomObjective(shape, shape.supportRadius().window(grid()), energies);
  }

  private static synchronized CenteredGrid intern(CenteredGrid target) {
    return Objects.requireNonNullElse(
        INTERNED_TARGETS.computeIfAbsent(target, WeakReference::new).get(), target);
  }
}
