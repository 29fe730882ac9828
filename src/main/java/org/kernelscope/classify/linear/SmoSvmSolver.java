package org.kernelscope.classify.linear;

import static org.kernelscope.numeric.matrix.VectorOps.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.numeric.matrix.FloatMatrix;

/**
 * Trains one hinge-loss SVM with an unpenalised bias from a Gram matrix K. It solves the dual
 *
 * <pre>minimise ½ aᵀKa − yᵀa   with Σ aᵢ = 0 and 0 ≤ yᵢaᵢ ≤ C</pre>
 *
 * by sequential minimal optimisation with second-order working set selection (Fan, Chen and Lin,
 * 2005).
 */
final class SmoSvmSolver {
  /** In units of the margin. */
  private static final float TOLERANCE = 1e-3f;

  /** The lower bound on the squared distance between two samples, which is zero for duplicates. */
  private static final float MIN_CURVATURE = 1e-6f;

  /**
   * Ends a run that rounding keeps from converging. Typical runs take a few iterations per sample.
   */
  private static final long MAX_ITERATIONS_PER_SAMPLE = 1000;

  private static final float EXCLUSION_PENALTY = 1e15f;
  private static final int LANE_COUNT = FLOATS.length();

  private final FloatMatrix gram;
  private final float[] signs;
  private final float penalty;
  private final float[] duals;

  // The arrays below are padded to whole vectors, with entries that are excluded from selection.
  private final float[] diagonal;

  /** y − Ka, which equals the bias at every sample on the margin. */
  private final float[] errors;

  /** Zero where a dual variable may increase, or decrease; otherwise {@link #EXCLUSION_PENALTY}. */
  private final float[] increasePenalties;

  private final float[] decreasePenalties;
  private final float[] scores;
  private final float[] upRow;

  SmoSvmSolver(FloatMatrix gram, float[] diagonal, float[] signs, float penalty) {
    this.gram = gram;
    this.signs = signs;
    this.penalty = penalty;
    int length = Math.ceilDiv(signs.length, LANE_COUNT) * LANE_COUNT;
    this.diagonal = Arrays.copyOf(diagonal, length);
    duals = new float[signs.length];
    errors = Arrays.copyOf(signs, length);
    scores = new float[length];
    upRow = new float[length];
    increasePenalties = new float[length];
    Arrays.fill(increasePenalties, EXCLUSION_PENALTY);
    decreasePenalties = increasePenalties.clone();
    for (int i = 0; i < signs.length; i++) {
      setDual(i, 0);
    }
  }

  /** Solves for the dual variables, and returns the bias. */
  float solve(CancellationToken cancellation) {
    for (long iteration = 0; ; iteration++) {
      cancellation.throwIfCancelled();
      int up = findScoreIndex(scoreErrors(1, increasePenalties));
      float minError = -scoreErrors(-1, decreasePenalties);
      if (errors[up] - minError < TOLERANCE
          || iteration > MAX_ITERATIONS_PER_SAMPLE * signs.length) {
        return (errors[up] + minError) / 2;
      }
      System.arraycopy(gram.row(up), 0, upRow, 0, signs.length);
      updatePair(up, findScoreIndex(scoreGains(up)));
    }
  }

  float[] getDuals() {
    return duals.clone();
  }

  private void updatePair(int up, int down) {
    float curvature = Math.max(MIN_CURVATURE, diagonal[up] + diagonal[down] - 2 * upRow[down]);
    float maxIncrease = upperBound(up) - duals[up];
    float maxDecrease = duals[down] - lowerBound(down);
    float stepSize =
        Math.min((errors[up] - errors[down]) / curvature, Math.min(maxIncrease, maxDecrease));
    setDual(up, stepSize == maxIncrease ? upperBound(up) : duals[up] + stepSize);
    setDual(down, stepSize == maxDecrease ? lowerBound(down) : duals[down] - stepSize);
    float[] downRow = gram.row(down);
    for (int i = 0; i < downRow.length; i++) {
      errors[i] -= stepSize * (upRow[i] - downRow[i]);
    }
  }

  private void setDual(int index, float value) {
    duals[index] = value;
    increasePenalties[index] = value < upperBound(index) ? 0 : EXCLUSION_PENALTY;
    decreasePenalties[index] = value > lowerBound(index) ? 0 : EXCLUSION_PENALTY;
  }

  private float upperBound(int index) {
    return signs[index] > 0 ? penalty : 0;
  }

  private float lowerBound(int index) {
    return upperBound(index) - penalty;
  }

  /** Scores the feasible samples by their signed errors, and returns the maximum. */
  private float scoreErrors(float sign, float[] penalties) {
    FloatVector maxScore = FloatVector.broadcast(FLOATS, -EXCLUSION_PENALTY);
    for (int i = 0; i < scores.length; i += LANE_COUNT) {
      FloatVector score = loadVector(errors, i).mul(sign).sub(loadVector(penalties, i));
      score.intoArray(scores, i);
      maxScore = maxScore.blend(score, score.compare(VectorOperators.GT, maxScore));
    }
    return maxScore.reduceLanes(VectorOperators.MAX);
  }

  /** Scores each sample by the decrease in the objective if it is paired with {@code up}. */
  private float scoreGains(int up) {
    float error = errors[up];
    float upDiagonal = diagonal[up];
    FloatVector maxScore = FloatVector.broadcast(FLOATS, -EXCLUSION_PENALTY);
    for (int i = 0; i < scores.length; i += LANE_COUNT) {
      FloatVector violation = loadVector(errors, i).neg().add(error);
      FloatVector curvature =
          loadVector(upRow, i)
              .mul(-2)
              .add(loadVector(diagonal, i))
              .add(upDiagonal)
              .abs()
              .add(MIN_CURVATURE);
      FloatVector score =
          violation.mul(violation.abs()).div(curvature).sub(loadVector(decreasePenalties, i));
      score.intoArray(scores, i);
      maxScore = maxScore.blend(score, score.compare(VectorOperators.GT, maxScore));
    }
    return maxScore.reduceLanes(VectorOperators.MAX);
  }

  private int findScoreIndex(float score) {
    int i = 0;
    while (!loadVector(scores, i).eq(score).anyTrue()) {
      i += LANE_COUNT;
    }
    return i + loadVector(scores, i).eq(score).firstTrue();
  }

  private static FloatVector loadVector(float[] values, int i) {
    return FloatVector.fromArray(FLOATS, values, i);
  }
}
