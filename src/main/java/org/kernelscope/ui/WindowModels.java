package org.kernelscope.ui;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.RunHistory;
import org.kernelscope.experiment.history.RunResult;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.history.ValidationScore;
import org.kernelscope.experiment.learner.LearnerType;
import org.kernelscope.experiment.learner.TransformLearnerType;
import org.kernelscope.experiment.learner.TreeLearnerType;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.ui.browser.DatasetModel;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.classify.BankImporter;
import org.kernelscope.ui.classify.ClassifyModel;
import org.kernelscope.ui.classify.ClassifyWorkspaceBinding;
import org.kernelscope.ui.classify.LiveValidation;
import org.kernelscope.ui.inspector.InspectorModel;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.kernels.TransformHistoryAdapter;
import org.kernelscope.ui.runs.DatasetLocator;
import org.kernelscope.ui.runs.HistoryArchiver;
import org.kernelscope.ui.runs.HistoryModel;
import org.kernelscope.ui.services.WindowServices;
import org.kernelscope.ui.sweep.SweepModel;
import org.kernelscope.ui.trees.TreesModel;
import org.kernelscope.ui.workspace.WorkspaceModel;
import org.kernelscope.workspace.format.WorkspaceSection;
import org.kernelscope.workspace.runs.TransformRunsSection;
import org.kernelscope.workspace.runs.TreeRunsSection;
import org.kernelscope.workspace.sweeps.SweepsSection;

/** One window's view models, bound to each other and to the workspace. None references a view. */
public record WindowModels(
    WindowServices services,
    DatasetModel datasets,
    DatasetLocator locator,
    WorkspaceModel workspace,
    KernelsModel kernels,
    InspectorModel inspector,
    HistoryModel<TransformRun, TransformRunResult> kernelRuns,
    ClassifyModel classify,
    TreesModel trees,
    HistoryModel<TreeRunResult, TreeRunResult> treeRuns,
    SweepModel sweeps) {

  /**
   * Creates and binds all view models.
   *
   * @param showTab selects the tab that matches an opened workspace's contents
   * @param hasOnlyLessonData true while the runs belong to a lesson and are excluded from autosave
   */
  static WindowModels of(
      WindowServices services,
      LoadedDataset initialDataset,
      Consumer<String> showTab,
      BooleanSupplier hasOnlyLessonData) {
    var datasets = new DatasetModel(services, initialDataset);
    var kernels = new KernelsModel(services, datasets);
    var locator = new DatasetLocator(services, datasets);
    var classify = new ClassifyModel(services, kernels, locator);
    var trees = new TreesModel(services, kernels);
    var models =
        new WindowModels(
            services,
            datasets,
            locator,
            new WorkspaceModel(services),
            kernels,
            new InspectorModel(services, kernels),
            new HistoryModel<>(new TransformHistoryAdapter(services, kernels, locator)),
            classify,
            trees,
            new HistoryModel<>(trees),
            new SweepModel(services, kernels, trees, locator));
    models.bindWorkspace(showTab, hasOnlyLessonData);
    classify
        .validation()
        .scoresProperty()
        .subscribe(scores -> scores.ifPresent(models::recordAccuracy));
    return models;
  }

  /** Cancels all background work. */
  void close() {
    inspector.close();
    kernels.getRun().getRunner().close();
    sweeps.getExecutor().cancel();
    trees.getRun().getRunner().close();
    classify.close();
  }

  private void bindWorkspace(Consumer<String> showTab, BooleanSupplier hasOnlyLessonData) {
    datasets.setWorkspaceOpener(workspace::open);
    datasets.setKernelFileOpener(new BankImporter(services, classify)::openFile);
    workspace.addResetListener(() -> {
      kernels.getSettingsModel().replace(Settings.DEFAULTS);
      kernels.restartRun();
      trees.getSettingsModel().replace(Settings.DEFAULTS);
      trees.restartRun();
    });
    workspace.fileProperty().subscribe(file -> file.ifPresent(datasets::addRecentFile));
    ClassifyWorkspaceBinding.track(classify, workspace, locator, () -> showTab.accept("Classify"));
    trackHistory(TransformRunsSection.SECTION, kernelRuns, hasOnlyLessonData);
    trackHistory(TreeRunsSection.SECTION, treeRuns, hasOnlyLessonData);
    workspace.track(
        SweepsSection.SECTION,
        sweeps.sweepsProperty(),
        sweeps::loadSweeps,
        value -> !value.isEmpty());
    treeRuns
        .historyProperty()
        .subscribe(runs -> {
          // A workspace that contains only tree runs has just been opened.
          if (!runs.runs().isEmpty() && kernelRuns.historyProperty().getValue().runs().isEmpty()) {
            showTab.accept(LearnerType.TREES.getDisplayName());
          }
        });
  }

  private <O extends RunResult<O>> void trackHistory(
      WorkspaceSection<RunHistory<O>, ?> section,
      HistoryModel<?, O> runs,
      BooleanSupplier hasOnlyLessonData) {
    workspace.track(
        section,
        runs.historyProperty(),
        runs::loadHistory,
        value -> value.hasUserChanges() && !hasOnlyLessonData.getAsBoolean());
    HistoryArchiver.attach(services, section, runs, workspace::getLastSaved);
    locator.addRelocationListener(
        (data, path) -> runs.updateResults(result -> result.withRelocatedDataset(data, path)));
  }

  private void recordAccuracy(LiveValidation.ValidationScores scores) {
    kernelRuns.updateResults(run ->
        run.withValidation(
            scores.input().run().stack(),
            ValidationScore.of(scores.learned().accuracy(), scores.input().settings())));
  }

  HistoryModel<?, ?> getRunHistory(LearnerType learnerType) {
    return switch (learnerType) {
      case TransformLearnerType _ -> kernelRuns;
      case TreeLearnerType _ -> treeRuns;
    };
  }
}
