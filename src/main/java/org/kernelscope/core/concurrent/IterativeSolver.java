package org.kernelscope.core.concurrent;

import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A solver that advances one step at a time. It has no clock and no view, and is not thread-safe.
 *
 * @param <S> its immutable snapshot
 */
public interface IterativeSolver<S> {
  /**
   * Returns the current state. Before the first step it is the initial point, not yet evaluated.
   */
  S getSnapshot();

  /**
   * Advances one step. The first step only evaluates the initial point. A cancelled step does not
   * affect the results of later steps.
   */
  void step(CancellationToken cancellation);

  boolean isFinished();

  /** Runs the remaining steps and returns the final snapshot. */
  default S runToCompletion(CancellationToken cancellation) {
    while (!isFinished()) {
      step(cancellation);
    }
    return getSnapshot();
  }

  /** Runs the remaining steps, and passes the snapshot after each to {@code onStep}. */
  default S runToCompletion(CancellationToken cancellation, Consumer<S> onStep) {
    while (!isFinished()) {
      step(cancellation);
      onStep.accept(getSnapshot());
    }
    return getSnapshot();
  }

  /** Returns a view of this solver that applies {@code mapper} to each snapshot. */
  default <T> IterativeSolver<T> map(Function<S, T> mapper) {
    return map(mapper, _ -> {});
  }

  /** As {@link #map(Function)}, and calls {@code beforeStep} before each step. */
  default <T> IterativeSolver<T> map(
      Function<S, T> mapper, Consumer<CancellationToken> beforeStep) {
    IterativeSolver<S> delegate = this;
    return new IterativeSolver<>() {
      @Override
      public T getSnapshot() {
        return mapper.apply(delegate.getSnapshot());
      }

      @Override
      public void step(CancellationToken cancellation) {
        beforeStep.accept(cancellation);
        delegate.step(cancellation);
      }

      @Override
      public boolean isFinished() {
        return delegate.isFinished();
      }
    };
  }
}
