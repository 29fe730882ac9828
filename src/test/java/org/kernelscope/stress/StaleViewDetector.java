package org.kernelscope.stress;

import java.util.Optional;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.ui.MainWindow;

/** Detects displayed results that do not match the settings and dataset of an idle window. */
final class StaleViewDetector {
  private StaleViewDetector() {}

  static boolean isIdle(MainWindow window) {
    return !window.getModels().kernels().getDatasetModel().getLoadExecutor().busyProperty().get()
        && isRunnerIdle(window.getModels().kernels().getRun().statusProperty().getValue())
        && (!isTreesViewSelected()
            || isRunnerIdle(window.getModels().trees().getRun().statusProperty().getValue()));
  }

  /** Describes the stale results, or returns the empty string if there are none. */
  static String findStaleResults(MainWindow window) {
    String kernels =
        getCurrentSnapshot(window.getModels().kernels().getRun().statusProperty().getValue())
            .map(run -> checkKernels(window, run))
            .orElse("");
    String trees =
        getCurrentSnapshot(window.getModels().trees().getRun().statusProperty().getValue())
            .filter(_ -> isTreesViewSelected())
            .map(run -> checkTrees(window, run))
            .orElse("");
    return kernels + trees;
  }

  private static String checkKernels(MainWindow window, TransformRun run) {
    var model = window.getModels().kernels();
    if (run.settings()
        .differsIn(model.getSettingsModel().get(), TransformRun.listParameters(run.settings()))) {
      return "The kernels were learned with different settings.";
    }
    if (!run.training()
        .dataset()
        .equals(model.getDatasetModel().loadedDatasetProperty().getValue().dataset())) {
      return "The kernels were learned on a different dataset.";
    }
    if (!model
        .displayedSnapshotProperty()
        .getValue()
        .equals(run.stack().findLayer(model.selectedLayerProperty().getValue()))) {
      return "The displayed kernels differ from the run's snapshot.";
    }
    int imageIndex = model.getDatasetModel().selectedImageProperty().get();
    if (model
        .featuresProperty()
        .getValue()
        .filter(f -> f.run().equals(run) && f.image() == imageIndex)
        .isEmpty()) {
      return "The feature maps belong to a different run or image.";
    }
    var validation = window.getModels().classify().validation();
    boolean mismatched =
        validation
            .scoresProperty()
            .getValue()
            .filter(
                scores -> !scores.input().run().stack().listBanks().equals(run.stack().listBanks()))
            .isPresent();
    return mismatched && !validation.staleProperty().getValue()
        ? "The validation score belongs to different kernels and is not marked stale."
        : "";
  }

  private static String checkTrees(MainWindow window, TreeRunResult run) {
    var model = window.getModels().trees();
    if (run.getSettings().differsIn(model.getSettingsModel().get(), run.getParameters())) {
      return "The tree was learned with different settings.";
    }
    return model
            .renderDataProperty()
            .getValue()
            .filter(p -> p.getTree().equals(run.snapshot().tree()))
            .isEmpty()
        ? "The displayed tree differs from the run's snapshot."
        : "";
  }

  private static boolean isTreesViewSelected() {
    return Window.getWindows().stream()
            .filter(Stage.class::isInstance)
            .findFirst()
            .orElseThrow()
            .getScene()
            .lookup("#target")
        != null;
  }

  private static boolean isRunnerIdle(SolverRunner.Status<?> status) {
    return status.state() == SolverRunner.RunState.FAILED
        || (status.state() != SolverRunner.RunState.RUNNING && status.upToDate());
  }

  private static <S> Optional<S> getCurrentSnapshot(SolverRunner.Status<S> status) {
    return status.snapshot().filter(_ -> status.upToDate());
  }
}
