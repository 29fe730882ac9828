package org.kernelscope.transform.solve;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.matrix.DoubleProducts;

/**
 * The factor L of Λ = SᵀS/n + diag(ridge) = L Lᵀ, within the space that the kernels may use. Every
 * matrix here has one kernel in each row.
 */
final class Whitening {
  /** A pivot below this fraction of the data's unit variance is float rounding error. */
  private static final double MIN_PIVOT = 1e-10;

  private final int tapCount;
  private final int dimension;
  private final double[][] lower;
  private final double[][] inverse;
  private final double[][] inverseTransposed;

  Whitening(DMatrixRMaj gram, double[] ridge, boolean zeroMean) {
    tapCount = gram.numRows;
    dimension = zeroMean ? tapCount - 1 : tapCount;
    DMatrixRMaj curvature = gram.copy();
    for (int i = 0; i < tapCount; i++) {
      curvature.add(i, i, ridge[i]);
    }
    DMatrixRMaj factor = restrict(CommonOps_DDRM.transpose(restrict(curvature), null));
    // The factor is written over its input.
    boolean definite = DecompositionFactory_DDRM.chol(true).decompose(factor);
    for (int i = 0; i < dimension; i++) {
      if (!definite || factor.get(i, i) * factor.get(i, i) < MIN_PIVOT) {
        throw new InvalidInputException(
            "The data does not vary in every direction that a kernel can take, so the kernels"
                + " would grow without bound. Raise the weight decay μ.");
      }
    }
    lower = DoubleProducts.toRows(factor);
    inverse = DoubleProducts.invertLower(lower);
    inverseTransposed = DoubleProducts.transpose(inverse);
  }

  int dimension() {
    return dimension;
  }

  /** LᵀT. */
  DMatrixRMaj whiten(DMatrixRMaj bank) {
    return DoubleProducts.multiply(restrict(bank), lower);
  }

  /** L⁻¹C. */
  DMatrixRMaj whitenCorrelation(DMatrixRMaj correlation) {
    return DoubleProducts.multiply(restrict(correlation), inverseTransposed);
  }

  /** L⁻ᵀW, the inverse of {@link #whiten}. */
  DMatrixRMaj unwhiten(DMatrixRMaj whitened) {
    return reflect(DoubleProducts.multiply(whitened, inverse), tapCount);
  }

  private DMatrixRMaj restrict(DMatrixRMaj rows) {
    return reflect(rows, dimension);
  }

  /**
   * Changes between taps and an orthonormal basis of the zero-mean kernels. The reflection that
   * swaps the constant kernel with the last axis leaves that basis in the other axes, and is its
   * own inverse.
   */
  private DMatrixRMaj reflect(DMatrixRMaj rows, int columnCount) {
    if (dimension == tapCount) {
      return rows;
    }
    var reflected = new DMatrixRMaj(rows.numRows, columnCount);
    double sqrtTapCount = Math.sqrt(tapCount);
    double[] row = new double[tapCount];
    for (int r = 0; r < rows.numRows; r++) {
      Arrays.fill(row, 0);
      System.arraycopy(rows.data, r * rows.numCols, row, 0, rows.numCols);
      double sum = 0;
      for (double tap : row) {
        sum += tap;
      }
      // x − 2v(v·x)/(v·v), with v = 1/√taps + the last axis.
      double projection = (sum / sqrtTapCount + row[tapCount - 1]) / (1 + 1 / sqrtTapCount);
      row[tapCount - 1] -= projection;
      for (int c = 0; c < columnCount; c++) {
        reflected.unsafe_set(r, c, row[c] - projection / sqrtTapCount);
      }
    }
    return reflected;
  }
}
