package org.kernelscope.transform.solve;

import java.util.Optional;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.error.InvalidInputException;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.numeric.FeatureMapBuffer;
import org.kernelscope.numeric.ForwardPass;
import org.kernelscope.numeric.PatchMatrix;
import org.kernelscope.transform.TransformConfig;
import org.kernelscope.transform.TransformSolverType;

/**
 * The proximal and accelerated solvers. An iteration is a T-step, then one {@link ForwardPass} over
 * all the data. The accelerated solver evaluates that pass at a Nesterov extrapolation of T, and
 * restarts the momentum if the cost increases.
 */
final class FullDataSolver implements TransformSolver {
  private static final double MAX_SCALE_GRADIENT = 0.005;

  private final TransformProblem problem;
  private final DMatrixRMaj initialBank;
  private final @Nullable FeatureMapBuffer features;
  private @Nullable NesterovState state;
  private int firstIteration;
  private boolean converged;

  /**
   * @param iterate the last iterate that decreased the cost
   * @param target the T-step result from which the last extrapolation started
   * @param t Nesterov's sequence; 1 means no momentum
   * @param needsRestart whether the extrapolation increased the cost, so that the run restarts from
   *     {@code target}
   */
  private record NesterovState(
      Iterate iterate, DMatrixRMaj target, double t, boolean needsRestart) {
    NesterovState(Iterate iterate) {
      this(iterate, iterate.bank(), 1, false);
    }
  }

  /** Throws an {@link InvalidInputException} if the run does not fit in memory. */
  FullDataSolver(TransformProblem problem, DMatrixRMaj initialBank) {
    this.problem = problem;
    this.initialBank = initialBank;
    PatchMatrix patches = problem.patches.all;
    double bytes = problem.estimateByteCount() + patches.cacheByteCount();
    MemoryGuard.checkMemory(
        bytes,
        "Learning from all of this data",
        "Use fewer or smaller images, or smaller kernels.");
    double gamma2 = problem.config.gamma2();
    features =
        Double.isInfinite(gamma2)
            ? null
            : new FeatureMapBuffer(patches, initialBank.numRows, 1 / (1 + gamma2));
    if (features != null) {
      MemoryGuard.checkMemory(
          bytes + features.byteCount(),
          "A finite γ₂ keeps every feature, which",
          "Set γ₂ to Infinity, or use fewer kernels or images.");
    }
    patches.enableCache();
  }

  @Override
  public Iterate step(int iteration, CancellationToken cancellation) {
    Function<DMatrixRMaj, Iterate> evaluator =
        bank ->
            Iterate.of(
                problem.getObjective(cancellation),
                bank,
                problem.runPass(problem.patches.all, bank, features, cancellation));
    if (state == null) {
      state = new NesterovState(evaluator.apply(initialBank));
      firstIteration = iteration;
    } else if (state.needsRestart()) {
      state = new NesterovState(evaluator.apply(state.target()));
    } else {
      state = iterate(state, iteration, evaluator);
    }
    return state.iterate();
  }

  @Override
  public boolean isConverged() {
    return converged;
  }

  private NesterovState iterate(
      NesterovState from, int iteration, Function<DMatrixRMaj, Iterate> evaluator) {
    TransformConfig config = problem.config;
    Iterate current = from.iterate();
    boolean accelerated = config.solver() != TransformSolverType.PROXIMAL;
    Optional<Iterate> rescaled =
        accelerated && iteration == firstIteration + 1
            ? current.rescale(evaluator)
            : Optional.empty();
    if (rescaled.isPresent()) {
      return new NesterovState(rescaled.get());
    }
    TransformObjective.KernelUpdate update = current.computeKernelStep();
    DMatrixRMaj target = update.bank();
    // Kernels with large one-sided responses take relatively small steps far from the minimum.
    boolean belowTolerance =
        current.objective().computeRelativeChange(current.bank(), update) < config.tolerance()
            && current.objective().computeScaleGradient(current)
                < Math.max(MAX_SCALE_GRADIENT, config.tolerance());
    if (belowTolerance || iteration == config.maxIterations() || !accelerated) {
      Iterate next = evaluator.apply(target);
      converged = belowTolerance;

      return new NesterovState(next);
    }
    double nextT = (1 + Math.sqrt(1 + 4 * from.t() * from.t())) / 2;
    double momentum = (from.t() - 1) / nextT;
    Iterate extrapolated =
        evaluator.apply(CommonOps_DDRM.add(1 + momentum, target, -momentum, from.target(), null));
    return momentum > 0 && extrapolated.cost().total() > current.cost().total()
        ? new NesterovState(current, target, 1, true)
        : new NesterovState(extrapolated, target, nextT, false);
  }
}
