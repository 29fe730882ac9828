package org.kernelscope.classify;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * The output of a classifier. A class without training images has no column, so it is never
 * predicted.
 *
 * @param classes the class index of each column, in ascending order
 * @param values a row for each input; higher is more likely
 */
public record ClassScores(List<Integer> classes, FloatMatrix values) {
  /** Returns the distinct values of {@code labels}, in ascending order. */
  public static List<Integer> listClasses(int[] labels) {
    return IntStream.of(labels).distinct().sorted().boxed().toList();
  }

  /** Returns the class index with the highest score in each row. */
  public int[] predict() {
    return IntStream.range(0, values.rowCount())
        .map(row -> classes.get(VectorOps.argmax(values.row(row))))
        .toArray();
  }

  /**
   * Returns the score of class {@code label} in {@code row}, minus the highest other score. It is
   * infinite if {@code label} has no column, or if no other class has.
   */
  public double computeMargin(int row, int label) {
    int column = Collections.binarySearch(classes, label);
    if (column < 0) {
      return Double.NEGATIVE_INFINITY;
    }
    float[] scores = values.row(row);
    double highestOther = Double.NEGATIVE_INFINITY;
    for (int c = 0; c < scores.length; c++) {
      if (c != column) {
        highestOther = Math.max(highestOther, scores[c]);
      }
    }
    return scores[column] - highestOther;
  }
}
