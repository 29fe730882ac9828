package org.kernelscope.experiment.teaching;

import java.time.Duration;
import java.util.stream.Stream;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.ParameterType;

/** The playback speed of a run, as the minimum interval between iterations. */
public enum PlaybackSpeed {
  SLOW(1400),
  MEDIUM(150),
  FULL(0);

  public static final Parameter<PlaybackSpeed> PARAMETER =
      new Parameter<>(
          "speed",
          "",
          "Speed",
          "Slows learning to a pace that can be watched; the result is the same",
          ParameterType.EnumType.of(PlaybackSpeed.class),
          FULL);

  private final int milliseconds;

  PlaybackSpeed(int milliseconds) {
    this.milliseconds = milliseconds;
  }

  /** Returns the slowest speed whose interval is at most {@code stepInterval}. */
  public static PlaybackSpeed of(Duration stepInterval) {
    return Stream.of(values())
        .filter(speed -> speed.getStepInterval().compareTo(stepInterval) <= 0)
        .findFirst()
        .orElse(FULL);
  }

  public Duration getStepInterval() {
    return Duration.ofMillis(milliseconds);
  }
}
