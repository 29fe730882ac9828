package org.kernelscope.data.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.data.DatasetFixtures.open;
import static org.kernelscope.data.DatasetFixtures.parseSettings;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.data.Labels;
import org.kernelscope.numeric.ImageStack;

class SplitsTest {
  /** A letter is an image's class, and images with the same value are identical. */
  private static Dataset createDataset(String classes, IntUnaryOperator value) {
    float[][] images =
        IntStream.range(0, classes.length())
            .mapToObj(i -> new float[] {value.applyAsInt(i), 0})
            .toArray(float[][]::new);
    return Dataset.of(
        "Letters",
        ImageStack.wrap(new Size2D(1, 2), 1, images),
        classes.chars().mapToObj(Character::toString).toList());
  }

  private static TrainTestSplit createFirstSplit(Dataset dataset, String rule) {
    return SplitResolver.createEvaluationSplits(dataset, parseSettings("split=" + rule), 1)
        .getFirst();
  }

  @ParameterizedTest
  @CsvSource({
    "0.7, 7, 14",
    "'0,7', 7, 14",
    "70%, 7, 14",
    "80/20, 8, 16",
    "0.99, 9, 19",
    "0.001, 1, 1",
    "3-per-class, 3, 3"
  })
  void splitIsStratifiedAndKeepsEachClassInBothSets(String rule, int small, int large) {
    Dataset dataset = createDataset("abb".repeat(10), i -> i);
    TrainTestSplit split = createFirstSplit(dataset, rule);
    assertThat(IntStream.of(split.training()).filter(i -> i % 3 == 0)).hasSize(small);
    assertThat(split.training()).hasSize(small + large).doesNotContain(split.test());
    assertThat(split.test()).hasSize(30 - small - large);
  }

  @Test
  void repeatsAreDistinctAndDeterministic() {
    Dataset dataset = createDataset("ab".repeat(30), i -> i);
    List<TrainTestSplit> splits = SplitResolver.createEvaluationSplits(dataset, parseSettings(), 5);
    assertThat(splits)
        .doesNotHaveDuplicates()
        .startsWith(
            SplitResolver.createEvaluationSplits(dataset, parseSettings(), 2)
                .toArray(TrainTestSplit[]::new));
    assertThat(SplitResolver.createEvaluationSplits(dataset, parseSettings("split-seed=2"), 5))
        .doesNotContainAnyElementsOf(splits);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.5", "3-per-class"})
  void duplicatesStayInOneSet(String rule) {
    Dataset dataset = createDataset("ab".repeat(12), i -> i % 16);
    assertThat(dataset.countDuplicates()).isEqualTo(8);
    assertThat(SplitResolver.createEvaluationSplits(dataset, parseSettings("split=" + rule), 30))
        .allMatch(split -> split.countLeaks(dataset) == 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.7", "6-per-class"})
  void tilesOfOneImageStayInOneSetAndFold(String rule) {
    Dataset tiles = open("sample:textures", "tile=32");
    Labels groups = tiles.groups().orElseThrow();
    TrainTestSplit split = createFirstSplit(tiles, rule);
    assertThat(groups.of(split.training())).doesNotContain(groups.of(split.test()));
    int[] training = split.training();
    int[] folds = KFoldSplitter.assignFolds(tiles, training, 5, 1);
    assertThat(
            IntStream.range(0, folds.length)
                .mapToObj(i -> groups.of(training[i]) + " " + folds[i])
                .distinct())
        .hasSize((int) IntStream.of(groups.of(training)).distinct().count());
  }

  @Test
  void foldsAreStratified() {
    int[] folds =
        KFoldSplitter.assignFolds(
            createDataset("abb".repeat(20), i -> i), IntStream.range(0, 30).toArray(), 5, 1);
    for (int fold = 0; fold < 5; fold++) {
      int expectedFold = fold;
      assertThat(
              IntStream.range(0, 30)
                  .filter(i -> folds[i] == expectedFold)
                  .map(i -> Math.min(1, i % 3)))
          .containsExactlyInAnyOrder(0, 0, 1, 1, 1, 1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "aaaa, 0.7, only one class",
    "aaab, 0.7, Class “b” has only one image",
    "aaabb, 3-per-class, Class “a” has 3 images",
    "aabb, 1.5, between 0 and 1",
    "aabb, 0-per-class, no images for training",
    "aabb, given, no published training and test sets"
  })
  void impossibleSplitErrorNamesCause(String classes, String rule, String cause) {
    assertThatThrownBy(() -> createFirstSplit(createDataset(classes, i -> i), rule))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void dataWithoutLabelsCanBeSplitButNotScored() {
    Dataset photos = open("sample:photos");
    assertThat(
            SplitResolver.findRequestedSplit(photos, parseSettings("split=0.7"))
                .orElseThrow()
                .training())
        .hasSize(2);
    assertThatThrownBy(() -> createFirstSplit(photos, "0.7"))
        .hasMessageContaining("no class labels");
  }

  @Test
  void readsOneBasedSplitFilesInNaturalOrder() {
    Dataset yale = open(DatasetFixtures.getExternalPath("faces/Yale_32x32.mat"));
    List<TrainTestSplit> splits =
        SplitResolver.createEvaluationSplits(
            yale,
            parseSettings("split=" + DatasetFixtures.getExternalPath("faces/yale-splits/2Train")),
            3);
    assertThat(splits).extracting(TrainTestSplit::name).containsExactly("1.mat", "2.mat", "3.mat");
    assertThat(yale.labels().orElseThrow().of(splits.getFirst().training()))
        .isEqualTo(IntStream.range(0, 30).map(i -> i / 2).toArray());
    assertThat(splits.getFirst().test()).hasSize(135);
  }
}
