package org.kernelscope.numeric.matrix;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/** Converts small matrices to and from EJML, which decomposes them in double precision. */
public final class EjmlConversions {
  private EjmlConversions() {}

  public static DMatrixRMaj toDoubleMatrix(FloatMatrix matrix) {
    var converted = new DMatrixRMaj(matrix.rowCount(), matrix.columnCount());
    Arrays.setAll(converted.data, i -> matrix.get(i / converted.numCols, i % converted.numCols));
    return converted;
  }

  public static FloatMatrix toFloatMatrix(DMatrixRMaj matrix) {
    float[][] rows = new float[matrix.numRows][matrix.numCols];
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < matrix.numCols; column++) {
        rows[row][column] = (float) matrix.unsafe_get(row, column);
      }
    }
    return FloatMatrix.ofRows(matrix.numCols, rows);
  }
}
