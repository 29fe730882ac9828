package org.kernelscope.tree.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.DoubleArrayOps;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.AtomDistance;
import org.kernelscope.tree.CodedImage;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.SparseCodes;
import org.kernelscope.tree.SparseKernel;
import org.kernelscope.tree.SparseSynthesisObjective;
import org.kernelscope.tree.TreePreset;

class GradientTest {
  private final SplittableRandom random = new SplittableRandom(7);

  private ConvolutionalTree createTree(Size2D grid) {
    return TreePreset.STANDARD
        .createTree(new Size2D(grid.height() == 1 ? 1 : 5, 5))
        .withRandomWeights(1, 100, random)
        .withGain(1.5);
  }

  private CenteredGrid createNoise(Size2D grid) {
    return CenteredGrid.of(grid, (_, _) -> random.nextGaussian());
  }

  private void assertGradient(
      ConvolutionalTree tree, ToDoubleBiFunction<ConvolutionalTree, double[]> cost) {
    double[] gradient = new double[tree.tapCount()];
    assertThat(cost.applyAsDouble(tree, gradient)).isPositive();
    double[] direction = random.doubles(tree.tapCount(), -1, 1).toArray();
    double difference = 0;
    for (int sign : new int[] {1, -1}) {
      double[] weights = tree.weights();
      DoubleArrayOps.add(sign * 1e-6, direction, weights);
      difference +=
          sign * cost.applyAsDouble(tree.withWeights(weights), new double[tree.tapCount()]);
    }
    assertThat(DoubleArrayOps.dot(gradient, direction))
        .isCloseTo(difference / 2e-6, withinPercentage(1e-4));
  }

  @ParameterizedTest
  @CsvSource({"128, 128", "17, 30", "9, 7", "1, 101"})
  void sparseAndDenseGradientsMatchCentralDifferences(int height, int width) {
    var grid = new Size2D(height, width);
    ConvolutionalTree tree = createTree(grid);
    var codedImage = new CodedImage(createNoise(grid), SparseCodes.random(grid, 25, 20, random));
    double[] denseGradient = new double[tree.tapCount()];
    double[] sparseGradient = new double[tree.tapCount()];
    double cost = new ImageObjective(tree, codedImage).evaluate(tree, denseGradient);

    assertThat(
            new SparseSynthesisObjective(
                    new AtomComposer(tree), List.of(codedImage), new double[25])
                .evaluate(tree.weights(), sparseGradient))
        .isCloseTo(cost, withinPercentage(1e-10));
    assertThat(sparseGradient)
        .containsExactly(
            denseGradient,
            within(1e-12 * Math.sqrt(DoubleArrayOps.dot(denseGradient, denseGradient))));
    assertGradient(tree, new ImageObjective(tree, codedImage)::evaluate);
    var penalized =
        new SparseSynthesisObjective(
            new AtomComposer(tree), List.of(codedImage, codedImage), random.doubles(25).toArray());
    assertGradient(tree, (trial, gradient) -> penalized.evaluate(trial.weights(), gradient));
  }

  @ParameterizedTest
  @CsvSource({"64, 64", "20, 33", "1, 200"})
  void atomObjectiveEqualsSquaredDistanceOnFullGrid(int height, int width) {
    var grid = new Size2D(height, width);
    ConvolutionalTree tree = createTree(grid);
    List<CenteredGrid> targets = Stream.generate(() -> createNoise(grid)).limit(25).toList();
    List<CenteredGrid> atoms = new AtomComposer(tree).atoms();
    double[] errors =
        IntStream.range(0, 25)
            .mapToDouble(f -> atoms.get(f).wrapped(grid).plus(-1, targets.get(f)).energy())
            .toArray();
    BlockCoordinateObjective blocks =
        new TreeProblem(targets, List.of()).createBlockObjective(tree, tree.supportRadius());

    assertThat(blocks.evaluate(tree, new double[tree.tapCount()]))
        .isCloseTo(Arrays.stream(errors).sum(), withinPercentage(1e-10));
    assertThat(new AtomComposer(tree).computeSnr(targets)[3])
        .isCloseTo(10 * Math.log10(targets.get(3).energy() / errors[3]), within(1e-9));
    assertGradient(tree, blocks::evaluate);
  }

  @ParameterizedTest
  @CsvSource({"60, 60, 1", "50, 41, 7", "1, 64, 4", "40, 40, 12"})
  void spatialAndFourierAtomObjectivesAgreeOnIrregularSupports(
      int height, int width, int tapCount) {
    var grid = new Size2D(height, width);
    ConvolutionalTree tree =
        TreePreset.BINARY
            .createTree(Size2D.square(3))
            .withKernels(_ ->
                new SparseKernel(
                    Stream.generate(() ->
                            new Offset(
                                height == 1 ? 0 : random.nextInt(-1, 4), random.nextInt(-3, 2)))
                        .distinct()
                        .limit(tapCount)
                        .toList(),
                    random.doubles(tapCount, -1, 1).toArray()))
            .withGain(1.5);
    List<CenteredGrid> targets = Stream.generate(() -> createNoise(grid)).limit(16).toList();
    double[] expectedGradient = new double[tree.tapCount()];
    double[] gradient = new double[tree.tapCount()];
    double expectedCost = new AtomObjective(tree, grid, targets).evaluate(tree, expectedGradient);

    assertThat(new AtomDistance(new AtomComposer(tree), targets).evaluate(tree.weights(), gradient))
        .isCloseTo(expectedCost, withinPercentage(1e-10));
    assertThat(gradient)
        .containsExactly(
            expectedGradient, within(1e-12 * Math.sqrt(DoubleArrayOps.dot(gradient, gradient))));
  }

  @Test
  void edgeWithoutCodesIsUnchanged() {
    Size2D grid = Size2D.square(16);
    ConvolutionalTree tree =
        TreePreset.createChains(2, 2, Size2D.square(3), TreePreset.Dilation.NONE);
    SparseCodes codes = SparseCodes.random(grid, 2, 5, random).times(new double[] {1, 0});
    var problem =
        new TreeProblem(
            List.of(createNoise(grid), createNoise(grid)),
            List.of(new CodedImage(createNoise(grid), codes)));
    for (TreeSolver solver :
        List.of(new PalmSolver(problem, tree), new LbfgsTreeSolver(problem, tree))) {
      double before = solver.cost();
      IntStream.range(0, 5).forEach(_ -> solver.step(CancellationToken.NEVER));
      assertThat(solver.cost()).isLessThan(before);
      assertThat(
              SupportOptimizer.runPass(problem, solver.tree(), CancellationToken.NEVER).kernel(2))
          .isEqualTo(tree.kernel(2));
    }
  }
}
