package org.kernelscope.numeric.matrix;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;

/** A thin singular value decomposition U Σ Vᵀ, with the largest value first. */
public final class Svd {
  private final DMatrixRMaj u;
  private final DMatrixRMaj sigma;
  private final DMatrixRMaj vt;

  public Svd(DMatrixRMaj matrix) {
    var svd = decompose(matrix, true);
    u = svd.getU(null, false);
    sigma = svd.getW(null);
    vt = svd.getV(null, true);
    SingularOps_DDRM.descendingOrder(u, false, sigma, vt, true);
  }

  /** The singular values alone, largest first. */
  public static double[] computeSingularValues(DMatrixRMaj matrix) {
    var svd = decompose(matrix, false);
    double[] values = Arrays.copyOf(svd.getSingularValues(), svd.numberOfSingularValues());
    SingularOps_DDRM.descendingOrder(null, false, values, values.length, null, false);
    return values;
  }

  public int size() {
    return sigma.numRows;
  }

  public double value(int index) {
    return sigma.get(index, index);
  }

  /** U diag(values) Vᵀ, from as many leading pairs as there are values. */
  public DMatrixRMaj withValues(double[] values) {
    DMatrixRMaj scaled = u.copy();
    CommonOps_DDRM.multCols(scaled, Arrays.copyOf(values, size()));
    return CommonOps_DDRM.mult(scaled, vt, null);
  }

  /** Projects a matrix onto the complement of the leading {@code rank} columns of U and of V. */
  public DMatrixRMaj projectOut(int rank, DMatrixRMaj matrix) {
    DMatrixRMaj residual = matrix.copy();
    if (rank > 0) {
      DMatrixRMaj left = CommonOps_DDRM.extract(u, 0, u.numRows, 0, rank);
      DMatrixRMaj right = CommonOps_DDRM.extract(vt, 0, rank, 0, vt.numCols);
      CommonOps_DDRM.multAdd(-1, left, CommonOps_DDRM.multTransA(left, residual, null), residual);
      CommonOps_DDRM.multAdd(-1, CommonOps_DDRM.multTransB(residual, right, null), right, residual);
    }
    return residual;
  }

  private static SingularValueDecomposition_F64<DMatrixRMaj> decompose(
      DMatrixRMaj matrix, boolean computeVectors) {
    var svd = DecompositionFactory_DDRM.svd(computeVectors, computeVectors, true);
    if (!svd.decompose(matrix.copy())) {
      throw new IllegalStateException("The singular value decomposition did not converge");
    }
    return svd;
  }
}
