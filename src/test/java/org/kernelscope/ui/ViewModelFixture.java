package org.kernelscope.ui;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.SolverRunner.RunState;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.data.BuiltInDataset;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.concurrent.ObservableRunner;
import org.kernelscope.ui.concurrent.PendingWrites;
import org.kernelscope.ui.services.Notifications;
import org.kernelscope.ui.services.UserPreferences;
import org.kernelscope.ui.services.WindowServices;

/** Provides the services that view models need, without a window or the JavaFX toolkit. */
public abstract class ViewModelFixture {
  protected final ManualTaskExecutor executor = new ManualTaskExecutor();
  protected final DialogServiceStub dialogs = new DialogServiceStub();
  @TempDir protected Path tempDirectory;
  protected WindowServices services;
  private final List<WindowModels> createdModels = new ArrayList<>();

  @BeforeEach
  protected void createServices() {
    Path userDirectory = tempDirectory.resolve("user");
    services =
        new WindowServices(
            TransformFixtures.WORKERS,
            executor,
            new PendingWrites(executor),
            userDirectory,
            new UserPreferences(userDirectory),
            dialogs,
            new Notifications());
  }

  @AfterEach
  protected void closeModels() {
    createdModels.forEach(WindowModels::close);
  }

  protected static LoadedDataset loadDataset(String source) {
    return LoadedDataset.of(
        source,
        Settings.DEFAULTS,
        TransformFixtures.WORKERS,
        CancellationToken.NEVER,
        ProgressListener.NONE);
  }

  /** Calls {@link #createModels(LoadedDataset)} with the synthetic signals. */
  protected WindowModels createModels() {
    return createModels(loadDataset(BuiltInDataset.SIGNALS.source()));
  }

  /** Creates all of a window's view models, and waits for the first kernel run to finish. */
  protected WindowModels createModels(LoadedDataset dataset) {
    WindowModels models = WindowModels.of(services, dataset, _ -> {}, () -> false);
    createdModels.add(models);
    models.kernels().restartRun();
    waitUntilIdle(models.kernels().getRun());
    return models;
  }

  /** Runs tasks until {@code runner} has finished, failed or paused on its latest request. */
  protected void waitUntilIdle(ObservableRunner<?> runner) {
    executor.runAll();
    executor.runUntil(() -> {
      var status = runner.statusProperty().getValue();
      RunState state = runner.stateProperty().getValue();
      return state == RunState.FAILED || (state != RunState.RUNNING && status.upToDate());
    });
    executor.runAll();
  }

  protected String getNotification() {
    return services.notifications().currentProperty().getValue().message();
  }
}
