package org.kernelscope.ui.export;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.kernelscope.api.figures.DrawnView;
import org.kernelscope.api.figures.FigureService;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.Dataset;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.history.RunEntry;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.Figure;
import org.kernelscope.figure.export.ExportFormat;
import org.kernelscope.figure.export.ExportableFigure;
import org.kernelscope.figure.export.FigureMetadata;
import org.kernelscope.figure.paint.FigureStyleParameters;
import org.kernelscope.figure.spec.FigureSpec;
import org.kernelscope.figure.spec.SavedFigure;
import org.kernelscope.figure.spec.StyledView;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.controls.ExportRequest;
import org.kernelscope.ui.runs.CompareRequest;
import org.kernelscope.ui.runs.FigureServiceSource;
import org.kernelscope.ui.runs.HistoryModel;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.ui.workspace.WorkspaceModel;
import org.kernelscope.workspace.figures.SavedFiguresSection;
import org.kernelscope.workspace.format.Workspace;

/** Handles every card's Export button, and owns the workspace's saved figures. */
public final class ExportController implements FigureServiceSource {
  private final Stage stage;
  private final WindowServices services;
  private final WorkspaceModel workspace;
  private final DatasetModel datasets;

  private final Function<LearnerType, HistoryModel<?, ?>> histories;
  private final ObservableValue<LearnerType> visibleLearner;
  private final ObjectProperty<List<SavedFigure>> savedFigures =
      new SimpleObjectProperty<>(List.of());
  private Settings lastStyle = Settings.DEFAULTS;
  private ExportFormat lastFormat = ExportFormat.PDF;

  public ExportController(
      Stage stage,
      WindowServices services,
      WorkspaceModel workspace,
      DatasetModel datasets,
      Function<LearnerType, HistoryModel<?, ?>> histories,
      ObservableValue<LearnerType> visibleLearner) {
    this.stage = stage;
    this.services = services;
    this.workspace = workspace;
    this.datasets = datasets;

    this.histories = histories;
    this.visibleLearner = visibleLearner;
    workspace.track(
        SavedFiguresSection.SECTION,
        savedFigures,
        savedFigures::set,
        figures -> !figures.isEmpty());
    stage.addEventHandler(ExportRequest.EXPORT, request -> open(request.getCard()));
    stage.addEventHandler(
        CompareRequest.COMPARE,
        request -> services.dialogs().show(request.createDialog(this, services.executor())));
  }

  /** Opens the export dialog, and creates the figure from the workspace in the background. */
  void open(SavedFigure figure) {
    createSession(
            ExportableFigure.of(
                figure.views().size() > 1
                    ? DrawnView.COMPOSITE_NAME
                    : figure.spec().kind().getDisplayName(),
                Drawable.BLANK,
                FigureMetadata.EMPTY),
            figure.getPageStyle(),
            figure.format(),
            figure.name(),
            true)
        .getComposition()
        .addViews(figure.listStyledViews());
  }

  /** Sets the current run's number, so that the specification does not follow later runs. */
  FigureSpec bindToCurrentRun(FigureSpec spec) {
    List<Integer> runs =
        getHistory(spec).historyProperty().getValue().findCurrentRun().map(RunEntry::id).stream()
            .toList();
    return spec.withRuns(runs)
        .with(
            FigureSpec.PAPER_TREE,
            switch (spec.getLearnerType()) {
              case TransformLearnerType _ -> false;
              case TreeLearnerType _ -> runs.isEmpty();
            });
  }

  List<SavedFigure> getSavedFigures() {
    return savedFigures.get();
  }

  /** Replaces any saved figure of the same name, and pins the figure's runs against eviction. */
  void addSavedFigure(SavedFigure figure) {
    for (StyledView view : figure.views()) {
      HistoryModel<?, ?> runs = getHistory(view.spec());
      runs.historyProperty().getValue().runs().stream()
          .filter(run -> !run.pinned() && view.spec().runs().contains(run.id()))
          .forEach(run -> runs.setPinned(run.id(), true));
    }
    savedFigures.set(figure.addTo(savedFigures.get()));
  }

  void removeSavedFigure(SavedFigure figure) {
    savedFigures.set(figure.removeFrom(savedFigures.get()));
  }

  /** The next export starts with this one's size and format. */
  void rememberDefaults(Settings style, ExportFormat format) {
    lastStyle = Settings.DEFAULTS;
    List.of(
            FigureStyleParameters.WIDTH,
            FigureStyleParameters.FONT,
            FigureStyleParameters.FONT_SIZE,
            FigureStyleParameters.DPI)
        .forEach(option -> lastStyle = lastStyle.withValueFrom(option, style));
    lastFormat = format;
  }

  HistoryModel<?, ?> getHistory(FigureSpec spec) {
    return histories.apply(spec.getLearnerType());
  }

  WindowServices getServices() {
    return services;
  }

  /** Returns the metadata of the visible view's current result. */
  FigureMetadata createCurrentMetadata() {
    return histories
        .apply(visibleLearner.getValue())
        .getAdapter()
        .resultProperty()
        .getValue()
        .<FigureMetadata>map(FigureMetadata::of)
        .orElse(FigureMetadata.EMPTY);
  }

  @Override
  public BiFunction<CancellationToken, ProgressListener, FigureService> createServiceFactory() {
    Workspace snapshot = workspace.getWorkspace();
    LoadedDataset loaded = datasets.loadedDatasetProperty().getValue();
    return (cancellation, progress) -> {
      var executionContext = new ExecutionContext(services.workers(), cancellation);
      Function<DatasetReference, Dataset> datasetLoader =
          reference ->
              reference.hasContentOf(loaded.dataset())
                  ? loaded.dataset()
                  : FigureService.loadDataset(reference, executionContext, progress);
      return new FigureService(snapshot, datasetLoader, executionContext, progress);
    };
  }

  private void open(Card card) {
    Figure displayed = card.getFigure();
    Optional<FigureSpec> spec =
        card.getFigureSpec()
            .flatMap(cardSpec -> bindToDisplayedRun(cardSpec, getHistory(cardSpec)));
    Optional<DrawnView> view =
        spec.map(boundSpec ->
            createServiceFactory()
                .apply(CancellationToken.NEVER, ProgressListener.NONE)
                .drawView(boundSpec, displayed));
    ExportableFigure exportable =
        view.map(DrawnView::figure)
            .orElseGet(
                () -> ExportableFigure.of(card.getName(), displayed, createCurrentMetadata()));
    // Until the user has chosen a size, each kind of figure starts at its own.
    Settings style =
        spec.filter(_ -> lastStyle.equals(Settings.DEFAULTS))
            .map(boundSpec -> boundSpec.kind().getDefaultStyle())
            .orElse(lastStyle);
    ExportSession session =
        createSession(
            exportable,
            style,
            lastFormat,
            spec.map(boundSpec -> boundSpec.kind().key()).orElse(card.getName()),
            spec.isPresent());
    view.ifPresent(drawn -> session.getComposition().setViews(List.of(drawn), 0));
  }

  /**
   * Binds a card's specification to the displayed run and iteration, if the history has that run.
   */
  private static <O extends RunResult<O>> Optional<FigureSpec> bindToDisplayedRun(
      FigureSpec spec, HistoryModel<?, O> runs) {
    var history = runs.historyProperty().getValue();
    if (!spec.kind().isSingleRun()) {
      // A comparison stays open when its runs are deleted.
      return Optional.of(spec)
          .filter(_ -> spec.runs().stream().allMatch(run -> history.findRun(run).isPresent()))
          .map(_ ->
              spec.withEmbeddedRuns(
                  spec.runs().stream().flatMap(id -> history.findRun(id).stream()).toList()));
    }
    Optional<O> liveResult = runs.getAdapter().resultProperty().getValue();
    return liveResult
        .map(history::findEntryOf)
        .orElseGet(history::findCurrentRun)
        .filter(_ -> liveResult.isPresent() || runs.getAdapter().getRun().getSnapshot().isEmpty())
        .map(run ->
            spec.withRuns(List.of(run.id()))
                .withEmbeddedRuns(List.of(liveResult.map(run::withResult).orElse(run)))
                .with(FigureSpec.ITERATION, liveResult.map(RunResult::getIterationCount)));
  }

  private ExportSession createSession(
      ExportableFigure exportable,
      Settings style,
      ExportFormat format,
      String name,
      boolean fromWorkspace) {
    Screen screen =
        Screen.getScreensForRectangle(
                stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight())
            .stream()
            .findFirst()
            .orElse(Screen.getPrimary());
    return new ExportSession(
        this, new ExportModel(services, exportable, style, format), screen, name, fromWorkspace);
  }
}
