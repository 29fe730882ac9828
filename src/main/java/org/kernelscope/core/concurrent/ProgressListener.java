package org.kernelscope.core.concurrent;

/** Receives progress reports, from any thread and at any rate. */
@FunctionalInterface
public interface ProgressListener {
  ProgressListener NONE = (_, _) -> {};

  /**
   * Reports progress.
   *
   * @param activity a short description, such as "Reading images"
   * @param fraction from 0 to 1, or negative if the total is unknown
   */
  void report(String activity, double fraction);
}
