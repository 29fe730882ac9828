package org.kernelscope.core.concurrent;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs indexed tasks on a fixed number of threads, including the calling thread. */
public final class WorkerPool implements AutoCloseable {
  private final int threadCount;
  private final ForkJoinPool pool;

  public WorkerPool(int threadCount) {
    this.threadCount = threadCount;
    pool = new ForkJoinPool(Math.max(1, threadCount - 1));
  }

  /** Creates a pool with one thread per processor. */
  public static WorkerPool forAllProcessors() {
    return new WorkerPool(Runtime.getRuntime().availableProcessors());
  }

  public int getThreadCount() {
    return threadCount;
  }

  /**
   * Runs tasks 0 to {@code count - 1}. Cancellation or a failure stops further tasks from starting,
   * and is thrown once the running ones have ended.
   */
  public void forEach(int count, CancellationToken cancellation, IntConsumer task) {
    var next = new AtomicInteger();
    var failure = new AtomicReference<@Nullable Throwable>();
    Runnable drain =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
              cancellation.throwIfCancelled();
              task.accept(i);
            }
          } catch (RuntimeException | Error e) {
            // Stored here because ForkJoinPool would rethrow a copy without the message.
            failure.compareAndSet(null, e);
            next.set(count);
          }
        };
    var workerTasks =
        IntStream.range(1, Math.min(threadCount, count))
            .mapToObj(_ -> new WorkerTask(drain))
            .toList();
    workerTasks.forEach(pool::execute);
    drain.run();
    workerTasks.forEach(WorkerTask::awaitIfStarted);
    switch (failure.get()) {
      case RuntimeException e -> throw e;
      case Error e -> throw e;
      case null, default -> {}
    }
  }

  /**
   * Like {@link #forEach}, and passes each result to {@code merge}, serially and in index order, so
   * that a floating-point sum does not depend on the thread count.
   */
  public <R> void mapAndMerge(
      int count, CancellationToken cancellation, IntFunction<R> task, Consumer<R> merge) {
    Map<Integer, R> pendingResults = new HashMap<>();
    var nextToMerge = new AtomicInteger();
    forEach(
        count,
        cancellation,
        i -> {
          R result = task.apply(i);
          synchronized (pendingResults) {
            pendingResults.put(i, result);
            while (pendingResults.containsKey(nextToMerge.get())) {
              merge.accept(pendingResults.remove(nextToMerge.getAndIncrement()));
            }
          }
        });
  }

  @Override
  public void close() {
    pool.shutdown();
  }

  /**
   * A pool thread's participation in a loop. The caller never waits for one that has not started.
   */
  private static final class WorkerTask extends RecursiveAction {
    private static final long serialVersionUID = 1;
    private final transient Runnable drain;

    WorkerTask(Runnable drain) {
      this.drain = drain;
    }

    @Override
    protected void compute() {
      if (tryClaim()) {
        drain.run();
      }
    }

    void awaitIfStarted() {
      if (!tryClaim()) {
        quietlyJoin();
      }
    }

    private boolean tryClaim() {
      return compareAndSetForkJoinTaskTag((short) 0, (short) 1);
    }
  }
}
