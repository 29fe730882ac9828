package org.kernelscope.experiment.learner;

import java.util.Map;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.tree.TreeInputs;
import org.kernelscope.experiment.tree.TreeRunConfigFactory;
import org.kernelscope.experiment.tree.TreeRunResult;
import org.kernelscope.numeric.ImageStack;
import org.kernelscope.tree.learn.TreeLearner;
import org.kernelscope.tree.learn.TreeParameters;
import org.kernelscope.tree.learn.TreeRunConfig;
import org.kernelscope.tree.learn.TreeSnapshot;

/** Fits trees, and measures the SNR of their atoms or, for a dictionary, of the reconstruction. */
record TreeSweepEvaluator(TreeInputs inputs) implements SweepEvaluator {
  /** The number of atoms that fit in a cell of the contact sheet. */
  private static final int MAX_DISPLAYED_ATOMS = 4;

  @Override
  public TrialResult runTrial(
      Settings settings, ExecutionContext context, IterationListener listener) {
    TreeRunConfig config =
        TreeRunConfigFactory.create(settings, inputs, context.workers(), context.cancellation());
    TreeSnapshot snapshot =
        new TreeLearner(config, context.workers())
            .runToCompletion(
                context.cancellation(),
                step ->
                    listener.onIteration(
                        step.iterationCount(),
                        config.settings().get(TreeParameters.ITERATIONS).orElseThrow()));
    ImageStack atoms = TreeRunResult.pictures(snapshot);
    int displayedCount = Math.min(MAX_DISPLAYED_ATOMS, atoms.count());
    return new TrialResult(
        Map.of(SweepMetric.SNR, snapshot.lastStats().orElseThrow().snrMean()),
        Map.of(),
        atoms.select(
            IntStream.range(0, displayedCount)
                .map(i -> (i + 1) * atoms.count() / displayedCount - 1)
                .toArray()));
  }

  @Override
  public boolean prefersParallelTrials() {
    return true;
  }
}
