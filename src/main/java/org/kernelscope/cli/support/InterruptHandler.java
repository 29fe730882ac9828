package org.kernelscope.cli.support;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.kernelscope.core.concurrent.CancellationToken;

/** Turns Ctrl-C and SIGTERM into cancellation, and delays the exit until it is closed. */
final class InterruptHandler implements CancellationToken, AutoCloseable {
  /** Bounds the delay, in case a computation never checks for cancellation. */
  private static final int TIMEOUT_SECONDS = 30;

  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean isCancelled;

  InterruptHandler() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::cancelAndWait));
  }

  @Override
  public boolean isCancelled() {
    return isCancelled;
  }

  @Override
  public void close() {
    closed.countDown();
  }

  private void cancelAndWait() {
    isCancelled = true;
    try {
      closed.await(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
