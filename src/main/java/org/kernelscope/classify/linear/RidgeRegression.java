package org.kernelscope.classify.linear;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.numeric.matrix.FloatMatrix;

/** Least squares on one-hot targets, with a ridge penalty and an unpenalised intercept. */
final class RidgeRegression {
  /** Float sums resolve a Gram matrix to about this fraction of its trace. */
  private static final double RESOLUTION = 2e-7;

  /** The automatic weights are MIN_WEIGHT · WEIGHT_RATIO^k. */
  private static final double MIN_WEIGHT = 0.01;

  private static final double WEIGHT_RATIO = 6;

  /** With fewer samples per class, the marginal likelihood treats the classes as noise. */
  private static final int MIN_SAMPLES_PER_CLASS = 10;

  /** Solves for centred targets, one in each column, in the primal or the dual form. */
  @FunctionalInterface
  interface Solver {
    Solution solve(FloatMatrix targets, double weight);
  }

  /**
   * The solution for one ridge weight.
   *
   * @param deviance −2 log of the targets' marginal likelihood, per column and up to a constant,
   *     under a Gaussian prior whose scale is fitted
   */
  record Solution(FloatMatrix coefficients, double weight, double deviance) {
    /** From yᵀ(K + weight · I)⁻¹y and log det(K + weight · I). Centring removes one sample. */
    static Solution of(
        FloatMatrix coefficients,
        int sampleCount,
        double weight,
        double quadraticForm,
        double logDeterminant) {
      double fit = (sampleCount - 1) * StrictMath.log(Math.max(quadraticForm, Double.MIN_NORMAL));
      return new Solution(coefficients, weight, fit + logDeterminant - StrictMath.log(weight));
    }
  }

  private RidgeRegression() {}

  static LinearClassifier fit(Solver solver, int[] labels, Optional<Double> weight) {
    return fit(
        targets ->
            weight
                .map(value -> solver.solve(targets, clampWeight(value, labels.length)))
                .orElseGet(() -> selectWeight(solver, targets))
                .coefficients(),
        labels);
  }

  /** {@code solver} maps the centred one-hot targets to the coefficients. */
  static LinearClassifier fit(UnaryOperator<FloatMatrix> solver, int[] labels) {
    List<Integer> classes = ClassScores.listClasses(labels);
    FloatMatrix targets = FloatMatrix.zeros(labels.length, classes.size());
    for (int i = 0; i < labels.length; i++) {
      targets.row(i)[Collections.binarySearch(classes, labels[i])] = 1;
    }
    float[] priors = targets.meanRow();
    targets.addToRows(-1, priors);
    return new LinearClassifier(classes, solver.apply(targets), priors);
  }

  /** Raises {@code weight} to the rounding error of the Gram matrix, if it is lower. */
  static double clampWeight(double weight, int sampleCount) {
    return Math.max(weight, RESOLUTION * sampleCount);
  }

  /**
   * Raises the weight while the marginal likelihood grows, and returns the solution one step before
   * the maximum: the likelihood counts every residual as noise, so it overestimates the weight that
   * classification needs.
   */
  static Solution selectWeight(Solver solver, FloatMatrix targets) {
    int sampleCount = targets.rowCount();
    double weight = clampWeight(MIN_WEIGHT, sampleCount);
    Solution best = solver.solve(targets, weight);
    Solution previous = best;
    while (weight < sampleCount && sampleCount >= MIN_SAMPLES_PER_CLASS * targets.columnCount()) {
      weight *= WEIGHT_RATIO;
      Solution next = solver.solve(targets, weight);
      if (next.deviance() >= best.deviance()) {
        break;
      }
      previous = best;
      best = next;
    }
    return previous;
  }
}
