package org.kernelscope.numeric.matrix;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.kernelscope.core.concurrent.ExecutionContext;

/** Computes a matrix's leading right singular vectors by randomised subspace iteration. */
public final class RandomizedSvd {
  /** Extra basis vectors, which speed up the convergence of the requested ones. */
  private static final int OVERSAMPLING = 24;

  private static final int POWER_ITERATIONS = 3;

  /** A row whose relative norm after orthogonalisation is below this is linearly dependent. */
  private static final float RANK_TOLERANCE = 1e-5f;

  private RandomizedSvd() {}

  /**
   * Returns {@code count} orthonormal rows by descending singular value, or fewer if the rank is
   * lower.
   */
  public static FloatMatrix computeLeadingVectors(
      FloatMatrix data, int count, ExecutionContext context) {
    var random = new Random(0);
    int sketchSize = Math.min(count + OVERSAMPLING, Math.min(data.rowCount(), data.columnCount()));
    FloatMatrix testMatrix = FloatMatrix.zeros(sketchSize, data.rowCount());
    for (int i = 0; i < sketchSize; i++) {
      for (int j = 0; j < data.rowCount(); j++) {
        testMatrix.row(i)[j] = (float) random.nextGaussian();
      }
    }
    FloatMatrix basis = orthonormalize(testMatrix.times(data, context));
    for (int iteration = 0;
        iteration < POWER_ITERATIONS && basis.rowCount() == count + OVERSAMPLING;
        iteration++) {
      basis =
          orthonormalize(
              orthonormalize(basis.times(data.transpose(), context)).times(data, context));
    }
    if (basis.rowCount() == 0) {
      return basis;
    }
    var eigen = DecompositionFactory_DDRM.eig(basis.rowCount(), true, true);
    if (!eigen.decompose(
        EjmlConversions.toDoubleMatrix(basis.times(data.transpose(), context).gram(context)))) {
      throw new IllegalStateException("The eigenvalues did not converge");
    }
    double[][] eigenvectors =
        IntStream.range(0, basis.rowCount())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
            .limit(count)
            .map(i -> eigen.getEigenVector(i).data)
            .toArray(double[][]::new);
    return EjmlConversions.toFloatMatrix(new DMatrixRMaj(eigenvectors)).times(basis, context);
  }

  /** Gram–Schmidt in place, with one reorthogonalisation. Dependent rows are dropped. */
  private static FloatMatrix orthonormalize(FloatMatrix rows) {
    List<float[]> basis = new ArrayList<>();
    for (int r = 0; r < rows.rowCount(); r++) {
      float[] row = rows.row(r);
      VectorOps.normalize(row);
      for (int pass = 0; pass < 2; pass++) {
        basis.forEach(basisRow -> VectorOps.add(-VectorOps.dot(basisRow, row), basisRow, row));
      }
      if (VectorOps.normalize(row) > RANK_TOLERANCE) {
        basis.add(row);
      }
    }
    return FloatMatrix.ofRows(rows.columnCount(), basis.toArray(float[][]::new));
  }
}
