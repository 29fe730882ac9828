package org.kernelscope.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kernelscope.workspace.WorkspaceFixtures.copyFixture;
import static org.kernelscope.workspace.WorkspaceFixtures.editIndex;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.sweep.SweepResult;
import org.kernelscope.experiment.tree.TreeInputs;
import org.kernelscope.experiment.tree.TreeRunConfigFactory;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.spec.EmbeddedResults;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.lesson.LessonFile;
import org.kernelscope.lesson.StepState;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSolverType;
import org.kernelscope.tree.learn.SolverComparison;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.learn.TreeSnapshot;
import org.kernelscope.tree.solve.TreeProblem;
import org.kernelscope.workspace.figures.SavedFiguresSection;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.runs.TreeRunsSection;
import org.kernelscope.workspace.sweeps.SweepsSection;

class Format2Test {
  private static final String TREE_RESULT = "/trees/runs/0/result";

  @TempDir Path directory;
  private final List<String> warnings = new ArrayList<>();

  @Test
  void treeProblemIsStoredAndNotRegenerated() throws IOException {
    TreeRunResult result = learnTree(1);
    Path file = saveTrees(RunHistory.of(result));
    editIndex(file, TREE_RESULT + "/settings", settings -> settings.put("seed", "9"));

    assertThat(readTrees(file).getFirst().result().config().problem())
        .isEqualTo(result.config().problem());
    assertThat(warnings).isEmpty();
  }

  @Test
  void curveletsAreNotStoredAndAreLoadedOnce() throws IOException {
    Path file = saveTrees(RunHistory.of(learnTree(1)).withRun(learnTree(2)).withRun(learnTree(3)));
    long targetBytes = 25L * 32 * 32 * Double.BYTES;
    try (var zip = new ZipFile(file.toFile())) {
      assertThat(zip.stream().filter(entry -> entry.getSize() >= targetBytes)).isEmpty();
    }
    List<TreeProblem> problems =
        readTrees(file).stream().map(run -> run.result().config().problem()).toList();
    assertThat(problems.get(2).targets().getFirst()).isSameAs(problems.get(0).targets().getFirst());
    assertThat(problems.get(2).codedImages()).isNotEqualTo(problems.get(0).codedImages());
  }

  @Test
  void defaultTreeOfUsersAtomsRemainsABranchInEarlierFiles() throws IOException {
    Path file =
        saveTrees(
            RunHistory.of(learnTree(Settings.DEFAULTS.with(TreeParameters.TARGET, "gabor"), 1)));
    editIndex(
        file,
        TREE_RESULT + "/settings",
        settings -> settings.put("target", "kernels").remove("sharing"));

    assertThat(TreeParameters.isBranch(readTrees(file).getFirst().result().getSettings())).isTrue();
  }

  @Test
  void equalTargetsAreStoredOnce() throws IOException {
    Settings gabor = Settings.DEFAULTS.with(TreeParameters.TARGET, "gabor");
    TreeRunResult first = learnTree(gabor, 1);
    Path file = saveTrees(RunHistory.of(first).withRun(learnTree(gabor, 2)));
    try (var zip = new ZipFile(file.toFile())) {
      assertThat(
              zip.stream()
                  .filter(entry ->
                      entry.getName().startsWith("planes")
                          && entry.getSize() >= 32 * 32 * Double.BYTES))
          .hasSize(1);
    }
    assertThat(readTrees(file))
        .hasSize(2)
        .allMatch(run -> run.result().listTargets().equals(first.listTargets()));
  }

  @ParameterizedTest
  @CsvSource({"seed, 2", "noise, 20", "grid, 64"})
  void regeneratedProblemThatContradictsStoredScoresIsReported(String key, String value)
      throws IOException {
    Path file = copyFixture("format-1.kscope", directory);
    editIndex(file, TREE_RESULT + "/settings", settings -> settings.put(key, value));

    RunEntry<TreeRunResult> run = readTrees(file).getFirst();
    assertThat(warnings).singleElement().asString().contains("cannot reproduce");
    assertThat(run.name()).endsWith("(not reproduced)");
    assertThat(run.result().formatScore()).isEqualTo("24 dB");
  }

  @Test
  void classifierSettingsAreStoredAtTheirDefaults() throws IOException {
    Path file = directory.resolve("empty.kscope");
    WorkspaceFile.write(Workspace.EMPTY, file);
    editIndex(
        file,
        "/scoring/settings",
        settings ->
            assertThat(settings.propertyNames())
                .containsExactlyInAnyOrderElementsOf(
                    ComparisonRecord.CLASSIFICATION_PARAMETERS.stream()
                        .map(Parameter::key)
                        .toList()));
  }

  @Test
  void format1LessonTakesDefaultsOfFirstRelease() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("old.kslesson"), "{\"steps\": [{\"settings\": {\"seed\": \"4\"}}]}");
    StepState state = LessonFile.read(file).steps().getFirst().state();
    assertThat(state.settings().get(TransformParameters.SOLVER))
        .isEqualTo(TransformSolverType.ACCELERATED);
    assertThat(state.dataOptions().get(DataParameters.COLOR)).isFalse();

    LessonFile.write(LessonFile.read(file), file);
    assertThat(LessonFile.read(file).steps().getFirst().state()).isEqualTo(state);
  }

  @Test
  void embeddedSweepDoesNotReplaceThumbnailsOfAnotherSweep() throws IOException {
    SweepResult first =
        WorkspaceFile.read(copyFixture("format-1.kscope", directory))
            .get(SweepsSection.SECTION)
            .getFirst();
    SweepResult second =
        WorkspaceFile.read(copyFixture("format-1-tree-sweep.kscope", directory))
            .get(SweepsSection.SECTION)
            .getFirst();
    FigureSpec spec =
        FigureSpec.of(FigureKind.SHEET).withEmbeddedResults(EmbeddedResults.of(second));
    Path file = directory.resolve("both.kscope");
    WorkspaceFile.write(
        Workspace.EMPTY
            .with(SweepsSection.SECTION, List.of(first))
            .with(
                SavedFiguresSection.SECTION,
                List.of(new SavedFigure("sheet", ExportFormat.PDF, spec, Settings.DEFAULTS))),
        file);

    assertThat(
            WorkspaceFile.read(file)
                .get(SweepsSection.SECTION)
                .getFirst()
                .cells()
                .get(0)
                .learnedImages()
                .orElseThrow()
                .copyImage(0))
        .isEqualTo(first.cells().get(0).learnedImages().orElseThrow().copyImage(0));
  }

  private static TreeRunResult learnTree(int seed) {
    return learnTree(Settings.DEFAULTS, seed);
  }

  private static TreeRunResult learnTree(Settings base, int seed) {
    Settings settings =
        base.withText(TreeParameters.GRID, "32")
            .withText(TreeParameters.ITERATIONS, "1")
            .with(Parameter.SEED, seed);
    TreeRunConfig config =
        TreeRunConfigFactory.create(
            settings, TreeInputs.NONE, TransformFixtures.WORKERS, CancellationToken.NEVER);
    TreeSnapshot run =
        new TreeLearner(config, TransformFixtures.WORKERS).runToCompletion(CancellationToken.NEVER);
    return new TreeRunResult(new SolverComparison(run, Optional.empty()), Optional.empty());
  }

  private Path saveTrees(RunHistory<TreeRunResult> history) {
    Path file = directory.resolve("trees.kscope");
    WorkspaceFile.write(Workspace.EMPTY.with(TreeRunsSection.SECTION, history), file);
    return file;
  }

  private List<RunEntry<TreeRunResult>> readTrees(Path file) {
    return WorkspaceFile.read(file, warnings::add).get(TreeRunsSection.SECTION).runs();
  }
}
