package org.kernelscope.tree.solve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.fourier.HalfSpectrum;
import org.kernelscope.numeric.fourier.SparseDft;
import org.kernelscope.numeric.stencil.DoubleArrayOps;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseKernel;

/**
 * A least-squares objective, evaluated one edge at a time in the Fourier domain. With the other
 * kernels fixed, a change d to one kernel changes it by 2 gᵀd + dᵀG d. Not thread-safe.
 */
abstract class BlockCoordinateObjective {
  final Size2D grid;

  /** The spectra of the kernels in {@link #currentKernels}. */
  private final List<HalfSpectrum> spectra = new ArrayList<>();

  private final List<SparseKernel> currentKernels = new ArrayList<>();
  private final Map<List<Offset>, SparseDft> transforms = new HashMap<>();

  /** By level, the spectrum of the composition above the current edge. */
  private final List<HalfSpectrum> pathSpectra = new ArrayList<>();

  private final HalfSpectrum change;
  private double gain;

  /** Computes each edge's next kernel. It may query g and G for that edge. */
  @FunctionalInterface
  interface BlockUpdate {
    SparseKernel apply(int edge, SparseKernel kernel);
  }

  BlockCoordinateObjective(ConvolutionalTree shape, Size2D grid) {
    this.grid = grid;
    change = new HalfSpectrum(grid);
    for (SparseKernel kernel : shape.kernels()) {
      spectra.add(new HalfSpectrum(grid));
      currentKernels.add(kernel.times(0));
    }
    for (int level = shape.depth(); level > 0; level--) {
      pathSpectra.add(new HalfSpectrum(grid));
    }
  }

  /** Accumulates the terms below each edge, before a sweep. */
  abstract void beginSweep(ConvolutionalTree tree);

  /** Makes an edge current, given the spectrum of the composition above it. */
  abstract void beginEdge(int edge, HalfSpectrum composition);

  /** The spectrum of g for the current edge. Valid until the next call of any method. */
  abstract HalfSpectrum gradientSpectrum();

  /**
   * The power spectrum that defines G for the current edge. Valid until the next call of any
   * method.
   */
  abstract HalfSpectrum powerSpectrum();

  /**
   * Called after the current edge's update, with the change in its spectrum, or null if there is
   * none.
   */
  abstract void endEdge(boolean leaf, @Nullable HalfSpectrum difference);

  /** The cost after the last sweep. */
  abstract double cost();

  /** Visits the edges depth first, each seeing the changes made before it. */
  final ConvolutionalTree sweep(ConvolutionalTree tree, BlockUpdate update) {
    for (int e = 0; e < tree.edgeCount(); e++) {
      SparseKernel kernel = tree.kernel(e);
      if (!kernel.equals(currentKernels.get(e))) {
        getTransform(kernel).addKernel(kernel.weights(), spectra.get(e).clear());
        currentKernels.set(e, kernel);
      }
    }
    if (gain != tree.gain()) {
      gain = tree.gain();
      pathSpectra.set(0, HalfSpectrum.constant(grid, gain));
    }
    beginSweep(tree);
    visitChildren(tree, ConvolutionalTree.ROOT, 0, update);
    return tree.withKernels(currentKernels::get);
  }

  private void visitChildren(ConvolutionalTree tree, int node, int level, BlockUpdate update) {
    for (int edge : tree.children(node)) {
      beginEdge(edge, pathSpectra.get(level));
      SparseKernel previous = tree.kernel(edge);
      SparseKernel next = update.apply(edge, previous);
      boolean changed = !next.equals(previous);
      if (changed) {
        spectra.get(edge).add(1, computeDifferenceSpectrum(next, previous));
        currentKernels.set(edge, next);
      }
      endEdge(tree.isLeaf(edge), changed ? change : null);
      if (!tree.isLeaf(edge)) {
        pathSpectra.get(level + 1).setProduct(pathSpectra.get(level), spectra.get(edge));
        visitChildren(tree, edge, level + 1, update);
      }
    }
  }

  private HalfSpectrum computeDifferenceSpectrum(SparseKernel next, SparseKernel previous) {
    double[] weights = next.weights();
    change.clear();
    if (next.support().equals(previous.support())) {
      DoubleArrayOps.add(-1, previous.weights(), weights);
    } else {
      getTransform(previous).addKernel(previous.times(-1).weights(), change);
    }
    return getTransform(next).addKernel(weights, change);
  }

  final HalfSpectrum spectrum(int edge) {
    return spectra.get(edge);
  }

  /** g at the taps of the current kernel. */
  final double[] computeGradient(SparseKernel kernel) {
    return getTransform(kernel).sample(gradientSpectrum());
  }

  /** G at the taps of the current kernel, in row-major order. */
  final double[] computeGram(SparseKernel kernel) {
    return getTransform(kernel).computeGram(powerSpectrum());
  }

  /** Returns the cost, and fills in its gradient by the tree's weights. */
  final double evaluate(ConvolutionalTree tree, double[] gradient) {
    double[][] edgeGradients = new double[tree.edgeCount()][];
    sweep(
        tree,
        (edge, kernel) -> {
          edgeGradients[edge] = DoubleArrayOps.scaled(2, computeGradient(kernel));
          return kernel;
        });
    int offset = 0;
    for (double[] edgeGradient : edgeGradients) {
      System.arraycopy(edgeGradient, 0, gradient, offset, edgeGradient.length);
      offset += edgeGradient.length;
    }
    return cost();
  }

  private SparseDft getTransform(SparseKernel kernel) {
    return transforms.computeIfAbsent(kernel.support(), support -> new SparseDft(grid, support));
  }
}
