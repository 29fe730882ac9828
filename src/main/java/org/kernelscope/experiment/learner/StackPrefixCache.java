package org.kernelscope.experiment.learner;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.IterativeSolver;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.transform.TrainingData;
import org.kernelscope.experiment.transform.TransformRun;
import org.kernelscope.transform.stack.LayerParameters;
import org.kernelscope.transform.stack.StackSnapshot;

/**
 * Learns the stacks of one sweep on one training set, so that layers that several trials have in
 * common are learned once. Thread-safe.
 */
final class StackPrefixCache {
  private final TrainingData training;

  /** By the settings of a stack's first layers. */
  private final Map<Settings, Entry> entries = new ConcurrentHashMap<>();

  /** The entry that was used last, which alone retains the outputs of its layers. */
  private final AtomicReference<@Nullable Entry> latest = new AtomicReference<>();

  StackPrefixCache(TrainingData training) {
    this.training = training;
  }

  /** Returns the same run as learning every layer from the seed. */
  TransformRun learn(Settings settings, ExecutionContext context, Consumer<TransformRun> onStep) {
    int depth = settings.get(LayerParameters.LAYERS);
    IterativeSolver<TransformRun> solver =
        depth == 1
            ? TransformRun.createSolver(training, settings, List.of(), context.workers())
            : learnPrefix(settings, depth - 1, context).continueWith(settings, context.workers());
    return solver.runToCompletion(context.cancellation(), onStep);
  }

  private TransformRun learnPrefix(Settings settings, int depth, ExecutionContext context) {
    Settings key =
        Settings.DEFAULTS
            .withValuesFrom(TransformRun.listParameters(depth), settings)
            .with(LayerParameters.LAYERS, depth);
    Entry entry = entries.computeIfAbsent(key, Entry::new);
    TransformRun prefix = entry.getOrLearn(context);
    Entry previous = latest.getAndSet(entry);
    if (previous != null && !previous.equals(entry)) {
      previous.withOutputs = null;
    }
    return prefix;
  }

  private final class Entry {
    private final Settings settings;
    private @Nullable StackSnapshot stack;
    private volatile @Nullable TransformRun withOutputs;

    Entry(Settings settings) {
      this.settings = settings;
    }

    synchronized TransformRun getOrLearn(ExecutionContext context) {
      TransformRun run = withOutputs;
      if (run == null) {
        run = stack == null ? learn(settings, context, _ -> {}) : new TransformRun(training, stack);
        stack = run.stack();
        run = run.withNextInput(context);
        withOutputs = run;
      }
      return run;
    }
  }
}
