package org.kernelscope.experiment.history;

import java.util.ArrayList;
import java.util.List;
import org.kernelscope.core.concurrent.CancellationToken;

/**
 * Recomputes and caches the intermediate snapshots of a run, which a run does not store. Not
 * thread-safe.
 *
 * @param <S> the solver's snapshot type
 */
public final class IterationReplayCache<S> {
  private static final long MAX_BYTES = 128L << 20;

  private final VerifiedReplay<S> solver;

  /** One snapshot in {@code stride} is cached, so that the cache stays under {@code MAX_BYTES}. */
  private final int stride;

  private final List<S> snapshots = new ArrayList<>();
  private int stepCount;

  /** {@code solver} must be a new replay of {@code result}. */
  public IterationReplayCache(VerifiedReplay<S> solver, RunResult<?> result) {
    this.solver = solver;
    stride =
        (int)
            Math.max(
                1, Math.ceilDiv(result.estimateBytes() * result.getIterationCount(), MAX_BYTES));
  }

  /** Returns the snapshot at {@code iteration}, or the last cached one before it. */
  public S getSnapshot(int iteration, CancellationToken cancellation) {
    while (snapshots.size() <= iteration / stride && !solver.isFinished()) {
      solver.step(cancellation);
      if (stepCount++ % stride == 0) {
        snapshots.add(solver.getSnapshot());
      }
    }
    return snapshots.get(Math.min(iteration / stride, snapshots.size() - 1));
  }
}
