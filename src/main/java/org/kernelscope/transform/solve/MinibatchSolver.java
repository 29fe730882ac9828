package org.kernelscope.transform.solve;

import java.util.Optional;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;
import org.kernelscope.core.concurrent.CancellationToken;
import org.kernelscope.core.error.MemoryGuard;
import org.kernelscope.numeric.PatchMatrix;
import org.kernelscope.transform.TransformSolverType;

/**
 * Estimates SᵀX/n from growing batches of a fixed pool of patches, so that its work does not depend
 * on the size of the dataset. The whitening uses the exact SᵀS/n. Each iteration takes the T-step
 * from T + 0.9 (T − T_previous), and reports the cost on a small fixed sample.
 *
 * <p>Once the batches are large, it compares the cost on a larger sample at regular checkpoints. If
 * the pool cannot reach the tolerance, a {@link FullDataSolver} finishes the run.
 */
final class MinibatchSolver implements TransformSolver {
  private static final double MOMENTUM = 0.9;
  private static final int COLD_BATCH_SIZE = 2048;
  private static final double COLD_GROWTH = 1.03;
  private static final int WARM_BATCH_SIZE = 4096;
  private static final double WARM_GROWTH = 1.08;

  /**
   * The first checkpoint's batch size. A cold run can converge at the next, after 95 iterations.
   */
  private static final int CHECKPOINT_BATCH_SIZE = 24_000;

  /** A T-step starts from the last one's damping, which it halves at this interval. */
  private static final int DAMPING_INTERVAL = 3;

  private static final int CHECKPOINT_INTERVAL = 10;
  private static final int CHECKPOINT_SAMPLE_SIZE = 1 << 16;
  private static final int COST_SAMPLE_SIZE = 1 << 12;

  /** Sampling error alone stays well below this. */
  private static final double MAX_SCALE_GRADIENT = 0.1;

  /** The data terms and the weight decay sum to about half the cost scale. */
  private static final double TOLERANCE_FACTOR = 0.5;

  /** With less data, or a lower iteration limit, passes over all the data do better. */
  private static final int MIN_PIXELS = 1 << 15;

  private static final int MIN_ITERATIONS = 100;

  private final TransformProblem problem;
  private final DMatrixRMaj initialBank;
  private final boolean warmStart;
  private @Nullable Iterate current;
  private @Nullable DMatrixRMaj previousBank;
  private double batchSize;
  private long poolPosition;
  private double damping;
  private int nextCheckpoint;
  private double checkpointCost = Double.POSITIVE_INFINITY;
  private boolean converged;
  private @Nullable FullDataSolver finisher;

  /** A warm start begins with larger batches and grows them faster. */
  MinibatchSolver(TransformProblem problem, DMatrixRMaj initialBank, boolean warmStart) {
    MemoryGuard.checkMemory(
        problem.estimateByteCount(),
        "Learning from this data",
        "Use fewer or smaller images, or smaller kernels.");
    this.problem = problem;
    this.initialBank = initialBank;
    this.warmStart = warmStart;

    batchSize = warmStart ? WARM_BATCH_SIZE : COLD_BATCH_SIZE;
  }

  static boolean isApplicable(TransformProblem problem) {
    return problem.config.solver() == TransformSolverType.MINIBATCH
        && problem.config.tolerance() > 0
        && problem.config.maxIterations() >= MIN_ITERATIONS
        && problem.patches.all.pixelCount() >= MIN_PIXELS;
  }

  @Override
  public Iterate step(int iteration, CancellationToken cancellation) {
    if (finisher != null) {
      return finisher.step(iteration, cancellation);
    }
    PatchMatrix costSample = problem.patches.getPool().slice(0, COST_SAMPLE_SIZE);
    Function<DMatrixRMaj, Iterate> evaluator =
        bank -> problem.evaluateCost(costSample, bank, cancellation);
    Iterate from = current;
    if (from == null) {
      current = evaluator.apply(initialBank);
    } else {
      Optional<Iterate> rescaled = iteration == 1 ? from.rescale(evaluator) : Optional.empty();
      current = rescaled.orElseGet(() -> iterate(from, iteration, evaluator, cancellation));
    }
    return current;
  }

  @Override
  public boolean isConverged() {
    return finisher == null ? converged : finisher.isConverged();
  }

  private Iterate iterate(
      Iterate from,
      int iteration,
      Function<DMatrixRMaj, Iterate> evaluator,
      CancellationToken cancellation) {
    PatchMatrix pool = problem.patches.getPool();
    long batchEnd = poolPosition + Math.min((long) batchSize, pool.pixelCount());
    // A warm start ramps the momentum up as Nesterov's method does, so that it stays near its
    // minimum.
    double momentum =
        warmStart ? Math.min(MOMENTUM, (iteration - 1.0) / (iteration + 2)) : MOMENTUM;
    DMatrixRMaj extrapolated =
        previousBank == null
            ? from.bank()
            : CommonOps_DDRM.add(1 + momentum, from.bank(), -momentum, previousBank, null);
    double[] correlation =
        problem.estimateCorrelation(
            pool.slice(poolPosition, batchEnd), extrapolated, from, cancellation);
    TransformObjective.KernelUpdate update =
        from.objective()
            .computeKernelStep(
                extrapolated,
                correlation,
                iteration % DAMPING_INTERVAL == 0 ? damping / 2 : damping);
    Iterate next = evaluator.apply(update.bank());
    boolean isLargeBatch = batchSize >= CHECKPOINT_BATCH_SIZE;
    if (isLargeBatch && iteration >= nextCheckpoint) {
      testConvergence(next.bank(), cancellation);
      nextCheckpoint = iteration + CHECKPOINT_INTERVAL;
    }
    // The first step leaves an arbitrary bank, so its direction carries no momentum.
    previousBank = poolPosition == 0 ? null : from.bank();
    poolPosition = batchEnd;
    damping = update.damping();
    batchSize *= warmStart && !isLargeBatch ? WARM_GROWTH : COLD_GROWTH;
    return next;
  }

  private void testConvergence(DMatrixRMaj kernels, CancellationToken cancellation) {
    PatchMatrix pool = problem.patches.getPool();
    Iterate sampled =
        problem.evaluateCost(pool.slice(0, CHECKPOINT_SAMPLE_SIZE), kernels, cancellation);
    TransformObjective objective = sampled.objective();
    double change =
        Math.abs(sampled.cost().total() - checkpointCost) / objective.getCostScale(kernels);
    if (objective.computeScaleGradient(sampled) > MAX_SCALE_GRADIENT) {
      // Rare large values dominate SᵀS, and the batches have misled the solver.
      finisher = new FullDataSolver(problem, initialBank);
    } else if (change * Math.max(1, damping) < TOLERANCE_FACTOR * problem.config.tolerance()) {
      converged = true;
    } else if (batchSize >= pool.pixelCount()) {
      finisher = new FullDataSolver(problem, kernels);
    }
    checkpointCost = sampled.cost().total();
  }
}
