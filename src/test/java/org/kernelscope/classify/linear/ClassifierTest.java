package org.kernelscope.classify.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.numeric.matrix.MatrixFixtures.CONTEXT;
import static org.kernelscope.numeric.matrix.MatrixFixtures.maxAbsDifference;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.classify.Classifier;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.matrix.EjmlConversions;
import org.kernelscope.numeric.matrix.FloatMatrix;
import org.kernelscope.numeric.matrix.MatrixFixtures;
import org.kernelscope.numeric.matrix.VectorOps;

/** Both forms of each classifier, on three overlapping classes, against independent solutions. */
class ClassifierTest {
  private static final int FEATURE_COUNT = 20;

  /** liblinear penalises its bias, but hardly at all when the constant feature is this large. */
  private static final double CONSTANT = 10;

  private final int[] labels = IntStream.range(0, 90).map(i -> i % 3).toArray();
  private final FloatMatrix training = createSamples(labels.length, 1);
  private final FloatMatrix queries = createSamples(30, 2);

  ClassifierTest() {
    float[] mean = training.meanRow();
    training.addToRows(-1, mean);
    float gain = (float) (1 / Math.sqrt(training.meanSquaredRowNorm()));
    IntStream.range(0, training.rowCount()).forEach(r -> VectorOps.scale(gain, training.row(r)));
    IntStream.range(0, queries.rowCount()).forEach(r -> VectorOps.scale(gain, queries.row(r)));
  }

  @ParameterizedTest
  @CsvSource({"dual, 1", "dual, 100", "primal, 1", "primal, 100", "admm, 1", "admm, 100"})
  void theSvmAgreesWithLiblinear(String form, double penalty) {
    var problem = new Problem();
    problem.l = labels.length;
    problem.n = FEATURE_COUNT + 1;
    problem.bias = -1;
    problem.x =
        IntStream.range(0, problem.l)
            .mapToObj(r -> toNodes(training.row(r)))
            .toArray(Feature[][]::new);
    Linear.disableDebugOutput();
    double[][] expected = new double[queries.rowCount()][3];
    for (int c = 0; c < 3; c++) {
      int positiveClass = c;
      problem.y =
          Arrays.stream(labels).mapToDouble(label -> label == positiveClass ? 1 : 0).toArray();
      // On two classes this solver's problem is the hinge loss at twice its C, and unlike
      // liblinear's other solvers it runs until it has converged.
      Model model = Linear.train(problem, new Parameter(SolverType.MCSVM_CS, penalty / 2, 1e-4));
      double[] decisionValues = new double[2];
      for (int q = 0; q < expected.length; q++) {
        Linear.predictValues(model, toNodes(queries.row(q)), decisionValues);
        expected[q][c] =
            (decisionValues[0] - decisionValues[1]) * (model.getLabels()[0] == 1 ? 1 : -1);
      }
    }

    var margins = new DMatrixRMaj(expected);
    Classifier classifier =
        form.equals("admm")
            ? new AdmmSvmSolver(createMatrix(false), labels, (float) penalty)
                .solve(AdmmSvmSolver.MAX_ITERATIONS, CONTEXT)
            : createMatrix(form.equals("dual")).fitSvm(labels, penalty);
    assertThat(maxAbsDifference(computeScores(classifier, queries), margins))
        .isLessThan(0.02 * CommonOps_DDRM.elementMaxAbs(margins));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void ridgeSolvesTheNormalEquations(boolean usesDual) {
    FloatMatrix targets = FloatMatrix.zeros(labels.length, 3);
    IntStream.range(0, labels.length).forEach(r -> targets.row(r)[labels[r]] = 1);
    DMatrixRMaj x = EjmlConversions.toDoubleMatrix(training);
    DMatrixRMaj normal = CommonOps_DDRM.multTransA(x, x, null);
    CommonOps_DDRM.addEquals(normal, 0.3, CommonOps_DDRM.identity(FEATURE_COUNT));
    var weights = new DMatrixRMaj(FEATURE_COUNT, 3);
    CommonOps_DDRM.solve(
        normal,
        CommonOps_DDRM.multTransA(x, EjmlConversions.toDoubleMatrix(targets), null),
        weights);

    DMatrixRMaj expected =
        CommonOps_DDRM.mult(EjmlConversions.toDoubleMatrix(queries), weights, null);
    CommonOps_DDRM.add(expected, 1.0 / 3);

    // An affine change of the inputs is undone by the scaling that is folded into the weights.
    var shifted = new FeatureMatrix(scaleAndShift(training), false, usesDual, CONTEXT);
    FloatMatrix actual =
        computeScores(shifted.fitRidge(labels, Optional.of(0.3)), scaleAndShift(queries));

    assertThat(maxAbsDifference(actual, expected)).isLessThan(1e-4);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void neighborsAreSortedByDistance(boolean usesDual) {
    int[] expected =
        IntStream.range(0, labels.length)
            .boxed()
            .sorted(
                Comparator.comparingDouble(
                    r -> computeSquaredDistance(training.row(r), queries.row(7))))
            .limit(4)
            .mapToInt(r -> r)
            .toArray();

    assertThat(
            createMatrix(usesDual)
                .fitNearestNeighbor(labels)
                .findNearest(queries.select(7), 4, CONTEXT)[0])
        .containsExactly(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void foldIsIndependentOfHeldOutRows(boolean usesDual) {
    int[] trainingRows = IntStream.range(0, 40).toArray();
    int[] heldOut = IntStream.range(40, 90).toArray();
    int[] trainingLabels = Arrays.copyOf(labels, trainingRows.length);
    Classifier expected =
        FeatureMatrix.of(training.select(trainingRows).copy(), false, CONTEXT)
            .fitSvm(trainingLabels, 1);

    FeatureMatrix.Fold fold = createMatrix(usesDual).selectFold(trainingRows, heldOut);

    assertThat(
            maxAbsDifference(
                computeScores(fold.training().fitSvm(trainingLabels, 1), fold.heldOutInputs()),
                EjmlConversions.toDoubleMatrix(computeScores(expected, training.select(heldOut)))))
        .isLessThan(0.01);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void marginalLikelihoodPeaksNearTheGeneratingRidgeWeight(boolean usesDual) {
    // Weights of variance 1 and noise of variance 0.25 make 0.25 the right ridge.
    FloatMatrix targets =
        training.times(MatrixFixtures.createGaussian(FEATURE_COUNT, 30, 4), CONTEXT);
    FloatMatrix noise = MatrixFixtures.createGaussian(labels.length, 30, 5);
    IntStream.range(0, labels.length)
        .forEach(r -> VectorOps.add(0.5f, noise.row(r), targets.row(r)));
    targets.addToRows(-1, targets.meanRow());
    RidgeRegression.Solver solver =
        usesDual
            ? new GramMatrix(training.gram(CONTEXT), CONTEXT)::solveRidge
            : createMatrix(false)::solveRidge;

    assertThat(solver.solve(targets, 0.25).deviance())
        .isLessThan(solver.solve(targets, 0.17).deviance())
        .isLessThan(solver.solve(targets, 0.37).deviance());
  }

  @Test
  void unconvergedSvmIsNeverReturned() {
    assertThatThrownBy(() -> new AdmmSvmSolver(createMatrix(false), labels, 100).solve(5, CONTEXT))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("did not converge in 5 iterations");
  }

  @Test
  void aClassWithNoTrainingImageIsNeverPredicted() {
    int[] gapped = Arrays.stream(labels).map(label -> 2 * label + 1).toArray();

    assertThat(predict(createMatrix(true).fitRidge(gapped, Optional.empty()), queries))
        .containsOnly(1, 3, 5);
    assertThat(predict(createMatrix(true).fitSvm(gapped, 100), queries)).containsOnly(1, 3, 5);
  }

  @Test
  void allZeroFeaturesPredictTheMajorityClass() {
    FeatureMatrix zeros = FeatureMatrix.of(FloatMatrix.zeros(5, 4), false, CONTEXT);
    FloatMatrix inputs = FloatMatrix.zeros(2, 4);
    int[] trainingLabels = {0, 1, 1, 1, 0};

    assertThat(predict(zeros.fitRidge(trainingLabels, Optional.empty()), inputs))
        .containsExactly(1, 1);
    assertThat(predict(zeros.fitSvm(trainingLabels, 100), inputs)).containsExactly(1, 1);
  }

  private FeatureMatrix createMatrix(boolean usesDual) {
    return new FeatureMatrix(training.copy(), false, usesDual, CONTEXT);
  }

  private static FloatMatrix computeScores(Classifier classifier, FloatMatrix inputs) {
    return classifier.computeScores(inputs, CONTEXT).values();
  }

  private static int[] predict(Classifier classifier, FloatMatrix inputs) {
    return classifier.computeScores(inputs, CONTEXT).predict();
  }

  private static FloatMatrix scaleAndShift(FloatMatrix features) {
    FloatMatrix result = features.copy();
    for (int r = 0; r < result.rowCount(); r++) {
      for (int c = 0; c < result.columnCount(); c++) {
        result.row(r)[c] = 40 * result.get(r, c) + c;
      }
    }
    return result;
  }

  private static FloatMatrix createSamples(int count, long seed) {
    FloatMatrix rows = MatrixFixtures.createGaussian(count, FEATURE_COUNT, seed);
    IntStream.range(0, count).forEach(r -> rows.row(r)[r % 3] += 1.5f);
    return rows;
  }

  private static Feature[] toNodes(float[] row) {
    return IntStream.rangeClosed(0, FEATURE_COUNT)
        .mapToObj(i -> new FeatureNode(i + 1, i < FEATURE_COUNT ? row[i] : CONSTANT))
        .toArray(Feature[]::new);
  }

  private static double computeSquaredDistance(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> Math.pow(a[i] - b[i], 2)).sum();
  }
}
