package org.kernelscope.experiment.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.data.DatasetFixtures;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.learn.TreeSnapshot;

class TreeLearnerTest {
  @ParameterizedTest
  @ValueSource(strings = {"solver=palm", "solver=lbfgs", "target=chirp", "target=dataset"})
  void cancelledStepsDoNotChangeState(String option) {
    var inputs =
        new TreeInputs(
            Optional.of(DatasetFixtures.open("sample:textures").images()), Optional.empty());
    TreeRunConfig config =
        TreeRunConfigFactory.create(
            TreeFixtures.parseSettings(option, "grid=32", "iterations=3", "move-taps=1", "crops=2"),
            inputs,
            TreeFixtures.WORKERS,
            CancellationToken.NEVER);
    var learner = new TreeLearner(config, TreeFixtures.WORKERS);
    learner.step(CancellationToken.NEVER);
    while (!learner.isFinished()) {
      assertThatThrownBy(() -> learner.step(() -> true)).isInstanceOf(CancellationException.class);
      learner.step(CancellationToken.NEVER);
    }
    assertThat(learner.getSnapshot().tree()).isEqualTo(TreeFixtures.learn(config).tree());
  }

  @Test
  void allZeroCodesProduceWarning() {
    TreeSnapshot run =
        TreeFixtures.learn(
            TreeFixtures.createDictionaryConfig(TreeFixtures.loadCameraCrop(0))
                .with(TreeParameters.SPARSITY, 50.0)
                .with(TreeParameters.ITERATIONS, Optional.of(2)));
    assertThat(run.findWarning().orElseThrow()).contains("Every code is zero", "λ = 50");
    assertThat(run.lastStats().orElseThrow().cost()).isCloseTo(1, within(1e-12));
  }
}
