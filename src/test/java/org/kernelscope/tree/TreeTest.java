package org.kernelscope.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.numeric.fourier.HalfSpectrum;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.numeric.stencil.Offset;
import org.kernelscope.tree.target.Curvelets;

class TreeTest {
  private final SplittableRandom random = new SplittableRandom(3);

  @ParameterizedTest
  @CsvSource({
    "STANDARD, 61, 1525, 25",
    "COMPACT, 95, 855, 25",
    "WIDE, 121, 3025, 49",
    "BINARY, 38, 342, 16"
  })
  void presetsHaveDocumentedSizes(TreePreset shape, int edgeCount, int tapCount, int leafCount) {
    ConvolutionalTree tree = shape.createTree(Size2D.square(shape.kernelSize()));
    assertThat(List.of(tree.edgeCount(), tree.tapCount(), tree.leaves().size()))
        .containsExactly(edgeCount, tapCount, leafCount);
  }

  @Test
  void composingTwoKernelsConvolvesThem() {
    var first = new SparseKernel(List.of(new Offset(0, 0), new Offset(0, 1)), new double[] {1, 2});
    var second =
        new SparseKernel(List.of(new Offset(0, 0), new Offset(-2, 1)), new double[] {3, 5});
    CenteredGrid atom =
        new AtomComposer(new ConvolutionalTree(List.of(-1, 0), List.of(first, second), 1))
            .getComposition(1);
    assertThat(
            List.of(
                atom.get(0, 0), atom.get(0, 1), atom.get(-2, 1), atom.get(-2, 2), atom.energy()))
        .containsExactly(3.0, 6.0, 5.0, 10.0, 170.0);
  }

  @Test
  void balancingMeetsTheConstraintAndChangesNoAtom() {
    ConvolutionalTree shape = TreePreset.COMPACT.createTree(Size2D.square(3));
    ConvolutionalTree tree = shape.withWeights(random.doubles(shape.tapCount(), -2, 2).toArray());
    ConvolutionalTree balanced = tree.balanced();
    CenteredGrid atom = new AtomComposer(tree).atoms().get(7);
    assertThat(balanced.kernels()).allMatch(kernel -> kernel.norm() < 1 + 1e-12);
    assertThat(new AtomComposer(balanced).atoms().get(7).plus(-1, atom).norm())
        .isLessThan(1e-12 * atom.norm());
  }

  @ParameterizedTest
  @CsvSource({
    "STANDARD, 128, 128",
    "STANDARD, 45, 37",
    "WIDE, 50, 19",
    "COMPACT, 28, 28",
    "BINARY, 64, 45",
    "STANDARD, 3, 5",
    "BINARY, 1, 300"
  })
  void synthesisMatchesConvolutionAndAnalysisIsAdjoint(TreePreset shape, int height, int width) {
    var grid = new Size2D(height, width);
    ConvolutionalTree tree =
        shape
            .createTree(new Size2D(height == 1 ? 1 : shape.kernelSize(), shape.kernelSize()))
            .withRandomWeights(1, 1, random)
            .withGain(2);
    int leafCount = tree.leaves().size();
    SparseCodes codes = SparseCodes.random(grid, leafCount, 10, random);
    CenteredGrid exact = codes.synthesize(new AtomComposer(tree).atoms());
    CenteredGrid image = CenteredGrid.of(grid, (_, _) -> random.nextGaussian());
    assertThat(new CodedImage(image, codes).reconstruct(tree).plus(-1, exact).norm())
        .isLessThan(1e-6 * exact.norm());

    float[][] responses = new float[leafCount][height * width];
    new TreeTransform(tree, grid).analyze(image.toFloats(), responses);
    double product =
        IntStream.range(0, leafCount)
            .mapToDouble(f -> codes.toGrid(f).dot(CenteredGrid.of(grid, responses[f])))
            .sum();
    assertThat(product).isCloseTo(exact.dot(image), within(1e-6 * exact.norm() * image.norm()));
  }

  /** With whole numbers single precision is exact, so the identity can be held to rounding. */
  @Test
  void adjointIdentityIsExactOnIntegers() {
    Size2D grid = Size2D.square(128);
    ConvolutionalTree shape = TreePreset.STANDARD.createTree(Size2D.square(5));
    ConvolutionalTree tree =
        shape.withWeights(random.ints(shape.tapCount(), -1, 2).asDoubleStream().toArray());
    SparseCodes codes = SparseCodes.random(grid, 25, 20, random);
    CenteredGrid image = CenteredGrid.of(grid, (_, _) -> random.nextInt(-1, 2));
    float[][] responses = new float[25][128 * 128];
    new TreeTransform(tree, grid).analyze(image.toFloats(), responses);
    assertThat(
            IntStream.range(0, 25)
                .mapToDouble(f -> codes.toGrid(f).dot(CenteredGrid.of(grid, responses[f])))
                .sum())
        .isNotZero()
        .isEqualTo(new CodedImage(image, codes).reconstruct(tree).dot(image));
  }

  @ParameterizedTest
  @ValueSource(ints = {45, 64, 128})
  void curveletsFormTightFrame(int size) {
    var power = new HalfSpectrum(Size2D.square(size));
    Curvelets.STANDARD
        .createAtoms(size)
        .map(HalfSpectrum::of)
        .forEach(atom -> power.addCorrelation(atom, atom));
    assertThat(Math.sqrt(power.add(-1, HalfSpectrum.constant(Size2D.square(size), 1)).energy()))
        .isLessThan(1e-12);
  }

  @Test
  void curveletsMatchReferenceValues() {
    List<CenteredGrid> atoms =
        Curvelets.STANDARD.createAtoms(128).map(atom -> atom.times(1 / atom.norm())).toList();
    assertThat(
            new double[] {
              atoms.get(0).get(0, 0),
              atoms.get(1).get(0, 0),
              atoms.get(9).get(0, 0),
              atoms.get(2).get(0, 1),
              atoms.get(2).get(1, 0),
              atoms.get(10).get(0, 1)
            })
        .containsExactly(
            new double[] {0.2765828, 0.2932434, 0.4084161, 0.2680180, -0.1511909, 0.2073436},
            within(1e-6));
  }
}
