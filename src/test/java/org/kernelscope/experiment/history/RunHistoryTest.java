package org.kernelscope.experiment.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kernelscope.api.TreeFitting;
import org.kernelscope.api.export.ResultCommands;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.convergence.CostComparison;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.runs.CostComparisonPlot;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.tree.learn.TreeParameters;

class RunHistoryTest {
  private final TransformRunResult defaultResult = RunResultFixtures.of("");

  @Test
  void namesRunsByChangedSettings() {
    var history =
        RunHistory.of(defaultResult)
            .withRun(RunResultFixtures.of("beta=0.8"))
            .withRun(RunResultFixtures.of("beta=0.8 gamma=2"));

    assertThat(history.runs())
        .map(RunEntry::formatTitle)
        .containsExactly("#1 noise", "#2 β 0.8", "#3 solver proximal · γ 2");
  }

  @Test
  void excessRunsAreTheOldestThatAreNeitherPinnedNorSaved() {
    RunHistory<TransformRunResult> history =
        RunHistory.of(defaultResult).withUpdatedRun(1, run -> run.withPinned(true));
    for (int i = 0; i < RunHistory.MAX_RUNS + 9; i++) {
      history = history.withRun(defaultResult);
    }

    assertThat(history.runs()).hasSize(RunHistory.MAX_RUNS + 10);
    assertThat(history.findExcessRuns(0)).map(RunEntry::id).startsWith(2, 3).hasSize(508);
    assertThat(history.findExcessRuns(5)).map(RunEntry::id).startsWith(6);
    assertThat(history.findExcessRuns(9)).isEmpty();
  }

  @Test
  void treeRunsShareTheirTargetsAndCountThemOnce() {
    List<TreeRunResult> results =
        IntStream.of(1, 2)
            .mapToObj(seed ->
                new TreeFitting(
                        Settings.DEFAULTS
                            .with(Parameter.SEED, seed)
                            .with(TreeParameters.ITERATIONS, Optional.of(0)),
                        Optional.empty(),
                        Optional.empty())
                    .fit(ExecutionContext.SEQUENTIAL, _ -> {}))
            .toList();
    RunHistory<TreeRunResult> history = RunHistory.empty();
    // 100 copies of the 25 targets of 128 × 128 would exceed MAX_BYTES.
    for (int i = 0; i < 100; i++) {
      history = history.withRun(results.get(i % 2));
    }

    assertThat(results.getLast().listTargets().getFirst())
        .isSameAs(results.getFirst().listTargets().getFirst());
    assertThat(history.findExcessRuns(0)).isEmpty();
  }

  @Test
  void replayCacheReproducesEachIteration() {
    var cache =
        new IterationReplayCache<>(
            new VerifiedReplay<>(
                TransformFixtures.createLearner(
                    RunResultFixtures.IMAGES, defaultResult.getSettings()),
                snapshot -> snapshot.cost().orElseThrow().total(),
                defaultResult),
            defaultResult);

    assertThat(cache.getSnapshot(6, CancellationToken.NEVER).bank())
        .isEqualTo(defaultResult.snapshot().bank());
    assertThat(cache.getSnapshot(2, CancellationToken.NEVER).cost())
        .contains(defaultResult.snapshot().history().entries().get(2).cost());
  }

  @Test
  void matchingInvertsPermutation() {
    ImageStack bank = defaultResult.getLearnedImages();

    assertThat(KernelMatcher.matchKernels(bank, bank.select(2, 0, 3, 1)))
        .containsExactly(1, 3, 0, 2);
    assertThat(KernelMatcher.matchKernels(bank, bank.select(3, 1)))
        .containsExactly(KernelMatcher.NONE, 1, KernelMatcher.NONE, 0);
  }

  @Test
  void assignmentMatchesBruteForceMinimum() {
    var random = new Random(3);
    for (int trial = 0; trial < 30; trial++) {
      double[][] costs =
          IntStream.range(0, 6).mapToObj(_ -> random.doubles(6).toArray()).toArray(double[][]::new);
      int[] rows = KernelMatcher.solveAssignment(costs);

      assertThat(rows).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5);
      assertThat(IntStream.range(0, 6).mapToDouble(c -> costs[rows[c]][c]).sum())
          .isCloseTo(computeMinCostByBruteForce(costs, 0, 0), within(1e-12));
    }
  }

  @Test
  void comparesDifferentObjectivesByNormalizedGap() {
    Plot sameObjectivePlot =
        plotCosts(
            RunHistory.of(defaultResult).withRun(RunResultFixtures.of("solver=proximal")).runs());
    Plot differentObjectivePlot =
        plotCosts(RunHistory.of(defaultResult).withRun(RunResultFixtures.of("lambda=5")).runs());

    assertThat(sameObjectivePlot.series().getFirst().points().getLast().y())
        .isEqualTo(defaultResult.getCostCurve().getLast().cost());
    assertThat(differentObjectivePlot.series())
        .allSatisfy(curve ->
            assertThat(curve.points()).map(Plot.DataPoint::y).startsWith(1.0).endsWith(0.0));
  }

  @Test
  void labelsNameDifferingSettingsUnlessUserNamedRun() {
    var history =
        RunHistory.of(RunResultFixtures.of("gamma=0.1"))
            .withRun(RunResultFixtures.of("gamma=1"))
            .withRun(RunResultFixtures.of("gamma=10"))
            .withRun(RunResultFixtures.of("gamma=1"));
    assertThat(RunLabels.listLabels(history.withUpdatedRun(3, run -> run.withName("ours")).runs()))
        .containsExactly("γ = 0.1", "γ = 1 (#2)", "ours", "γ = 1 (#4)");
  }

  @Test
  void commandLineQuotesShellMetacharacters() {
    assertThat(
            new ResultCommands(Path.of("unused"))
                .formatRun(RunResultFixtures.of("/my data/it's.mat", "gamma2=3 zero-mean=false")))
        .hasToString(
            String.join(
                " ",
                List.of(
                    "kernelscope learn '/my data/it'\\''s.mat' --size 3x3 --kernels 4 --solver proximal",
                    "--gamma2 3 --no-zero-mean --iterations 6 --out results")));
  }

  private static double computeMinCostByBruteForce(double[][] costs, int column, int usedRowMask) {
    return column == costs.length
        ? 0
        : IntStream.range(0, costs.length)
            .filter(row -> (usedRowMask >> row & 1) == 0)
            .mapToDouble(row ->
                costs[row][column]
                    + computeMinCostByBruteForce(costs, column + 1, usedRowMask | 1 << row))
            .min()
            .orElseThrow();
  }

  private static Plot plotCosts(List<RunEntry<TransformRunResult>> runs) {
    return CostComparisonPlot.of(
        CostComparison.ofRecorded(runs), CostComparisonPlot.Abscissa.ITERATION, false);
  }
}
