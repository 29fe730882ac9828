package org.kernelscope.numeric.optimize;

import static org.kernelscope.numeric.stencil.DoubleArrayOps.add;
import static org.kernelscope.numeric.stencil.DoubleArrayOps.dot;
import static org.kernelscope.numeric.stencil.DoubleArrayOps.scaled;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Preconditioned limited-memory BFGS with a backtracking line search. Each step evaluates the
 * function once, and the value never increases.
 */
public final class Lbfgs {
  private static final int HISTORY_SIZE = 10;
  private static final int PRECONDITIONER_INTERVAL = 20;
  private static final int MAX_BACKTRACKS = 30;
  private static final double INITIAL_SCALE = 0.05;
  private static final double ARMIJO = 1e-4;
  private static final double MIN_CURVATURE = 1e-10;

  private final DifferentiableFunction objective;
  private final List<CurvaturePair> pairs = new ArrayList<>();
  private UnaryOperator<double[]> preconditioner = UnaryOperator.identity();
  private double[] point;
  private double[] gradient;
  private double[] ascentDirection = {};
  private double value;
  private int acceptedStepCount;
  private int backtrackCount;

  /** A smooth function. */
  public interface DifferentiableFunction {
    /** Returns the value, and fills in the gradient. */
    double evaluate(double[] point, double[] gradient);

    /**
     * Returns an operator that multiplies by a positive definite estimate of the inverse Hessian,
     * into a new array.
     */
    UnaryOperator<double[]> createPreconditioner(double[] point);
  }

  /** A step s and the gradient difference y along it. */
  private static final class CurvaturePair {
    final double[] step;
    final double[] gradientChange;
    final double curvature;

    CurvaturePair(double[] step, double[] gradientChange) {
      this.step = step;
      this.gradientChange = gradientChange;
      curvature = dot(step, gradientChange);
    }
  }

  /** Evaluates the initial point. */
  public Lbfgs(DifferentiableFunction objective, double[] initialPoint) {
    this.objective = objective;
    point = initialPoint.clone();
    gradient = new double[initialPoint.length];
    value = objective.evaluate(point, gradient);
  }

  public double[] point() {
    return point.clone();
  }

  public double value() {
    return value;
  }

  /** Whether the line search has failed, as it does at a minimum. */
  public boolean isStalled() {
    return backtrackCount >= MAX_BACKTRACKS;
  }

  /** Evaluates one trial point, and accepts it if it satisfies the Armijo condition. */
  public void step() {
    if (backtrackCount == 0) {
      if (acceptedStepCount % PRECONDITIONER_INTERVAL == 0) {
        preconditioner = objective.createPreconditioner(point);
      }
      ascentDirection = applyInverseHessian();
    }
    double[] step = scaled(-Math.scalb(1.0, -backtrackCount), ascentDirection);
    double[] trial = point.clone();
    add(1, step, trial);
    double[] trialGradient = new double[point.length];
    double trialValue = objective.evaluate(trial, trialGradient);
    if (trialValue < value && trialValue <= value + ARMIJO * dot(gradient, step)) {
      double[] gradientChange = trialGradient.clone();
      add(-1, gradient, gradientChange);
      addPair(new CurvaturePair(step, gradientChange));
      point = trial;
      gradient = trialGradient;
      value = trialValue;
      acceptedStepCount++;
      backtrackCount = 0;
    } else {
      backtrackCount++;
    }
  }

  private void addPair(CurvaturePair pair) {
    double normProduct =
        Math.sqrt(dot(pair.step, pair.step) * dot(pair.gradientChange, pair.gradientChange));
    if (pair.curvature > MIN_CURVATURE * normProduct) {
      pairs.add(pair);
    }
    if (pairs.size() > HISTORY_SIZE) {
      pairs.removeFirst();
    }
  }

  private double[] applyInverseHessian() {
    double[] q = gradient.clone();
    double[] alphas = new double[pairs.size()];
    for (int i = pairs.size() - 1; i >= 0; i--) {
      alphas[i] = dot(pairs.get(i).step, q) / pairs.get(i).curvature;
      add(-alphas[i], pairs.get(i).gradientChange, q);
    }
    double[] product = scaled(computeInitialScale(), preconditioner.apply(q));
    for (int i = 0; i < pairs.size(); i++) {
      CurvaturePair pair = pairs.get(i);
      add(alphas[i] - dot(pair.gradientChange, product) / pair.curvature, pair.step, product);
    }
    return product;
  }

  private double computeInitialScale() {
    if (pairs.isEmpty()) {
      return INITIAL_SCALE;
    }
    CurvaturePair newest = pairs.getLast();
    return newest.curvature
        / dot(newest.gradientChange, preconditioner.apply(newest.gradientChange));
  }
}
