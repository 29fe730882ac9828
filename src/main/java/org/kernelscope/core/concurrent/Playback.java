package org.kernelscope.core.concurrent;

import java.time.Duration;

/** Decides when a run may take its next step. Guarded by its {@link SolverRunner}'s monitor. */
final class Playback {
  private boolean playing = true;
  private boolean suspended;
  private int requestedStepCount;
  private long lastStepNanos;
  private Duration minStepInterval = Duration.ZERO;

  boolean isPlaying() {
    return playing;
  }

  void setPlaying(boolean playing) {
    this.playing = playing;
  }

  void setSuspended(boolean suspended) {
    this.suspended = suspended;
  }

  void setMinStepInterval(Duration minStepInterval) {
    this.minStepInterval = minStepInterval;
  }

  void requestStep() {
    requestedStepCount++;
  }

  void clearRequestedSteps() {
    requestedStepCount = 0;
  }

  /** Even a paused run evaluates its initial point, so that the views follow the settings. */
  boolean allowsStep(boolean firstStep) {
    return !suspended && (playing || requestedStepCount > 0 || firstStep);
  }

  /** Returns the time until the next step is due. A first or requested step is never delayed. */
  long getDelayNanos(boolean firstStep) {
    return firstStep || requestedStepCount > 0
        ? 0
        : lastStepNanos + minStepInterval.toNanos() - System.nanoTime();
  }

  void recordStepStart() {
    lastStepNanos = System.nanoTime();
  }

  void recordStepEnd(boolean firstStep) {
    if (!firstStep && requestedStepCount > 0) {
      requestedStepCount--;
    }
  }
}
