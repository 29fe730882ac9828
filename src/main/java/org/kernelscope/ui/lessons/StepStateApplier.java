package org.kernelscope.ui.lessons;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.teaching.PlaybackSpeed;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.tree.TreeNode;
import org.kernelscope.figure.tree.TreeRenderData;
import org.kernelscope.lesson.LessonStep;
import org.kernelscope.lesson.StepState;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.controls.Card;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.teaching.ExplainView;
import org.kernelscope.ui.trees.TreesModel;

/** Captures a window's state as a lesson step, and restores it. */
final class StepStateApplier {
  private final LessonContext context;

  /**
   * Selected once the step's tree is displayed, because a change of topology resets the selection.
   */
  private Optional<TreeNode> pendingSelection = Optional.empty();

  StepStateApplier(LessonContext context) {
    this.context = context;
    context
        .trees()
        .renderDataProperty()
        .subscribe(renderData -> renderData.ifPresent(this::applySelection));
  }

  /**
   * Returns the selected view's state.
   *
   * @throws InvalidInputException if a step cannot represent that state
   */
  static StepState captureState(LessonContext context) {
    return switch (context.selectedView().getValue().getLearnerType()) {
      // One layer is stored with its current values, paused. A stack is replayed from its initial
      // banks, and a tree is relearned from its settings.
      case TransformLearnerType type ->
          captureState(
              context,
              type,
              context.kernels().getRun(),
              context.kernels().getSettingsModel().get(),
              context
                  .kernels()
                  .getRun()
                  .getSnapshot()
                  .map(run ->
                      isStack(run.settings()) ? run.stack().listWarmStarts() : List.of(run.bank()))
                  .orElse(List.of()),
              context.kernels().selectedKernelProperty().get().index());
      case TreeLearnerType type ->
          captureState(
              context,
              type,
              context.trees().getRun(),
              context.trees().getSettingsModel().get(),
              List.of(),
              context.trees().selectedNodeProperty().get().edge());
    };
  }

  private static StepState captureState(
      LessonContext context,
      LearnerType learnerType,
      ObservableRunner<?> run,
      Settings settings,
      List<KernelBank> banks,
      int selectedIndex) {
    if (!run.statusProperty().getValue().upToDate()) {
      throw new InvalidInputException(
          "Cannot save the step: the displayed result is out of date for the current settings.");
    }
    if (TreeParameters.KERNELS.equalsIgnoreCase(settings.get(TreeParameters.TARGET))) {
      throw new InvalidInputException(
          "A step cannot hold both kernels and a tree. Export the kernels, and choose that file as the target.");
    }
    boolean needsData = learnerType.requiresDataset(settings);
    DatasetModel datasets = context.kernels().getDatasetModel();
    LoadedDataset loaded = datasets.loadedDatasetProperty().getValue();
    return new StepState(
        needsData ? loaded.source() : BuiltInDataset.FASHION.source(),
        needsData ? loaded.options() : Settings.DEFAULTS,
        settings,
        banks.stream().findFirst(),
        banks.stream().skip(1).toList(),
        datasets.selectedImageProperty().get(),
        context.kernels().selectedLayerProperty().getValue(),
        selectedIndex,
        !banks.isEmpty() && !isStack(settings),
        PlaybackSpeed.of(context.kernels().minStepIntervalProperty().get()),
        new ViewStateBinding(context).captureState());
  }

  /**
   * Restores the state of {@code step}.
   *
   * @throws InvalidInputException if its tab is unknown or its kernels do not match {@code data}
   */
  void applyStep(LessonStep step, LoadedDataset data) {
    LessonStep.StepHighlights highlights = step.highlights();
    StepState state = step.state();
    String tab =
        context.tabTitles().get().stream()
            .filter(highlights.tab()::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(() ->
                new InvalidInputException(
                    "This step asks for a tab “" + highlights.tab() + "”, and there is none."));
    ImageStack images = data.dataset().images();
    if (state
        .initialKernels()
        .filter(bank -> bank.shape().channels() != images.channels())
        .isPresent()) {
      throw new InvalidInputException(
          "The channel count of this step’s kernels differs from that of its dataset.");
    }
    context.kernels().getRun().getRunner().pause();
    context.trees().getRun().getRunner().pause();
    context.selectedTab().set(tab);
    DatasetModel datasets = context.kernels().getDatasetModel();
    datasets.getLoadExecutor().cancel();
    if (!datasets.loadedDatasetProperty().getValue().equals(data)) {
      datasets.setLoadedDataset(data);
    }
    datasets.selectedImageProperty().set(Math.clamp(state.imageIndex(), 0, images.count() - 1));
    SolverRunner<?> runner =
        switch (highlights.getLearnerType()) {
          case TransformLearnerType _ -> applyKernelState(state);
          case TreeLearnerType _ -> applyTreeState(state);
        };
    if (!state.paused()) {
      runner.setMinStepInterval(state.speed().getStepInterval());
      runner.play();
    }
    if (context.selectedView().getValue() instanceof ExplainView explain) {
      explain.selectTopic(highlights.cards());
    }
  }

  /**
   * Throws an {@link InvalidInputException} if {@code highlights} names a card that the view lacks.
   */
  void checkCardNames(LessonStep.StepHighlights highlights) {
    List<String> cardNames =
        new ControlHighlighter(context).getCards().stream().map(Card::getName).toList();
    for (String card : highlights.cards()) {
      if (!cardNames.contains(card)) {
        throw new InvalidInputException(
            "This step asks for a card “%s”. The cards here are %s."
                .formatted(card, String.join(", ", cardNames)));
      }
    }
  }

  private SolverRunner<?> applyKernelState(StepState state) {
    KernelsModel kernels = context.kernels();

    kernels.minStepIntervalProperty().set(state.speed().getStepInterval());
    kernels.getSettingsModel().replace(state.settings());
    kernels
        .getLayerSelection()
        .select(context.selectedView().getValue() instanceof ExplainView ? 1 : state.layer());
    kernels.selectedKernelProperty().set(new KernelIndex(Math.max(-1, state.selectedIndex())));
    if (state.initialKernels().isPresent() && isStack(state.settings())) {
      kernels.startStack(
          Stream.concat(state.initialKernels().stream(), state.laterKernels().stream()).toList());
    } else {
      state.initialKernels().ifPresentOrElse(kernels::startFromKernels, kernels::restartRun);
    }
    kernels.getPreviousRun().clear();
    return kernels.getRun().getRunner();
  }

  private static boolean isStack(Settings settings) {
    return settings.get(LayerParameters.LAYERS) > 1;
  }

  private SolverRunner<?> applyTreeState(StepState state) {
    TreesModel trees = context.trees();
    pendingSelection = Optional.of(new TreeNode(state.selectedIndex()));
    trees.resetViewport();
    trees.getSettingsModel().replace(state.settings());
    trees.restartRun();
    return trees.getRun().getRunner();
  }

  private void applySelection(TreeRenderData renderData) {
    boolean upToDate =
        context
            .trees()
            .resultProperty()
            .getValue()
            .filter(result -> result.snapshot().config().equals(renderData.snapshot().config()))
            .isPresent();
    Optional<TreeNode> selection = pendingSelection;
    if (upToDate) {
      pendingSelection = Optional.empty();
    }
    selection.ifPresent(context.trees()::selectNode);
  }
}
