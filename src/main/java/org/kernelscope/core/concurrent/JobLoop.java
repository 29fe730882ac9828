package org.kernelscope.core.concurrent;

import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A daemon thread that runs jobs one at a time, and survives their failures. */
final class JobLoop {
  private JobLoop() {}

  /** Supplies the loop's jobs. */
  @FunctionalInterface
  interface JobSource {
    /** Blocks until a job is available. Returns null to end the loop. */
    @Nullable Runnable takeJob() throws InterruptedException;
  }

  /** Starts the thread. {@code onFailure} receives every exception and error but cancellation. */
  static void start(String threadName, JobSource source, Consumer<Throwable> onFailure) {
    Thread.ofPlatform().name(threadName).daemon().start(() -> runJobs(source, onFailure));
  }

  private static void runJobs(JobSource source, Consumer<Throwable> onFailure) {
    try {
      for (Runnable job = source.takeJob(); job != null; job = source.takeJob()) {
        try {
          job.run();
        } catch (CancellationException expected) {
          // The caller that cancelled the job has already requested the next one.
        } catch (RuntimeException | Error e) {
          onFailure.accept(e);
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
