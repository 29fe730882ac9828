package org.kernelscope.figure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TicksTest {
  @Property(tries = 300, seed = "1")
  void distinctTicksCoverAnyRange(
      @ForAll @IntRange(min = -999, max = 999) int start,
      @ForAll @IntRange(max = 999) int length,
      @ForAll @IntRange(min = -12, max = 12) int power,
      @ForAll @IntRange(max = 10) int maxIntervals) {
    double unit = Math.pow(10, power);
    Ticks ticks =
        Ticks.cover(start * unit, (start + length) * unit, PlotAxis.Spacing.LINEAR, maxIntervals);

    assertThat(ticks.values())
        .isSorted()
        .doesNotHaveDuplicates()
        .hasSizeBetween(2, Math.max(2, maxIntervals) + 1);
    assertThat(ticks.normalize(start * unit)).isGreaterThan(-1e-6);
    assertThat(ticks.normalize((start + length) * unit)).isLessThan(1 + 1e-6);
  }

  @Example
  void ticksAreRoundNumbersIntegersOrPowersOfTen() {
    assertThat(Ticks.cover(0.12, 0.58, PlotAxis.Spacing.LINEAR, 4).values())
        .containsExactly(0.0, 0.2, 0.4, 0.6);
    assertThat(Ticks.cover(0, 2, PlotAxis.Spacing.INTEGER, 10).values())
        .containsExactly(0.0, 1.0, 2.0);
    assertThat(
            Ticks.cover(0.03, 3, PlotAxis.Spacing.LOGARITHMIC, 5).values().stream()
                .map(Ticks::formatLabel))
        .containsExactly("0.01", "0.1", "1", "10");
  }

  @Example
  void decimationKeepsSpikeAndEndpoints() {
    int[] indices = CurveDecimation.selectExtrema(10_000, i -> i == 4321 ? 9 : Math.sin(i), 100);

    assertThat(IntStream.of(indices)).contains(0, 4321, 9999).hasSizeLessThan(203);
  }
}
