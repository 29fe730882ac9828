package org.kernelscope.tree;

import java.util.Arrays;
import java.util.List;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Patch;
import org.kernelscope.numeric.stencil.PatchConvolution;

/**
 * Composes the kernels from the root to every node, each on its own support, and backpropagates
 * gradients. Not thread-safe.
 */
public final class AtomComposer {
  private final ConvolutionalTree shape;
  private final Patch root = Patch.createImpulse();
  private final PatchConvolution[] convolutions;

  /** By edge, the index of its first weight. */
  private final int[] weightOffsets;

  private final double[] scratch;
  private double[] composedWeights = {};

  /** Composes a tree. */
  public AtomComposer(ConvolutionalTree tree) {
    shape = tree;
    root.setAmplitude(tree.gain());
    convolutions = new PatchConvolution[tree.edgeCount()];
    weightOffsets = new int[tree.edgeCount() + 1];
    int scratchLength = 0;
    for (int e = 0; e < convolutions.length; e++) {
      convolutions[e] = new PatchConvolution(getPatch(tree.parent(e)), tree.kernel(e).support());
      weightOffsets[e + 1] = weightOffsets[e] + tree.kernel(e).tapCount();
      scratchLength = Math.max(scratchLength, convolutions[e].getScratchLength());
    }
    scratch = new double[scratchLength];
    compose(tree.weights());
  }

  /** Composes the tree with other weights, unless they equal those of the last call. */
  public void compose(double[] weights) {
    if (!Arrays.equals(weights, composedWeights)) {
      composedWeights = weights.clone();
      for (int e = 0; e < convolutions.length; e++) {
        convolutions[e].convolve(weights, weightOffsets[e]);
      }
    }
  }

  /** A node's composition, in the smallest centred box that can hold it. */
  public CenteredGrid getComposition(int node) {
    return getPatch(node).toGrid(shape.supportRadius(node).box());
  }

  /** The leaves' compositions. */
  public List<CenteredGrid> atoms() {
    return shape.leaves().stream().map(this::getComposition).toList();
  }

  /** Each atom's signal-to-noise ratio in dB against its target, on the target's periodic grid. */
  public double[] computeSnr(List<CenteredGrid> targets) {
    return new AtomDistance(this, targets).computeSnrs();
  }

  /**
   * Converts the gradient with respect to the atoms, in the leaves' patches, to the gradient with
   * respect to the weights.
   */
  void backpropagate(double[] gradient) {
    for (int node = ConvolutionalTree.ROOT; node < convolutions.length; node++) {
      if (!shape.isLeaf(node)) {
        getPatch(node).setGradient(0);
      }
    }
    for (int e = convolutions.length - 1; e >= 0; e--) {
      convolutions[e].backpropagate(gradient, weightOffsets[e], scratch);
    }
  }

  /** Returns the tree of the constructor, which has the supports but not the current weights. */
  ConvolutionalTree getShape() {
    return shape;
  }

  Patch getAtomPatch(int atomIndex) {
    return getPatch(shape.leaves().get(atomIndex));
  }

  private Patch getPatch(int node) {
    return node == ConvolutionalTree.ROOT ? root : convolutions[node].getOutput();
  }
}
