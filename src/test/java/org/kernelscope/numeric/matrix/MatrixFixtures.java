package org.kernelscope.numeric.matrix;

import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.WorkerPool;

/** Short ways to make and compare matrices in tests. */
public final class MatrixFixtures {
  public static final ExecutionContext CONTEXT =
      new ExecutionContext(new WorkerPool(3), CancellationToken.NEVER);

  private MatrixFixtures() {}

  public static FloatMatrix createGaussian(int rowCount, int columnCount, long seed) {
    return EjmlConversions.toFloatMatrix(
        RandomMatrices_DDRM.rectangleGaussian(rowCount, columnCount, 0, 1, new Random(seed)));
  }

  /** The largest difference between two entries. */
  public static double maxAbsDifference(FloatMatrix matrix, DMatrixRMaj expected) {
    return CommonOps_DDRM.elementMaxAbs(
        CommonOps_DDRM.subtract(EjmlConversions.toDoubleMatrix(matrix), expected, null));
  }

  public static DMatrixRMaj multiplyInDouble(FloatMatrix left, FloatMatrix right) {
    return CommonOps_DDRM.mult(
        EjmlConversions.toDoubleMatrix(left), EjmlConversions.toDoubleMatrix(right), null);
  }
}
