package org.kernelscope.ui.trees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.TreeFitting;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.WindowModels;
import org.kernelscope.ui.parameters.SettingsModel;

class TreesModelTest extends ViewModelFixture {
  @Test
  void changeOfTargetResetsTargetSpecificParameters() {
    SettingsModel settings = createModels().trees().getSettingsModel();
    settings.set(TreeParameters.SPIKES, 5);
    settings.set(TreeParameters.SPARSITY, 0.3);
    settings.set(TreeParameters.TARGET, "gabor");

    assertThat(settings.get())
        .isEqualTo(
            Settings.DEFAULTS
                .with(TreeParameters.TARGET, "gabor")
                .with(TreeParameters.SPARSITY, 0.3));
  }

  @Test
  void dictionaryUsesTheRequestedSplit() {
    WindowModels models = createModels();
    Settings options = Settings.DEFAULTS.withText(DataParameters.SPLIT, "2-per-class");
    models.datasets().open("sample:signals", options);
    executor.runAll();
    TreesModel trees = models.trees();
    trees.getSettingsModel().set(TreeParameters.TARGET, TreeParameters.DATASET);
    trees.getSettingsModel().set(TreeParameters.ITERATIONS, Optional.of(1));
    trees.setVisible(true);
    waitUntilIdle(trees.getRun());

    var context = ExecutionContext.SEQUENTIAL;
    var data = DataSource.open("sample:signals", options, context, ProgressListener.NONE);
    TreeRunResult expected =
        new TreeFitting(trees.getSettingsModel().get(), Optional.of(data), Optional.empty())
            .fit(context, _ -> {});
    TreeRunResult actual = trees.getRun().getSnapshot().orElseThrow();
    assertThat(actual.snapshot().problem()).isEqualTo(expected.snapshot().problem());
    assertThat(actual.data()).isEqualTo(expected.data());

    models.datasets().open("sample:textures", Settings.DEFAULTS);
    executor.runAll();
    assertThatThrownBy(
            () -> trees.createFitting(actual.getSettings()).reconstructImages(actual, context))
        .hasMessageContaining("Open that dataset");
  }
}
