package org.kernelscope.tree.design;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseKernel;

/**
 * The supports along every path of a clustered tree.
 *
 * @param taps the taps of each kernel along each axis
 * @param dilations by level, from the root
 */
record ChainTemplate(Size2D taps, List<Integer> dilations) {
  /** The maximum depth of an undilated or linearly dilated chain. */
  private static final int MAX_DEPTH = 8;

  /** Atoms up to this radius are also tried with kernels of three taps per axis. */
  private static final int SMALL_RADIUS = 7;

  /** Lists templates whose composition covers {@code radius}. */
  static List<ChainTemplate> listCandidates(
      int radius, boolean signals, Optional<Integer> support) {
    List<Integer> kernelSizes =
        support
            .map(List::of)
            .orElse(radius <= SMALL_RADIUS ? List.of(3, 5) : signals ? List.of(5, 9) : List.of(5));
    return kernelSizes.stream()
        .flatMap(size ->
            listDilations(Math.ceilDiv(radius, size / 2))
                .map(dilations ->
                    new ChainTemplate(new Size2D(signals ? 1 : size, size), dilations)))
        .toList();
  }

  /**
   * Lists dilation sequences that sum to at least {@code sum}. Each ends in 1, because leaves with
   * a common parent can only differ in phase through adjacent taps.
   */
  private static Stream<List<Integer>> listDilations(int sum) {
    List<Integer> linear = new ArrayList<>(List.of(1));
    for (int dilation = 1; dilation * (dilation - 1) / 2 + 1 < sum; dilation++) {
      linear.add(linear.size() - 1, dilation);
    }
    List<Integer> dyadic = new ArrayList<>(List.of(1, 1));
    for (int dilation = 1; dilation + 1 < sum; dilation *= 2) {
      dyadic.add(dyadic.size() - 1, dilation);
    }
    List<Integer> coarseFirst = new ArrayList<>(dyadic);
    Collections.rotate(coarseFirst.subList(1, coarseFirst.size() - 1), 1);
    return Stream.concat(
            Stream.of(Collections.nCopies(sum + 1, 1), linear)
                .filter(chain -> chain.size() <= MAX_DEPTH),
            Stream.of(dyadic, coarseFirst))
        .map(List::copyOf)
        .distinct();
  }

  /**
   * Builds the tree, with an impulse on every edge and the leaves in the order of the atoms.
   *
   * @param sharing the fraction by which the node count decreases from each level to the one above
   */
  ConvolutionalTree createTree(SpectralDendrogram dendrogram, double sharing) {
    int atomCount = dendrogram.getAtomCount();
    List<Integer> parents = new ArrayList<>();
    List<SparseKernel> kernels = new ArrayList<>();
    int[] nodes = IntStream.generate(() -> ConvolutionalTree.ROOT).limit(atomCount).toArray();
    for (int level = 0; level < dilations.size(); level++) {
      int[] clusters =
          dendrogram.cut(countNodes(dendrogram, sharing, dilations.size() - 1 - level));
      for (int f = 0; f < atomCount; f++) {
        if (clusters[f] == f) {
          parents.add(nodes[f]);
          kernels.add(SparseKernel.impulse(Offset.lattice(taps, dilations.get(level))));
          nodes[f] = parents.size() - 1;
        } else {
          nodes[f] = nodes[clusters[f]];
        }
      }
    }
    return new ConvolutionalTree(parents, kernels, 1);
  }

  /** With any sharing, atoms of equal spectra have a common parent. */
  private static int countNodes(SpectralDendrogram dendrogram, double sharing, int height) {
    if (height == 0 || sharing == 0) {
      return dendrogram.getAtomCount();
    }
    double parentCount =
        Math.min(dendrogram.getDistinctCount(), (1 - sharing) * dendrogram.getAtomCount());
    return (int) Math.max(1, Math.round(parentCount * Math.pow(1 - sharing, height - 1)));
  }
}
