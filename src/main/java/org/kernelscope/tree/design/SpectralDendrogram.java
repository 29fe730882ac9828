package org.kernelscope.tree.design;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.fourier.Fft2D;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.DoubleArrayOps;

/**
 * Ward's hierarchical clustering of atoms by their magnitude spectra. Atoms that occupy the same
 * frequencies can share the kernels that select those frequencies, whatever their phases.
 */
final class SpectralDendrogram {
  /** Unit-norm spectra with a smaller squared distance are equal, as in a quadrature pair. */
  private static final double MAX_DUPLICATE_DISTANCE = 0.05;

  /** By merge, the two clusters, each identified by its lowest atom index. */
  private final int[][] merges;

  private int duplicateCount;

  /** Clusters the central {@code window} of each atom. */
  SpectralDendrogram(List<CenteredGrid> atoms, Size2D window) {
    double[][] distances =
        computeSquaredDistances(
            atoms.stream().map(atom -> Fft2D.computeMagnitudes(atom.cropped(window))).toList());
    int[] sizes = new int[atoms.size()];
    Arrays.fill(sizes, 1);
    merges = new int[atoms.size() - 1][];
    for (int m = 0; m < merges.length; m++) {
      merges[m] = findClosestPair(distances, sizes);
      if (distances[merges[m][0]][merges[m][1]] < MAX_DUPLICATE_DISTANCE) {
        duplicateCount++;
      }
      mergeClusters(merges[m][0], merges[m][1], distances, sizes);
    }
  }

  int getAtomCount() {
    return merges.length + 1;
  }

  /** Returns the number of clusters that remain when equal spectra are merged. */
  int getDistinctCount() {
    return getAtomCount() - duplicateCount;
  }

  /** Returns each atom's cluster, as its lowest atom index, in a partition into {@code count}. */
  int[] cut(int count) {
    int[] clusters = IntStream.rangeClosed(0, merges.length).toArray();
    for (int m = 0; m < clusters.length - count; m++) {
      int[] merge = merges[m];
      Arrays.setAll(clusters, f -> clusters[f] == merge[1] ? merge[0] : clusters[f]);
    }
    return clusters;
  }

  private static double[][] computeSquaredDistances(List<double[]> spectra) {
    double[] norms =
        spectra.stream().mapToDouble(s -> Math.sqrt(DoubleArrayOps.dot(s, s))).toArray();
    double[][] distances = new double[norms.length][norms.length];
    for (int a = 0; a < norms.length; a++) {
      for (int b = 0; b < a; b++) {
        double cosine =
            DoubleArrayOps.dot(spectra.get(a), spectra.get(b))
                / Math.max(norms[a] * norms[b], Double.MIN_NORMAL);
        distances[a][b] = 2 - 2 * cosine;
        distances[b][a] = distances[a][b];
      }
    }
    return distances;
  }

  private static int[] findClosestPair(double[][] distances, int[] sizes) {
    int[] pair = {};
    double minDistance = Double.POSITIVE_INFINITY;
    for (int a = 0; a < sizes.length; a++) {
      for (int b = a + 1; b < sizes.length && sizes[a] > 0; b++) {
        if (sizes[b] > 0 && distances[a][b] < minDistance) {
          minDistance = distances[a][b];
          pair = new int[] {a, b};
        }
      }
    }
    return pair;
  }

  /** Merges cluster {@code b} into {@code a} by the Lance–Williams update. */
  private static void mergeClusters(int a, int b, double[][] distances, int[] sizes) {
    for (int c = 0; c < sizes.length; c++) {
      if (c != a && c != b) {
        distances[a][c] =
            ((sizes[a] + sizes[c]) * distances[a][c]
                    + (sizes[b] + sizes[c]) * distances[b][c]
                    - sizes[c] * distances[a][b])
                / (sizes[a] + sizes[b] + sizes[c]);
        distances[c][a] = distances[a][c];
      }
    }
    sizes[a] += sizes[b];
    sizes[b] = 0;
  }
}
