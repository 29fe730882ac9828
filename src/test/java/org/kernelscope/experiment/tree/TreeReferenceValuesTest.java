package org.kernelscope.experiment.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.learn.FlopCounts;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.tree.solve.FistaSparseCoder;

/** The figures that an independent NumPy implementation reaches. */
class TreeReferenceValuesTest {
  private static TreeSnapshot.IterationStats checkMonotoneAndGetLast(TreeSnapshot run) {
    assertThat(run.tree().kernels()).allMatch(kernel -> kernel.norm() <= 1 + 1e-12);
    for (int i = 1; i < run.history().size(); i++) {
      assertThat(run.history().get(i).cost())
          .isLessThanOrEqualTo(run.history().get(i - 1).cost() * (1 + 1e-6));
    }
    return run.lastStats().orElseThrow();
  }

  @Test
  void palmMatchesReferenceCostsAndLbfgsConvergesFaster() {
    TreeSnapshot palm =
        TreeFixtures.learn(TreeFixtures.createReferenceConfig("solver=palm", "iterations=1000"));
    assertThat(palm.problem().energy()).isCloseTo(0.0498660859, withinPercentage(1e-4));
    Map.of(0, 1.63400385, 1, 0.241045895, 10, 0.0318211795, 100, 0.00916515415)
        .forEach((sweeps, cost) ->
            assertThat(palm.history().get(sweeps).cost()).isCloseTo(cost, withinPercentage(1e-4)));
    assertThat(palm.history().get(300).snrMean()).isGreaterThan(20.5);
    assertThat(palm.history().get(300).snrMin()).isGreaterThan(18.5);
    assertThat(
            checkMonotoneAndGetLast(
                    TreeFixtures.learn(TreeFixtures.createReferenceConfig("iterations=99")))
                .cost())
        .isLessThan(checkMonotoneAndGetLast(palm).cost());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void lbfgsRecoversTheCurvelets(int seed) {
    TreeSnapshot.IterationStats last = checkMonotoneAndGetLast(TreeFixtures.learn("seed=" + seed));
    assertThat(last.cost()).isLessThan(0.0036);
    assertThat(last.snrMean()).isGreaterThan(23.5);
    assertThat(last.snrMin()).isGreaterThan(21);
  }

  @Test
  void supportOptimizationImprovesSnrAtConstantTapCount() {
    TreeSnapshot run = TreeFixtures.learn("tree=compact", "move-taps=4");
    assertThat(run.history().get(300).snrMean()).isGreaterThan(18.5);
    assertThat(checkMonotoneAndGetLast(run).snrMean()).isGreaterThan(21.5);
    assertThat(run.tree().tapCount()).isEqualTo(855);
    assertThat(run.tree().kernels()).allMatch(k -> Set.copyOf(k.support()).size() == 9);
  }

  @ParameterizedTest
  @CsvSource({
    "curvelet, 27, 175",
    "gabor, 43, 175",
    "sinc, 26, 175",
    "mdct, 33, 90",
    "chirp, 38, 90"
  })
  void singleBranchFitsTarget(String target, double snr, int tapCount) {
    TreeSnapshot run = TreeFixtures.learn("target=" + target);
    assertThat(checkMonotoneAndGetLast(run).snrMean()).isGreaterThan(snr);
    assertThat(run.tree().tapCount()).isEqualTo(tapCount);
  }

  @Test
  void atomSnrExceedsImageSnrUnderNoise() {
    TreeSnapshot.IterationStats last = checkMonotoneAndGetLast(TreeFixtures.learn("noise=10"));
    assertThat(last.cost()).isBetween(0.075, 0.095);
    assertThat(last.snrMean()).isBetween(16.0, 18.5);
  }

  @Test
  void standardTreeFlopsLieBetweenFftAndDirect() {
    FlopCounts operations = FlopCounts.of(TreeFixtures.learn());
    assertThat(operations.tree()).isEqualTo(3050);
    assertThat(operations.fft()).isEqualTo(1010);
    assertThat(operations.direct()).isBetween(17_000L, 22_000L);
    assertThat(operations.formatComparisons().getFirst()).endsWith("cheaper than direct");
    assertThat(operations.formatComparisons().getLast()).isEqualTo("3 × more expensive than FFT");
  }

  @Test
  void learnedDictionaryGeneralizesToHeldOutCrop() {
    TreeSnapshot run =
        TreeFixtures.learn(TreeFixtures.createDictionaryConfig(TreeFixtures.loadCameraCrop(0)));
    assertThat(checkMonotoneAndGetLast(run).cost() * run.problem().energy() / 2).isLessThan(24);
    assertThat(new AtomComposer(run.tree()).atoms())
        .allMatch(atom -> Math.abs(atom.norm() - 1) < 1e-9);
    assertThat(computeObjective(run.tree(), TreeFixtures.loadCameraCrop(1))).isLessThan(36);
  }

  /** J after 200 steps from zero. */
  static double computeObjective(ConvolutionalTree tree, CodedImage codedImage) {
    CodedImage coded =
        new FistaSparseCoder(tree, codedImage.image().extent(), 0.1, TreeFixtures.WORKERS)
            .updateCodes(tree, List.of(codedImage), 200, CancellationToken.NEVER)
            .getFirst();
    return coded.reconstruct(tree).plus(-1, codedImage.image()).energy() / 2
        + 0.1 * IntStream.range(0, 16).mapToDouble(coded.codes()::l1Norm).sum();
  }
}
