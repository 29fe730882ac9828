package org.kernelscope.transform;

import java.util.List;
import java.util.Optional;
import org.kernelscope.core.NumberFormats;
import org.kernelscope.core.concurrent.StopReason;
import org.kernelscope.core.parameters.Parameter;
import org.kernelscope.core.parameters.Settings;

/**
 * The state of a run after an iteration. Its settings and initial bank reproduce the run.
 *
 * @param history ends with the cost of {@code bank}; empty until the initial bank has been
 *     evaluated
 * @param activities one per kernel; empty until the initial bank has been evaluated
 */
public record TransformSnapshot(
    Settings settings,
    KernelBank initialBank,
    KernelBank bank,
    CostHistory history,
    List<KernelActivity> activities,
    StopReason stopReason) {

  /**
   * The activity of one kernel.
   *
   * @param activity the fraction of its features that are non-zero
   * @param unused whether it has converged to zero, because the bank has more kernels than its
   *     maximum rank
   */
  public record KernelActivity(double activity, boolean unused) {}

  /** Returns whether a run with these settings and this start leaves its bank unchanged. */
  public static boolean isFrozen(Settings settings, KernelBank initialBank) {
    return settings.get(TransformParameters.FREEZE)
        && !initialBank.equals(
            KernelBank.random(initialBank.shape(), settings.get(Parameter.SEED)));
  }

  public boolean isFrozen() {
    return isFrozen(settings, initialBank);
  }

  public int iterationCount() {
    return Math.max(0, history.size() - 1);
  }

  /** Whether the solver has stopped, and has evaluated its last cost on all the data. */
  public boolean isFinished() {
    return stopReason != StopReason.NOT_YET && history.last().orElseThrow().sampleFraction() == 1;
  }

  public TransformSnapshot withSettings(Settings newSettings) {
    return new TransformSnapshot(newSettings, initialBank, bank, history, activities, stopReason);
  }

  public Optional<ObjectiveTerms> cost() {
    return history.last().map(CostHistory.Entry::cost);
  }

  /** The fraction of all features that are zero. */
  public double sparsity() {
    return 1 - activities.stream().mapToDouble(KernelActivity::activity).average().orElse(0);
  }

  public boolean isUnused(int kernel) {
    return !activities.isEmpty() && activities.get(kernel).unused();
  }

  public String formatStatus() {
    String iterations = NumberFormats.formatCount(iterationCount(), "iteration");
    return switch (stopReason) {
      case NOT_YET -> "Iteration " + NumberFormats.formatInteger(iterationCount());
      case CONVERGED -> "Converged after " + iterations;
      case ITERATION_LIMIT ->
          isFrozen() ? "Frozen, with no learning" : "Stopped at the limit of " + iterations;
    };
  }

  public Optional<String> findZeroFeaturesWarning() {
    return activities.isEmpty() || activities.stream().anyMatch(kernel -> kernel.activity() > 0)
        ? Optional.empty()
        : Optional.of(
            "Every feature is zero, because no response reaches β = %s. Lower β or raise λ."
                .formatted(settings.toText(TransformParameters.BETA)));
  }

  public Optional<String> findUnusedKernelsWarning() {
    long unusedCount = activities.stream().filter(KernelActivity::unused).count();
    return unusedCount == 0
        ? Optional.empty()
        : Optional.of(
            "%s %s unused: this size holds only %d independent kernels."
                .formatted(
                    NumberFormats.formatCount(unusedCount, "kernel"),
                    unusedCount == 1 ? "is" : "are",
                    bank.shape().maxRank(settings)));
  }
}
