package org.kernelscope.cli.support;

import java.io.PrintWriter;
import java.time.Duration;
import org.kernelscope.core.concurrent.ProgressListener;

/** Redraws one line of a terminal as work progresses. Writes nothing if output is redirected. */
final class ConsoleProgressBar implements ProgressListener {
  private static final long REFRESH_INTERVAL_NANOS = Duration.ofMillis(100).toNanos();
  private static final int BAR_WIDTH = 24;

  private final PrintWriter out;
  private final boolean interactive;
  private long lastNanos = System.nanoTime();
  private int lineLength;

  ConsoleProgressBar(PrintWriter out, boolean interactive) {
    this.out = out;
    this.interactive = interactive;
  }

  @Override
  public synchronized void report(String activity, double fraction) {
    if (interactive && System.nanoTime() - lastNanos >= REFRESH_INTERVAL_NANOS) {
      lastNanos = System.nanoTime();
      int filledWidth = Math.clamp(Math.round(fraction * BAR_WIDTH), 0, BAR_WIDTH);
      overwriteLine(
          fraction < 0
              ? activity
              : "["
                  + "#".repeat(filledWidth)
                  + " ".repeat(BAR_WIDTH - filledWidth)
                  + "] "
                  + activity);
    }
  }

  synchronized void clear() {
    if (lineLength > 0) {
      overwriteLine("");
    }
  }

  private void overwriteLine(String line) {
    out.print("\r" + " ".repeat(lineLength) + "\r" + line);
    out.flush();
    lineLength = line.length();
  }
}
