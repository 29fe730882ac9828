package org.kernelscope.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.kernelscope.numeric.stencil.Offset;

/**
 * An immutable convolutional tree (Chabiron, Malgouyres, Tourneret and Wendt). Each edge has a
 * sparse kernel, and a leaf's atom is the gain times the convolution of the kernels on its path.
 *
 * <p>Edges are numbered parents first, and a node has the number of the edge above it.
 */
public final class ConvolutionalTree {
  /** The node above the first edges. */
  public static final int ROOT = -1;

  private final Topology topology;
  private final List<SparseKernel> kernels;
  private final double gain;

  /** What trees of one shape share. The children of the root come first. */
  private record Topology(
      List<Integer> parents, List<List<Integer>> children, List<Integer> leaves) {
    static Topology of(List<Integer> parents) {
      List<List<Integer>> children = new ArrayList<>();
      children.add(new ArrayList<>());
      for (int e = 0; e < parents.size(); e++) {
        children.get(parents.get(e) + 1).add(e);
        children.add(new ArrayList<>());
      }
      return new Topology(
          List.copyOf(parents),
          children.stream().map(List::copyOf).toList(),
          IntStream.range(0, parents.size())
              .filter(e -> children.get(e + 1).isEmpty())
              .boxed()
              .toList());
    }
  }

  public ConvolutionalTree(List<Integer> parents, List<SparseKernel> kernels, double gain) {
    this(Topology.of(parents), kernels, gain);
  }

  private ConvolutionalTree(Topology topology, List<SparseKernel> kernels, double gain) {
    this.topology = topology;
    this.kernels = List.copyOf(kernels);
    this.gain = gain;
  }

  public int edgeCount() {
    return kernels.size();
  }

  public List<Integer> parents() {
    return topology.parents;
  }

  public int parent(int edge) {
    return topology.parents.get(edge);
  }

  public List<Integer> children(int node) {
    return topology.children.get(node + 1);
  }

  public boolean isLeaf(int node) {
    return children(node).isEmpty();
  }

  /** In the order of the atoms. */
  public List<Integer> leaves() {
    return topology.leaves;
  }

  /** The edges from the root to a node. */
  public List<Integer> path(int node) {
    List<Integer> path = new ArrayList<>();
    for (int e = node; e != ROOT; e = parent(e)) {
      path.addFirst(e);
    }
    return path;
  }

  /** The edges on the longest path. */
  public int depth() {
    return leaves().stream().mapToInt(leaf -> path(leaf).size()).max().orElse(0);
  }

  public SparseKernel kernel(int edge) {
    return kernels.get(edge);
  }

  public List<SparseKernel> kernels() {
    return kernels;
  }

  /** The factor that lets every kernel keep within the unit ball, however large the atoms. */
  public double gain() {
    return gain;
  }

  public int tapCount() {
    return kernels.stream().mapToInt(SparseKernel::tapCount).sum();
  }

  /** The radius of the support of a node's composition. */
  public Offset supportRadius(int node) {
    return node == ROOT ? Offset.ORIGIN : supportRadius(parent(node)).plus(kernel(node).radius());
  }

  /** The maximum support radius of any atom. */
  public Offset supportRadius() {
    return Offset.radiusOf(leaves().stream().map(this::supportRadius).toList());
  }

  /** The maximum support radius of any single kernel. */
  public Offset maxKernelRadius() {
    return Offset.radiusOf(kernels.stream().map(SparseKernel::radius).toList());
  }

  /** The concatenated weights of all kernels. */
  public double[] weights() {
    double[] weights = new double[tapCount()];
    int offset = 0;
    for (SparseKernel kernel : kernels) {
      System.arraycopy(kernel.weights(), 0, weights, offset, kernel.tapCount());
      offset += kernel.tapCount();
    }
    return weights;
  }

  public ConvolutionalTree withWeights(double[] weights) {
    List<SparseKernel> updated = new ArrayList<>(edgeCount());
    int offset = 0;
    for (SparseKernel kernel : kernels) {
      updated.add(
          kernel.withWeights(Arrays.copyOfRange(weights, offset, offset + kernel.tapCount())));
      offset += kernel.tapCount();
    }
    return new ConvolutionalTree(topology, updated, gain);
  }

  /** Replaces each edge's kernel, in edge order. */
  public ConvolutionalTree withKernels(IntFunction<SparseKernel> kernelOfEdge) {
    SparseKernel[] updated = new SparseKernel[edgeCount()];
    Arrays.setAll(updated, kernelOfEdge);
    return new ConvolutionalTree(topology, List.of(updated), gain);
  }

  public ConvolutionalTree withGain(double newGain) {
    return new ConvolutionalTree(topology, kernels, newGain);
  }

  /**
   * Initial weights: impulses plus Gaussian noise, with norm 1 on inner edges and {@code leafNorm}
   * on leaves.
   */
  public ConvolutionalTree withRandomWeights(
      double leafNorm, double noise, RandomGenerator random) {
    return withGain(1)
        .withKernels(e -> {
          double[] weights = SparseKernel.impulse(kernel(e).support()).weights();
          Arrays.setAll(weights, t -> weights[t] + noise * random.nextGaussian());
          SparseKernel noisy = kernel(e).withWeights(weights);
          return noisy.times((isLeaf(e) ? leafNorm : 1) / noisy.norm());
        });
  }

  /**
   * Rescales to inner kernels of norm 1, leaves of norm at most 1 and the minimum gain. The atoms
   * do not change.
   */
  public ConvolutionalTree balanced() {
    double[] pathNorms = new double[edgeCount() + 1];
    pathNorms[0] = gain;
    for (int e = 0; e < edgeCount(); e++) {
      pathNorms[e + 1] = pathNorms[parent(e) + 1] * kernel(e).norm();
    }
    double requiredGain =
        leaves().stream().mapToDouble(leaf -> pathNorms[leaf + 1]).reduce(1, Math::max);
    return withGain(requiredGain)
        .withKernels(e -> {
          double norm = kernel(e).norm();
          double targetNorm = isLeaf(e) ? pathNorms[e + 1] / requiredGain : 1;
          return norm == 0 ? kernel(e) : kernel(e).times(targetNorm / norm);
        });
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ConvolutionalTree tree
        && gain == tree.gain
        && kernels.equals(tree.kernels)
        && topology.equals(tree.topology);
  }

  @Override
  public int hashCode() {
    return kernels.hashCode();
  }
}
