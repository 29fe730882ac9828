package org.kernelscope.tree.solve;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.fourier.HalfSpectrum;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.ConvolutionalTree;

/**
 * Σ w_f ‖H_f − T_f‖², on a grid just large enough for the atoms. It is also what the image's cost
 * would be if the codes were white noise of energies w.
 */
final class AtomObjective extends BlockCoordinateObjective {
  /** By edge, Σ w |B|², where B is the composition from under the edge to a leaf. */
  private final HalfSpectrum[] powers;

  /** By edge, −Σ w T conj(B). Empty if there are no targets. */
  private final HalfSpectrum[] linearTerms;

  private final HalfSpectrum scratch;
  private HalfSpectrum parentSpectrum;
  private int edge;

  /** The targets' energy outside the grid, which no kernel can fit. */
  private double truncatedEnergy;

  private double cost;

  /** Provides only the Hessian blocks, not gradients or a cost. */
  AtomObjective(ConvolutionalTree shape, Size2D grid, double[] weights) {
    this(shape, grid, weights, List.of());
  }

  /** With every weight 1. */
  AtomObjective(ConvolutionalTree shape, Size2D grid, List<CenteredGrid> targets) {
    this(shape, grid, shape.leaves().stream().mapToDouble(_ -> 1).toArray(), targets);
  }

  private AtomObjective(
      ConvolutionalTree shape, Size2D grid, double[] weights, List<CenteredGrid> targets) {
    super(shape, grid);
    scratch = new HalfSpectrum(grid);
    parentSpectrum = scratch;
    powers = new HalfSpectrum[shape.edgeCount()];
    linearTerms = new HalfSpectrum[targets.isEmpty() ? 0 : shape.edgeCount()];
    Arrays.setAll(
        powers,
        e -> HalfSpectrum.constant(grid, shape.isLeaf(e) ? weights[shape.leaves().indexOf(e)] : 0));
    Arrays.setAll(linearTerms, _ -> new HalfSpectrum(grid));
    for (int f = 0; f < targets.size(); f++) {
      CenteredGrid cropped = targets.get(f).cropped(grid);
      linearTerms[shape.leaves().get(f)].add(-1, HalfSpectrum.of(cropped));
      truncatedEnergy += Math.max(0, targets.get(f).energy() - cropped.energy());
    }
  }

  /** The largest value of Σ w |Ĥ|² over the frequencies: ‖D‖² if every weight is 1. */
  double computeFrameBound(ConvolutionalTree tree) {
    var sum = new HalfSpectrum(grid);
    sweep(
        tree,
        (e, kernel) -> {
          if (tree.parent(e) == ConvolutionalTree.ROOT) {
            sum.addCorrelation(powerSpectrum().setProduct(scratch, spectrum(e)), spectrum(e));
          }
          return kernel;
        });
    return sum.max();
  }

  @Override
  void beginSweep(ConvolutionalTree tree) {
    cost = truncatedEnergy;
    for (int e = tree.edgeCount() - 1; e >= 0; e--) {
      if (tree.isLeaf(e)) {
        continue;
      }
      powers[e].clear();
      for (int child : tree.children(e)) {
        powers[e].addCorrelation(
            scratch.setProduct(powers[child], spectrum(child)), spectrum(child));
      }
      if (linearTerms.length > 0) {
        linearTerms[e].clear();
        for (int child : tree.children(e)) {
          linearTerms[e].addCorrelation(linearTerms[child], spectrum(child));
        }
      }
    }
  }

  @Override
  void beginEdge(int nextEdge, HalfSpectrum composition) {
    edge = nextEdge;
    parentSpectrum = composition;
  }

  @Override
  HalfSpectrum gradientSpectrum() {
    return scratch.setCorrelation(computeResidual(), parentSpectrum);
  }

  /** On a leaf, H − T. */
  private HalfSpectrum computeResidual() {
    return scratch
        .setProduct(parentSpectrum, spectrum(edge))
        .setProduct(scratch, powers[edge])
        .add(1, linearTerms[edge]);
  }

  @Override
  HalfSpectrum powerSpectrum() {
    return scratch.setCorrelation(parentSpectrum, parentSpectrum).setProduct(scratch, powers[edge]);
  }

  @Override
  void endEdge(boolean leaf, @Nullable HalfSpectrum difference) {
    if (leaf && linearTerms.length > 0) {
      cost += computeResidual().energy();
    }
  }

  @Override
  double cost() {
    return cost;
  }
}
