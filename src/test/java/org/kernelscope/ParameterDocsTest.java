package org.kernelscope;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.transform.stack.LayerParameters;

class ParameterDocsTest {
  @Test
  void parameterTableMatchesDeclarations() throws IOException {
    List<String> rows =
        TransformRunResult.PARAMETERS.stream()
            .filter(p -> !LayerParameters.ALL.contains(p))
            .map(p ->
                "| `--%s` | %s | %s | %s |"
                    .formatted(
                        p.key(), p.getDisplayName(), Settings.DEFAULTS.formatValue(p), p.help()))
            .toList();

    assertThat(Files.readAllLines(Path.of("docs/transform.md"))).containsSequence(rows);
  }
}
