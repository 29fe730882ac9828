package org.kernelscope.experiment.convergence;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.kernelscope.core.concurrent.ExecutionContext;
import org.kernelscope.core.concurrent.ProgressListener;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.concurrent.WorkerPool;
import org.kernelscope.core.parameters.Effect;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;
import org.kernelscope.experiment.history.RunLabels;
import org.kernelscope.experiment.history.TransformRunResult;
import org.kernelscope.experiment.sweep.SweepAxis;
import org.kernelscope.transform.KernelBank;
import org.kernelscope.transform.TransformParameters;
import org.kernelscope.transform.TransformSnapshot;
import org.kernelscope.transform.TransformSolverType;
import org.kernelscope.transform.solve.PreparedImages;
import org.kernelscope.transform.solve.TransformLearner;

/**
 * Runs variants of transform learning one after another, times their iterations, and then evaluates
 * their kernels on all the data.
 *
 * <p>The evaluated cost is the minimum over X of F(T, X) at γ₁ = ∞. It depends on neither the step
 * sizes nor the solver, so variants that differ only in those have one common objective.
 */
public record ConvergenceExperiment(List<Variant> variants, int maxIterations) {
  /** Untimed steps that let the JIT compiler and the caches treat every variant alike. */
  private static final int WARM_UP_STEPS = 8;

  /**
   * The ratio between evaluated iterations, which makes their number logarithmic in the run's
   * length.
   */
  private static final double EVALUATION_RATIO = 1.1;

  /** One run to measure. {@code initialBank} is empty for the seed's random bank. */
  public record Variant(
      String name, PreparedImages data, Settings settings, Optional<KernelBank> initialBank) {
    private TransformLearner createLearner(WorkerPool workers) {
      return initialBank
          .map(bank -> new TransformLearner(data, settings, workers, bank))
          .orElseGet(() -> new TransformLearner(data, settings, workers));
    }
  }

  private record Checkpoint(int iteration, double seconds, KernelBank bank) {}

  /**
   * Returns a variant from the seed for each value of {@code axis}. A step size uses the proximal
   * solver even at ∞.
   */
  public static List<Variant> listVariants(
      PreparedImages data, Settings baseSettings, SweepAxis axis) {
    Parameter<?> parameter = axis.parameter();
    boolean isStepSize =
        List.of(TransformParameters.GAMMA, TransformParameters.GAMMA1, TransformParameters.GAMMA2)
            .contains(parameter);
    Settings base =
        isStepSize
            ? baseSettings.with(TransformParameters.SOLVER, TransformSolverType.PROXIMAL)
            : baseSettings;
    return IntStream.range(0, axis.values().size())
        .mapToObj(i ->
            new Variant(
                RunLabels.formatSetting(parameter.getShortName(), axis.formatValue(i)),
                data,
                applyValue(base, parameter, axis.values().get(i)),
                Optional.empty()))
        .toList();
  }

  /** Returns whether two runs have the same objective once γ₁'s term is left out. */
  public static boolean haveCommonObjective(TransformRunResult first, TransformRunResult second) {
    return first.fingerprints().equals(second.fingerprints())
        && haveCommonObjective(first.snapshot(), second.snapshot());
  }

  /**
   * Runs the experiment. {@code hasCommonData} tells whether all variants have the same training
   * data.
   */
  public CostComparison run(
      boolean hasCommonData, ExecutionContext context, ProgressListener progress) {
    List<TransformSnapshot> starts =
        variants.stream().map(variant -> warmUp(variant, context)).toList();
    List<CostComparison.Curve> curves = new ArrayList<>();
    for (Variant variant : variants) {
      progress.report("Running " + variant.name(), (double) curves.size() / variants.size());
      curves.add(
          new CostComparison.Curve(
              variant.name(),
              recordCheckpoints(variant, context).stream()
                  .map(checkpoint ->
                      new CostComparison.Point(
                          checkpoint.iteration(),
                          checkpoint.seconds(),
                          evaluateCost(variant, checkpoint.bank(), context)))
                  .toList()));
    }
    return new CostComparison(
        curves,
        hasCommonData
            && starts.stream().allMatch(start -> haveCommonObjective(start, starts.getFirst())),
        CostComparison.formatCostLabel(starts.getFirst().bank().shape()));
  }

  private static boolean haveCommonObjective(TransformSnapshot first, TransformSnapshot second) {
    return first.bank().shape().equals(second.bank().shape())
        && !removeDamping(first.settings())
            .differsIn(removeDamping(second.settings()), Effect.CHANGES_OBJECTIVE);
  }

  private static Settings removeDamping(Settings settings) {
    return TransformParameters.applyChange(
        settings, TransformParameters.SOLVER, TransformSolverType.ACCELERATED);
  }

  private static TransformSnapshot warmUp(Variant variant, ExecutionContext context) {
    TransformLearner learner = variant.createLearner(context.workers());
    for (int step = 0; step < WARM_UP_STEPS && !learner.isFinished(); step++) {
      learner.step(context.cancellation());
    }
    return learner.getSnapshot();
  }

  private List<Checkpoint> recordCheckpoints(Variant variant, ExecutionContext context) {
    TransformLearner learner = variant.createLearner(context.workers());
    learner.step(context.cancellation());
    List<Checkpoint> checkpoints =
        new ArrayList<>(List.of(new Checkpoint(0, 0, learner.getSnapshot().bank())));
    long startNanos = System.nanoTime();
    while (!isFinished(learner.getSnapshot())) {
      learner.step(context.cancellation());
      TransformSnapshot snapshot = learner.getSnapshot();
      if (isFinished(snapshot)
          || snapshot.iterationCount() >= EVALUATION_RATIO * checkpoints.getLast().iteration()) {
        checkpoints.add(
            new Checkpoint(
                snapshot.iterationCount(),
                (System.nanoTime() - startNanos) / 1e9,
                snapshot.bank()));
      }
    }
    return checkpoints;
  }

  private boolean isFinished(TransformSnapshot snapshot) {
    return snapshot.stopReason() != StopReason.NOT_YET
        || snapshot.iterationCount() >= maxIterations;
  }

  /** A learner's first step evaluates its initial bank. */
  private static double evaluateCost(Variant variant, KernelBank bank, ExecutionContext context) {
    var learner =
        new TransformLearner(
            variant.data(), removeDamping(variant.settings()), context.workers(), bank);
    learner.step(context.cancellation());
    return learner.getSnapshot().cost().orElseThrow().total();
  }

  private static <T> Settings applyValue(Settings settings, Parameter<T> parameter, String text) {
    return TransformParameters.applyChange(settings, parameter, parameter.parse(text));
  }
}
