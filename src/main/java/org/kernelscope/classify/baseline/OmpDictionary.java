package org.kernelscope.classify.baseline;

import java.util.Arrays;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

/**
 * A dictionary of unit-norm atoms, one per row. Orthogonal matching pursuit on the atoms' Gram
 * matrix encodes each signal with at most {@code sparsity} of them.
 */
public record OmpDictionary(FloatMatrix atoms, int sparsity) implements SparseEncoder {
  /**
   * An atom whose squared distance from the span of the support is below this is linearly
   * dependent.
   */
  private static final float MIN_PIVOT = 1e-4f;

  /** Pursuit stops when the largest correlation falls to this fraction of its initial value. */
  private static final float RELATIVE_TOLERANCE = 1e-5f;

  @Override
  public int codeLength() {
    return atoms.rowCount();
  }

  @Override
  public FloatMatrix encode(FloatMatrix signals, ExecutionContext context) {
    FloatMatrix gram = atoms.gram(context);
    FloatMatrix codes = signals.times(atoms.transpose(), context);
    context.forEachRange(
        codes.rowCount(),
        32,
        (from, to) -> {
          float[][] directions = new float[Math.min(sparsity, atoms.rowCount())][atoms.rowCount()];
          for (int r = from; r < to; r++) {
            runPursuit(gram, codes.row(r), directions);
          }
        });
    return codes;
  }

  /**
   * Replaces a signal's correlations with the atoms by its sparse code.
   *
   * @param directions receives the component of every atom along each orthogonalised atom of the
   *     support
   */
  private static void runPursuit(FloatMatrix gram, float[] correlations, float[][] directions) {
    int[] support = new int[directions.length];
    float[] coefficients = new float[directions.length];
    float tolerance = RELATIVE_TOLERANCE * Math.abs(correlations[findMaxAbsIndex(correlations)]);
    int count = 0;
    while (count < support.length) {
      int atom = findMaxAbsIndex(correlations);
      float[] direction = directions[count];
      System.arraycopy(gram.row(atom), 0, direction, 0, direction.length);
      for (int j = 0; j < count; j++) {
        VectorOps.add(-directions[j][atom], directions[j], direction);
      }
      if (Math.abs(correlations[atom]) <= tolerance || direction[atom] < MIN_PIVOT) {
        break;
      }
      VectorOps.scale((float) (1 / Math.sqrt(direction[atom])), direction);
      coefficients[count] = correlations[atom] / direction[atom];
      VectorOps.add(-coefficients[count], direction, correlations);
      support[count++] = atom;
    }
    Arrays.fill(correlations, 0);
    for (int j = count - 1; j >= 0; j--) {
      float residual = coefficients[j] - VectorOps.dot(directions[j], correlations);
      correlations[support[j]] = residual / directions[j][support[j]];
    }
  }

  private static int findMaxAbsIndex(float[] values) {
    int argmax = 0;
    float maxAbsValue = 0;
    for (int i = 0; i < values.length; i++) {
      if (Math.abs(values[i]) > maxAbsValue) {
        maxAbsValue = Math.abs(values[i]);
        argmax = i;
      }
    }
    return argmax;
  }
}
