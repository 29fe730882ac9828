package org.kernelscope.transform.solve;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.kernelscope.numeric.matrix.DoubleProducts;
import org.kernelscope.numeric.matrix.Svd;

/**
 * The diversity term −λ Σᵢ log σᵢ(W) of a whitened bank W, and its proximal operator. Both work on
 * the smaller Gram matrix, which is several times faster than an SVD, unless it is ill-conditioned.
 */
record LogDetBarrier(double lambda) {
  /** In units of √λ. A singular value below this is rounding noise, and its vectors arbitrary. */
  private static final double MIN_SINGULAR_VALUE = 1e-5;

  /** The Gram matrix's relative rounding error is its condition number times 10⁻¹⁶. */
  private static final double MAX_GRAM_CONDITION = 1e10;

  private static final double ROOT_TOLERANCE = 1e-9;

  /** Infinite where the kernels are linearly dependent. */
  double evaluate(DMatrixRMaj whitened) {
    double[] pivots =
        factorGram(toWideRows(whitened))
            .map(lower -> IntStream.range(0, lower.length).mapToDouble(i -> lower[i][i]).toArray())
            .orElseGet(() -> Svd.computeSingularValues(whitened));
    // StrictMath, because momentum restarts on a comparison of costs, which must not vary by
    // machine.
    return -lambda * Arrays.stream(pivots).map(StrictMath::log).sum();
  }

  /**
   * Minimises c‖W‖²/2 − ⟨linear, W⟩ plus the barrier, where c is {@code curvature}:
   *
   * <pre>
   * U Σ Vᵀ = linear;   W = U · (Σ + √(Σ² + 4λc)) / 2c · Vᵀ
   * </pre>
   *
   * <p>The paper prints 2λ under the root, which does not zero the gradient.
   *
   * @param current the bank to stay closest to in the null space of {@code linear}
   */
  DMatrixRMaj minimize(DMatrixRMaj linear, double curvature, Supplier<DMatrixRMaj> current) {
    DoubleUnaryOperator map =
        sigma -> (sigma + Math.sqrt(sigma * sigma + 4 * lambda * curvature)) / (2 * curvature);
    return minimizeThroughGram(linear, curvature)
        .orElseGet(() -> mapThroughSvd(linear, map, current));
  }

  /** W = (I + √(I + 4λc (A Aᵀ)⁻¹)) A / 2c, for A = {@code matrix}. Empty if that is inaccurate. */
  private Optional<DMatrixRMaj> minimizeThroughGram(DMatrixRMaj matrix, double curvature) {
    double[][] rows = toWideRows(matrix);
    Optional<double[][]> inverseFactor = factorGram(rows).map(DoubleProducts::invertLower);
    if (inverseFactor.isEmpty()) {
      return Optional.empty();
    }
    double[][] radicand =
        DoubleProducts.multiply(DoubleProducts.transpose(inverseFactor.get()), inverseFactor.get());
    DoubleProducts.scaleAndShift(4 * lambda * curvature, 1, radicand);
    // The eigenvalues are 1 + 4λc/σ².
    double maxEigenvalue = NormOps_DDRM.fastNormF(DoubleProducts.toMatrix(radicand));
    if (maxEigenvalue > MAX_GRAM_CONDITION) {
      return Optional.empty();
    }
    double[][] root = computeSquareRoot(radicand, maxEigenvalue);
    DoubleProducts.scaleAndShift(0.5 / curvature, 0.5 / curvature, root);
    double[][] mapped = DoubleProducts.multiply(root, rows);
    return Optional.of(
        DoubleProducts.toMatrix(
            rows.length == matrix.numRows ? mapped : DoubleProducts.transpose(mapped)));
  }

  /**
   * The square root of a symmetric matrix with eigenvalues from 1 to {@code maxEigenvalue}, by the
   * coupled Newton–Schulz iteration with the scaling of Chen and Chow (2014). It needs only matrix
   * products, so a short process has no eigensolver to compile. It overwrites {@code matrix}.
   */
  private static double[][] computeSquareRoot(double[][] matrix, double maxEigenvalue) {
    double[][] root = matrix;
    double[][] inverseRoot = DoubleProducts.allocate(matrix.length, matrix.length);
    DoubleProducts.scaleAndShift(0, 1, inverseRoot);
    // The eigenvalues of inverseRoot · root · scale lie from bound² to 1.
    double scale = 1 / maxEigenvalue;
    double bound = Math.sqrt(scale);
    while (1 - bound > ROOT_TOLERANCE) {
      double alpha = Math.sqrt(3 / (1 + bound + bound * bound));
      double[][] step = DoubleProducts.multiply(inverseRoot, root);
      DoubleProducts.scaleAndShift(-0.5 * alpha * alpha * alpha * scale, 1.5 * alpha, step);
      root = DoubleProducts.multiply(root, step);
      bound *= alpha * (1.5 - 0.5 * alpha * alpha * bound * bound);
      if (1 - bound > ROOT_TOLERANCE) {
        inverseRoot = DoubleProducts.multiply(step, inverseRoot);
      }
    }
    DoubleProducts.scaleAndShift(Math.sqrt(scale), 0, root);
    return root;
  }

  private DMatrixRMaj mapThroughSvd(
      DMatrixRMaj matrix, DoubleUnaryOperator map, Supplier<DMatrixRMaj> current) {
    var svd = new Svd(matrix);
    double[] singularValues =
        IntStream.range(0, svd.size())
            .mapToDouble(svd::value)
            .filter(sigma -> sigma >= MIN_SINGULAR_VALUE * Math.sqrt(lambda))
            .map(map)
            .toArray();
    DMatrixRMaj mapped = svd.withValues(singularValues);
    if (singularValues.length < svd.size()) {
      double[] nullSpaceValues = new double[svd.size() - singularValues.length];
      Arrays.fill(nullSpaceValues, map.applyAsDouble(0));
      var nullSpace = new Svd(svd.projectOut(singularValues.length, current.get()));
      CommonOps_DDRM.addEquals(mapped, nullSpace.withValues(nullSpaceValues));
    }
    return mapped;
  }

  /** The rows of {@code matrix} or of its transpose, whichever are fewer. */
  private static double[][] toWideRows(DMatrixRMaj matrix) {
    double[][] rows = DoubleProducts.toRows(matrix);
    return matrix.numRows <= matrix.numCols ? rows : DoubleProducts.transpose(rows);
  }

  /** The Cholesky factor of the Gram matrix of {@code rows}, unless that is ill-conditioned. */
  private static Optional<double[][]> factorGram(double[][] rows) {
    DMatrixRMaj gram =
        DoubleProducts.toMatrix(DoubleProducts.multiply(rows, DoubleProducts.transpose(rows)));
    double minPivot = Math.sqrt(CommonOps_DDRM.trace(gram) / rows.length / MAX_GRAM_CONDITION);
    // The factor is written over its input.
    return DecompositionFactory_DDRM.chol(true).decompose(gram)
            && IntStream.range(0, rows.length).allMatch(i -> gram.get(i, i) > minPivot)
        ? Optional.of(DoubleProducts.toRows(gram))
        : Optional.empty();
  }
}
