package org.kernelscope.tree;

import java.util.ArrayList;
import java.util.List;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.Offset;

/**
 * The ready-made trees. A level "c×d" gives each node c children, by kernels of dilation d. The
 * curvelet trees have a low-pass trunk that carries the coarse and middle branches, and beside it
 * the fine ones.
 */
public enum TreePreset {
  STANDARD(5, "1×1", "1×1 1×2 1×4", "1×2 2×1 2×2 1×4 2×1", "2×1 2×2 2×1 1×4 2×1"),
  COMPACT(
      3,
      "1×1 1×1",
      "1×2 1×2 1×4 1×8",
      "1×2 2×1 1×2 2×3 1×5 2×1 1×2",
      "2×1 1×2 2×1 1×3 2×1 1×5 2×1 1×2"),
  WIDE(5, "1×1", "1×1 1×2 1×4", "1×2 2×1 2×2 2×3 1×5 2×1", "2×1 2×2 2×1 2×3 1×5 2×1"),
  /** Sixteen leaves with no trunk, for dictionaries. */
  BINARY(3, "", "", "", "2×1 2×2 2×3 1×2 2×1");

  private final int kernelSize;
  private final String trunk;
  private final String coarse;
  private final String middle;
  private final String fine;

  /** How the dilation grows along a chain. */
  public enum Dilation {
    LINEAR,
    DYADIC,
    NONE;

    /** At the k-th edge, from 1. */
    int getDilation(int k) {
      return switch (this) {
        case LINEAR -> k;
        case DYADIC -> 1 << (k - 1);
        case NONE -> 1;
      };
    }
  }

  TreePreset(int kernelSize, String trunk, String coarse, String middle, String fine) {
    this.kernelSize = kernelSize;
    this.trunk = trunk;
    this.coarse = coarse;
    this.middle = middle;
    this.fine = fine;
  }

  /** The default number of taps along a side of each kernel. */
  public int kernelSize() {
    return kernelSize;
  }

  /** The tree with an impulse on every edge. */
  public ConvolutionalTree createTree(Size2D kernelExtent) {
    var builder = new TreeBuilder(kernelExtent);
    builder.addLevels(ConvolutionalTree.ROOT, trunk);
    int trunkEnd = builder.parents.size() - 1;
    builder.addLevels(trunkEnd, coarse);
    builder.addLevels(trunkEnd, middle);
    builder.addLevels(ConvolutionalTree.ROOT, fine);
    return builder.build();
  }

  /** Separate chains from the root, with an impulse on every edge. */
  public static ConvolutionalTree createChains(
      int count, int depth, Size2D kernelExtent, Dilation dilation) {
    var builder = new TreeBuilder(kernelExtent);
    for (int chain = 0; chain < count; chain++) {
      int node = ConvolutionalTree.ROOT;
      for (int k = 1; k <= depth; k++) {
        node = builder.addEdge(node, dilation.getDilation(k));
      }
    }
    return builder.build();
  }

  private static final class TreeBuilder {
    final List<Integer> parents = new ArrayList<>();
    private final List<SparseKernel> kernels = new ArrayList<>();
    private final Size2D kernelExtent;

    TreeBuilder(Size2D kernelExtent) {
      this.kernelExtent = kernelExtent;
    }

    int addEdge(int parent, int dilation) {
      parents.add(parent);
      kernels.add(SparseKernel.impulse(Offset.lattice(kernelExtent, dilation)));
      return parents.size() - 1;
    }

    void addLevels(int parent, String levels) {
      if (levels.isEmpty()) {
        return;
      }
      String[] parts = (levels + " ").split("[× ]", 3);
      for (int child = 0; child < Integer.parseInt(parts[0]); child++) {
        addLevels(addEdge(parent, Integer.parseInt(parts[1])), parts[2].strip());
      }
    }

    ConvolutionalTree build() {
      return new ConvolutionalTree(parents, kernels, 1);
    }
  }
}
