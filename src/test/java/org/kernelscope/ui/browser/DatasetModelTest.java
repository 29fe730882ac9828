package org.kernelscope.ui.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.model.kernels.ArrayWriter;
import org.kernelscope.numeric.ImageStackFixtures;
import org.kernelscope.ui.ViewModelFixture;

class DatasetModelTest extends ViewModelFixture {
  private static final LoadedDataset SIGNALS = loadDataset(BuiltInDataset.SIGNALS.source());

  private DatasetModel model;

  @BeforeEach
  void createModel() {
    model = new DatasetModel(services, SIGNALS);
  }

  private LoadedDataset getLoaded() {
    return model.loadedDatasetProperty().getValue();
  }

  private Path writeImages(String name) {
    Path file = tempDirectory.resolve(name);
    ArrayWriter.write(file, "", ImageStackFixtures.createSmoothNoise(30, 13));
    return file;
  }

  @Test
  void chosenFileIsLoadedResetsTheSelectionAndIsSavedAsRecent() {
    Path file = writeImages("images.npy");
    model.selectedImageProperty().set(40);
    dialogs.addPath(file);
    model.chooseFile();
    assertThat(getLoaded()).isSameAs(SIGNALS);
    executor.runAll();

    assertThat(getLoaded().dataset().name()).isEqualTo("images.npy");
    assertThat(model.selectedImageProperty().get()).isZero();
    assertThat(new DatasetModel(services, SIGNALS).recentFilesProperty().getValue())
        .containsExactly(file.toString());
  }

  @Test
  void failedLoadKeepsTheDatasetAndReportsTheSource() {
    model.open(tempDirectory.resolve("missing.npy").toString());
    executor.runAll();

    assertThat(getLoaded()).isSameAs(SIGNALS);
    assertThat(model.loadErrorProperty().getValue().orElseThrow().message())
        .contains("missing.npy");
    assertThat(model.recentFilesProperty().getValue()).isEmpty();
  }

  @Test
  void cancelledOrSupersededLoadIsDiscarded() {
    model.open(writeImages("cancelled.npy").toString());
    executor.runBackgroundTasks();
    model.cancelLoad();
    executor.runAll();
    assertThat(getLoaded()).isSameAs(SIGNALS);

    model.open(writeImages("first.npy").toString());
    executor.runBackgroundTasks();
    model.open(writeImages("second.npy").toString());
    executor.runAll();
    assertThat(model.recentFilesProperty().getValue())
        .singleElement()
        .asString()
        .endsWith("second.npy");
  }

  @Test
  void changingOnlyTheSplitDoesNotReloadTheImages() {
    Settings options = Settings.DEFAULTS.with(DataParameters.SPLIT, Optional.of("50%"));
    model.reloadWithOptions(options);

    assertThat(getLoaded().options()).isEqualTo(options);
    assertThat(getLoaded().dataset()).isSameAs(SIGNALS.dataset());
  }

  @Test
  void classFilterAndImageSelectionStayConsistent() {
    model.selectedClassProperty().set(1);
    int image = model.selectedImageProperty().get();
    assertThat(SIGNALS.dataset().labels().orElseThrow().of(image)).isEqualTo(1);

    model.selectedImageProperty().set(Integer.MAX_VALUE);
    assertThat(model.selectedImageProperty().get()).isEqualTo(image);
    model.selectedClassProperty().set(0);
    model.selectedImageProperty().set(image);
    assertThat(model.selectedClassProperty().get()).isEqualTo(DatasetModel.ALL_CLASSES);
  }

  @Test
  void workspaceFileIsPassedToTheWorkspaceOpener() {
    List<Path> opened = new ArrayList<>();
    model.setWorkspaceOpener(opened::add);
    model.open("work.kscope");

    assertThat(opened).containsExactly(Path.of("work.kscope"));
    assertThat(model.getLoadExecutor().busyProperty().get()).isFalse();
  }
}
