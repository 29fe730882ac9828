package org.kernelscope.figure.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.transform.TransformParameters;

class SweepTickTest {
  @Test
  void logarithmicRangeGetsRoundTicksAtInterpolatedPositions() {
    List<SweepTick> ticks = SweepTick.listAll(SweepAxis.of(TransformParameters.BETA, "0.03..3:5"));
    assertThat(ticks).map(SweepTick::label).containsExactly("0.03", "0.1", "0.3", "1", "3");
    assertThat(ticks.get(1).position()).isCloseTo(0.5 + 2 * Math.log10(0.1 / 0.03), within(1e-9));
  }

  @Test
  void unevenListKeepsItsValues() {
    assertThat(SweepTick.listAll(SweepAxis.of(TransformParameters.BETA, "0.125 2 0.5")))
        .map(SweepTick::label)
        .containsExactly("0.125", "2", "0.5");
  }
}
