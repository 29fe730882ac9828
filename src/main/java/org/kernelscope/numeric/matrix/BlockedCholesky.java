package org.kernelscope.numeric.matrix;

import java.util.ArrayList;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.kernelscope.core.concurrent.ExecutionContext;

/**
 * Solves (A + ridge · I) X = B for a large Gram matrix A, as L Lᵀ by blocks. Only the small blocks
 * on the diagonal are factored directly, in double; all else is the matrix product.
 */
public final class BlockedCholesky {
  private static final int BLOCK = 64;

  /** For each panel of columns, the inverse of L's diagonal block and the part of L below it. */
  private record Panel(int firstColumn, FloatMatrix inverse, FloatMatrix below) {}

  private final List<Panel> panels = new ArrayList<>();

  /** Does not modify {@code gram}. The ridge must exceed its rounding error. */
  public BlockedCholesky(FloatMatrix gram, double ridge, ExecutionContext context) {
    int size = gram.rowCount();
    FloatMatrix factor = FloatMatrix.zeros(size, size);
    for (int firstColumn = 0; firstColumn < size; firstColumn += BLOCK) {
      int width = Math.min(BLOCK, size - firstColumn);
      int height = size - firstColumn;
      // Left-looking: all earlier panels update this one in a single product.
      FloatMatrix panel = gram.block(firstColumn, firstColumn, height, width).copy();
      FloatMatrix earlier = factor.block(firstColumn, 0, height, firstColumn);
      panel.addProduct(-1, earlier, earlier.block(0, 0, width, firstColumn).transpose(), context);
      FloatMatrix inverse = invertCholeskyFactor(panel.block(0, 0, width, width), ridge);
      FloatMatrix below = factor.block(firstColumn + width, firstColumn, height - width, width);
      below.addProduct(
          1, panel.block(width, 0, height - width, width), inverse.transpose(), context);
      panels.add(new Panel(firstColumn, inverse, below));
    }
  }

  /** The logarithm of the determinant of A + ridge · I. */
  public double logDeterminant() {
    double sum = 0;
    for (Panel panel : panels) {
      for (int i = 0; i < panel.inverse().rowCount(); i++) {
        sum -= 2 * StrictMath.log(panel.inverse().get(i, i));
      }
    }
    return sum;
  }

  public FloatMatrix solve(FloatMatrix rightHandSide, ExecutionContext context) {
    FloatMatrix remainder = rightHandSide.copy();
    FloatMatrix intermediate =
        FloatMatrix.zeros(rightHandSide.rowCount(), rightHandSide.columnCount());
    for (Panel panel : panels) {
      getPanelRows(panel, intermediate)
          .addProduct(1, panel.inverse(), getPanelRows(panel, remainder), context);
      getTrailingRows(panel, remainder)
          .addProduct(-1, panel.below(), getPanelRows(panel, intermediate), context);
    }
    FloatMatrix solution = FloatMatrix.zeros(rightHandSide.rowCount(), rightHandSide.columnCount());
    for (Panel panel : panels.reversed()) {
      FloatMatrix part = getPanelRows(panel, intermediate);
      part.addProduct(-1, panel.below().transpose(), getTrailingRows(panel, solution), context);
      getPanelRows(panel, solution).addProduct(1, panel.inverse().transpose(), part, context);
    }
    return solution;
  }

  private static FloatMatrix getPanelRows(Panel panel, FloatMatrix matrix) {
    return matrix.block(panel.firstColumn(), 0, panel.inverse().rowCount(), matrix.columnCount());
  }

  private static FloatMatrix getTrailingRows(Panel panel, FloatMatrix matrix) {
    int rows = panel.below().rowCount();
    return matrix.block(matrix.rowCount() - rows, 0, rows, matrix.columnCount());
  }

  private static FloatMatrix invertCholeskyFactor(FloatMatrix block, double ridge) {
    int size = block.rowCount();
    var lower = new DMatrixRMaj(size, size);
    for (int row = 0; row < size; row++) {
      for (int column = 0; column <= row; column++) {
        lower.unsafe_set(row, column, block.get(row, column) + (row == column ? ridge : 0));
        lower.unsafe_set(column, row, lower.unsafe_get(row, column));
      }
    }
    // The factor is written over its input.
    if (!DecompositionFactory_DDRM.chol(true).decompose(lower)) {
      throw new IllegalArgumentException("The matrix is not positive definite");
    }
    TriangularSolver_DDRM.invertLower(lower.data, size);
    return EjmlConversions.toFloatMatrix(lower);
  }
}
