package org.kernelscope.ui.classify;

import java.util.Optional;
import org.kernelscope.experiment.evaluation.ComparisonRecord;
import org.kernelscope.ui.kernels.KernelsModel;
import org.kernelscope.ui.parameters.SettingsModel;
import org.kernelscope.ui.runs.DatasetLocator;
import org.kernelscope.ui.workspace.WorkspaceModel;
import org.kernelscope.workspace.classify.ClassifierSettingsSection;
import org.kernelscope.workspace.classify.ComparisonHistorySection;
import org.kernelscope.workspace.classify.ComparisonSection;
import org.kernelscope.workspace.classify.TestRecordSection;
import org.kernelscope.workspace.runs.TransformRunsSection;

/** Makes classification's settings and results part of the workspace. */
public final class ClassifyWorkspaceBinding {
  private ClassifyWorkspaceBinding() {}

  /** {@code showView} brings the Classify view forward, for a workspace that holds no runs. */
  public static void track(
      ClassifyModel model, WorkspaceModel workspace, DatasetLocator locator, Runnable showView) {
    SettingsModel settings = model.kernels().getSettingsModel();
    ComparisonModel comparison = model.comparison();
    workspace.track(
        ClassifierSettingsSection.SECTION,
        settings.settingsProperty().map(ClassifierSettingsSection::extractSettings),
        saved ->
            settings.replace(
                settings.get().withValuesFrom(ComparisonRecord.CLASSIFICATION_PARAMETERS, saved)),
        _ -> false);
    workspace.track(
        TestRecordSection.SECTION, model.testRecordProperty(), model::restore, Optional::isPresent);
    workspace.track(
        ComparisonHistorySection.SECTION,
        comparison.historyProperty(),
        comparison::restoreHistory,
        history -> !history.records().isEmpty());
    workspace.track(
        ComparisonSection.CURVES,
        comparison.curve().recordProperty(),
        comparison.curve()::restore,
        Optional::isPresent);
    workspace.track(
        ComparisonSection.TABLE,
        comparison.table().recordProperty(),
        saved -> {
          comparison.table().restore(saved);
          if (!workspace.getWorkspace().has(ComparisonHistorySection.SECTION)) {
            saved.ifPresent(comparison::selectMethodsOf);
          }
          if (saved.isPresent() && !workspace.getWorkspace().has(TransformRunsSection.SECTION)) {
            showView.run();
            reloadDataset(saved.get(), model.kernels(), locator);
          }
        },
        Optional::isPresent);
  }

  /**
   * The command line saves no run from which the dataset and the kernel settings could be restored.
   */
  private static void reloadDataset(
      ComparisonRecord saved, KernelsModel kernels, DatasetLocator locator) {
    locator.locateDataset(
        saved.data(),
        DatasetLocator.LocatedDataset::loaded,
        loaded -> {
          kernels.getDatasetModel().setLoadedDataset(loaded);
          kernels
              .getSettingsModel()
              .replace(
                  kernels
                      .getSettingsModel()
                      .get()
                      .withValuesFrom(ComparisonRecord.PARAMETERS, saved.settings()));
        });
  }
}
