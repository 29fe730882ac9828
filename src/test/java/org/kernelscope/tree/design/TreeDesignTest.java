package org.kernelscope.tree.design;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.target.Curvelets;

class TreeDesignTest {
  private static TreeDesign createDesign(Stream<CenteredGrid> atoms) {
    return new TreeDesign(
        atoms.map(atom -> atom.times(0.01 / atom.norm())).toList(),
        Optional.empty(),
        _ -> {},
        ExecutionContext.SEQUENTIAL);
  }

  @Test
  void shuffledCurveletsArePairedAndMatchTheStandardTree() {
    List<CenteredGrid> curvelets = Curvelets.STANDARD.createAtoms(128).toList();
    List<Integer> order = new ArrayList<>(IntStream.range(0, 25).boxed().toList());
    Collections.shuffle(order, new Random(3));

    TreeDesign design = createDesign(order.stream().map(curvelets::get));

    ConvolutionalTree tree = design.createTree(design.getDefaultSharing());
    assertThat(tree.tapCount()).isLessThanOrEqualTo(1525);
    for (int even = 1; even < 25; even += 2) {
      assertThat(tree.parent(tree.leaves().get(order.indexOf(even))))
          .isEqualTo(tree.parent(tree.leaves().get(order.indexOf(even + 1))));
    }
    // A direct fit of the standard tree reaches 24.5 dB.
    assertThat(design.getCurve())
        .filteredOn(point -> point.sharing() == design.getDefaultSharing())
        .singleElement()
        .matches(point -> point.snrMean() > 23.5 && point.operations() == 2L * tree.tapCount());
    assertThat(design.getCurve().reversed())
        .isSortedAccordingTo(Comparator.comparingLong(SharingPoint::operations))
        .isSortedAccordingTo(Comparator.comparingDouble(SharingPoint::snrMean));
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 1", "1, 5, 5", "2, 2, 2", "7, 4, 6", "9, 1, 21"})
  void sharingRangesFromSeparateBranchesToOneTrunk(int atomCount, int height, int width) {
    var random = new Random(atomCount);
    var extent = new Size2D(height, width);
    var grid = new Size2D(height == 1 ? 1 : 32, 32);
    TreeDesign design =
        createDesign(
            Stream.generate(
                    () -> CenteredGrid.of(extent, (_, _) -> random.nextGaussian()).cropped(grid))
                .limit(atomCount));

    ConvolutionalTree branches = design.createTree(0);
    ConvolutionalTree trunk = design.createTree(1);
    assertThat(branches.edgeCount()).isEqualTo(atomCount * branches.depth());
    assertThat(trunk.edgeCount()).isEqualTo(atomCount + trunk.depth() - 1);
    assertThat(design.createTree(0.45).leaves()).hasSize(atomCount);
    assertThat(extent.fitsIn(trunk.supportRadius().box())).isTrue();
  }

  @Test
  void everyTemplateCoversItsRadius() {
    for (int radius = 1; radius <= 128; radius++) {
      for (ChainTemplate template : ChainTemplate.listCandidates(radius, false, Optional.empty())) {
        int dilationSum = template.dilations().stream().mapToInt(Integer::intValue).sum();
        assertThat(dilationSum * (template.taps().width() / 2)).isGreaterThanOrEqualTo(radius);
      }
    }
  }
}
