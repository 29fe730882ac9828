package org.kernelscope.experiment.transform;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Effect;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.solve.TransformLearner;
import org.kernelscope.transform.stack.KernelMask;
import org.kernelscope.transform.stack.LayerInput;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;

/**
 * Learns a run's layers in turn. Each step adds one entry to one layer's cost history. The result
 * equals that of {@link LayerStack#learn}.
 */
final class StackSolver implements IterativeSolver<TransformRun> {
  private final TrainingData training;
  private final Settings settings;
  private final WorkerPool workers;

  /** By layer, from the first. The entries of reused layers are ignored. */
  private final List<KernelBank> initialBanks;

  private final List<TransformSnapshot> layers = new ArrayList<>();
  private List<LayerInput> inputs;

  /** The solver of the last of {@code layers}, or null if that layer is finished. */
  private @Nullable TransformLearner learner;

  private StackSolver(
      TrainingData training, Settings settings, List<KernelBank> initialBanks, WorkerPool workers) {
    this.training = training;
    this.settings = settings;
    this.workers = workers;
    this.initialBanks = initialBanks.stream().limit(settings.get(LayerParameters.LAYERS)).toList();
    inputs = List.of(LayerInput.of(training.preparedImages()));
  }

  /** Starts the first layers from {@code initialBanks}, and the others from the seed. */
  static StackSolver start(
      TrainingData training, Settings settings, List<KernelBank> initialBanks, WorkerPool workers) {
    var solver = new StackSolver(training, settings, initialBanks, workers);
    solver.startNextLayer(CancellationToken.NEVER);
    return solver;
  }

  /** See {@link TransformRun#continueWith}. */
  static StackSolver resume(TransformRun previous, Settings settings, WorkerPool workers) {
    StackSnapshot stack = previous.stack();
    List<KernelBank> initialBanks = new ArrayList<>();
    int reusedCount = 0;
    int inputCount = 1;
    for (int layer = 1;
        layer <= Math.min(stack.depth(), settings.get(LayerParameters.LAYERS));
        layer++) {
      List<Parameter<?>> changed = listChanges(stack.settings(), settings, layer);
      if (changed.stream()
          .anyMatch(parameter -> parameter.effects().contains(Effect.RESTARTS_RUN))) {
        break;
      }
      initialBanks.add(stack.getLayer(layer).bank());
      // Contrast normalisation changes a layer's output, but not its kernels.
      Parameter<Boolean> contrast = LayerParameters.forLayer(LayerParameters.CONTRAST, layer);
      if (!stack.getLayer(layer).isFinished() || !changed.stream().allMatch(contrast::equals)) {
        break;
      }
      reusedCount = layer;
      if (!changed.isEmpty()) {
        break;
      }
      inputCount = layer + 1;
    }
    if (reusedCount == 0) {
      return start(previous.training(), settings, initialBanks, workers);
    }
    var solver = new StackSolver(previous.training(), settings, initialBanks, workers);
    solver.layers.addAll(stack.layers().subList(0, reusedCount));
    solver.layers.set(0, stack.getLayer(1).withSettings(settings));
    solver.inputs = previous.cachedInputs().stream().limit(inputCount).toList();
    return solver;
  }

  @Override
  public TransformRun getSnapshot() {
    return new TransformRun(
        training,
        new StackSnapshot(layers, initialBanks.stream().skip(layers.size()).toList()),
        inputs);
  }

  @Override
  public boolean isFinished() {
    return learner == null && isLastLayer();
  }

  @Override
  public void step(CancellationToken cancellation) {
    if (isFinished()) {
      return;
    }
    TransformLearner current = learner == null ? startNextLayer(cancellation) : learner;
    current.step(cancellation);
    if (!isLastLayer() && current.getSnapshot().stopReason() != StopReason.NOT_YET) {
      // The final evaluation on all the data replaces a cost entry, so it is not a step of its own.
      current.runToCompletion(cancellation);
    }
    layers.set(layers.size() - 1, current.getSnapshot());
    if (current.isFinished()) {
      learner = null;
    }
  }

  private boolean isLastLayer() {
    return layers.size() == settings.get(LayerParameters.LAYERS);
  }

  private TransformLearner startNextLayer(CancellationToken cancellation) {
    int index = layers.size();
    if (index > 0) {
      inputs =
          getSnapshot().withNextInput(new ExecutionContext(workers, cancellation)).cachedInputs();
    }
    LayerInput input = inputs.get(index);
    TransformLearner started =
        input.createLearner(
            initialBanks.stream().skip(index).findFirst(),
            input.resolveSettings(settings),
            workers);
    layers.add(started.getSnapshot());
    learner = started;
    return started;
  }

  private static List<Parameter<?>> listChanges(Settings previous, Settings current, int layer) {
    return TransformRun.PARAMETERS.stream()
        .filter(parameter ->
            parameter.getLayer() == layer
                && !List.of(LayerParameters.LAYERS, KernelMask.PARAMETER).contains(parameter))
        .filter(parameter -> previous.differsIn(current, List.of(parameter)))
        .toList();
  }
}
