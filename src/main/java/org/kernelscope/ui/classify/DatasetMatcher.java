package org.kernelscope.ui.classify;

import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.services.WindowServices;

/** Tests whether a result, which outlives its dataset, belongs to the loaded dataset. */
final class DatasetMatcher {
  private final DatasetModel datasets;

  /** Other listeners may query a new dataset before this class's listener has run. */
  private LoadedDataset hashedDataset;

  private final ObjectProperty<Optional<DatasetReference>> reference =
      new SimpleObjectProperty<>(Optional.empty());

  DatasetMatcher(WindowServices services, DatasetModel datasets) {
    this.datasets = datasets;

    hashedDataset = datasets.loadedDatasetProperty().getValue();
    var hashing = new LatestTaskExecutor(services.executor(), "hashing");
    datasets
        .loadedDatasetProperty()
        .subscribe(loaded -> {
          reference.set(Optional.empty());
          hashedDataset = loaded;
          hashing.start(
              (_, _) -> Optional.of(computeReference(loaded)),
              reference::set,
              services.notifications()::showError);
        });
  }

  /** Hashes every value on the first call, so call it on a background thread. */
  DatasetReference computeReference(LoadedDataset loaded) {
    return loaded.toDataSource().toReference();
  }

  /** The loaded dataset's reference, once it is hashed. */
  ObservableValue<Optional<DatasetReference>> referenceProperty() {
    return reference;
  }

  boolean isLoaded(DatasetReference data) {
    return hashedDataset.equals(datasets.loadedDatasetProperty().getValue())
        && reference.get().filter(loaded -> loaded.hash().equals(data.hash())).isPresent();
  }
}
