package org.kernelscope.ui.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.ui.ViewModelFixture;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.data.DataModel.PartitionFilter;

class DataModelTest extends ViewModelFixture {
  private static final LoadedDataset SIGNALS = loadDataset(BuiltInDataset.SIGNALS.source());
  private static final int SIGNAL_COUNT = SIGNALS.dataset().images().count();

  private DatasetModel datasets;
  private DataModel model;

  @BeforeEach
  void createModel() {
    datasets = new DatasetModel(services, SIGNALS);
    model = new DataModel(executor, datasets);
    executor.runAll();
  }

  private List<Integer> listSignals(PartitionFilter filter) {
    var state = model.splitStateProperty().getValue();
    return IntStream.range(0, SIGNAL_COUNT).filter(i -> state.contains(i, filter)).boxed().toList();
  }

  private void setSplit(String rule) {
    model.options().set(DataParameters.SPLIT, Optional.of(rule));
    executor.runAll();
  }

  @Test
  void splitOptionPartitionsTheDataset() {
    setSplit("50%");

    assertThat(listSignals(PartitionFilter.ALL)).hasSize(SIGNAL_COUNT);
    assertThat(listSignals(PartitionFilter.TEST)).hasSize(SIGNAL_COUNT / 2);
    assertThat(listSignals(PartitionFilter.TRAINING))
        .hasSize(SIGNAL_COUNT / 2)
        .doesNotContainAnyElementsOf(listSignals(PartitionFilter.TEST));
  }

  @Test
  void invalidSplitIsReportedAtItsOptionUntilCorrected() {
    var error = model.options().errorProperty(Optional.of(DataParameters.SPLIT));
    setSplit("nonsense");
    assertThat(error.getValue()).contains("nonsense");
    assertThat(model.splitStateProperty().getValue().split()).isEmpty();

    setSplit("50%");
    assertThat(error.getValue()).isEmpty();
  }

  @Test
  void optionsFollowAFailedSourceAndRevertWhenItIsDismissed() {
    setSplit("50%");
    String missing = tempDirectory.resolve("missing.npy").toString();
    datasets.open(missing);
    executor.runAll();
    assertThat(model.failedSourceProperty().getValue()).contains(missing);
    assertThat(model.options().get().get(DataParameters.SPLIT)).isEmpty();

    datasets.cancelLoad();
    executor.runAll();
    assertThat(model.failedSourceProperty().getValue()).isEmpty();
    assertThat(model.options().get().get(DataParameters.SPLIT)).contains("50%");
  }
}
