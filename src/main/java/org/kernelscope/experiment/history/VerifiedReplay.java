package org.kernelscope.experiment.history;

import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.error.InvalidInputException;

/**
 * Repeats a stored run, and checks the cost of every iteration against the stored one. Another
 * version or processor may follow another path, which must not be shown as the stored run's. The
 * last cost is exempt, because a solver may evaluate it again, on all the data, when it stops.
 *
 * @param <S> the solver's snapshot type
 */
public final class VerifiedReplay<S> implements IterativeSolver<S> {
  /** Allows for rounding in single precision, which depends on the processor. */
  private static final double RELATIVE_TOLERANCE = 1e-4;

  /** A fraction of the initial cost, for costs near zero. */
  private static final double ABSOLUTE_TOLERANCE = 1e-7;

  private final IterativeSolver<S> solver;
  private final ToDoubleFunction<S> costFunction;
  private final double[] storedCosts;
  private int stepCount;
  private boolean diverged;

  /**
   * Wraps a solver that is in the initial state of the run that produced {@code stored}.
   *
   * @param costFunction returns the cost of a snapshot's last iteration
   */
  public VerifiedReplay(
      IterativeSolver<S> solver, ToDoubleFunction<S> costFunction, RunResult<?> stored) {
    this.solver = solver;
    this.costFunction = costFunction;
    storedCosts = stored.getCostHistory();
  }

  /** Returns true if the costs of both results agree before the last iteration of either. */
  static boolean haveSameCosts(RunResult<?> stored, RunResult<?> other) {
    double[] expected = stored.getCostHistory();
    double[] actual = other.getCostHistory();
    return IntStream.range(0, Math.min(expected.length, actual.length) - 1)
        .allMatch(i -> matches(expected, i, actual[i]));
  }

  /** Steps forward to {@code iteration} and returns its snapshot. */
  public S advanceTo(int iteration, CancellationToken cancellation) {
    while (stepCount <= iteration && !isFinished()) {
      step(cancellation);
    }
    return getSnapshot();
  }

  @Override
  public S getSnapshot() {
    return solver.getSnapshot();
  }

  /** Throws an {@link InvalidInputException} from the first iteration that differs onwards. */
  @Override
  public void step(CancellationToken cancellation) {
    diverged |= solver.isFinished();
    if (!diverged) {
      solver.step(cancellation);
      diverged =
          stepCount < storedCosts.length - 1
              && !matches(storedCosts, stepCount, costFunction.applyAsDouble(solver.getSnapshot()));
    }
    if (diverged) {
      throw new InvalidInputException(
          "This run cannot be reproduced: its replay differs from the saved costs at iteration %d, so another version or processor made it. Its saved result, at iteration %d, can still be shown and exported."
              .formatted(stepCount, storedCosts.length - 1));
    }
    stepCount++;
  }

  @Override
  public boolean isFinished() {
    return stepCount == storedCosts.length;
  }

  private static boolean matches(double[] costs, int iteration, double actual) {
    return Math.abs(actual - costs[iteration])
        <= RELATIVE_TOLERANCE * Math.abs(costs[iteration])
            + ABSOLUTE_TOLERANCE * Math.abs(costs[0]);
  }
}
