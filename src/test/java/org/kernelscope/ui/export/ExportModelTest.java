package org.kernelscope.ui.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.TableFigure;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.export.ExportableFigure;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.ui.ViewModelFixture;

class ExportModelTest extends ViewModelFixture {
  private static final ExportableFigure TABLE =
      ExportableFigure.of(
          "Table",
          new TableFigure(List.of("class", "count"), List.of(List.of("cat", "3"))),
          FigureMetadata.EMPTY);

  private ExportModel model;

  @BeforeEach
  void createModel() {
    model = new ExportModel(services, TABLE, Settings.DEFAULTS, ExportFormat.CSV);
  }

  @Test
  void previewFollowsLatestFormat() {
    model.formatProperty().set(ExportFormat.TEX);
    executor.runAll();
    assertThat(model.previewProperty().getValue().text()).contains("cat & 3");
    assertThat(model.formatsProperty().getValue())
        .contains(ExportFormat.CSV)
        .doesNotContain(ExportFormat.GIF);
  }

  @Test
  void exportIsDisabledWhileFileIsWritten() {
    Path file = tempDirectory.resolve("table.csv");
    List<Path> savedFiles = new ArrayList<>();
    model.save(file, () -> savedFiles.add(file));
    assertThat(model.exportDisabledProperty().getValue()).isTrue();
    executor.runAll();
    assertThat(model.exportDisabledProperty().getValue()).isFalse();
    assertThat(savedFiles)
        .singleElement()
        .satisfies(saved -> assertThat(saved).content().contains("cat,3"));
  }

  @Test
  void failedWriteIsReportedWithoutCallback() throws IOException {
    Path file = Files.createFile(tempDirectory.resolve("file")).resolve("table.csv");
    List<Path> savedFiles = new ArrayList<>();
    executor.runAll();
    model.save(file, () -> savedFiles.add(file));
    executor.runAll();
    assertThat(savedFiles).isEmpty();
    assertThat(model.errorProperty().getValue()).contains("table.csv");
  }

  @Test
  void closingDialogFinishesPendingWrite() {
    Path file = tempDirectory.resolve("table.csv");
    model.save(file, () -> {});
    model.close();
    assertThat(services.pendingWrites().isEmpty()).isFalse();
    executor.runAll();
    assertThat(file).content().contains("cat,3");
    assertThat(services.pendingWrites().isEmpty()).isTrue();
  }

  @Test
  void failureAfterClosingIsShownInWindow() throws IOException {
    model.save(Files.createFile(tempDirectory.resolve("file")).resolve("table.csv"), () -> {});
    model.close();
    executor.runAll();
    assertThat(getNotification()).contains("table.csv cannot be written");
  }
}
