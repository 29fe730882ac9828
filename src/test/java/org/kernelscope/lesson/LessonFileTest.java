package org.kernelscope.lesson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSolverType;

class LessonFileTest {
  private static final String STEP = "{\"steps\": [{\"title\": \"Größe\", %s}]}";

  @TempDir private Path directory;

  private Lesson read(String json) throws IOException {
    return LessonFile.read(Files.writeString(directory.resolve("typed.kslesson"), json));
  }

  @Test
  void everyBundledLessonRoundTrips() {
    Path file = directory.resolve("copy.kslesson");
    assertThat(Lesson.listBundled())
        .isNotEmpty()
        .allSatisfy(lesson -> {
          LessonFile.write(lesson, file);
          assertThat(LessonFile.read(file)).isEqualTo(lesson);
        });
  }

  @ParameterizedTest
  @CsvSource({"1, 0.3, 0", "2, 0.3, 0", "3, auto, auto"})
  void omittedPenaltiesHaveTheDefaultsOfTheFormat(int format, String mu, String addedWeight)
      throws IOException {
    Settings settings =
        read("{\"format\": %d, \"steps\": [{}]}".formatted(format))
            .steps()
            .getFirst()
            .state()
            .settings();

    assertThat(settings.toText(TransformParameters.MU)).isEqualTo(mu);
    assertThat(settings.toText(TransformParameters.LOCALITY)).isEqualTo(addedWeight);
    assertThat(settings.toText(TransformParameters.ETA)).isEqualTo(addedWeight);
  }

  @Test
  void dataPathIsRelativeToLessonFile() throws IOException {
    Path first = Files.createDirectory(directory.resolve("first")).toRealPath();
    Lesson lesson = read(STEP.formatted("\"data\": \"first/faces.npy\""));
    LessonFile.write(lesson, first.resolve("a.kslesson"));
    Path second = Files.move(first, first.resolveSibling("second"));
    assertThat(LessonFile.read(second.resolve("a.kslesson")).steps().getFirst().state().data())
        .isEqualTo(second.resolve("faces.npy").toString());
  }

  @Test
  void acceptsBomCaseVariantsAndTrailingCommas() throws IOException {
    Lesson lenient =
        read(
            "\uFEFF" + STEP.formatted("\r\n\"Settings\": {\"gamma\": 0.5,}, \"speed\": \"Slow\","));
    assertThat(lenient)
        .isEqualTo(read(STEP.formatted("\"settings\": {\"gamma\": \"0.5\"}, \"speed\": \"slow\"")));
    Settings settings = lenient.steps().getFirst().state().settings();
    assertThat(settings.get(TransformParameters.GAMMA2)).isEqualTo(0.5);
    assertThat(settings.get(TransformParameters.SOLVER)).isEqualTo(TransformSolverType.PROXIMAL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "settings": {"beta": "-1"}  | Step 1: Sparsity β cannot be “-1”
          "settings": {"bta": "1"}    | There is no setting “bta”
          "txet": ""                  | Lessons have no field “txet”
          "cards": [null]             | “steps/cards” is of the wrong kind
          "image": "many"             | “steps/image” is of the wrong kind
          "text": "open               | not valid JSON at line 1
          "start": {"height": 3, "width": 3, "channels": 1, "kernels": [[1]]} | height × width × channels taps
          """)
  void errorMessageNamesInvalidField(String field, String expectedMessage) {
    assertThatThrownBy(() -> read(STEP.formatted(field)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(expectedMessage);
  }

  @ParameterizedTest
  @CsvSource({
    "'', no steps",
    "[], no steps",
    "'{\"format\": 4, \"slides\": []}', newer Kernelscope"
  })
  void rejectsEmptyAndNewerFiles(String json, String expectedMessage) {
    assertThatThrownBy(() -> read(json))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(expectedMessage);
  }
}
