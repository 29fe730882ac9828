package org.kernelscope.ui.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.WindowModels;
import org.kernelscope.workspace.FileVersion;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.figures.SavedFiguresSection;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.runs.TransformRunsSection;

class WorkspaceModelTest extends ViewModelFixture {
  private final ObjectProperty<List<SavedFigure>> figures = new SimpleObjectProperty<>(List.of());
  private final List<Throwable> failures = new ArrayList<>();
  private WorkspaceModel model;
  private Path file;

  @BeforeEach
  void createModel() {
    file = tempDirectory.resolve("work.kscope");
    model = new WorkspaceModel(services);
    model.track(SavedFiguresSection.SECTION, figures, figures::set, list -> !list.isEmpty());
  }

  @Test
  void savingClearsUnsavedFlagUntilNextChange() {
    setFigure(FigureKind.COST);
    assertThat(model.unsavedProperty().getValue()).isTrue();
    save(file);
    assertThat(model.unsavedProperty().getValue()).isFalse();
    assertThat(readFigure(file)).isEqualTo(FigureKind.COST);
    setFigure(FigureKind.GAP);
    assertThat(model.unsavedProperty().getValue()).isTrue();
  }

  @Test
  void autosaveIsWrittenAfterDelayAndDeletedOnceSaved() {
    File autosaveDirectory = services.userDirectory().resolve("autosave").toFile();
    setFigure(FigureKind.COST);
    executor.runAll();
    assertThat(autosaveDirectory).doesNotExist();
    executor.fireTimers();
    assertThat(autosaveDirectory.list()).hasSize(1);
    save(file);
    executor.fireTimers();
    assertThat(autosaveDirectory).isEmptyDirectory();
  }

  @Test
  void openingMovesUnsavedWorkToRecoveryFile() {
    setFigure(FigureKind.COST);
    save(file);
    setFigure(FigureKind.GAP);
    model.open(file);
    executor.runAll();
    assertThat(figures.get()).containsExactly(SavedFigure.of(FigureKind.COST));

    model.recover(model.listRecoveryFiles().getFirst());
    executor.runAll();
    assertThat(figures.get()).containsExactly(SavedFigure.of(FigureKind.GAP));
    assertThat(model.fileProperty().getValue()).isEmpty();
  }

  @Test
  void unreadableFileChangesNothing() throws IOException {
    setFigure(FigureKind.COST);
    model.open(Files.writeString(file, "text"));
    executor.runAll();
    assertThat(getNotification()).contains("cannot be opened as a workspace");
    assertThat(figures.get()).hasSize(1);
    assertThat(model.fileProperty().getValue()).isEmpty();
  }

  @Test
  void savingRunsInBackgroundAndInOrder() {
    setFigure(FigureKind.COST);
    model.save(file, () -> {}, failures::add);
    setFigure(FigureKind.GAP);
    model.save(file, () -> {}, failures::add);
    assertThat(file).doesNotExist();
    executor.runAll();
    assertThat(failures).isEmpty();
    assertThat(readFigure(file)).isEqualTo(FigureKind.GAP);
    assertThat(model.unsavedProperty().getValue()).isFalse();
  }

  @Test
  void changeDuringSaveStaysUnsaved() {
    model.save(file, () -> {}, failures::add);
    setFigure(FigureKind.GAP);
    executor.runAll();
    assertThat(model.unsavedProperty().getValue()).isTrue();
  }

  @Test
  void fileChangedOnDiskIsOverwrittenOnlyOnRequest() {
    setFigure(FigureKind.COST);
    save(file);
    WorkspaceFile.write(
        Workspace.EMPTY.with(SavedFiguresSection.SECTION, List.of(SavedFigure.of(FigureKind.BANK))),
        file);
    setFigure(FigureKind.GAP);
    save(file);
    assertThat(failures).singleElement().isInstanceOf(FileVersion.ConflictException.class);
    assertThat(readFigure(file)).isEqualTo(FigureKind.BANK);
    assertThat(model.unsavedProperty().getValue()).isTrue();

    model.allowOverwrite();
    save(file);
    assertThat(readFigure(file)).isEqualTo(FigureKind.GAP);
  }

  @Test
  void saveRequestedDuringReplacementDoesNotWriteNewWorkspaceToOldFile() {
    setFigure(FigureKind.COST);
    save(file);
    model.createNew();
    save(file);
    assertThat(readFigure(file)).isEqualTo(FigureKind.COST);
    assertThat(model.fileProperty().getValue()).isEmpty();
  }

  @Test
  void newWorkspaceResetsSettingsAndKeepsOldWorkRecoverable() {
    WindowModels models = createModels();
    models.kernels().getSettingsModel().set(TransformParameters.BETA, 0.9);
    var history = models.kernelRuns().historyProperty();
    executor.runUntil(() -> history.getValue().runs().size() == 2);

    models.workspace().createNew();
    executor.runAll();
    executor.runUntil(() -> !history.getValue().runs().isEmpty());
    assertThat(history.getValue().runs())
        .singleElement()
        .satisfies(run -> assertThat(run.result().getSettings()).isEqualTo(Settings.DEFAULTS));
    assertThat(models.workspace().unsavedProperty().getValue()).isFalse();
    assertThat(
            WorkspaceFile.read(model.listRecoveryFiles().getFirst().file())
                .get(TransformRunsSection.SECTION)
                .runs())
        .hasSize(2);
  }

  private void setFigure(FigureKind kind) {
    figures.set(List.of(SavedFigure.of(kind)));
  }

  private void save(Path path) {
    model.save(path, () -> {}, failures::add);
    executor.runAll();
  }

  private static FigureKind readFigure(Path path) {
    return WorkspaceFile.read(path).get(SavedFiguresSection.SECTION).getFirst().spec().kind();
  }
}
