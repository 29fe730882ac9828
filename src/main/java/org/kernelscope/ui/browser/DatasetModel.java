package org.kernelscope.ui.browser;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.core.error.ErrorMessages;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.data.options.AmbiguousInputException;
import org.kernelscope.data.options.DataParameters;
import org.kernelscope.model.file.ModelFile;
import org.kernelscope.model.kernels.KernelFile;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.workspace.WorkspaceFile;

/** The one open dataset, and what is selected in it. A failed or cancelled load changes nothing. */
public final class DatasetModel {
  /** The class filter value that matches every image. */
  public static final int ALL_CLASSES = -1;

  private static final String RECENT_FILES_KEY = "recent";
  private static final int MAX_RECENT_FILES = 8;

  private final WindowServices services;
  private final ObjectProperty<LoadedDataset> loadedDataset;
  private final ObjectProperty<List<String>> recentFiles;
  private final ObjectProperty<Optional<LoadError>> loadError =
      new SimpleObjectProperty<>(Optional.empty());

  /**
   * Ignores an out-of-range index: a click can hit the previous dataset's thumbnails before they
   * are repainted.
   */
  private final IntegerProperty selectedImage =
      new SimpleIntegerProperty() {
        @Override
        public void set(int image) {
          if (image < loadedDataset.get().dataset().count()) {
            super.set(image);
          }
        }
      };

  private final IntegerProperty selectedClass = new SimpleIntegerProperty(ALL_CLASSES);
  private final LatestTaskExecutor loadExecutor;

  /** The source being opened. Other loads, such as a saved run’s, have none. */
  private Optional<String> pendingSource = Optional.empty();

  private Consumer<Path> workspaceOpener = _ -> {};
  private Consumer<Path> modelOpener = _ -> {};
  private Consumer<Path> kernelFileOpener = _ -> {};

  /** Why the last source could not be opened. */
  public record LoadError(String source, Settings options, String message) {}

  public DatasetModel(WindowServices services, LoadedDataset initialDataset) {
    loadExecutor = new LatestTaskExecutor(services.executor(), "loading");
    this.services = services;
    loadedDataset = new SimpleObjectProperty<>(initialDataset);
    recentFiles = new SimpleObjectProperty<>(services.preferences().getList(RECENT_FILES_KEY));
    loadExecutor.busyProperty().subscribe(_ -> pendingSource = Optional.empty());
    selectedClass.subscribe(this::selectFirstImageInClass);
    selectedImage.subscribe(this::clearFilterIfHidden);
  }

  /**
   * Sets the handler for workspace files, which arrive through the same menus and drops as
   * datasets.
   */
  public void setWorkspaceOpener(Consumer<Path> opener) {
    workspaceOpener = opener;
  }

  /** Sets the receiver of the files that can only be kernels. */
  public void setKernelFileOpener(Consumer<Path> opener) {
    kernelFileOpener = opener;
  }

  /** Opens a file, a directory or a sample with default options, or delegates a workspace file. */
  public void open(String source) {
    if (WorkspaceFile.hasExtension(source)) {
      workspaceOpener.accept(Path.of(source));
    } else if (ModelFile.hasExtension(source)) {
      modelOpener.accept(Path.of(source));
    } else if (KernelFile.isNetworkOrExport(source)) {
      kernelFileOpener.accept(Path.of(source));
    } else {
      open(source, Settings.DEFAULTS);
    }
  }

  public void setModelOpener(Consumer<Path> opener) {
    modelOpener = opener;
  }

  public void open(String source, Settings options) {
    loadError.set(Optional.empty());
    String absoluteSource =
        BuiltInDataset.findBySource(source).isPresent()
            ? source
            : new File(source).getAbsolutePath();
    loadExecutor.start(
        (cancellation, progress) ->
            LoadedDataset.of(absoluteSource, options, services.workers(), cancellation, progress),
        this::setLoadedDataset,
        cause -> handleLoadFailure(absoluteSource, options, cause));
    pendingSource = Optional.of(absoluteSource);
  }

  /**
   * Reloads with other options: the pending or failed source if there is one, or else the current
   * one.
   */
  public void reloadWithOptions(Settings options) {
    LoadedDataset current = loadedDataset.get();
    String source =
        pendingSource.or(() -> loadError.get().map(LoadError::source)).orElse(current.source());
    if (source.equals(current.source())
        && options
            .withValuesFrom(
                List.of(DataParameters.SPLIT, DataParameters.SPLIT_SEED), current.options())
            .equals(current.options())) {
      // The split is drawn later, so the images need not be read again.
      cancelLoad();
      loadedDataset.set(new LoadedDataset(source, options, current.dataset(), current.scale()));
    } else {
      open(source, options);
    }
  }

  /** Cancels a load in progress and clears the load error. */
  public void cancelLoad() {
    loadExecutor.cancel();
    loadError.set(Optional.empty());
  }

  /** Makes {@code loaded} the current dataset. */
  public void setLoadedDataset(LoadedDataset loaded) {
    selectedClass.set(ALL_CLASSES);
    selectedImage.set(0);
    loadedDataset.set(loaded);
    loadError.set(Optional.empty());
    if (BuiltInDataset.findBySource(loaded.source()).isEmpty()) {
      addRecentFile(Path.of(loaded.source()));
    }
  }

  /** Puts a dataset or a workspace at the top of the recent files. */
  public void addRecentFile(Path file) {
    recentFiles.set(
        Stream.concat(Stream.of(file.toAbsolutePath().toString()), recentFiles.get().stream())
            .distinct()
            .limit(MAX_RECENT_FILES)
            .toList());
    services.preferences().putList(RECENT_FILES_KEY, recentFiles.get());
    services.preferences().save();
  }

  public void chooseFile() {
    services.dialogs().chooseFileToOpen("Open").map(Path::toString).ifPresent(this::open);
  }

  public void chooseDirectory() {
    services.dialogs().chooseDirectory("Open Directory").map(Path::toString).ifPresent(this::open);
  }

  public ObservableValue<LoadedDataset> loadedDatasetProperty() {
    return loadedDataset;
  }

  /** Files and directories, the newest first. */
  public ObservableValue<List<String>> recentFilesProperty() {
    return recentFiles;
  }

  public ObservableValue<Optional<LoadError>> loadErrorProperty() {
    return loadError;
  }

  public LatestTaskExecutor getLoadExecutor() {
    return loadExecutor;
  }

  public IntegerProperty selectedImageProperty() {
    return selectedImage;
  }

  /** An index into the classes, or {@link #ALL_CLASSES}. */
  public IntegerProperty selectedClassProperty() {
    return selectedClass;
  }

  /** Whether an image passes the class filter. */
  public boolean isInSelectedClass(int image) {
    return selectedClass.get() == ALL_CLASSES
        || loadedDataset
            .get()
            .dataset()
            .labels()
            .map(labels -> labels.of(image) == selectedClass.get())
            .orElse(true);
  }

  private void handleLoadFailure(String source, Settings options, Throwable cause) {
    if (cause instanceof AmbiguousInputException ambiguous) {
      services
          .dialogs()
          .show(
              new AmbiguousInputDialog(
                  source, ambiguous, services, selectedOptions -> open(source, selectedOptions)));
    } else {
      loadError.set(
          Optional.of(
              new LoadError(
                  source,
                  options,
                  ControlNames.replaceOptions(ErrorMessages.formatMessage(cause)))));
    }
  }

  private void selectFirstImageInClass() {
    if (!isInSelectedClass(selectedImage.get())) {
      IntStream.range(0, loadedDataset.get().dataset().images().count())
          .filter(this::isInSelectedClass)
          .findFirst()
          .ifPresent(selectedImage::set);
    }
  }

  /** An image picked in another view may be hidden by the filter. */
  private void clearFilterIfHidden() {
    if (!isInSelectedClass(selectedImage.get())) {
      selectedClass.set(ALL_CLASSES);
    }
  }
}
