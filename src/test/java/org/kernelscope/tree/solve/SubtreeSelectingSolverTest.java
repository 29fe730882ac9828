package org.kernelscope.tree.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.tree.AtomComposer;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.TreePreset;

class SubtreeSelectingSolverTest {
  @Test
  void combinedTreeHasTheReportedSnrsAndBeatsEveryStart() {
    var random = new SplittableRandom(4);
    List<CenteredGrid> targets =
        Stream.generate(() -> CenteredGrid.of(Size2D.square(5), (_, _) -> random.nextGaussian()))
            .limit(6)
            .toList();
    var problem = new TreeProblem(targets, List.of());
    ConvolutionalTree shape =
        TreePreset.createChains(6, 2, Size2D.square(3), TreePreset.Dilation.NONE);
    var starts =
        new MultiStartSolver(
            Stream.<TreeSolver>generate(
                    () -> new LbfgsTreeSolver(problem, shape.withRandomWeights(1, 1, random)))
                .limit(3)
                .toList(),
            ExecutionContext.SEQUENTIAL.workers());
    var solver = new SubtreeSelectingSolver(starts);

    for (int step = 0; step < 30; step++) {
      double previousCost = solver.cost();
      solver.step(CancellationToken.NEVER);
      assertThat(solver.cost()).isLessThanOrEqualTo(previousCost);
    }

    assertThat(solver.cost()).isLessThan(0.99 * starts.cost());
    assertThat(new AtomComposer(solver.tree()).computeSnr(targets))
        .containsExactly(solver.computeSnrs(), within(1e-9));
    assertThat(solver.tree().kernels()).allMatch(kernel -> kernel.norm() <= 1 + 1e-12);
  }
}
