package org.kernelscope.numeric.matrix;

import static org.kernelscope.numeric.Processor.HAS_FMA;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.ejml.data.DMatrixRMaj;

/**
 * Products of small matrices in double precision, several times faster than EJML's. A matrix is an
 * array of rows. Each entry is summed in the same order at any vector width.
 */
public final class DoubleProducts {
  /** Wider vectors would leave the products of a small bank to the scalar loop. */
  private static final VectorSpecies<Double> DOUBLES =
      DoubleVector.SPECIES_PREFERRED.length() > 4
          ? DoubleVector.SPECIES_256
          : DoubleVector.SPECIES_PREFERRED;

  private static final int WIDTH = DOUBLES.length();
  private static final int TILE_ROWS = 4;
  private static final int TILE_COLUMNS = 2 * WIDTH;

  private DoubleProducts() {}

  /** Several times faster than {@code new double[rowCount][columnCount]}, a call into the JVM. */
  public static double[][] allocate(int rowCount, int columnCount) {
    double[][] rows = new double[rowCount][];
    for (int row = 0; row < rowCount; row++) {
      rows[row] = new double[columnCount];
    }
    return rows;
  }

  public static double[][] multiply(double[][] left, double[][] right) {
    int columnCount = right[0].length;
    double[][] product = allocate(left.length, columnCount);
    if (columnCount < TILE_COLUMNS) {
      for (int row = 0; row < left.length; row++) {
        addCombination(left[row], right, right.length, product[row]);
      }
      return product;
    }
    for (int column = 0; column < columnCount; column += TILE_COLUMNS) {
      for (int row = 0; row < left.length; row += TILE_ROWS) {
        multiplyTile(left, right, product, row, Math.min(column, columnCount - TILE_COLUMNS));
      }
    }
    return product;
  }

  public static DMatrixRMaj multiply(DMatrixRMaj left, double[][] right) {
    return toMatrix(multiply(toRows(left), right));
  }

  /** The inverse of a lower triangular matrix, by forward substitution. */
  public static double[][] invertLower(double[][] lower) {
    double[][] inverse = new double[lower.length][];
    for (int row = 0; row < lower.length; row++) {
      double[] sum = new double[row + 1];
      addCombination(lower[row], inverse, row, sum);
      sum[row] = -1;
      inverse[row] = new double[lower.length];
      for (int column = 0; column <= row; column++) {
        inverse[row][column] = -sum[column] / lower[row][row];
      }
    }
    return inverse;
  }

  /** Replaces a square matrix A by {@code factor} · A + {@code shift} · I. */
  public static void scaleAndShift(double factor, double shift, double[][] matrix) {
    for (int row = 0; row < matrix.length; row++) {
      scaleRow(factor, matrix[row]);
      matrix[row][row] += shift;
    }
  }

  public static double[][] transpose(double[][] rows) {
    double[][] columns = allocate(rows[0].length, rows.length);
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < columns.length; column++) {
        columns[column][row] = rows[row][column];
      }
    }
    return columns;
  }

  public static double[][] toRows(DMatrixRMaj matrix) {
    double[][] rows = new double[matrix.numRows][];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = Arrays.copyOfRange(matrix.data, row * matrix.numCols, (row + 1) * matrix.numCols);
    }
    return rows;
  }

  public static DMatrixRMaj toMatrix(double[][] rows) {
    var matrix = new DMatrixRMaj(rows.length, rows[0].length);
    for (int row = 0; row < rows.length; row++) {
      System.arraycopy(rows[row], 0, matrix.data, row * matrix.numCols, matrix.numCols);
    }
    return matrix;
  }

  /** Adds the first {@code rowCount} of {@code rows}, each times its weight, to {@code sum}. */
  private static void addCombination(
      double[] weights, double[][] rows, int rowCount, double[] sum) {
    for (int row = 0; row < rowCount; row++) {
      addRow(weights[row], rows[row], sum);
    }
  }

  /** A tile at the edge overlaps its neighbour, and stores the same values again. */
  private static void multiplyTile(
      double[][] left, double[][] right, double[][] product, int row, int column) {
    int rowB = Math.min(row + 1, left.length - 1);
    int rowC = Math.min(row + 2, left.length - 1);
    int rowD = Math.min(row + 3, left.length - 1);
    double[] leftA = left[row];
    double[] leftB = left[rowB];
    double[] leftC = left[rowC];
    double[] leftD = left[rowD];
    DoubleVector a0 = DoubleVector.zero(DOUBLES);
    DoubleVector a1 = a0;
    DoubleVector b0 = a0;
    DoubleVector b1 = a0;
    DoubleVector c0 = a0;
    DoubleVector c1 = a0;
    DoubleVector d0 = a0;
    DoubleVector d1 = a0;
    for (int k = 0; k < right.length; k++) {
      DoubleVector x0 = DoubleVector.fromArray(DOUBLES, right[k], column);
      DoubleVector x1 = DoubleVector.fromArray(DOUBLES, right[k], column + WIDTH);
      DoubleVector weight = DoubleVector.broadcast(DOUBLES, leftA[k]);
      a0 = HAS_FMA ? x0.fma(weight, a0) : x0.mul(weight).add(a0);
      a1 = HAS_FMA ? x1.fma(weight, a1) : x1.mul(weight).add(a1);
      weight = DoubleVector.broadcast(DOUBLES, leftB[k]);
      b0 = HAS_FMA ? x0.fma(weight, b0) : x0.mul(weight).add(b0);
      b1 = HAS_FMA ? x1.fma(weight, b1) : x1.mul(weight).add(b1);
      weight = DoubleVector.broadcast(DOUBLES, leftC[k]);
      c0 = HAS_FMA ? x0.fma(weight, c0) : x0.mul(weight).add(c0);
      c1 = HAS_FMA ? x1.fma(weight, c1) : x1.mul(weight).add(c1);
      weight = DoubleVector.broadcast(DOUBLES, leftD[k]);
      d0 = HAS_FMA ? x0.fma(weight, d0) : x0.mul(weight).add(d0);
      d1 = HAS_FMA ? x1.fma(weight, d1) : x1.mul(weight).add(d1);
    }
    a0.intoArray(product[row], column);
    a1.intoArray(product[row], column + WIDTH);
    b0.intoArray(product[rowB], column);
    b1.intoArray(product[rowB], column + WIDTH);
    c0.intoArray(product[rowC], column);
    c1.intoArray(product[rowC], column + WIDTH);
    d0.intoArray(product[rowD], column);
    d1.intoArray(product[rowD], column + WIDTH);
  }

  private static void scaleRow(double factor, double[] row) {
    for (int i = 0; i < row.length; i++) {
      row[i] *= factor;
    }
  }

  private static void addRow(double weight, double[] row, double[] sum) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] = HAS_FMA ? Math.fma(weight, row[i], sum[i]) : weight * row[i] + sum[i];
    }
  }
}
