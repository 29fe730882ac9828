package org.kernelscope.core.concurrent;

import java.util.concurrent.CancellationException;

/** Signals to a long computation, from any thread, that it should stop. */
@FunctionalInterface
public interface CancellationToken {
  CancellationToken NEVER = () -> false;

  boolean isCancelled();

  /** Throws {@link CancellationException} if cancellation was requested. */
  default void throwIfCancelled() {
    if (isCancelled()) {
      throw new CancellationException();
    }
  }
}
