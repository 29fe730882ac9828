package org.kernelscope.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.Json;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.model.file.ModelFile;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ModelFileTest {
  private static final Size2D SIZE = Size2D.square(14);

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"classifier=ridge", "classifier=svm", "classifier=nn", "readout=codes"})
  void savedModelGivesIdenticalScoresAndBytes(String option) throws IOException {
    TrainedModel model = ModelFixtures.train(directory, SIZE, 3, "layers=2", option);
    Path data =
        ModelFixtures.writeImages(
            directory.resolve("new.npy"), ModelFixtures.createImages(5, SIZE, 3, 2), 1);
    ModelFile.write(model, directory.resolve("first.ksmodel"));

    TrainedModel read = ModelFile.read(directory.resolve("first.ksmodel"));
    ModelFile.write(read, directory.resolve("second.ksmodel"));

    assertThat(ModelFixtures.predict(read, data).scores())
        .containsExactlyElementsOf(ModelFixtures.predict(model, data).scores());
    assertThat(read.preprocessing()).isEqualTo(model.preprocessing());
    assertThat(directory.resolve("second.ksmodel"))
        .hasBinaryContent(Files.readAllBytes(directory.resolve("first.ksmodel")));
  }

  @Test
  void newerFormatIsRefusedWhateverItsContents() throws IOException {
    Path file = writeModel();
    editEntry(
        file, "model.json", _ -> "{\"format\": 2, \"layers\": 7}".getBytes(StandardCharsets.UTF_8));

    assertThatThrownBy(() -> ModelFile.read(file))
        .hasMessageContaining("model format 2, from a newer Kernelscope");
  }

  @Test
  void arrayOfAnotherShapeIsNamed() throws IOException {
    Path file = writeModel();
    byte[] other =
        Files.readAllBytes(
            DatasetFixtures.writeNpy(directory.resolve("other.npy"), new float[6], 2, 3));
    editEntry(file, "weights.npy", _ -> other);

    assertThatThrownBy(() -> ModelFile.read(file))
        .hasMessageContaining("is damaged: weights has 2 rows for");
  }

  @Test
  void damagedBytesAreRefusedOrHaveNoEffect() throws IOException {
    Path file = writeModel();
    byte[] original = Files.readAllBytes(file);
    Path data = writeData();
    List<float[]> expected = ModelFixtures.predict(ModelFile.read(file), data).scores();
    var random = new Random(1);
    int refusedCount = 0;
    for (int trial = 0; trial < 300; trial++) {
      byte[] bytes =
          Arrays.copyOf(
              original, trial % 10 == 0 ? 1 + random.nextInt(original.length) : original.length);
      // The headers are at both ends of a zip.
      int offset = random.nextInt(Math.min(bytes.length, trial % 3 == 0 ? bytes.length : 400));
      bytes[trial % 3 == 1 ? bytes.length - 1 - offset : offset] ^=
          (byte) (1 + random.nextInt(255));
      Files.write(file, bytes);
      try {
        assertThat(ModelFixtures.predict(ModelFile.read(file), data).scores())
            .containsExactlyElementsOf(expected);
      } catch (InvalidInputException e) {
        assertThat(e).hasMessageStartingWith(file.toString());
        refusedCount++;
      }
    }
    assertThat(refusedCount).isGreaterThan(200);
  }

  @Test
  void editedManifestIsRefusedOrStillPredicts() throws IOException {
    Path file = writeModel();
    byte[] original = Files.readAllBytes(file);
    Path data = writeData();
    List<String> replacements =
        List.of("0", "-1", "3", "2147483647", "1e300", "null", "\"x\"", "[]", "[null]", "{}");
    var random = new Random(1);
    int refusedCount = 0;
    for (int trial = 0; trial < Integer.getInteger("stress.steps", 400); trial++) {
      Files.write(file, original);
      editEntry(
          file,
          "model.json",
          bytes -> {
            JsonNode root = Json.MAPPER.readTree(bytes);
            var parent = (ObjectNode) root;
            while (true) {
              String key = List.copyOf(parent.propertyNames()).get(random.nextInt(parent.size()));
              JsonNode child =
                  parent.get(key).isArray()
                      ? parent.get(key).path(random.nextInt(2))
                      : parent.get(key);
              if (!(child instanceof ObjectNode object)
                  || object.isEmpty()
                  || random.nextInt(8) == 0) {
                parent.set(
                    key,
                    Json.MAPPER.readTree(replacements.get(random.nextInt(replacements.size()))));
                return Json.MAPPER.writeValueAsBytes(root);
              }
              parent = object;
            }
          });
      try {
        assertThat(ModelFixtures.predict(ModelFile.read(file), data).classes()).hasSize(2);
      } catch (InvalidInputException _) {
        refusedCount++;
      }
    }
    assertThat(refusedCount).isGreaterThan(200);
  }

  private Path writeModel() {
    Path file = directory.resolve("model.ksmodel");
    ModelFile.write(ModelFixtures.train(directory, SIZE, 1, "layers=2"), file);
    return file;
  }

  private Path writeData() {
    return ModelFixtures.writeImages(
        directory.resolve("new.npy"), ModelFixtures.createImages(2, SIZE, 1, 2), 1);
  }

  private static void editEntry(Path file, String name, UnaryOperator<byte[]> edit)
      throws IOException {
    try (var zip = FileSystems.newFileSystem(file)) {
      Files.write(zip.getPath(name), edit.apply(Files.readAllBytes(zip.getPath(name))));
    }
  }
}
