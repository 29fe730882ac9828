package org.kernelscope.figure.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.tree.TreeInputs;
import org.kernelscope.experiment.tree.TreeRunConfigFactory;
import org.kernelscope.numeric.stencil.CenteredGrid;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.learn.TreeSnapshot;

class TreePathFigureTest {
  @Test
  void differenceShowsErrorBeyondReachOfTree() {
    Settings settings =
        Settings.DEFAULTS
            .with(TreeParameters.TARGET, "gabor")
            .withText(TreeParameters.DEPTH, "2")
            .withText(TreeParameters.ITERATIONS, "30")
            .withText(TreeParameters.STARTS, "1");
    TreeRunConfig config =
        TreeRunConfigFactory.create(
            settings, TreeInputs.NONE, TransformFixtures.WORKERS, CancellationToken.NEVER);
    TreeSnapshot run =
        new TreeLearner(config, TransformFixtures.WORKERS).runToCompletion(CancellationToken.NEVER);
    double snr = run.history().getLast().snrMean();

    List<CenteredGrid> grids =
        new TreePathFigure(TreeRenderData.of(run), new TreeNode(run.tree().leaves().getFirst()))
            .createResultGrids();

    assertThat(snr).isLessThan(6);
    assertThat(grids.get(1).energy())
        .isGreaterThan(0.999 * run.problem().targets().getFirst().energy());
    assertThat(10 * Math.log10(grids.get(1).energy() / grids.get(2).energy()))
        .isCloseTo(snr, within(0.05));
  }
}
