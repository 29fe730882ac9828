package org.kernelscope.experiment.history;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.Region;

/** Matches the kernels of two banks, whose order depends on the seed. */
public final class KernelMatcher {
  public static final int NONE = -1;

  private KernelMatcher() {}

  /**
   * Returns, for each index of {@code reference}, the index of the matching kernel in {@code
   * other}, or {@link #NONE}. The matching maximises the sum of absolute cosine similarities.
   */
  public static int[] matchKernels(ImageStack reference, ImageStack other) {
    int slotCount = Math.max(reference.count(), other.count());
    double[][] costs = new double[slotCount][slotCount];
    if (reference.channels() == other.channels()) {
      var commonSize =
          new Size2D(
              Math.min(reference.height(), other.height()),
              Math.min(reference.width(), other.width()));
      float[][] referenceKernels = cropCenters(reference, commonSize);
      float[][] otherKernels = cropCenters(other, commonSize);
      for (int slot = 0; slot < referenceKernels.length; slot++) {
        for (int kernel = 0; kernel < otherKernels.length; kernel++) {
          costs[kernel][slot] =
              -computeAbsoluteCosine(referenceKernels[slot], otherKernels[kernel]);
        }
      }
    }
    return IntStream.of(solveAssignment(costs))
        .map(kernel -> kernel < other.count() ? kernel : NONE)
        .toArray();
  }

  private static float[][] cropCenters(ImageStack bank, Size2D size) {
    ImageStack cropped = bank.crop(Region.centeredIn(bank.extent(), size));
    return IntStream.range(0, bank.count()).mapToObj(cropped::copyImage).toArray(float[][]::new);
  }

  private static double computeAbsoluteCosine(float[] a, float[] b) {
    double dotProduct = 0;
    double squaredNormA = 0;
    double squaredNormB = 0;
    for (int i = 0; i < a.length; i++) {
      dotProduct += (double) a[i] * b[i];
      squaredNormA += (double) a[i] * a[i];
      squaredNormB += (double) b[i] * b[i];
    }
    return dotProduct == 0 ? 0 : Math.abs(dotProduct) / Math.sqrt(squaredNormA * squaredNormB);
  }

  /**
   * Returns the row assigned to each column at minimum total cost: the Hungarian algorithm, with
   * one shortest augmenting path per row.
   */
  static int[] solveAssignment(double[][] costs) {
    int size = costs.length;
    double[] rowPotential = new double[size];
    double[] columnPotential = new double[size + 1];
    int[] assignedRow = new int[size + 1];
    Arrays.fill(assignedRow, NONE);
    for (int row = 0; row < size; row++) {
      double[] distance = new double[size + 1];
      Arrays.fill(distance, Double.POSITIVE_INFINITY);
      int[] predecessor = new int[size + 1];
      boolean[] visited = new boolean[size + 1];
      int column = size;
      assignedRow[column] = row;
      while (assignedRow[column] != NONE) {
        visited[column] = true;
        int nearest = NONE;
        for (int c = 0; c < size; c++) {
          double reducedCost =
              costs[assignedRow[column]][c]
                  - rowPotential[assignedRow[column]]
                  - columnPotential[c];
          if (!visited[c] && reducedCost < distance[c]) {
            distance[c] = reducedCost;
            predecessor[c] = column;
          }
          if (!visited[c] && (nearest == NONE || distance[c] < distance[nearest])) {
            nearest = c;
          }
        }
        double delta = distance[nearest];
        for (int c = 0; c <= size; c++) {
          if (visited[c]) {
            rowPotential[assignedRow[c]] += delta;
            columnPotential[c] -= delta;
          } else {
            distance[c] -= delta;
          }
        }
        column = nearest;
      }
      for (; column != size; column = predecessor[column]) {
        assignedRow[column] = assignedRow[predecessor[column]];
      }
    }
    return Arrays.copyOf(assignedRow, size);
  }
}
