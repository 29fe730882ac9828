package org.kernelscope.ui.trees;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.kernelscope.api.DataSource;
import org.kernelscope.api.TreeFitting;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.DatasetReference;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.figure.tree.TreeNode;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.figure.tree.Viewport;
import org.kernelscope.tree.ConvolutionalTree;
import org.kernelscope.tree.learn.SolverComparison;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.concurrent.LatestTaskExecutor;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.runs.HistoryAdapter;
import org.kernelscope.ui.services.WindowServices;

/**
 * The view model that keeps a live tree run synchronised with its settings, the dataset and the
 * kernel bank.
 */
public final class TreesModel implements HistoryAdapter<TreeRunResult, TreeRunResult> {
  /** Throttles a run, which would otherwise converge within a few frames. */
  private static final Duration ANIMATION_STEP_INTERVAL = Duration.ofMillis(20);

  /** The parameters that keep their values when the target changes. The others are reset. */
  private static final List<Parameter<?>> TARGET_INDEPENDENT_PARAMETERS =
      List.of(TreeParameters.TARGET, TreeParameters.SOLVER, TreeParameters.SPARSITY);

  private final WindowServices services;
  private final KernelsModel kernels;

  private final SettingsModel settings =
      new SettingsModel(Settings.DEFAULTS, TreesModel::applyChange);

  private final ObservableRunner<TreeRunResult> run;
  private final LatestTaskExecutor renderExecutor;
  private final ObjectProperty<Optional<TreeRenderData>> renderData =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<TreeNode> selectedNode =
      new SimpleObjectProperty<>(new TreeNode(ConvolutionalTree.ROOT));
  private final ObjectProperty<Set<Integer>> collapsedEdges = new SimpleObjectProperty<>(Set.of());
  private final ObjectProperty<Viewport> viewport = new SimpleObjectProperty<>(Viewport.FULL);
  private final IntegerProperty restartCount = new SimpleIntegerProperty();
  private boolean isVisible;
  private boolean isRestoring;
  private boolean isOutOfDate = true;

  /** Confined to the runner's thread. */
  private boolean isWarmedUp;

  public TreesModel(WindowServices services, KernelsModel kernels) {

    run =
        new ObservableRunner<>(
            services.executor(),
            "trees",
            current -> current.snapshot().formatStatus(),
            this::restartRun);
    renderExecutor = new LatestTaskExecutor(services.executor(), "tree pictures");

    this.services = services;
    this.kernels = kernels;
    settings.settingsProperty().subscribe(this::handleSettingsChange);
    kernels
        .getDatasetModel()
        .loadedDatasetProperty()
        .subscribe(() -> handleInputChange(TreeParameters.DATASET));
    kernels
        .getRun()
        .statusProperty()
        .subscribe((previous, current) -> {
          // A bank that has not converged would restart the tree at every frame.
          if (isVisible
              ? current.state() == SolverRunner.RunState.FINISHED
              : !current.snapshot().equals(previous.snapshot())) {
            handleInputChange(TreeParameters.KERNELS);
          }
        });
    run.errorMessageProperty().subscribe(settings::reportError);
    run.snapshotProperty()
        .subscribe(comparison ->
            comparison.ifPresent(current ->
                renderExecutor.enqueue(
                    () -> TreeRenderData.of(current.snapshot()),
                    this::displayRenderData,
                    services.notifications()::showError)));
  }

  /** Training starts when the view first becomes visible, and is suspended while it is hidden. */
  public void setVisible(boolean visible) {
    isVisible = visible;
    run.getRunner().setSuspended(!isVisible);
    if (isVisible && isOutOfDate) {
      restartRun();
    }
  }

  /** Starts a run from the seed, throttled so that it can be watched. */
  public void restartRun() {
    restartCount.set(restartCount.get() + 1);
    startRun(ANIMATION_STEP_INTERVAL);
  }

  @Override
  public ObservableValue<Optional<TreeRunResult>> resultProperty() {
    return run.statusProperty().map(status -> status.snapshot().filter(_ -> status.upToDate()));
  }

  @Override
  public void restoreResult(TreeRunResult saved) {
    isRestoring = true;
    settings.replace(saved.getSettings());
    isRestoring = false;
    isOutOfDate = false;
    run.getRunner().setMinStepInterval(ANIMATION_STEP_INTERVAL);
    run.getRunner().restore(Optional.of(saved), createReplayFactory(saved));
  }

  @Override
  public SolverRunner.SolverFactory<TreeRunResult> createReplayFactory(TreeRunResult saved) {
    return (_, _) -> createSolver(saved.config(), saved.data());
  }

  @Override
  public double getLastCost(TreeRunResult result) {
    return result.snapshot().history().getLast().cost();
  }

  @Override
  public String formatCommand(TreeRunResult result) {
    return result
        .buildCommand(services.userDirectory().resolve("starts").toAbsolutePath())
        .toString();
  }

  @Override
  public SettingsModel getSettingsModel() {
    return settings;
  }

  @Override
  public ObservableRunner<TreeRunResult> getRun() {
    return run;
  }

  public DatasetModel getDatasetModel() {
    return kernels.getDatasetModel();
  }

  /** The render data of the latest snapshot, or of a slightly earlier one. */
  public ObservableValue<Optional<TreeRenderData>> renderDataProperty() {
    return renderData;
  }

  /** Changes at each {@link #restartRun}, even if the settings are the same. */
  ObservableValue<Number> restartCountProperty() {
    return restartCount;
  }

  public ObjectProperty<TreeNode> selectedNodeProperty() {
    return selectedNode;
  }

  public ObservableValue<Set<Integer>> collapsedEdgesProperty() {
    return collapsedEdges;
  }

  public ObjectProperty<Viewport> viewportProperty() {
    return viewport;
  }

  /** Selects {@code target} if it is a node, and expands its collapsed ancestors. */
  public void selectNode(Object target) {
    if (target instanceof TreeNode node && renderData.get().isPresent()) {
      ConvolutionalTree tree = renderData.get().orElseThrow().getTree();
      selectedNode.set(node.resolveIn(tree));
      List<Integer> ancestors = tree.path(tree.parent(selectedNode.get().edge()));
      collapsedEdges.set(
          collapsedEdges.get().stream()
              .filter(edge -> !ancestors.contains(edge))
              .collect(Collectors.toUnmodifiableSet()));
    }
  }

  /** Collapses or expands the selected node, or the parent of a selected leaf. */
  public void toggleCollapsed() {
    renderData
        .get()
        .map(TreeRenderData::getTree)
        .ifPresent(tree -> {
          int edge = selectedNode.get().edge();
          int node = tree.isLeaf(edge) ? tree.parent(edge) : edge;
          if (node != ConvolutionalTree.ROOT) {
            Set<Integer> updated = new HashSet<>(collapsedEdges.get());
            if (!updated.remove(node)) {
              updated.add(node);
            }
            selectedNode.set(new TreeNode(node));
            collapsedEdges.set(Set.copyOf(updated));
          }
        });
  }

  /** Expands every node and fits the whole tree in the viewport. */
  public void resetViewport() {
    collapsedEdges.set(Set.of());
    viewport.set(Viewport.FULL);
  }

  private static <T> Settings applyChange(Settings previous, Parameter<T> parameter, T value) {
    Settings current = previous.with(parameter, value);
    if (current.differsIn(previous, List.of(TreeParameters.TARGET))) {
      for (Parameter<?> other : TreeParameters.ALL) {
        current =
            TARGET_INDEPENDENT_PARAMETERS.contains(other)
                ? current
                : current.withValueFrom(other, Settings.DEFAULTS);
      }
    }
    // A depth or dilation would make the default tree a branch.
    return current.differsIn(previous, List.of(TreeParameters.TREE))
        ? current.withValuesFrom(
            List.of(TreeParameters.SUPPORT, TreeParameters.DEPTH, TreeParameters.DILATION),
            Settings.DEFAULTS)
        : current;
  }

  private void displayRenderData(TreeRenderData updated) {
    if (renderData
        .get()
        .filter(previous -> previous.getTree().parents().equals(updated.getTree().parents()))
        .isEmpty()) {
      renderData.set(Optional.empty());
      resetViewport();
      selectedNode.set(new TreeNode(ConvolutionalTree.ROOT).resolveIn(updated.getTree()));
    }
    renderData.set(Optional.of(updated));
  }

  private void handleSettingsChange(Settings previous, Settings current) {
    if (isRestoring) {
      return;
    }
    boolean onlySparsity =
        current.withValueFrom(TreeParameters.SPARSITY, previous).equals(previous);
    if (onlySparsity
        && TreeParameters.isDictionary(current)
        && run.errorMessageProperty().getValue().isEmpty()) {
      SolverRunner.SolverFactory<TreeRunResult> coldStart = createSolverFactory();
      run.getRunner()
          .warmStart((warmStart, cancellation) ->
              warmStart
                  .map(latest ->
                      createSolver(
                          latest
                              .config()
                              .withInitialTree(latest.snapshot().tree())
                              .with(TreeParameters.SPARSITY, current.get(TreeParameters.SPARSITY)),
                          latest.data()))
                  .orElseGet(() -> coldStart.create(warmStart, cancellation)));
    } else {
      startRun(Duration.ZERO);
    }
  }

  private void handleInputChange(String target) {
    if (target.equalsIgnoreCase(settings.get().get(TreeParameters.TARGET))) {
      settings.clearLastChanged();
      startRun(Duration.ZERO);
    }
  }

  private void startRun(Duration minStepInterval) {
    isOutOfDate = !isVisible;
    if (isVisible) {
      run.getRunner().setMinStepInterval(minStepInterval);
      run.getRunner().restart(createSolverFactory());
    }
  }

  /** Returns the use case for {@code runSettings} on the open dataset and the current bank. */
  TreeFitting createFitting(Settings runSettings) {
    return new TreeFitting(
        runSettings,
        Optional.of(getDatasetModel().loadedDatasetProperty().getValue().toDataSource()),
        kernels.getRun().getSnapshot().map(TransformRun::bank));
  }

  private SolverRunner.SolverFactory<TreeRunResult> createSolverFactory() {
    TreeFitting fitting = createFitting(settings.get());
    return (_, cancellation) ->
        createSolver(
            fitting.createConfig(new ExecutionContext(services.workers(), cancellation)),
            fitting.data().map(DataSource::toReference));
  }

  private IterativeSolver<TreeRunResult> createSolver(
      TreeRunConfig config, Optional<DatasetReference> data) {
    // The start is shown first, so that the view is not empty while the solvers warm up.
    return SolverComparison.createSolver(config, services.workers())
        .map(
            comparison -> new TreeRunResult(comparison, data),
            cancellation -> warmUp(config, cancellation));
  }

  private void warmUp(TreeRunConfig config, CancellationToken cancellation) {
    if (!isWarmedUp) {
      SolverComparison.warmUp(config, services.workers(), cancellation);
      isWarmedUp = true;
    }
  }
}
