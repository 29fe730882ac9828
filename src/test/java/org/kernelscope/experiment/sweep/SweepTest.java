package org.kernelscope.experiment.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.split.SplitResolver;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.SweepEvaluator;
import org.kernelscope.experiment.learner.SweepInputs;
import org.kernelscope.experiment.learner.SweepMetric;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.numeric.ImageStackFixtures;
import org.kernelscope.transform.TransformFixtures;

class SweepTest {
  private static final ImageStack IMAGES = ImageStackFixtures.createSmoothNoise(40, 10);
  private static final List<String> LABELS =
      IntStream.range(0, 40).mapToObj(i -> "class " + i % 2).toList();
  private static final Dataset DATASET = Dataset.of("noise", IMAGES, LABELS);
  private static final ExecutionContext CONTEXT =
      new ExecutionContext(TransformFixtures.WORKERS, CancellationToken.NEVER);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "beta=0.01..100:5|0.01 0.1 1 10 100",
        "β = 0 .. 1 : 3|0 0.5 1",
        "mu=1..1.002:3|1 1.001 1.002",
        "MU=0.1,1,10|0.1 1 10",
        "mu=0,0.5,1|0 0.5 1",
        "mu=0,1; 0,5|0.1 0.5",
        "mu=0,1 0,5|0.1 0.5",
        "gamma=1, inf|1 Infinity",
        "seed=1..4|1 2 3 4",
        "size=3..9:4|3x3 5x5 7x7 9x9",
        "padding=zero,Mirror,|zero mirror"
      })
  void parsesRangesAndLists(String text, String expectedValues) {
    assertThat(
            String.join(
                " ", SweepAxis.parse(text, LearnerType.KERNELS.getSweepParameters()).values()))
        .isEqualTo(expectedValues);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "beta|NAME=LOW..HIGH",
        "delta=1,2|lambda",
        "beta=0,03,0,3|decimal",
        "lambda=0..1|cannot be “0”",
        "seed=1..9999|200 values",
        "gamma=1..inf|finite",
        "beta=|needs from 1"
      })
  void rejectsInvalidAxis(String text, String expectedMessage) {
    assertThatThrownBy(() -> SweepAxis.parse(text, LearnerType.KERNELS.getSweepParameters()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void cellHasMeanAndStdOfRunsWithSuccessiveSeeds() {
    ImageStack training =
        IMAGES.select(
            SplitResolver.createEvaluationSplits(DATASET, Settings.DEFAULTS, 1)
                .getFirst()
                .training());
    double first =
        100
            * TransformFixtures.runToCompletion(training, "size=3 kernels=3 beta=1 mu=0.1")
                .sparsity();
    double second =
        100
            * TransformFixtures.createLearner(
                    training, createGrid(2, "beta=1", "mu=0.1").createSettings(0, 1))
                .runToCompletion(CancellationToken.NEVER)
                .sparsity();

    GridPointResult.MeanAndStd statistics =
        runSweep(DATASET, createGrid(2, "beta=0.2,1", "mu=0.1,3"))
            .findStatistics(1, SweepMetric.SPARSITY)
            .orElseThrow();

    assertThat(first).isNotEqualTo(second);
    assertThat(statistics.mean()).isCloseTo((first + second) / 2, within(1e-9));
    assertThat(statistics.standardDeviation())
        .isCloseTo(Math.abs(first - second) / Math.sqrt(2), within(1e-9));
  }

  @Test
  void cellsAreIndependentOfTestImages() {
    var split = SplitResolver.createEvaluationSplits(DATASET, Settings.DEFAULTS, 1).getFirst();
    ImageStack otherImages = ImageStackFixtures.createSmoothNoise(41, 10);
    float[][] images =
        IntStream.range(0, 40)
            .mapToObj(i -> (split.isTest(i) ? otherImages : IMAGES).copyImage(i))
            .toArray(float[][]::new);
    ParameterGrid grid = createGrid(1, "beta=0.2,1");

    assertThat(
            listCellValues(
                runSweep(
                    Dataset.of("changed", ImageStack.wrap(IMAGES.extent(), 1, images), LABELS),
                    grid)))
        .isEqualTo(listCellValues(runSweep(DATASET, grid)))
        .allMatch(cell -> cell.containsKey(SweepMetric.VALIDATION));
  }

  @Test
  void resumesCanceledSweepAndContinuesPastInvalidCell() {
    ParameterGrid grid = createGrid(1, "size=3,11,2,4,5,6");
    var evaluator = createEvaluator(grid, DATASET);
    List<SweepResult> partialResults = new ArrayList<>();
    var cancelAfterTwoCells =
        new ExecutionContext(
            ExecutionContext.SEQUENTIAL.workers(), () -> partialResults.size() >= 2);
    assertThatThrownBy(() ->
            SweepRunner.completeSweep(
                SweepResult.of(grid),
                evaluator,
                cancelAfterTwoCells,
                ProgressListener.NONE,
                partialResults::add))
        .isInstanceOf(CancellationException.class);

    SweepResult resumed =
        SweepRunner.completeSweep(
            partialResults.getLast(), evaluator, CONTEXT, ProgressListener.NONE, _ -> {});

    assertThat(resumed.cells().get(0)).isSameAs(partialResults.getLast().cells().get(0));
    assertThat(resumed.cells().get(1).errorMessage()).contains("11 × 11 kernel is larger");
    assertThat(listCellValues(resumed)).isEqualTo(listCellValues(runSweep(DATASET, grid)));
  }

  @Test
  void ranksByLossAndFindsCellsWithinOneStandardError() {
    SweepResult sweep =
        SweepResult.of(createGrid(1, "beta=1,2,3"))
            .withCell(0, createCell(100, 0.225))
            .withCell(1, createCell(99, 0.2))
            .withCell(2, createCell(100, 0.21));

    assertThat(sweep.findBestCell()).contains(1);
    assertThat(sweep.findCellsWithinNoise()).containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void ranksByAccuracyIfACellOfRelease1HasNoLoss() {
    var old =
        new GridPointResult(
            Map.of(SweepMetric.VALIDATION, List.of(100.0)), Map.of(), Optional.empty(), "");

    assertThat(
            SweepResult.of(createGrid(1, "beta=1,2"))
                .withCell(0, createCell(99, 0.2))
                .withCell(1, old)
                .findBestCell())
        .contains(1);
  }

  @Test
  void progressAndTimeLeftAdvanceWithinACell() {
    List<String> reports = new ArrayList<>();
    var nanos = new AtomicLong();
    var progress =
        new SweepProgress(
            SweepResult.of(createGrid(1, "beta=1,2")), (text, _) -> reports.add(text), nanos::get);

    nanos.set(Duration.ofSeconds(90).toNanos());
    progress.recordIteration(0, 0, 90, 500);
    nanos.set(Duration.ofSeconds(100).toNanos());
    progress.finishTrial(0);
    progress.finishCell(0);
    nanos.set(Duration.ofSeconds(129).toNanos());
    progress.recordIteration(1, 0, 30, 500);

    assertThat(reports)
        .containsExactly(
            "0 of 2 · iteration 90 · up to 17 min 2 s left",
            "1 of 2 · 1 min 40 s left",
            "1 of 2 · iteration 30 · 1 min 10 s left");
  }

  private static GridPointResult createCell(double accuracy, double loss) {
    return new GridPointResult(
        Map.of(
            SweepMetric.VALIDATION, List.of(accuracy), SweepMetric.VALIDATION_LOSS, List.of(loss)),
        Map.of(SweepMetric.VALIDATION_LOSS, 0.02),
        Optional.empty(),
        "");
  }

  private static ParameterGrid createGrid(int repeatCount, String... axisTexts) {
    var reference =
        DatasetReference.of(
            "noise.npy", SplitResolver.withDefaultSplit(DATASET, Settings.DEFAULTS), DATASET);
    List<SweepAxis> axes =
        Stream.of(axisTexts)
            .map(text -> SweepAxis.parse(text, LearnerType.KERNELS.getSweepParameters()))
            .toList();
    return new ParameterGrid(
        LearnerType.KERNELS,
        Optional.of(reference),
        TransformFixtures.parseSettings("size=3 kernels=3"),
        axes,
        repeatCount);
  }

  private static SweepResult runSweep(Dataset dataset, ParameterGrid grid) {
    return SweepRunner.completeSweep(
        SweepResult.of(grid),
        createEvaluator(grid, dataset),
        CONTEXT,
        ProgressListener.NONE,
        _ -> {});
  }

  private static List<Map<SweepMetric, List<Double>>> listCellValues(SweepResult sweep) {
    return IntStream.range(0, sweep.grid().getCellCount())
        .mapToObj(cell -> sweep.cells().get(cell).values())
        .toList();
  }

  private static SweepEvaluator createEvaluator(ParameterGrid grid, Dataset dataset) {
    return grid.learnerType()
        .createEvaluator(
            new SweepInputs(grid.data(), Optional.of(dataset), Optional.empty()), CONTEXT);
  }
}
