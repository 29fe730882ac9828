package org.kernelscope.experiment.teaching;

import java.util.List;
import java.util.function.Function;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.ObjectiveTerms;

/**
 * One half of an iteration, with the states before and after it.
 *
 * @param totals the objective value at the start and after every half step, ending with this one
 */
public record HalfStep(Kind kind, State before, State after, List<Double> totals) {
  /** The variable that the half step updated. */
  public enum Kind {
    START,
    KERNELS,
    FEATURES
  }

  /** The kernels T, one image's features X, and the objective terms over all training data. */
  public record State(ImageStack kernels, ImageStack features, ObjectiveTerms cost) {}

  /** Returns the 1-based iteration number, or 0 for the initial state. */
  public int getIteration() {
    return totals.size() / 2;
  }

  /** Returns after − before for {@code component}. */
  public ImageStack computeChange(Function<State, ImageStack> component) {
    ImageStack from = component.apply(before);
    ImageStack to = component.apply(after);
    float[][] change = new float[to.count()][];
    for (int k = 0; k < change.length; k++) {
      float[] old = from.copyImage(k);
      change[k] = to.copyImage(k);
      for (int i = 0; i < old.length; i++) {
        change[k][i] -= old[i];
      }
    }
    return ImageStack.wrap(to.extent(), to.channels(), change);
  }

  /** Returns ‖after − before‖ / max(‖before‖, ‖after‖) for {@code component}. */
  public double computeRelativeChange(Function<State, ImageStack> component) {
    double maxNorm =
        Math.max(computeNorm(component.apply(before)), computeNorm(component.apply(after)));
    return maxNorm > 0 ? computeNorm(computeChange(component)) / maxNorm : 0;
  }

  private static double computeNorm(ImageStack stack) {
    double sumOfSquares = 0;
    for (int k = 0; k < stack.count(); k++) {
      for (double value : stack.copyImage(k)) {
        sumOfSquares += value * value;
      }
    }
    return Math.sqrt(sumOfSquares);
  }
}
