package org.kernelscope.tree.solve;

import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.kernelscope.numeric.stencil.DoubleArrayOps;

/**
 * Algebra on the matrix G of one edge's block, which it overwrites. G's diagonal is constant, since
 * the taps are shifts of one another.
 */
final class BlockHessian {
  private BlockHessian() {}

  /** (G + ridge · I)⁻¹, or zero if that is singular because the edge has no input. */
  static DMatrixRMaj invert(double[] gram, int size, double ridge) {
    var matrix = DMatrixRMaj.wrap(size, size, gram);
    for (int i = 0; i < size; i++) {
      matrix.add(i, i, ridge);
    }
    var inverse = new DMatrixRMaj(size, size);
    return CommonOps_DDRM.invertSPD(matrix, inverse) ? inverse : new DMatrixRMaj(size, size);
  }

  /** Falls back to the trace, an upper bound, if the decomposition fails. */
  static double largestEigenvalue(double[] gram, int size) {
    double trace = size * gram[0];
    var eigen = DecompositionFactory_DDRM.eig(size, false, true);
    return eigen.decompose(DMatrixRMaj.wrap(size, size, gram))
        ? IntStream.range(0, size)
            .mapToDouble(i -> eigen.getEigenvalue(i).real)
            .reduce(0, Math::max)
        : trace;
  }

  static double[] multiply(DMatrixRMaj matrix, double[] vector) {
    double[] product = new double[vector.length];
    multiply(matrix, vector, product, 0);
    return product;
  }

  /**
   * Multiplies the range of {@code vector} at {@code offset} into the same range of {@code
   * product}.
   */
  static void multiply(DMatrixRMaj matrix, double[] vector, double[] product, int offset) {
    int size = matrix.numRows;
    for (int row = 0; row < size; row++) {
      product[offset + row] = DoubleArrayOps.dot(matrix.data, row * size, vector, offset, size);
    }
  }
}
