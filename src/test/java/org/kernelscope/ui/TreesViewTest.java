package org.kernelscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.Predicate;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.figure.tree.TreeNode;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.ui.canvas.DrawableView;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.runs.TreeRunsSection;

class TreesViewTest extends WindowFixture {
  @BeforeEach
  void openTrees() {
    clickOn("Trees");
  }

  private TreeRenderData waitForRenderData(Predicate<TreeSnapshot> condition) {
    waitUntil(() ->
        window
            .getModels()
            .trees()
            .renderDataProperty()
            .getValue()
            .map(TreeRenderData::snapshot)
            .filter(condition)
            .isPresent());
    return callOnFxThread(
        () -> window.getModels().trees().renderDataProperty().getValue().orElseThrow());
  }

  private TreeSnapshot waitForFinishedTree(Predicate<TreeSnapshot> condition) {
    return waitForRenderData(run -> run.stopReason() != StopReason.NOT_YET && condition.test(run))
        .snapshot();
  }

  private void selectOption(String key, String title) {
    ComboBox<String> comboBox = lookup("#" + key).queryComboBox();
    interact(() -> comboBox.setValue(title));
  }

  private void waitForNodeCount(Predicate<Integer> count) {
    DrawableView view = lookup("#tree-picture .picture").query();
    waitUntil(() -> count.test(view.getHitRegions().size()));
  }

  @Test
  void learningStartsOnOpenAndNodesCanBeSelectedCollapsedAndZoomed() {
    waitForRenderData(run -> run.iterationCount() > 2);
    clickOn("Pause");
    waitForNodeCount(count -> count == 61);
    clickHitRegion("#tree-picture", new TreeNode(4));
    waitForText("Node 5");
    push(KeyCode.ENTER);
    waitForNodeCount(count -> count == 43);
    clickOn("Fit");
    waitForNodeCount(count -> count == 61);
    clickHitRegion("#tiling", new TreeNode(3));
    waitForText("Atom 1:");
    clickOn("+").clickOn("Frequency");
    waitForNodeCount(count -> count < 61);
    clickOn("Grow");
    interact(() -> window.getModels().trees().restartRun());
    waitForText("Grow");
  }

  @Test
  void leafCountMismatchIsReportedAndAnEarlierRunIsRestoredWithoutLearning() {
    enterValue("iterations", "20");
    TreeSnapshot first = waitForFinishedTree(run -> run.iterationCount() == 20);
    assertThat(
            callOnFxThread(() -> window.getModels().trees().getRun().getSnapshot())
                .orElseThrow()
                .comparison()
                .alternative()
                .orElseThrow()
                .settings()
                .get(TreeParameters.SOLVER))
        .isEqualTo(TreeParameters.TreeSolverType.PALM);
    int runId =
        callOnFxThread(
            () -> window.getModels().treeRuns().historyProperty().getValue().currentRunId());
    selectOption("tree", "Binary, 16 leaves");
    waitForText("has 16 leaves");
    selectOption("target", "Chirp signal");
    waitForFinishedTree(run -> run.tree().edgeCount() == 10);

    Path file = tempDirectory.resolve("trees.kscope");
    interact(() -> {
      window.getModels().treeRuns().restoreRun(runId);
    });
    saveWorkspace(file);
    assertThat(waitForFinishedTree(run -> run.tree().edgeCount() == 61)).isEqualTo(first);
    assertThat(
            WorkspaceFile.read(file)
                .get(TreeRunsSection.SECTION)
                .findCurrentRun()
                .orElseThrow()
                .result()
                .snapshot())
        .isEqualTo(first);
  }

  @Test
  void fitsTheLearnedBankAndWarmStartsADictionaryWhenSparsityChanges() {
    waitForRun();
    selectOption("target", "The learned kernels");
    assertThat(
            waitForFinishedTree(run -> run.tree().leaves().size() == 12)
                .lastStats()
                .orElseThrow()
                .snrMean())
        .isGreaterThan(10);
    waitForText("trial fits");
    enterValue("sharing", "1");
    waitForFinishedTree(run -> run.tree().edgeCount() == 11 + run.tree().depth());
    selectOption("target", "The open dataset");
    waitForRenderData(run -> run.problem().isDictionary());
    enterValue("iterations", "3");
    TreeSnapshot dense = waitForFinishedTree(run -> run.iterationCount() == 3);
    enterValue("sparsity", "0.5");
    TreeSnapshot sparse = waitForFinishedTree(run -> !run.config().fromSeed());
    assertThat(sparse.codesPerPixel()).isLessThan(dense.codesPerPixel());
    assertThat(sparse.config().initialTrees()).containsExactly(dense.tree().balanced());
  }
}
