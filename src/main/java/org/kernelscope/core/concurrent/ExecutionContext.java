package org.kernelscope.core.concurrent;

import java.util.function.IntConsumer;

/** The worker pool and cancellation token of a computation. */
public record ExecutionContext(WorkerPool workers, CancellationToken cancellation) {
  /** Runs on the calling thread, for a computation that is itself one of many parallel tasks. */
  public static final ExecutionContext SEQUENTIAL =
      new ExecutionContext(new WorkerPool(1), CancellationToken.NEVER);

  public void forEach(int count, IntConsumer task) {
    workers.forEach(count, cancellation, task);
  }

  /** Splits [0, count) into ranges of {@code rangeLength}; the last may be shorter. */
  public void forEachRange(int count, int rangeLength, RangeTask task) {
    forEach(
        Math.ceilDiv(count, rangeLength),
        i -> task.run(i * rangeLength, Math.min(count, (i + 1) * rangeLength)));
  }

  /** A task on the half-open index range [from, to). */
  @FunctionalInterface
  public interface RangeTask {
    void run(int from, int to);
  }
}
