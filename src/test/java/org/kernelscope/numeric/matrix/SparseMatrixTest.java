package org.kernelscope.numeric.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseMatrixTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 48, 96, 203})
  void productAddsTheWeightedRowsOfTheRightFactor(int columnCount) {
    var random = new Random(columnCount);
    FloatMatrix right = FloatMatrix.zeros(5, columnCount);
    FloatMatrix result = FloatMatrix.zeros(3, columnCount);
    for (int c = 0; c < columnCount; c++) {
      result.row(0)[c] = 7;
      for (int r = 0; r < right.rowCount(); r++) {
        right.row(r)[c] = random.nextFloat();
      }
    }
    var sparse = new SparseMatrix(3, 2);
    sparse.add(1, 0, 9);
    sparse.clear();
    sparse.add(0, 4, 2);
    sparse.add(2, 3, 0.5f);
    sparse.add(0, 1, -3);

    sparse.addProductTo(result, right);

    for (int c = 0; c < columnCount; c++) {
      assertThat(result.get(0, c))
          .isCloseTo(7 + 2 * right.get(4, c) - 3 * right.get(1, c), within(1e-5f));
      assertThat(result.get(1, c)).isZero();
      assertThat(result.get(2, c)).isEqualTo(right.get(3, c) / 2);
    }
  }
}
