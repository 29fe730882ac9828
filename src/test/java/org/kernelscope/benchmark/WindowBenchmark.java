package org.kernelscope.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.kernelscope.classify.FeatureType;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.SolverRunner;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.TransformFixtures;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.ui.MainWindow;
import org.kernelscope.ui.browser.LoadedDataset;
import org.kernelscope.ui.classify.LiveValidation;
import org.kernelscope.ui.kernels.KernelsModel;

/**
 * Times the real window on a dataset, from an action to the end of the layout pass that shows its
 * effect, and prints each delay's median and worst case. It needs a display and labelled data.
 */
public final class WindowBenchmark {
  private static final int WARMUP_ROUNDS = 6;
  private static final String WARMUP_PREFIX = "warm-up: ";
  private static final double[] LAMBDAS = {1.3, 1.8, 1.2, 0.8, 0.6, 0.9};

  private final Map<String, List<Double>> latencies = Collections.synchronizedMap(new TreeMap<>());
  private final Stage stage = new Stage();
  private final KernelsModel model;
  private final LiveValidation validation;

  private WindowBenchmark(LoadedDataset data, Path directory) {
    var window = new MainWindow(stage, TransformFixtures.WORKERS, directory, data);
    window.show();
    model = window.getModels().kernels();
    validation = window.getModels().classify().validation();
  }

  /** The arguments are the dataset and the number of rounds. */
  public static void main(String[] arguments) throws IOException {
    var data =
        LoadedDataset.of(
            arguments[0],
            Settings.DEFAULTS,
            TransformFixtures.WORKERS,
            CancellationToken.NEVER,
            ProgressListener.NONE);
    Path directory = Files.createTempDirectory("kernelscope");
    var instance = new CompletableFuture<WindowBenchmark>();
    Platform.startup(() -> instance.complete(new WindowBenchmark(data, directory)));
    instance.join().measure(Integer.parseInt(arguments[1]));
    System.exit(0);
  }

  private void measure(int roundCount) {
    Thread.ofPlatform().daemon().start(this::watchForStalls);
    measureLatency("opening", () -> {}, status -> status.state() == SolverRunner.RunState.FINISHED)
        .join();
    for (int round = -Math.min(WARMUP_ROUNDS, roundCount / 2); round < roundCount; round++) {
      if (round == 0) {
        latencies.clear();
      }
      double lambda = LAMBDAS[Math.floorMod(round, LAMBDAS.length)];
      Predicate<SolverRunner.Status<TransformRun>> hasLambda =
          status -> getRun(status).settings().get(TransformParameters.LAMBDA) == lambda;
      var changed =
          measureLatency(
              "slider to changed kernels",
              () -> {},
              hasLambda.and(status -> getRun(status).snapshot().iterationCount() > 0));
      var scored =
          measureLatency("slider to validation score", () -> {}, hasLambda.and(this::isScored));
      measureLatency(
              "slider to converged",
              () -> model.getSettingsModel().set(TransformParameters.LAMBDA, lambda),
              hasLambda.and(status -> status.state() == SolverRunner.RunState.FINISHED))
          .join();
      changed.join();
      scored.join();
      waitForControls();
      measureLatency(
              "restart",
              model::restartRun,
              status -> getRun(status).snapshot().stopReason() == StopReason.NOT_YET)
          .join();
      measureLatency(
              "pause",
              model.getRun().getRunner()::pause,
              status -> status.state() != SolverRunner.RunState.RUNNING)
          .join();
      measureLatency(
              "to the end",
              model.getRun().getRunner()::play,
              status -> status.state() == SolverRunner.RunState.FINISHED)
          .join();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
    }
    measureStack(roundCount);
    latencies.forEach((name, samples) -> {
      List<Double> sorted = List.copyOf(samples).stream().sorted().toList();
      System.out.printf(
          Locale.ROOT,
          "%-28s median %6.1f ms, worst %6.1f ms%n",
          name,
          sorted.get(sorted.size() / 2),
          sorted.getLast());
    });
  }

  /** Each round waits for the controls, whose scores the later rounds take from the cache. */
  private void measureStack(int roundCount) {
    Parameter<Double> laterLambda = LayerParameters.forLayer(TransformParameters.LAMBDA, 2);
    for (int round = -Math.min(WARMUP_ROUNDS, roundCount / 2); round < roundCount; round++) {
      // Another seed changes both layers, so that no score is reused.
      int seed = 2 + Math.floorMod(round, 2);
      String prefix = round < 0 ? WARMUP_PREFIX : "";
      double lambda = LAMBDAS[Math.floorMod(round, LAMBDAS.length)];
      measureScore(prefix + "add layer 2 to score", model.getLayerSelection()::addLayer);
      measureScore(
          prefix + "layer 2 slider to score",
          () -> model.getSettingsModel().set(laterLambda, lambda));
      measureScore(
          prefix + "two layers from the seed to score",
          () ->
              model
                  .getSettingsModel()
                  .replace(
                      Settings.DEFAULTS
                          .with(LayerParameters.LAYERS, 2)
                          .with(Parameter.SEED, seed)));
      measureScore(prefix + "remove layer 2 to score", model.getLayerSelection()::removeLayer);
    }
    latencies.keySet().removeIf(name -> name.startsWith(WARMUP_PREFIX));
  }

  private void measureScore(String name, Runnable action) {
    var before =
        CompletableFuture.supplyAsync(model.getRun()::getSnapshot, Platform::runLater).join();
    measureLatency(name, action, status -> !status.snapshot().equals(before) && isScored(status))
        .join();
    waitForControls();
  }

  private boolean isScored(SolverRunner.Status<TransformRun> status) {
    return !validation.staleProperty().getValue()
        && validation
            .scoresProperty()
            .getValue()
            .filter(scores -> scores.input().run().equals(getRun(status)))
            .isPresent();
  }

  private void waitForControls() {
    Supplier<Boolean> isComplete =
        () ->
            validation.scoresProperty().getValue().orElseThrow().baselines().size()
                == FeatureType.BASELINES.size();
    do {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(150));
    } while (!CompletableFuture.supplyAsync(isComplete, Platform::runLater).join());
  }

  private CompletableFuture<Boolean> measureLatency(
      String name, Runnable action, Predicate<SolverRunner.Status<TransformRun>> condition) {
    var done = new CompletableFuture<Boolean>();
    long startNanos = System.nanoTime();
    Runnable listener =
        () -> {
          var status = model.getRun().statusProperty().getValue();
          if (!done.isDone() && status.snapshot().isPresent() && condition.test(status)) {
            recordLatency(name, startNanos);
            done.complete(true);
          }
        };
    Platform.runLater(() -> {
      stage.getScene().addPostLayoutPulseListener(listener);
      action.run();
      Platform.requestNextPulse();
    });
    return done.whenCompleteAsync(
        (_, _) -> stage.getScene().removePostLayoutPulseListener(listener), Platform::runLater);
  }

  private void watchForStalls() {
    while (!Thread.interrupted()) {
      long startNanos = System.nanoTime();
      CompletableFuture.runAsync(
              () -> recordLatency("JavaFX thread’s answer", startNanos), Platform::runLater)
          .join();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
    }
  }

  private void recordLatency(String name, long startNanos) {
    latencies
        .computeIfAbsent(name, _ -> Collections.synchronizedList(new ArrayList<>()))
        .add((System.nanoTime() - startNanos) / 1e6);
  }

  private static TransformRun getRun(SolverRunner.Status<TransformRun> status) {
    return status.snapshot().orElseThrow();
  }
}
