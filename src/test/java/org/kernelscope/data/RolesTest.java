package org.kernelscope.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.data.DatasetFixtures.getLabels;
import static org.kernelscope.data.DatasetFixtures.open;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.io.AtomicFileWriter;
import org.kernelscope.data.format.NpyCodec;
import org.kernelscope.data.options.Role;
import org.kernelscope.data.split.SplitResolver;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Matrix;

/** Subjects, identifiers and masks are never values, and a published split is kept. */
class RolesTest {
  private static final int ROW_COUNT = 24;
  private static final Pattern SUGGESTION =
      Pattern.compile(
          "(?<=[:;,] |use |or |with |and )--(no-)?([a-z-]+)(?: (?!keeps|turns|reads|to |for |or |changes|merges)([\\w=]+))?");

  @TempDir Path directory;

  /** Writes ten values per row, between the cells that {@code before} and {@code after} give. */
  private Path writeTable(
      String name, String header, IntFunction<Object> before, IntFunction<Object> after)
      throws IOException {
    var random = new Random(name.hashCode());
    var text = new StringBuilder(header.replace("*", "v0,v1,v2,v3,v4,v5,v6,v7,v8,v9"));
    for (int row = 0; row < ROW_COUNT; row++) {
      text.append('\n').append(before.apply(row));
      random.doubles(10).forEach(value -> text.append(',').append(value));
      text.append(',').append(after.apply(row));
    }
    return Files.writeString(directory.resolve(name), text);
  }

  /** Writes a different image for each row, under the name that {@code name} gives. */
  private Path writeImages(String root, IntFunction<String> name) {
    for (int i = 0; i < ROW_COUNT; i++) {
      byte[] bytes = ("P2 2 2 255\n0 1 2 " + i + "\n").getBytes(StandardCharsets.UTF_8);
      AtomicFileWriter.write(
          directory.resolve(root).resolve(name.apply(i)), out -> out.write(bytes));
    }
    return directory.resolve(root);
  }

  private Path writeNpz(String name) {
    Path file = directory.resolve(name);
    Dataset dataset = open("sample:signals");
    AtomicFileWriter.write(
        file,
        out ->
            NpzDatasetWriter.write(
                out, dataset, dataset::getPartition, NpyCodec.DataType.FLOAT32, 0));
    return file;
  }

  private static int countTestImages(Dataset dataset) {
    return SplitResolver.findPublishedSplit(dataset).orElseThrow().test().length;
  }

  @ParameterizedTest
  @ValueSource(strings = {"subject", "SubjectID", "user_id", "Participant"})
  void subjectColumnGivesGroupsWithExactIdentifiers(String name) throws IOException {
    Dataset dataset =
        open(writeTable("a.csv", name + ",*,label", i -> 20_240_101 + i / 4, i -> i % 2));
    assertThat(dataset.groups().orElseThrow().counts()).containsExactly(4, 4, 4, 4, 4, 4);
    assertThat(dataset.images().width()).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"trial,*,label", "No.,*,label", "anything,*,emotion", ""})
  void rowNumberIsNotValueUnlessRequested(String header) throws IOException {
    Path file = writeTable("a.csv", header, i -> i + 1, i -> i % 3);
    assertThat(open(file).images().width()).isEqualTo(10);
    assertThat(open(file).labels().orElseThrow().classes()).hasSize(3);
    assertThat(open(file).roles()).containsValue(Role.IDENTIFIER);
    assertThat(open(file, "roles=first=value").images().width()).isEqualTo(11);
  }

  @Test
  void labelsAreTextAndSumIsClass() throws IOException {
    assertThat(
            getLabels(
                open(writeTable("a.csv", "id,*,label", i -> i, i -> i % 2 == 0 ? "1.1" : "1.10"))))
        .startsWith("1.1", "1.10");
    assertThat(getLabels(open(writeTable("b.csv", "id,*,label", i -> i, i -> i % 2 + ".0"))))
        .startsWith("0", "1");
    assertThat(
            open(writeTable("c.csv", "op,*,id", i -> i % 2 == 0 ? "max" : "sum", i -> i))
                .labels()
                .orElseThrow()
                .counts())
        .containsExactly(12, 12);
  }

  @Test
  void axisNamedYIsValue() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("a.csv"), "time,acc_x,acc_y,acc_z\n0,1,5,2\n1,2,5,7\n2,3,6,1\n");
    assertThat(DatasetFixtures.getValues(open(file))).containsExactly(1, 2, 3, 5, 5, 6, 2, 7, 1);
  }

  @Test
  void gapInTimeColumnDoesNotMakeItValue() throws IOException {
    Path file = Files.writeString(directory.resolve("a.csv"), "time,a\n0,1\n,2\n2,3\n");
    assertThat(DatasetFixtures.getValues(open(file))).containsExactly(1, 2, 3);
  }

  @Test
  void misspeltPartitionIsError() throws IOException {
    Path file =
        writeTable(
            "a.csv", "set,*,label", i -> i < 20 ? "train" : i < 23 ? "test" : "tets", i -> i % 2);
    assertThatThrownBy(() -> open(file)).hasMessageContaining("“tets” for image 24");
  }

  @Test
  void packedColumnIsExpanded() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("a.csv"),
            """
            emotion,pixels,Usage
            0,1 2 3 4 5 6 7 8,Training
            1,8 7 6 5 4 3 2 1,Training
            1,0 0 0 0 9 9 9 9,PublicTest
            """);
    Dataset dataset = open(file);
    assertThat(dataset.images().copyImage(1)).containsExactly(8, 7, 6, 5, 4, 3, 2, 1);
    assertThat(getLabels(dataset)).containsExactly("0", "1", "1");
    assertThat(countTestImages(dataset)).isOne();
  }

  @Test
  void tableMayHaveTwentyThousandColumns() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("a.csv"),
            ("a" + ",1".repeat(20_000) + "\nb" + ",2".repeat(20_000) + "\n").repeat(2));
    assertThat(open(file).images().width()).isEqualTo(20_000);
  }

  @Test
  void tablesOfOneClassEachShareTheirLabelColumn() throws IOException {
    writeTable("normal.csv", "", i -> 0.5 + i % 7, _ -> 0);
    writeTable("other.csv", "", i -> 0.5 + i % 5, _ -> 1);
    assertThat(open(directory).labels().orElseThrow().counts())
        .containsExactly(ROW_COUNT, ROW_COUNT);
  }

  @Test
  void ucrFilesHaveLabelsFirstAndKeepTheirSplit() throws IOException {
    writeTable("A_TRAIN.txt", "", i -> i, i -> i % 2);
    writeTable("A_TEST.txt", "", i -> i, i -> i % 2);
    for (Dataset dataset : List.of(open(directory), open(directory, "labels=1"))) {
      assertThat(dataset.labels().orElseThrow().classes()).hasSize(ROW_COUNT);
      assertThat(countTestImages(dataset)).isEqualTo(ROW_COUNT);
    }
  }

  @Test
  void unreadableFileOfPublishedSplitIsError() throws IOException {
    writeNpz("train.npz");
    Path test = writeNpz("test.npz");
    assertThat(countTestImages(open(directory))).isEqualTo(400);
    for (int length : List.of(900, 0)) {
      Files.write(test, Arrays.copyOf(Files.readAllBytes(test), length));
      assertThatThrownBy(() -> open(directory))
          .hasMessageContaining("test.npz belongs to the published split");
    }
  }

  @Test
  void indexArraysBesideImagesAreSplit() throws IOException {
    Path file = directory.resolve("a.mat");
    Matrix labels = Mat5.newMatrix(6, 1);
    Matrix test = Mat5.newMatrix(1, 1);
    test.setDouble(0, 2);
    Mat5.writeToFile(
        Mat5.newMatFile()
            .addArray("fea", Mat5.newMatrix(6, 9))
            .addArray("gnd", labels)
            .addArray("testIdx", test),
        file.toFile());
    assertThat(SplitResolver.findPublishedSplit(open(file)).orElseThrow().test())
        .containsExactly(1);
  }

  @Test
  void directoriesAndNamesOfSubjectsAreGroups() {
    assertThat(
            open(writeImages("a", i -> i / 12 + "/Z" + i / 3 + "/" + i + ".pgm"))
                .groups()
                .orElseThrow()
                .classes())
        .hasSize(8);
    assertThat(
            open(writeImages("b", i -> i / 12 + "/patient" + i / 4 + "_" + i + ".pgm"))
                .groups()
                .orElseThrow()
                .classes())
        .hasSize(6);
    assertThat(open(writeImages("c", i -> "subject" + i / 4 + "/" + i + ".pgm")).groups())
        .isEmpty();
  }

  @Test
  void masksAreSkippedButClassNamedMaskIsNot() {
    assertThat(
            open(writeImages(
                    "a", i -> i / 12 + "/x" + i / 2 + (i % 2 == 0 ? "" : "_mask") + ".pgm"))
                .count())
        .isEqualTo(12);
    assertThat(
            open(writeImages(
                    "b", i -> i / 12 + (i % 2 == 0 ? "/images/" : "/masks/") + i / 2 + ".pgm"))
                .count())
        .isEqualTo(12);
    assertThat(
            open(writeImages("c", i -> (i % 2 == 0 ? "mask/" : "no_mask/") + i / 2 + ".pgm"))
                .count())
        .isEqualTo(ROW_COUNT);
  }

  @Test
  void manifestMayLabelOnlyValidationImages() throws IOException {
    Path root =
        writeImages("a", i -> (i < 22 ? "train/n" + i % 2 : "val") + "/images/x" + i + ".pgm");
    Files.writeString(
        root.resolve("val/annotations.txt"), "x22.pgm\tn1\t3\t7\nx23.pgm\tn0\t4\t7\n".repeat(2));
    Dataset dataset = open(root);
    assertThat(getLabels(dataset)).hasSize(ROW_COUNT).endsWith("n1", "n0");
    assertThat(countTestImages(dataset)).isEqualTo(2);
  }

  @Test
  void legacyReadingKeepsRolesOfFirstRelease() throws IOException {
    Dataset dataset =
        open(writeTable("a.csv", "subject,*,label", i -> i / 4, i -> i % 2), "legacy-reading=true");
    assertThat(dataset.images().width()).isEqualTo(11);
    assertThat(dataset.groups()).isEmpty();
  }

  @Test
  void everySuggestedOptionOpensSameInput() throws IOException {
    var random = new Random(1);
    var noise = new float[6 * 8 * 8 * 8];
    IntStream.range(0, noise.length).forEach(i -> noise[i] = random.nextFloat());
    Path mismatched = DatasetFixtures.writeNpy(directory.resolve("x.npy"), noise, 48, 8, 8);
    DatasetFixtures.writeNpy(directory.resolve("y.npy"), new float[3], 3);
    float[] fashion = DatasetFixtures.getValues(open("sample:fashion"));
    fashion[5] = 1e7f;
    float[] units = noise.clone();
    IntStream.range(0, units.length / 2).forEach(i -> units[2 * i] *= 1000);
    Files.createDirectory(directory.resolve("tables"));
    writeTable("tables/a.csv", "kind,*,site", i -> "k" + i % 2, i -> "s" + i % 3);
    writeTable("tables/b.csv", "kind,*,site", i -> "k" + i % 2, i -> "s" + i % 3);
    List<Path> sources =
        List.of(
            directory.resolve("tables"),
            directory.resolve("tables/a.csv"),
            writeTable("nested.csv", "hospital,*,label", i -> "h" + i / 3, i -> i / 12),
            writeTable(
                "twoGroups.csv", "subject,session,*,label", i -> i / 4 + "," + i % 3, i -> i % 2),
            writeImages("crossed", i -> 100 + i / 4 + "/" + i % 2 + "/" + i + ".pgm"),
            writeImages("masks", i -> "x" + i / 2 + (i % 2 == 0 ? "" : "_seg") + ".pgm"),
            mismatched,
            DatasetFixtures.writeNpy(directory.resolve("volumes.npy"), noise, 6, 8, 8, 8),
            DatasetFixtures.writeNpy(directory.resolve("rows.npy"), fashion, 1000, 784),
            DatasetFixtures.writeNpy(directory.resolve("units.npy"), units, 16, 96, 2),
            DatasetFixtures.writeNpy(
                directory.resolve("stack.npy"), Arrays.copyOf(noise, 8 * 8 * 5), 8, 8, 5));
    for (Path source : sources) {
      String messages = collectMessages(source);
      List<MatchResult> suggestions =
          SUGGESTION
              .matcher(messages)
              .results()
              .filter(
                  match -> match.group(3) != null || !match.group(2).matches("labels|resize|tile"))
              .toList();
      assertThat(suggestions).as(messages).isNotEmpty();
      for (MatchResult match : suggestions) {
        String value =
            Objects.requireNonNullElse(match.group(3), String.valueOf(match.group(1) == null));
        assertThat(open(source, match.group(2) + "=" + value).count()).isPositive();
      }
    }
  }

  private static String collectMessages(Path source) {
    try {
      Dataset dataset = open(source);
      return dataset.notes() + " " + dataset.skipped();
    } catch (InvalidInputException e) {
      return String.valueOf(e.getMessage());
    }
  }
}
