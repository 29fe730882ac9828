package org.kernelscope.ui.runs;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.ui.browser.ControlNames;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.services.WindowServices;

/**
 * Loads the dataset that a saved result references, and notifies the user if it has moved or
 * changed.
 */
public final class DatasetLocator {
  private final WindowServices services;
  private final DatasetModel datasets;

  private BiConsumer<DatasetReference, String> relocationListener = (_, _) -> {};

  public DatasetLocator(WindowServices services, DatasetModel datasets) {
    this.services = services;
    this.datasets = datasets;
  }

  /** Adds a listener that receives a reference and the new source at which the user located it. */
  public void addRelocationListener(BiConsumer<DatasetReference, String> listener) {
    relocationListener = relocationListener.andThen(listener);
  }

  /**
   * Loads the referenced dataset, unless it is already loaded, as the window's current load task.
   *
   * @param prepare runs in the background, only if the content hash matches
   * @param onSuccess receives the result of {@code prepare}
   */
  public <T> void locateDataset(
      DatasetReference reference, Function<LocatedDataset, T> prepare, Consumer<T> onSuccess) {
    locateDataset(reference, reference.source(), prepare, onSuccess);
  }

  /** A loaded dataset, and the cancellation token of its load task. */
  public record LocatedDataset(LoadedDataset loaded, CancellationToken cancellation) {}

  private <T> void locateDataset(
      DatasetReference reference,
      String source,
      Function<LocatedDataset, T> prepare,
      Consumer<T> onSuccess) {
    LoadedDataset current = datasets.loadedDatasetProperty().getValue();
    Runnable locateAction =
        () ->
            promptForLocation(reference)
                .ifPresent(other -> locateDataset(reference, other.toString(), prepare, onSuccess));
    datasets
        .getLoadExecutor()
        .start(
            (cancellation, progress) -> {
              boolean isAlreadyLoaded = reference.hasContentOf(current.dataset());
              LoadedDataset loaded =
                  isAlreadyLoaded
                      ? new LoadedDataset(
                          current.source(), reference.options(), current.dataset(), current.scale())
                      : LoadedDataset.of(
                          source, reference.options(), services.workers(), cancellation, progress);
              return reference.hasContentOf(loaded.dataset())
                  ? Optional.of(
                      Map.entry(
                          loaded.source(), prepare.apply(new LocatedDataset(loaded, cancellation))))
                  : Optional.<Map.Entry<String, T>>empty();
            },
            result -> {
              if (result.isEmpty()) {
                String reason =
                    source.equals(reference.source())
                        ? " has changed since this run was made."
                        : " is not the data that this run was made from.";
                services
                    .notifications()
                    .showAction(
                        source + reason + " Its saved results are shown, but not its features.",
                        "Locate…",
                        locateAction);
                return;
              }
              if (!result.get().getKey().equals(reference.source())) {
                services.notifications().clear();
                relocationListener.accept(reference, result.get().getKey());
              }
              onSuccess.accept(result.get().getValue());
            },
            failure ->
                services
                    .notifications()
                    .showAction(
                        describeLoadFailure(reference, source, failure)
                            + " The saved results are still shown.",
                        "Locate…",
                        locateAction));
  }

  private static String describeLoadFailure(
      DatasetReference reference, String source, Throwable failure) {
    return BuiltInDataset.findBySource(source).isPresent() || new File(source).exists()
        ? ControlNames.replaceOptions(ErrorMessages.formatMessage(failure))
        : "This run’s data, " + reference.name() + ", is no longer at " + source + ".";
  }

  /** A name with no extension is assumed to be a directory. */
  private Optional<Path> promptForLocation(DatasetReference reference) {
    String title = "Locate " + reference.name();
    return reference.name().matches(".*(\\.\\w{2,4}|-ubyte)")
        ? services.dialogs().chooseFileToOpen(title)
        : services.dialogs().chooseDirectory(title);
  }
}
