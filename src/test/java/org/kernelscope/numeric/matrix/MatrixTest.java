package org.kernelscope.numeric.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;

import java.util.concurrent.CancellationException;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.concurrent.ExecutionContext;

class MatrixTest {
  @ParameterizedTest
  @CsvSource({"1,1,1", "7,3,17", "6,256,64", "5,700,9", "401,19,390", "130,300,131"})
  void productIsCorrectForBothStorageOrders(int rowCount, int innerSize, int columnCount) {
    FloatMatrix left = MatrixFixtures.createGaussian(rowCount, innerSize, 1);
    FloatMatrix right = MatrixFixtures.createGaussian(innerSize, columnCount, 2);
    DMatrixRMaj expected = MatrixFixtures.multiplyInDouble(left, right);

    assertThat(MatrixFixtures.maxAbsDifference(left.times(right, CONTEXT), expected))
        .isLessThan(2e-4);
    assertThat(
            MatrixFixtures.maxAbsDifference(
                toColumnMajor(left).times(toColumnMajor(right), CONTEXT), expected))
        .isLessThan(2e-4);
  }

  @Test
  void gramEqualsProductWithTranspose() {
    FloatMatrix matrix = MatrixFixtures.createGaussian(410, 40, 3);

    assertThat(
            MatrixFixtures.maxAbsDifference(
                matrix.gram(CONTEXT), MatrixFixtures.multiplyInDouble(matrix, matrix.transpose())))
        .isLessThan(1e-4);
  }

  @Test
  void resultIsIndependentOfThreadCount() {
    FloatMatrix matrix = MatrixFixtures.createGaussian(203, 600, 4);

    assertThat(
            MatrixFixtures.maxAbsDifference(
                matrix.gram(CONTEXT),
                EjmlConversions.toDoubleMatrix(matrix.gram(ExecutionContext.SEQUENTIAL))))
        .isZero();
  }

  @Test
  void addProductModifiesOnlyTheBlock() {
    FloatMatrix target = FloatMatrix.zeros(3, 3);
    FloatMatrix windows = FloatMatrix.windows(new float[] {1, 2, 3}, new int[] {0, 1}, 2);

    target.block(1, 1, 2, 2).addProduct(-2, windows, windows, CONTEXT);

    assertThat(EjmlConversions.toDoubleMatrix(target).data)
        .containsExactly(0, 0, 0, 0, -10, -16, 0, -16, -26);
  }

  @Test
  void productIsCancellable() {
    FloatMatrix matrix = MatrixFixtures.createGaussian(8, 8, 5);

    assertThatThrownBy(() -> matrix.gram(new ExecutionContext(CONTEXT.workers(), () -> true)))
        .isInstanceOf(CancellationException.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64, 150})
  void choleskySolvesRegularizedLowRankSystem(int size) {
    FloatMatrix gram = MatrixFixtures.createGaussian(size, 40, 6).gram(CONTEXT);
    FloatMatrix right = MatrixFixtures.createGaussian(size, 5, 7);
    DMatrixRMaj ridged = EjmlConversions.toDoubleMatrix(gram);
    CommonOps_DDRM.addEquals(ridged, 0.5, CommonOps_DDRM.identity(size));
    var expected = new DMatrixRMaj(size, 5);
    CommonOps_DDRM.solve(ridged, EjmlConversions.toDoubleMatrix(right), expected);

    assertThat(
            MatrixFixtures.maxAbsDifference(
                new BlockedCholesky(gram, 0.5, CONTEXT).solve(right, CONTEXT), expected))
        .isLessThan(2e-3);
  }

  @Test
  void leadingVectorsMatchLargestSingularValues() {
    FloatMatrix data = MatrixFixtures.createGaussian(120, 90, 8);
    for (int r = 0; r < data.rowCount(); r++) {
      VectorOps.scale(1f / (r + 1), data.row(r));
    }
    double[] expected = SingularOps_DDRM.singularValues(EjmlConversions.toDoubleMatrix(data));

    FloatMatrix components = RandomizedSvd.computeLeadingVectors(data, 6, CONTEXT);

    assertThat(
            MatrixFixtures.maxAbsDifference(components.gram(CONTEXT), CommonOps_DDRM.identity(6)))
        .isLessThan(1e-5);
    FloatMatrix projections = components.times(data.transpose(), CONTEXT);
    for (int i = 0; i < 6; i++) {
      assertThat((double) VectorOps.normalize(projections.row(i)))
          .isCloseTo(expected[i], within(1e-4));
    }
  }

  @Test
  void componentCountIsLimitedByRank() {
    FloatMatrix data =
        MatrixFixtures.createGaussian(30, 3, 9)
            .times(MatrixFixtures.createGaussian(3, 20, 10), CONTEXT);

    assertThat(RandomizedSvd.computeLeadingVectors(data, 10, CONTEXT).rowCount()).isEqualTo(3);
  }

  /** The same matrix, stored by columns. */
  private static FloatMatrix toColumnMajor(FloatMatrix matrix) {
    return matrix.transpose().copy().transpose();
  }
}
