package org.kernelscope.classify.linear;

import java.util.List;
import org.kernelscope.classify.ClassScores;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.numeric.matrix.BlockedCholesky;
import org.kernelscope.numeric.matrix.FloatMatrix;

/**
 * Trains every one-vs-rest SVM at once, in the primal form. The alternating direction method of
 * multipliers splits
 *
 * <pre>minimise ½‖w‖² + C Σ max(0, 1 − yᵢzᵢ)   with z = Xw + b</pre>
 *
 * into a ridge regression, whose factor is shared by every class and iteration, and the hinge
 * loss's proximal step. Its rate does not depend on the conditioning of X, which stalls coordinate
 * descent at a large C.
 */
final class AdmmSvmSolver {
  /** The root mean square, in margins, of the residual z − Xw − b and the change in z. */
  private static final double TOLERANCE = 1e-3;

  /** At C = 100, 10,000 Fashion-MNIST images of 12 × 12 need about 1,100. */
  static final int MAX_ITERATIONS = 20_000;

  private static final float RELAXATION = 1.7f;

  /** ρ at C = 1. It affects the rate of convergence, not the solution. */
  private static final float RHO = 0.2f;

  private final FeatureMatrix features;
  private final List<Integer> classes;
  private final float penalty;

  /** y, z and the scaled dual variables u, with a row per sample and a column per class. */
  private final FloatMatrix signs;

  private final FloatMatrix auxiliary;
  private final FloatMatrix scaledDuals;

  AdmmSvmSolver(FeatureMatrix features, int[] labels, float penalty) {
    this.features = features;
    this.penalty = penalty;
    classes = ClassScores.listClasses(labels);
    signs = SupportVectorMachines.createSigns(classes, labels).transpose().copy();
    auxiliary = signs.copy();
    scaledDuals = FloatMatrix.zeros(labels.length, classes.size());
  }

  /**
   * Returns a classifier of scaled features, or throws if it has not converged by {@code
   * maxIterations}.
   */
  LinearClassifier solve(int maxIterations, ExecutionContext context) {
    float rho = RHO * (float) Math.sqrt(penalty);
    BlockedCholesky factor = features.factorScatter(1 / rho);
    FloatMatrix targets = auxiliary.copy();
    for (int iteration = 1; ; iteration++) {
      FloatMatrix weights = factor.solve(features.multiplyTransposed(targets), context);
      var classifier = new LinearClassifier(classes, weights, targets.meanRow());
      double residual =
          updateAuxiliary(features.computeTrainingScores(classifier), penalty / rho, targets);
      if (residual < TOLERANCE) {
        return classifier;
      }
      if (iteration == maxIterations) {
        throw new InvalidInputException(
            "The SVM did not converge in %s: its residual is %s, and the tolerance %s. Lower the penalty C from %s, or use the ridge classifier."
                .formatted(
                    NumberFormats.formatCount(iteration, "iteration"),
                    NumberFormats.formatRounded(residual, 2),
                    NumberFormats.formatExact(TOLERANCE),
                    NumberFormats.formatRounded(penalty, 3)));
      }
    }
  }

  /** Updates z and u, writes the next regression's targets z − u, and returns the residual. */
  private double updateAuxiliary(FloatMatrix scores, float maxDual, FloatMatrix targets) {
    double squares = 0;
    for (int i = 0; i < scores.rowCount(); i++) {
      float[] y = signs.row(i);
      float[] z = auxiliary.row(i);
      float[] u = scaledDuals.row(i);
      for (int c = 0; c < y.length; c++) {
        float score = scores.get(i, c);
        float v = RELAXATION * score + (1 - RELAXATION) * z[c] + u[c];
        u[c] = -y[c] * Math.clamp(1 - y[c] * v, 0, maxDual);
        float next = v - u[c];
        squares += (next - z[c]) * (next - z[c]) + (next - score) * (next - score);
        z[c] = next;
        targets.row(i)[c] = next - u[c];
      }
    }
    return Math.sqrt(squares / scores.rowCount() / scores.columnCount());
  }
}
