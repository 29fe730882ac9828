package org.kernelscope.api.figures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kernelscope.workspace.WorkspaceFixtures.copyFixture;
import static org.kernelscope.workspace.WorkspaceFixtures.editIndex;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.Plot;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.figures.SavedFiguresSection;
import org.kernelscope.workspace.format.Workspace;

class SavedFigureTest {
  @TempDir Path directory;
  private final List<String> warnings = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"", "-learn", "-classify", "-dictionary", "-atoms", "-tree-sweep"})
  void format1WorkspaceDrawsIdenticallyAfterMigration(String suffix) throws IOException {
    Path file = copyFixture("format-1" + suffix + ".kscope", directory);
    List<byte[]> released = exportAll(file);
    WorkspaceFile.write(WorkspaceFile.read(file), file);
    assertThat(exportAll(file)).isNotEmpty().containsExactlyElementsOf(released);
    assertThat(warnings).isEmpty();
  }

  @Test
  void figuresOutliveTheirRuns() throws IOException {
    Path file = copyFixture("format-1.kscope", directory);
    List<byte[]> expected = exportAll(file);
    keepOnlyFigures(file, WorkspaceFile.read(file).get(SavedFiguresSection.SECTION));
    assertThat(exportAll(file)).hasSize(4).containsExactlyElementsOf(expected);
  }

  @Test
  void embeddedExperimentNeedsNeitherRunNorLearning() throws IOException {
    Path file = copyFixture("format-1-learn.kscope", directory);
    FigureSpec spec = FigureSpec.of(FigureKind.SIZES).withRuns(List.of(1));
    var saved =
        new SavedFigure(
            "sizes", ExportFormat.SVG, open(file).embedResults(spec), Settings.DEFAULTS);
    open(file)
        .export(
            new SavedFigure("sizes", ExportFormat.SVG, spec, Settings.DEFAULTS),
            directory.resolve("learned.svg"));

    keepOnlyFigures(file, List.of(saved));
    assertThat(exportAll(file))
        .containsExactly(Files.readAllBytes(directory.resolve("learned.svg")));
    assertThat(warnings).isEmpty();
  }

  @Test
  void experimentWithoutStoredResultsIsReported() throws IOException {
    Path file = copyFixture("format-1.kscope", directory);
    editIndex(file, "/figures/figures/0", figure -> figure.put("view", "SIZES"));
    open(file);
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("“bank” was saved without its results");
  }

  @ParameterizedTest
  @CsvSource({
    "-learn, KERNELS, /kernels/runs/0/result/settings, mu, 5",
    "-atoms, ATOMS, /trees/runs/0/result/settings, solver, lbfgs"
  })
  void replayThatDiffersFromStoredCostsIsRejected(
      String suffix, FigureKind kind, String pointer, String key, String value) throws IOException {
    Path file = copyFixture("format-1" + suffix + ".kscope", directory);
    FigureSpec earlier = FigureSpec.of(kind).with(FigureSpec.ITERATION, Optional.of(1));
    assertThat(open(file).createFigure(earlier).metadata().entries())
        .containsEntry("Iteration", "1");

    editIndex(file, pointer, settings -> settings.put(key, value));
    FigureService service = open(file);
    assertThatThrownBy(() -> service.createFigure(earlier))
        .hasMessageContaining("cannot be reproduced");
    assertThat(service.createFigure(FigureSpec.of(kind)).panels()).hasSize(1);
    var cost =
        (Plot)
            service
                .createFigure(
                    FigureSpec.of(FigureKind.COST).with(FigureSpec.ITERATION, Optional.of(1)))
                .panels()
                .getFirst()
                .figure();
    assertThat(cost.series().getFirst().points()).hasSize(2);
  }

  private FigureService open(Path file) {
    return FigureService.open(
        file, Optional.empty(), ExecutionContext.SEQUENTIAL, warnings::add, ProgressListener.NONE);
  }

  private static void keepOnlyFigures(Path file, List<SavedFigure> figures) {
    WorkspaceFile.write(Workspace.EMPTY.with(SavedFiguresSection.SECTION, figures), file);
  }

  private List<byte[]> exportAll(Path file) throws IOException {
    FigureService service = open(file);
    List<byte[]> contents = new ArrayList<>();
    for (SavedFigure figure : service.listFigures()) {
      service.export(figure, directory.resolve("figure"));
      contents.add(Files.readAllBytes(directory.resolve("figure")));
    }
    return contents;
  }
}
