package org.kernelscope.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.classify.ClassifierType;
import org.kernelscope.classify.ClassifyParameters;
import org.kernelscope.core.Size2D;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.workspace.classify.ClassifierSettingsSection;
import org.kernelscope.workspace.classify.ComparisonSection;
import org.kernelscope.workspace.classify.TestRecordSection;
import org.kernelscope.workspace.figures.SavedFiguresSection;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.runs.TransformRunsSection;
import org.kernelscope.workspace.runs.TreeRunsSection;
import org.kernelscope.workspace.sweeps.SweepsSection;

/** The window of version 1.0.0 saved the fixture. Never regenerate it. */
class ReleasedFormatTest {
  @TempDir Path directory;
  private Workspace workspace;

  @BeforeEach
  void readFixture() throws IOException {
    workspace =
        WorkspaceFile.read(
            WorkspaceFixtures.copyFixture("format-1.kscope", directory), Assertions::fail);
  }

  @Test
  void restoresRunNamesPinsAndResults() {
    var kernels = workspace.get(TransformRunsSection.SECTION);
    assertThat(kernels.runs())
        .extracting(
            RunEntry::name,
            RunEntry::pinned,
            run -> run.result().getIterationCount(),
            run -> run.result().formatScore())
        .containsExactly(
            tuple("Fashion sample", false, 39, "82.7 %"), tuple("size 7 × 7", true, 48, "85.7 %"));
    var current = kernels.findCurrentRun().orElseThrow().result();
    assertThat(current.getSettings().get(TransformParameters.SIZE))
        .isEqualTo(Optional.of(Size2D.square(7)));
    assertThat(current.snapshot().bank().toArray())
        .hasSize(12 * 49)
        .startsWith(0.2630439951578436)
        .endsWith(0.03828894971682017);
    var tree = workspace.get(TreeRunsSection.SECTION).findCurrentRun().orElseThrow().result();
    assertThat(tree.formatScore()).isEqualTo("24 dB");
    assertThat(tree.getLearnedImages().count()).isEqualTo(25);
  }

  @Test
  void restoresScoresSweepsAndFigures() {
    assertThat(workspace.get(ClassifierSettingsSection.SECTION).get(ClassifyParameters.CLASSIFIER))
        .isEqualTo(ClassifierType.NN);
    assertThat(workspace.get(TestRecordSection.SECTION).orElseThrow().classNames()).hasSize(10);
    var table = workspace.get(ComparisonSection.TABLE).orElseThrow().results();
    assertThat(table).hasSize(12);
    assertThat(table.getFirst().mean()).isBetween(82.95, 83.05);
    assertThat(workspace.get(ComparisonSection.CURVES).orElseThrow().results()).hasSize(28);
    assertThat(workspace.get(SweepsSection.SECTION))
        .singleElement()
        .satisfies(sweep -> assertThat(sweep.cells()).hasSize(64));
    assertThat(workspace.get(SavedFiguresSection.SECTION))
        .extracting(SavedFigure::name)
        .containsExactly("bank", "confusion", "table", "tree");
  }

  @Test
  void resavingPreservesAllSections() {
    Path resaved = directory.resolve("again.kscope");
    WorkspaceFile.write(workspace, resaved);
    assertThat(WorkspaceFile.read(resaved))
        .usingRecursiveComparison()
        .withEqualsForType(TreeSnapshot::equals, TreeSnapshot.class)
        .withEqualsForType(Settings::equals, Settings.class)
        .withEqualsForType(Arrays::equals, double[].class)
        .withEqualsForType(Arrays::equals, float[].class)
        .isEqualTo(workspace);
  }
}
