package org.kernelscope.classify.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;
import static org.kernelscope.numeric.matrix.MatrixFixtures.createGaussian;
import static org.kernelscope.numeric.matrix.MatrixFixtures.maxAbsDifference;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;
import org.kernelscope.numeric.matrix.EjmlConversions;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.VectorOps;

class DenseTest {
  @Test
  void ompRecoversPlantedCodes() {
    FloatMatrix atoms = createAtoms(80, 64);
    FloatMatrix codes = createSparseCodes(40, 80, 3);

    FloatMatrix actual = new OmpDictionary(atoms, 6).encode(codes.times(atoms, CONTEXT), CONTEXT);

    assertThat(maxAbsDifference(actual, EjmlConversions.toDoubleMatrix(codes))).isLessThan(1e-4);
  }

  /** The experiment of Aharon, Elad and Bruckstein: 50 atoms of 20 values, three to a signal. */
  @Test
  void kSvdRecoversAPlantedDictionary() {
    FloatMatrix planted = createAtoms(50, 20);
    FloatMatrix signals = createSparseCodes(1500, 50, 3).times(planted, CONTEXT);

    OmpDictionary learned = KSvd.fit(signals, 50, 3, 60, new Random(1), CONTEXT);

    assertThat(countRecovered(planted, learned.atoms())).isGreaterThanOrEqualTo(45);
  }

  @Test
  void aDenseTransformRecoversAPlantedRotation() {
    FloatMatrix planted =
        EjmlConversions.toFloatMatrix(RandomMatrices_DDRM.orthogonal(8, 8, new Random(2)));
    FloatMatrix signals = createSparseCodes(600, 8, 2).times(planted, CONTEXT);

    FloatMatrix rows = DenseTransform.fit(signals, 0.5, 0.4, 150, CONTEXT).rows();

    IntStream.range(0, 8).forEach(r -> VectorOps.normalize(rows.row(r)));
    assertThat(countRecovered(planted, rows)).isEqualTo(8);
  }

  @Test
  void subspaceTransformKeepsWhatLiesOutsideItsComponents() {
    FloatMatrix images = createGaussian(200, 10, 6);
    IntStream.range(0, 200).forEach(r -> images.row(r)[0] *= 1000);
    FloatMatrix input = FloatMatrix.zeros(1, 10);
    input.row(0)[7] = 1000;

    SubspaceTransform transform = SubspaceTransform.fit(images, 1, 2, 0.1, CONTEXT);

    // The one component is the first pixel. The gain 1/√(2μ) is ½.
    assertThat(transform.encode(input, CONTEXT).get(0, 1 + 7))
        .isCloseTo(1000 * transform.scale() / 2 - 0.1f, Offset.offset(1e-3f));
    assertThat(SubspaceTransform.fit(images, 10, 2, 0.1, CONTEXT).codeLength()).isEqualTo(10);
  }

  @Test
  void denseTransformObjectiveDecreasesMonotonically() {
    FloatMatrix signals = createSparseCodes(200, 6, 2).times(createGaussian(6, 6, 3), CONTEXT);

    double[] negatedObjectives =
        IntStream.range(0, 8)
            .mapToDouble(iterations ->
                -computeObjective(
                    signals, DenseTransform.fit(signals, 0.2, 0.3, iterations, CONTEXT), 0.2))
            .toArray();

    assertThat(negatedObjectives).isSorted().doesNotHaveDuplicates();
  }

  private static double computeObjective(FloatMatrix signals, DenseTransform transform, double mu) {
    DMatrixRMaj rows = EjmlConversions.toDoubleMatrix(transform.rows());
    DMatrixRMaj codes = EjmlConversions.toDoubleMatrix(transform.encode(signals, CONTEXT));
    DMatrixRMaj residual =
        CommonOps_DDRM.multTransB(EjmlConversions.toDoubleMatrix(signals), rows, null);
    CommonOps_DDRM.subtractEquals(residual, codes);
    double data = sumSquares(residual) / 2 + transform.beta() * CommonOps_DDRM.elementSumAbs(codes);
    return data / signals.rowCount()
        + mu * sumSquares(rows)
        - Math.log(Math.abs(CommonOps_DDRM.det(rows)));
  }

  private static double sumSquares(DMatrixRMaj matrix) {
    return Arrays.stream(matrix.data).map(value -> value * value).sum();
  }

  private static long countRecovered(FloatMatrix planted, FloatMatrix actual) {
    FloatMatrix cosines = planted.times(actual.transpose(), CONTEXT);
    return IntStream.range(0, planted.rowCount())
        .filter(r ->
            IntStream.range(0, actual.rowCount()).anyMatch(c -> Math.abs(cosines.get(r, c)) > 0.99))
        .count();
  }

  private static FloatMatrix createAtoms(int count, int length) {
    FloatMatrix atoms = createGaussian(count, length, 4);
    IntStream.range(0, count).forEach(r -> VectorOps.normalize(atoms.row(r)));
    return atoms;
  }

  private static FloatMatrix createSparseCodes(int count, int atomCount, int nonZeroCount) {
    var random = new Random(5);
    FloatMatrix codes = FloatMatrix.zeros(count, atomCount);
    for (int r = 0; r < count; r++) {
      for (int atom : random.ints(0, atomCount).distinct().limit(nonZeroCount).toArray()) {
        codes.row(r)[atom] = (float) random.nextGaussian();
      }
    }
    return codes;
  }
}
