package org.kernelscope.api.figures;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.data.DatasetLoader;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.export.ExportableFigure;
import org.kernelscope.figure.export.FigureExporter;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.page.Subfigure;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.LazySubfigure;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.figure.spec.StyledView;
import org.kernelscope.workspace.FileVersion;
import org.kernelscope.workspace.WorkspaceFile;
import org.kernelscope.workspace.classify.ComparisonSection;
import org.kernelscope.workspace.classify.TestRecordSection;
import org.kernelscope.workspace.figures.SavedFiguresSection;
import org.kernelscope.workspace.format.Workspace;
import org.kernelscope.workspace.format.WorkspaceSection;
import org.kernelscope.workspace.runs.TransformRunsSection;
import org.kernelscope.workspace.runs.TreeRunsSection;
import org.kernelscope.workspace.sweeps.SweepsSection;

/**
 * Draws the figures of a workspace and exports them, for Java callers and both front ends. Most
 * figures need only the stored results; the others load a run's dataset on demand.
 *
 * {@snippet :
 * var figures = FigureService.open(Path.of("results"), Optional.empty(), context, IO::println, progress);
 * figures.export(SavedFigure.of(FigureKind.KERNELS), Path.of("kernels.pdf"));
 * }
 */
public final class FigureService {
  /** The figures that need no dataset, for each section that a workspace may have. */
  private static final List<Map.Entry<WorkspaceSection<?, ?>, List<FigureKind>>> DEFAULT_KINDS =
      List.of(
          Map.entry(SweepsSection.SECTION, List.of(FigureKind.SWEEP)),
          Map.entry(ComparisonSection.TABLE, List.of(FigureKind.ACCURACY)),
          Map.entry(TestRecordSection.SECTION, List.of(FigureKind.CONFUSION)),
          Map.entry(TransformRunsSection.SECTION, List.of(FigureKind.KERNELS, FigureKind.COST)),
          Map.entry(
              TreeRunsSection.SECTION,
              List.of(
                  FigureKind.TREE, FigureKind.ATOMS, FigureKind.RECONSTRUCTION, FigureKind.COST)));

  private final Workspace workspace;
  private final ExecutionContext executionContext;
  private final KernelFigures kernels;

  /**
   * Creates a service for a workspace in memory.
   *
   * @param workspace the results to draw
   * @param datasetLoader loads a run's dataset, for example with {@link #loadDataset}
   * @param executionContext the threads and the cancellation token
   * @param progress receives the progress of figures that learn
   */
  public FigureService(
      Workspace workspace,
      Function<DatasetReference, Dataset> datasetLoader,
      ExecutionContext executionContext,
      ProgressListener progress) {
    this.workspace = workspace;
    this.executionContext = executionContext;
    kernels = new KernelFigures(datasetLoader, executionContext, progress);
  }

  /**
   * Reads a workspace from disk.
   *
   * @param path a .kscope file, or a result directory that contains one
   * @param dataSource the location of the runs' dataset, if it has moved
   * @param executionContext the threads and the cancellation token
   * @param warningListener receives a message for each saved result that cannot be reproduced
   * @param progress receives the progress of loading and learning
   * @return a service for that workspace
   * @throws InvalidInputException if the workspace cannot be read
   */
  public static FigureService open(
      Path path,
      Optional<String> dataSource,
      ExecutionContext executionContext,
      Consumer<String> warningListener,
      ProgressListener progress) {
    return new FigureService(
        WorkspaceFile.read(resolveWorkspaceFile(path), warningListener),
        reference -> {
          try {
            return loadDataset(
                dataSource.map(reference::withSource).orElse(reference),
                executionContext,
                progress);
          } catch (InvalidInputException e) {
            throw new DatasetUnavailableException(e);
          }
        },
        executionContext,
        progress);
  }

  /**
   * Loads the dataset of a stored result.
   *
   * @param reference its source, options and content hash
   * @param executionContext the threads and the cancellation token
   * @param progress receives the progress of loading
   * @return the dataset
   * @throws InvalidInputException if it cannot be read or its content has changed
   */
  public static Dataset loadDataset(
      DatasetReference reference, ExecutionContext executionContext, ProgressListener progress) {
    Dataset dataset =
        DatasetLoader.open(
            reference.source(),
            reference.options(),
            executionContext.workers(),
            executionContext.cancellation(),
            progress);
    if (!dataset.computeContentHash().equals(reference.hash())) {
      throw new InvalidInputException(
          reference.source() + " does not hold the data that this run was made from.");
    }
    return dataset;
  }

  /**
   * Lists the workspace's figures.
   *
   * @return the saved figures or, if there are none, the main figures of its results
   * @throws InvalidInputException if the workspace has no results
   */
  public List<SavedFigure> listFigures() {
    if (workspace.has(SavedFiguresSection.SECTION)) {
      return workspace.get(SavedFiguresSection.SECTION);
    }
    List<SavedFigure> figures =
        DEFAULT_KINDS.stream()
            .filter(entry -> workspace.has(entry.getKey()))
            .flatMap(entry -> entry.getValue().stream())
            .distinct()
            .map(SavedFigure::of)
            .toList();
    if (figures.isEmpty()) {
      throw new InvalidInputException("The workspace holds no results to draw.");
    }
    return figures;
  }

  /**
   * Selects one of {@link #listFigures()} for an output file.
   *
   * @param file the output file
   * @return the figure with the file's name, else the only saved figure, else the first main one
   * @throws InvalidInputException if several figures are saved and none has that name
   */
  public SavedFigure findFigure(Path file) {
    List<SavedFigure> figures = listFigures();
    boolean ambiguous = workspace.get(SavedFiguresSection.SECTION).size() > 1;
    return Stream.of(
            figures.stream().filter(figure -> file.endsWith(figure.getFileName())),
            figures.stream()
                .filter(figure -> figure.name().equalsIgnoreCase(SavedFigure.getBaseName(file))),
            figures.stream().filter(_ -> !ambiguous))
        .flatMap(Function.identity())
        .findFirst()
        .orElseThrow(() ->
            new InvalidInputException(
                "The workspace keeps several figures: %s. Name the file after one, choose a view, or give a directory."
                    .formatted(
                        String.join(", ", figures.stream().map(SavedFigure::name).toList()))));
  }

  /**
   * Draws a figure and writes it atomically.
   *
   * @param figure what to draw, with its style and format
   * @param file the output file, which is replaced if it exists
   * @return the defects of the layout, such as a table that had to be scaled down
   * @throws InvalidInputException if the figure cannot be drawn or written
   */
  public List<String> export(SavedFigure figure, Path file) {
    return new FigureExporter(
            DrawnView.compose(figure.views().stream().map(this::drawView).toList()),
            figure.style(),
            figure.format())
        .save(file, executionContext.cancellation());
  }

  /**
   * Adds a figure to a workspace file, in place of any figure of the same file name.
   *
   * @param figure a figure whose views come from {@link #embedResults}
   * @param path a .kscope file, or a result directory that contains one
   * @throws InvalidInputException if the workspace cannot be read or written
   */
  public static void keepFigure(SavedFigure figure, Path path) {
    Path file = resolveWorkspaceFile(path);
    Optional<FileVersion> version = FileVersion.of(file);
    Workspace stored = WorkspaceFile.read(file);
    WorkspaceFile.writeIfUnchanged(
        stored.with(
            SavedFiguresSection.SECTION, figure.addTo(stored.get(SavedFiguresSection.SECTION))),
        file,
        version);
  }

  /**
   * Makes a specification independent of later changes to the workspace, before it is saved.
   *
   * @param spec what to draw
   * @return {@code spec} with a copy of its runs or other results, including those of any
   *     experiment
   * @throws InvalidInputException if the workspace lacks its runs or its dataset is unavailable
   */
  public FigureSpec embedResults(FigureSpec spec) {
    return new ResultSelector(spec, workspace, kernels, executionContext).embedResults();
  }

  /**
   * Draws a view, replaying or learning if it requires that.
   *
   * @param view what to draw
   * @return its panels and metadata, for {@link DrawnView#compose}
   * @throws InvalidInputException if the workspace lacks its results or its dataset is unavailable
   */
  public DrawnView drawView(StyledView view) {
    FigureSpec spec = view.spec();
    return new DrawnView(
        spec,
        assemble(spec, subfigure -> subfigure.figure().get()),
        new ResultSelector(spec, workspace, kernels, executionContext).listPanelRuns(),
        view.style());
  }

  /**
   * Adds metadata, a table and an animation to a figure that is already drawn.
   *
   * @param spec the specification of a single panel
   * @param displayed that panel
   * @return the view's panel and metadata
   * @throws InvalidInputException if the workspace lacks its results
   */
  public DrawnView drawView(FigureSpec spec, Figure displayed) {
    return new DrawnView(
        spec,
        assemble(spec, _ -> displayed),
        new ResultSelector(spec, workspace, kernels, executionContext).listPanelRuns(),
        Settings.DEFAULTS);
  }

  /**
   * Draws a figure of one view, replaying or learning if it requires that.
   *
   * @param spec what to draw
   * @return the figure's panels and metadata
   * @throws InvalidInputException if the workspace lacks its results or its dataset is unavailable
   */
  public ExportableFigure createFigure(FigureSpec spec) {
    return DrawnView.compose(List.of(drawView(StyledView.of(spec))));
  }

  private static Path resolveWorkspaceFile(Path path) {
    return Files.isDirectory(path) ? path.resolve(WorkspaceFile.DEFAULT_FILE_NAME) : path;
  }

  private ExportableFigure assemble(FigureSpec spec, Function<LazySubfigure, Figure> resolver) {
    List<LazySubfigure> subfigures =
        new FigureFactory(spec, workspace, kernels, executionContext).createSubfigures();
    boolean singlePanel = subfigures.size() == 1;
    ExportableFigure figure =
        ExportableFigure.of(
            spec.kind().getDisplayName(),
            subfigures.stream()
                .map(panel ->
                    new Subfigure(singlePanel ? "" : panel.caption(), resolver.apply(panel)))
                .toList(),
            FigureMetadata.merge(subfigures.stream().map(LazySubfigure::metadata).toList())
                .with("View", spec.kind().key()));
    LazySubfigure first = subfigures.getFirst();
    figure = first.table().filter(_ -> singlePanel).map(figure::with).orElse(figure);
    return first.animation().filter(_ -> singlePanel).map(figure::with).orElse(figure);
  }
}
