package org.kernelscope.core.parameters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;

class ParameterTest {
  private static final Parameter<Double> RATE =
      new Parameter<>(
          "rate",
          "ρ",
          "Rate",
          "",
          new ParameterType.DoubleType(0, Double.POSITIVE_INFINITY, 0.1, 10),
          1.0);
  private static final Parameter<Optional<Size2D>> SIZE =
      Parameter.ofOptional("size", "Size", "", new ParameterType.SizeType(20));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1e-4|0.0001",
        "0,5|0.5",
        "0,125|0.125",
        "' .5 '|0.5",
        "2E3|2000",
        "∞|Infinity",
        "INF|Infinity"
      })
  void parsesCommonNumberNotations(String text, double value) {
    assertThat(RATE.parse(text)).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "abc", "NaN", "-1", "1f", "0x10", "1,000", "1.2.3"})
  void rejectsInvalidNumberAndStatesRange(String text) {
    assertThatThrownBy(() -> RATE.parse(text))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("Rate ρ cannot be “" + text + "”: use a number from 0 to Infinity");
  }

  @Property(seed = "1", tries = 300)
  void everyDoubleRoundTripsExactly(
      @ForAll @LongRange(min = 0, max = 0x7FF0000000000000L) long bits) {
    double value = Double.longBitsToDouble(bits);
    assertThat(RATE.parse(Settings.DEFAULTS.with(RATE, value).toText(RATE))).isEqualTo(value);
  }

  @Test
  void parsesSquareRectangularAndAutomaticSizes() {
    assertThat(SIZE.parse("7")).contains(new Size2D(7, 7));
    assertThat(SIZE.parse("5X3")).contains(new Size2D(5, 3));
    assertThat(SIZE.parse("5 × 3")).contains(new Size2D(5, 3));
    assertThat(SIZE.parse("Auto")).isEmpty();
    assertThatThrownBy(() -> SIZE.parse("0x3")).hasMessageContaining("from 1 to 20");
    assertThatThrownBy(() -> SIZE.parse("21")).hasMessageContaining("from 1 to 20");
  }

  @Test
  void settingsResetToDefaultsEqualDefaults() {
    Settings changed = Settings.DEFAULTS.with(RATE, 2.0);
    assertThat(changed).isNotEqualTo(Settings.DEFAULTS);
    assertThat(changed.with(RATE, 1.0)).isEqualTo(Settings.DEFAULTS);
  }

  @Test
  void changeHasOnlyTheEffectsThatItsParameterDeclares() {
    Parameter<Double> rate = RATE.withEffects(Effect.CHANGES_OBJECTIVE);
    Settings changed = Settings.DEFAULTS.with(rate, 2.0);
    assertThat(changed.differsIn(Settings.DEFAULTS, Effect.CHANGES_OBJECTIVE)).isTrue();
    assertThat(Settings.DEFAULTS.differsIn(changed, Effect.CHANGES_OBJECTIVE)).isTrue();
    assertThat(changed.differsIn(Settings.DEFAULTS, Effect.RESTARTS_RUN)).isFalse();
    assertThat(changed.differsIn(changed.withText(SIZE, "3"), Effect.CHANGES_OBJECTIVE)).isFalse();
  }

  @Test
  void eachLayerHasItsOwnKeyAndValue() {
    Settings settings = Settings.DEFAULTS.with(RATE, 2.0).with(RATE.forLayer(2), 3.0);
    assertThat(RATE.forLayer(2).key()).isEqualTo("layer2-rate");
    assertThat(settings.get(RATE.forLayer(1))).isEqualTo(2.0);
    assertThat(settings.get(RATE.forLayer(2))).isEqualTo(3.0);
    assertThat(settings.get(RATE.forLayer(3))).isEqualTo(1.0);
  }
}
