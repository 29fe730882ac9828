package org.kernelscope.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.data.NpyArray;
import org.kernelscope.model.file.ModelFile;

/** Opens models of each released format. Their files must never be regenerated. */
class ReleasedModelTest {
  @ParameterizedTest
  @ValueSource(strings = {"colour", "signals"})
  void format1GivesItsRecordedScores(String name) throws URISyntaxException {
    Path directory = Path.of(ReleasedModelTest.class.getResource("format1").toURI());
    TrainedModel model = ModelFile.read(directory.resolve(name + ".ksmodel"));

    List<float[]> scores =
        ModelFixtures.predict(model, directory.resolve(name + "-input.npy")).scores();

    double[] expected = NpyArray.read(directory.resolve(name + "-scores.npy")).values();
    assertThat(model.classNames()).containsExactly("coarse", "fine", "medium");
    assertThat(model.provenance().trainingCount()).isEqualTo(9);
    assertThat(expected).hasSize(9);
    for (int i = 0; i < expected.length; i++) {
      assertThat((double) scores.get(i / 3)[i % 3])
          .isCloseTo(expected[i], within(1e-4 * Math.max(1, Math.abs(expected[i]))));
    }
  }
}
