package org.kernelscope.benchmark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.figure.Drawable;
import org.kernelscope.figure.kernels.KernelIndex;
import org.kernelscope.figure.spec.FigureKind;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.ui.MainWindow;
import org.kernelscope.ui.WindowModels;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.inspector.InspectorPage;

/**
 * Times each page of the inspector, from the selection of a kernel to its figures, and the learner
 * with the inspector closed and open. It needs a display and labelled data.
 */
public record InspectorBenchmark(WindowModels models) {
  private static final Duration RATE_INTERVAL = Duration.ofSeconds(3);

  /** The arguments are the dataset and the number of layers. */
  public static void main(String[] arguments) throws IOException {
    var data =
        LoadedDataset.of(
            arguments[0],
            Settings.DEFAULTS,
            TransformFixtures.WORKERS,
            CancellationToken.NEVER,
            ProgressListener.NONE);
    Path directory = Files.createTempDirectory("kernelscope");
    var instance = new CompletableFuture<InspectorBenchmark>();
    Platform.startup(() -> {
      var window = new MainWindow(new Stage(), TransformFixtures.WORKERS, directory, data);
      window.show();
      for (int layer = 1; layer < Integer.parseInt(arguments[1]); layer++) {
        window.getModels().kernels().getLayerSelection().addLayer();
      }
      window.getModels().kernels().restartRun();
      instance.complete(new InspectorBenchmark(window.getModels()));
    });
    instance.join().measurePages();
    if ("1".equals(arguments[1])) {
      instance.join().measureLearner();
    }
    System.exit(0);
  }

  private void measurePages() {
    waitUntil(() -> !models.classify().validation().staleProperty().getValue());
    // The controls are scored next.
    LockSupport.parkNanos(Duration.ofSeconds(4).toNanos());
    for (String round : List.of("first", "second")) {
      for (InspectorPage page : InspectorPage.values()) {
        long startNanos = System.nanoTime();
        Platform.runLater(() -> openPage(page));
        waitUntil(() -> page.listKinds().stream().allMatch(this::isDrawn));
        System.out.printf(
            Locale.ROOT,
            "%-15s %s time %4d ms%n",
            page,
            round,
            Duration.ofNanos(System.nanoTime() - startNanos).toMillis());
        // Closing discards every cached measurement.
        Platform.runLater(models.inspector()::close);
        LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
      }
    }
  }

  private void measureLearner() {
    Platform.runLater(() -> {
      var settings = models.kernels().getSettingsModel();
      settings.replace(
          settings
              .get()
              .with(TransformParameters.TOLERANCE, 0.0)
              .with(TransformParameters.ITERATIONS, 100_000));
    });
    LockSupport.parkNanos(RATE_INTERVAL.toNanos());
    for (int round = 0; round < 4; round++) {
      boolean isOpen = round % 2 == 1;
      Platform.runLater(isOpen ? () -> openPage(InspectorPage.PATCHES) : models.inspector()::close);
      long firstCpuNanos = measureInspectorCpuNanos();
      int first = waitForIterationAfter(getIteration());
      long startNanos = System.nanoTime();
      LockSupport.parkNanos(RATE_INTERVAL.toNanos());
      int last = waitForIterationAfter(getIteration());
      System.out.printf(
          Locale.ROOT,
          "inspector %-6s %.1f ms per iteration, %d ms of its own CPU time%n",
          isOpen ? "open" : "closed",
          (System.nanoTime() - startNanos) / 1e6 / (last - first),
          Math.max(0, measureInspectorCpuNanos() - firstCpuNanos) / 1_000_000);
    }
  }

  private void openPage(InspectorPage page) {
    models.inspector().pageProperty().set(page);
    models.kernels().selectedKernelProperty().set(new KernelIndex(2));
    models.inspector().open();
  }

  private boolean isDrawn(FigureKind kind) {
    return kind == FigureKind.IMPORTANCE
        ? !models.inspector().getImportance().staleProperty().getValue()
        : !Drawable.BLANK.equals(models.inspector().figureProperty(kind).getValue());
  }

  private static long measureInspectorCpuNanos() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> "inspector".equals(thread.getName()))
        .mapToLong(
            thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()))
        .sum();
  }

  private int getIteration() {
    return models.kernels().getRun().getSnapshot().orElseThrow().stack().iterationCount();
  }

  private int waitForIterationAfter(int iteration) {
    waitUntil(() -> getIteration() > iteration);
    return getIteration();
  }

  private static void waitUntil(Supplier<Boolean> condition) {
    while (!CompletableFuture.supplyAsync(condition, Platform::runLater).join()) {
      LockSupport.parkNanos(Duration.ofMillis(4).toNanos());
    }
  }
}
