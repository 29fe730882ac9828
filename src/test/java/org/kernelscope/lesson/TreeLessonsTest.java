package org.kernelscope.lesson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.teaching.BranchStages;
import org.kernelscope.experiment.teaching.PixelPosition;
import org.kernelscope.experiment.tree.TreeInputs;
import org.kernelscope.experiment.tree.TreeRunConfigFactory;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.learn.FlopCounts;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.tree.learn.TreeSnapshot;

/** Checks the claims of the lessons on trees, with one test per step. */
class TreeLessonsTest {
  private static final Map<Settings, TreeSnapshot> FITTED_TREES = new ConcurrentHashMap<>();

  private static TreeSnapshot fit(Settings settings) {
    return FITTED_TREES.computeIfAbsent(
        settings,
        _ ->
            new TreeLearner(
                    TreeRunConfigFactory.create(
                        settings,
                        TreeInputs.NONE,
                        TransformFixtures.WORKERS,
                        CancellationToken.NEVER),
                    TransformFixtures.WORKERS)
                .runToCompletion(CancellationToken.NEVER));
  }

  private static TreeSnapshot fitInitialSettings(String title) {
    return fit(LessonStepRunner.of(title).step().state().settings());
  }

  private static TreeSnapshot fitSuggestedChange(String title) {
    return fit(LessonStepRunner.of(title).step().suggestedChange().orElseThrow().settings());
  }

  private static double getMeanSnr(TreeSnapshot run) {
    return run.lastStats().orElseThrow().snrMean();
  }

  private static BranchStages computeBranchStages(TreeSnapshot run, int edge) {
    Size2D grid = run.problem().grid();
    return BranchStages.of(run.tree(), edge, grid, run.tree().supportRadius(edge).window(grid));
  }

  /** Returns (Σx²)² / Σx⁴ for each image: the effective number of cells that hold its energy. */
  private static List<Double> computeParticipationRatios(ImageStack stack) {
    return IntStream.range(0, stack.count())
        .mapToObj(stack::copyImage)
        .map(values -> Math.pow(sumPowers(values, 2), 2) / sumPowers(values, 4))
        .toList();
  }

  private static double sumPowers(float[] values, int exponent) {
    return IntStream.range(0, values.length).mapToDouble(i -> Math.pow(values[i], exponent)).sum();
  }

  @Test
  void fiveKernelsMatchTheGaborWaveAndSpreadInSpaceAsTheyNarrowInFrequency() {
    TreeSnapshot run = fitInitialSettings("Convolutions compose");
    assertThat(run.tree().kernels()).hasSize(5).allMatch(kernel -> kernel.tapCount() == 25);
    assertThat(Math.pow(10, -getMeanSnr(run) / 20)).isLessThan(0.03);
    BranchStages branch = computeBranchStages(run, 4);
    assertThat(computeParticipationRatios(branch.compositions())).isSorted();
    assertThat(computeParticipationRatios(branch.spectra()))
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void depthTwoHasLowSnrAndDepthFiveHigh() {
    TreeSnapshot shallow = fitInitialSettings("Depth widens the support");
    assertThat(shallow.tree().supportRadius().box()).isEqualTo(Size2D.square(13));
    assertThat(getMeanSnr(shallow)).isLessThan(5);
    assertThat(getMeanSnr(fitSuggestedChange("Depth widens the support"))).isGreaterThan(30);
  }

  @Test
  void noDilationGivesSmallerSupportAndLowSnr() {
    TreeSnapshot dense = fitSuggestedChange("Dilation widens the support");
    assertThat(dense.tree().tapCount())
        .isEqualTo(fitInitialSettings("Dilation widens the support").tree().tapCount())
        .isEqualTo(125);
    assertThat(dense.tree().supportRadius().box()).isEqualTo(Size2D.square(21));
    assertThat(getMeanSnr(dense)).isLessThan(10);
  }

  @Test
  void branchOperationCountIsBetweenFftAndOneTenthOfDirect() {
    FlopCounts five = FlopCounts.of(fitInitialSettings("Operations per pixel"));
    assertThat(five.tree()).isStrictlyBetween(five.fft(), five.direct() / 10);
    assertThat(FlopCounts.of(fitSuggestedChange("Operations per pixel")).tree())
        .isEqualTo(five.tree() + 100);
    assertThat(getMeanSnr(fitSuggestedChange("Operations per pixel")))
        .isGreaterThan(getMeanSnr(fitInitialSettings("Operations per pixel")) + 5);
  }

  @Test
  void theLeavesBecomeCurveletsFromOneImage() {
    TreeSnapshot run = fitInitialSettings("A tree of kernels");
    assertThat(run.problem().codedImages()).hasSize(1);
    assertThat(run.tree().leaves()).hasSize(25);
    assertThat(getMeanSnr(run)).isGreaterThan(22);
  }

  @Test
  void theSecondAndThirdAtomsShareFiveOfTheirSixKernels() {
    ConvolutionalTree tree = fitInitialSettings("Branches share their work").tree();
    List<Integer> second = tree.path(tree.leaves().get(1));
    List<Integer> third = tree.path(tree.leaves().get(2));
    assertThat(third)
        .hasSize(6)
        .hasSameSizeAs(second)
        .startsWith(second.subList(0, 5).toArray(Integer[]::new));
  }

  @Test
  void everyNodeAboveALeafPassesThatLeafsFewFrequencies() {
    TreeSnapshot run = fitInitialSettings("Branches share their work");
    for (int leaf : run.tree().leaves()) {
      ImageStack spectra = computeBranchStages(run, leaf).spectra();
      PixelPosition peak = PixelPosition.findMaximum(spectra, spectra.count() - 1);
      for (int stage = 0; stage < spectra.count(); stage++) {
        assertThat(spectra.get(stage, peak.row(), peak.column(), 0))
            .isGreaterThan(0.2f * spectra.select(stage).computeRange().max());
      }
      assertThat(computeParticipationRatios(spectra).getLast())
          .isLessThan(spectra.extent().area() / 5.0);
    }
  }

  @Test
  void theThirdAtomsBandNarrowsAlongItsPath() {
    TreeSnapshot run = fitInitialSettings("One curvelet, edge by edge");
    int edge = LessonStepRunner.of("One curvelet, edge by edge").step().state().selectedIndex();
    assertThat(edge).isEqualTo(run.tree().leaves().get(2));
    List<Double> band = computeParticipationRatios(computeBranchStages(run, edge).spectra());
    assertThat(band.get(1)).isGreaterThan(3 * band.getLast());
  }

  @Test
  void separateBranchesHaveMoreTapsAndLowerSnr() {
    TreeSnapshot shared = fitInitialSettings("Sharing pays");
    FlopCounts operations = FlopCounts.of(shared);
    assertThat(shared.tree().tapCount())
        .isEqualTo(1525)
        .isLessThan(fitSuggestedChange("Sharing pays").tree().tapCount());
    assertThat((double) operations.direct() / operations.tree()).isCloseTo(6, within(0.7));
    assertThat((double) operations.tree() / operations.fft()).isCloseTo(3, within(0.3));
    assertThat(getMeanSnr(fitSuggestedChange("Sharing pays"))).isLessThan(getMeanSnr(shared) - 2);
  }

  @Test
  void palmIsMonotoneAndTwoDecibelsBelowLbfgs() {
    TreeSnapshot palm = fitInitialSettings("Two solvers");
    assertThat(palm.history().stream().map(TreeSnapshot.IterationStats::cost).toList())
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(getMeanSnr(fitSuggestedChange("Two solvers"))).isGreaterThan(getMeanSnr(palm) + 2);
  }
}
